"""Measurements written with more than a number: a unit (2.5 mg), a limit (<0.3) or colons (1:30:00)."""

import unicodedata
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells.arrays import Cells, mask

LIMIT = r"^(?:[<>]=?|[≤≥]) *"
# Without a space only a known unit will do, since 4th and 2b are labels.
_KNOWN = r"[kmµμnc]?[glm]|lbs?|oz|ft|mi|mmHg|bpm|kcal|IU|[°º] ?[CF]?|m?s|secs?|mins?|h|hrs?|y|yrs?"
_WITH_UNIT = (
    r"^(?P<number>[<>≤≥]?=? *[-+−]?[.,]?\d(?:[\d.,]| \d)*)"
    rf"(?P<unit>[ \x{{a0}}]+[\pL°/][^\s]*|(?i:(?:{_KNOWN})(?:/\S+)?))$"
)
_NO_UNITS = {"am", "pm", "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}
# By the name that stands for its unit: a duration's pattern, and what its number means.
DURATIONS = {
    "h:mm:ss": (r"^(?P<a>\d+):(?P<b>[0-5]\d):(?P<c>[0-5]\d(?:\.\d+)?)$", "hours, so 1:30:00 is 1.5"),
    "h:mm": (r"^(?P<a>\d+):(?P<b>[0-5]\d)$", "hours (minutes, if they are m:ss), so 1:30 is 1.5"),
}


def commonest_unit(cells: Cells) -> tuple[str, int]:
    """The unit that most trimmed cells carry, and how many do; "" if none does."""
    counts: Counter[str] = Counter()
    for unit, (pattern, _) in DURATIONS.items():
        leads = pc.struct_field(pc.extract_regex(cells, pattern), "a").drop_null()
        if unit == "h:mm:ss" or len(pc.unique(leads)) > 1:  # 1:20 and 1:40 alone are dilutions
            counts[unit] = len(leads)
    names: dict[str, str] = {}
    units = pc.struct_field(pc.extract_regex(cells, _WITH_UNIT), "unit").drop_null()
    for entry in pc.value_counts(units).to_pylist():
        if (key := _folded(entry["values"])) not in _NO_UNITS:
            counts[names.setdefault(key, entry["values"].strip())] += entry["counts"]
    return max((+counts).items(), key=lambda item: item[1], default=("", 0))


def without_unit(cells: Cells, unit: str) -> tuple[Cells, np.ndarray]:
    """The trimmed cells with `unit` taken off those that carry it, and which those are."""
    if unit in DURATIONS:
        parts = pc.extract_regex(cells, DURATIONS[unit][0])
        sixtieths = [pc.struct_field(parts, at).cast(pa.float64()) for at in range(parts.type.num_fields)]
        amounts = sum(part.to_numpy(zero_copy_only=False) / 60**at for at, part in enumerate(sixtieths))
        carries, bare = mask(parts.is_valid()), pa.array(amounts).cast(cells.type)
    else:
        parts = pc.extract_regex(cells, _WITH_UNIT)
        bare, units = pc.struct_field(parts, "number"), pc.struct_field(parts, "unit")
        same = [one for one in pc.unique(units).drop_null().to_pylist() if _folded(one) == _folded(unit)]
        carries = mask(pc.is_in(units, pa.array(same, units.type)))
    return pc.if_else(carries, bare, cells), carries


def _folded(unit: str) -> str:
    """One form for the two micro signs, for ml and mL, and for year and years."""
    unit = unicodedata.normalize("NFKC", unit).strip().casefold()
    return unit.removesuffix("s") if len(unit) > 2 else unit
