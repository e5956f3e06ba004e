"""The ways in which people write that a value is missing."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells.arrays import Cells, mask
from explorer.data.table import ReadOptions
from explorer.text import listed, quoted

# In a text column these may be meant (North America, "not applicable"), so the user can keep them.
NA_WORDS = frozenset({"na", "n/a", "n.a.", "n.a", "missing"})
DASHES = frozenset({"-", "--", "---", "–", "—", "−"})
IN_TEXT = (
    NA_WORDS
    | DASHES
    | {"", ".", "..", "...", "?", "nan", "nat", "null", "(null)", "<na>", "\\n", "(blank)"}
    | {"#n/a", "#na", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
# Among numbers these may mean "not done", or else "none detected", so the user is asked.
NIL_WORDS = frozenset({"none", "nd", "n.d.", "n/d"})
IN_NUMBERS = IN_TEXT | NIL_WORDS | {"k.a."}

_SPELLINGS = pa.array(
    sorted(
        {case(word) for word in IN_NUMBERS for case in (str, str.upper, str.title, str.capitalize)}
        | {"NaN", "NaT"}
    )
)
_NINES = frozenset(10**digits - 1 for digits in range(3, 16))
_CODES = _NINES | {9, 99, 98, 998, 9_998, 97, 997, 88, 888, 8_888, 77, 777, 7_777}
_SUSPECTS = frozenset({-1, *_CODES, *(-code for code in _CODES)})
# Unlike 9 or 77, these are seldom real values.
_TELLING = _NINES | {-99, *(-code for code in _NINES)}


def is_marker(cells: Cells) -> Cells:
    """Which trimmed cells would mean missing among numbers."""
    return pc.is_in(cells, _SPELLINGS)


def is_code(cells: Cells) -> np.ndarray:
    """Which trimmed cells are a code, such as 999, that is seldom a real value."""
    return mask(pc.is_in(cells, pa.array(map(str, _TELLING))))


def suspicious_codes(frame: pd.DataFrame, declared: Collection[str]) -> Mapping[str, tuple[str, ...]]:
    """By column, the customary codes for missing that it holds, such as 999 or -99.

    A code that stands out in one column, or is `declared` for one, is suspect wherever it occurs.
    """
    found = {name: _standing_out(series) for name, series in frame.items()}
    shared = {code for code in _SUSPECTS if str(code) in declared}.union(*found.values())
    for name, series in frame.items():
        if shared and series.dtype.kind in "if":
            values = series.to_numpy()
            codes = shared & _TELLING | shared & {99} & {np.fmax.reduce(values)}
            held = {code for code in codes - found[name] if (values == code).any()}
            if held and not (series.dtype.kind == "i" and series.is_unique and np.ptp(values) < len(values)):
                found[name] |= held
    return {str(name): tuple(map(str, sorted(codes))) for name, codes in found.items() if codes}


def _standing_out(series: pd.Series) -> set[int]:
    if isinstance(series.dtype, pd.CategoricalDtype):
        written = series.cat.categories
        values = pd.to_numeric(written.to_series(), errors="coerce").to_numpy(float)
        are_words = np.isnan(values)
        codes = {code for code in _SUSPECTS if str(code) in written}
        # Among words any code stands out, but 9 may be one of several numbers beside them.
        if codes and not set(values[~are_words]) <= _SUSPECTS:
            return codes & (_TELLING | _outlying(values))
        return codes
    return _outlying(series.to_numpy()) if series.dtype.kind in "if" and len(series) else set()


def _outlying(values: np.ndarray) -> set[int]:
    """The codes that lie well outside all the other values, and a run of nines at either end."""
    ends = _SUSPECTS & {np.fmin.reduce(values), np.fmax.reduce(values)}
    if not ends:
        return set()
    distinct = np.unique(values[np.isfinite(values)])
    is_suspect = np.isin(distinct, list(_SUSPECTS))
    rest = distinct[~is_suspect]
    # Row numbers may happen to stop at 999.
    found = {int(code) for code in ends & _TELLING if code - np.sign(code) not in distinct}
    if len(rest) < 2:
        return found
    low, high = rest[0], rest[-1]
    margin = max((high - low) / 2, 2)
    return found | {
        int(code)
        for code in distinct[is_suspect]
        if code > high + margin or code < low - margin or (code < 0 <= low and len(rest) > 2)
    }


def declared_codes(name: str, options: ReadOptions) -> list[str]:
    return [str(code).strip() for column, codes in options.missing_codes if column == name for code in codes]


def codes_note(name: str, codes: list[str]) -> str:
    return f"In column {quoted(name)}, read {listed(codes)} as missing, as you chose."


def without_codes(
    name: str, cells: pa.ChunkedArray, options: ReadOptions
) -> tuple[pa.ChunkedArray, list[str]]:
    if codes := declared_codes(name, options):
        is_code = pc.is_in(pc.utf8_lower(pc.utf8_trim_whitespace(cells)), pc.utf8_lower(pa.array(codes)))
        if mask(is_code).any():
            return pc.if_else(is_code, "", cells), [codes_note(name, codes)]
    return cells, []
