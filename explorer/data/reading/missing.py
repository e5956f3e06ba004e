"""The ways in which people write that a value is missing."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# In a text column these may be meant (North America, "not applicable"), so the user can keep them.
NA_WORDS = frozenset({"na", "n/a", "n.a.", "n.a", "missing"})
DASHES = frozenset({"-", "--", "---", "–", "—", "−"})
IN_TEXT = (
    NA_WORDS
    | DASHES
    | {"", ".", "..", "...", "?", "nan", "nat", "null", "(null)", "<na>", "\\n", "(blank)"}
    | {"#n/a", "#na", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
IN_NUMBERS = IN_TEXT | {"none", "nd", "n.d.", "n/d", "k.a."}

_SPELLINGS = pa.array(
    sorted(
        {case(word) for word in IN_NUMBERS for case in (str, str.upper, str.title, str.capitalize)}
        | {"NaN", "NaT"}
    )
)
_CODES = (
    9,
    99,
    999,
    9_999,
    99_999,
    999_999,
    9_999_999,
    98,
    998,
    9_998,
    97,
    997,
    88,
    888,
    8888,
    77,
    777,
    7777,
)
_SUSPECTS = frozenset({-1, *_CODES, *(-code for code in _CODES)})


def is_marker(cells: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Which trimmed cells would mean missing among numbers."""
    return pc.is_in(cells, _SPELLINGS)


def suspicious_codes(values: np.ndarray) -> tuple[str, ...]:
    """Customary codes for missing, such as 999 or -99, that lie well outside all the other values."""
    if not _SUSPECTS & {np.fmin.reduce(values), np.fmax.reduce(values)}:
        return ()
    distinct = np.unique(values[np.isfinite(values)])
    is_suspect = np.isin(distinct, list(_SUSPECTS))
    rest = distinct[~is_suspect]
    if len(rest) < 2:
        return ()
    low, high = rest[0], rest[-1]
    margin = max((high - low) / 2, 2)
    return tuple(
        f"{code:.0f}"
        for code in distinct[is_suspect]
        if code > high + margin or code < low - margin or (code < 0 <= low and len(rest) > 2)
    )
