"""Numbers as people write them: either decimal mark, thousands separators, currency and percent signs."""

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells.arrays import Cells, mask, matches

_LONG_CODE = r"^\s*(?:\d{16}|\+\d{8})\d*\s*$"

_OTHER = {".": ",", ",": "."}
_SPACE = r"[ \x{a0}\x{202f}\x{2009}]"
_GAP = rf"(?:{_SPACE}|['’])"
_UNIT = r"%|(?:US|R|A|C|NZ|HK)?\p{Sc}|USD|EUR|GBP|CHF|CAD|AUD|JPY|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|Rs\.?"
_WRITTEN = (
    rf"^'?(?P<open>\(?)(?P<sign>[-+−–]?){_SPACE}*(?P<before>(?:{_UNIT})?){_SPACE}*(?P<inner>[-−(]?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,]|{_GAP}\d)*(?:[eE][-+]?\d+)?|(?i:inf|infinity)|∞)"
    rf"(?P<minus>-?){_SPACE}*(?P<after>(?:{_UNIT})?)(?P<close>\)?)$"
)


def _fits(mark: str) -> str:
    """The pattern of the digits of a number whose decimal mark is `mark`."""
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{_OTHER[mark]}]|{_GAP})\d{{3}})+"
    if mark == ".":
        grouped += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # The Indian way, as in 12,34,567.
    return rf"^(?:(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?|(?i:inf|infinity)|∞)$"


@dataclass(frozen=True, eq=False)
class Numerals:
    """Cells read as numbers, as far as that is possible before the decimal mark is settled."""

    values: np.ndarray
    """NaN where a cell is not a number. An unsure cell's mark is taken for a decimal mark."""
    marks: frozenset[str] = frozenset()
    """The decimal marks that the cells prove."""
    unsure: dict[str, np.ndarray] = field(default_factory=dict)
    """By the mark that they hold, the positions of cells such as 1.234, which fit both."""
    unit: str = ""

    @property
    def mark(self) -> str | None:
        return next(iter(self.marks)) if len(self.marks) == 1 else None

    def likely_mark(self, chosen: str | None, of_file: str | None) -> str | None:
        """Cells that prove both marks give no ground to trust the rest of the file, only the user's choice."""
        return self.mark or (chosen if self.marks else of_file)

    def settled(self, decimal: str) -> np.ndarray:
        thousands = self.unsure.get(_OTHER[decimal])
        if thousands is None:
            return self.values
        values = self.values.copy()
        values[thousands] = np.round(values[thousands] * 1000)
        return values


def parse(cells: Cells, exact: np.ndarray | None = None) -> Numerals:
    """Reads trimmed text. `exact` flags a sheet's own numbers, which prove nothing about the typed ones."""
    if exact is None or not exact.any():
        return parse_plain(cells) or _parse_decorated(cells)
    typed = parse(pc.if_else(exact, None, cells))
    stored = _floats(pc.if_else(exact, cells, None))
    values = np.where(exact, stored, typed.values)
    return replace(typed, values=_without_mixed_percent(values, ~exact) if typed.unit == "%" else values)


def parse_plain(cells: Cells) -> Numerals | None:
    """The quick way, for cells that are all bare numbers with one mark."""
    for mark in _OTHER:
        try:
            # Text fails on its first cells, before the marks of all the others are swapped.
            for part in (cells[:1], cells):
                values = _floats(part if mark == "." else _with_marks_swapped(part))
        except pa.ArrowInvalid:
            continue
        if not any(mark.encode() in chunk.buffers()[2].to_pybytes() for chunk in _chunks(cells)):
            return Numerals(values)
        # The first cells nearly always prove the mark, which spares a search of the rest.
        for part in (cells[:200], cells):
            marked = mask(pc.match_substring(part, mark))
            unsure = matches(part.filter(marked), r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$")
            if not unsure.all():
                return Numerals(values, frozenset(mark))
        return Numerals(values, unsure={mark: np.flatnonzero(marked)} if marked.any() else {})
    return None


def resembles_number(cells: Cells) -> np.ndarray:
    """A loose test of each trimmed cell on its own."""
    return matches(_narrowed(cells), _WRITTEN)


def _narrowed(cells: Cells) -> Cells:
    """East Asian keyboards type full-width digits."""
    is_wide = matches(cells, r"^[！-～]+$")
    return pc.if_else(is_wide, pc.utf8_normalize(cells, "NFKC"), cells) if is_wide.any() else cells


def _floats(cells: Cells) -> np.ndarray:
    # Arrow words an error for every bad cell, so let the first few fail alone.
    cells[:20].cast(pa.float64())
    # Chunk by chunk, the numbers are written once, into an array that the table can own.
    values, start = np.empty(len(cells)), 0
    for chunk in _chunks(cells):
        values[start : start + len(chunk)] = chunk.cast(pa.float64()).to_numpy(zero_copy_only=False)
        start += len(chunk)
    return values


def _chunks(cells: Cells) -> list[pa.Array]:
    return cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]


def _with_marks_swapped(cells: Cells) -> pa.ChunkedArray:
    swapped = []
    for chunk in _chunks(cells):
        valid, offsets, text = chunk.buffers()
        # The codes of "," and "." differ in one bit.
        codes = np.frombuffer(text, np.uint8)
        is_mark = ((codes | 2) == ord(".")).view(np.uint8)
        buffers = [valid, offsets, pa.py_buffer(codes ^ (is_mark + is_mark))]
        swapped.append(pa.Array.from_buffers(chunk.type, len(chunk), buffers, offset=chunk.offset))
    return pa.chunked_array(swapped, cells.type)


def _parse_decorated(cells: Cells) -> Numerals:
    if matches(cells, r"^-?[\d.,]+$|^\pL*$").sum() == len(cells) - cells.null_count:
        # No signs or units to take apart, which is by far the slowest step.
        digits = pc.utf8_ltrim(cells, "-")
        return _parse_digits(digits, mask(pc.starts_with(cells, "-")), np.ones(len(cells), bool))

    parts = pc.extract_regex(_narrowed(cells), _WRITTEN)

    def part(*names: str) -> Cells:
        return pc.binary_join_element_wise(
            *(pc.struct_field(parts, name) for name in names), pa.scalar("", cells.type)
        )

    signs, units = part("open", "sign", "inner", "minus", "close"), part("before", "after")
    negative = mask(pc.is_in(signs, pa.array(["-", "−", "–", "()"])))
    valid = negative | mask(pc.is_in(signs, pa.array(["", "+"])))
    bare = mask(pc.equal(units, ""))
    counts = pc.value_counts(units.filter(valid & ~bare)).to_pylist()
    unit = max(counts, key=lambda entry: entry["counts"])["values"] if counts else ""
    # Dollars and euros in one column are not one measurement.
    valid &= bare | mask(pc.equal(units, unit))
    found = _parse_digits(part("digits"), negative, valid)
    values = _without_mixed_percent(found.values, ~bare) if unit == "%" else found.values
    return replace(found, values=values, unit=unit)


def _parse_digits(digits: Cells, negative: np.ndarray, valid: np.ndarray) -> Numerals:
    fits = {mark: valid & matches(digits, _fits(mark)) for mark in _OTHER}
    both = fits["."] & fits[","]
    unsure = {mark: both & mask(pc.match_substring(digits, mark)) for mark in _OTHER}
    values = np.full(len(digits), np.nan)
    for mark, other in _OTHER.items():
        chosen = (fits[mark] & ~both) | (both & ~unsure[","] if mark == "." else unsure[","])
        text = pc.replace_substring(digits.filter(chosen), other, "")
        if matches(text, rf"{_GAP}|∞").any():
            text = pc.replace_substring(pc.replace_substring_regex(text, _GAP, ""), "∞", "inf")
        values[chosen] = _floats(pc.replace_substring(text, mark, "."))
    return Numerals(
        np.where(negative, -values, values),
        frozenset(mark for mark in _OTHER if (fits[mark] & ~both).any()),
        {mark: np.flatnonzero(flags) for mark, flags in unsure.items() if flags.any()},
    )


def _without_mixed_percent(values: np.ndarray, has_sign: np.ndarray) -> np.ndarray:
    """Among fractions such as 0.45, the cell 45% is on another scale, so it does not count as a number."""
    bare = np.abs(values[~has_sign & ~np.isnan(values)])
    return np.where(has_sign, np.nan, values) if bare.any() and bare.max() <= 1 else values


def has_identifiers(cells: pa.ChunkedArray, values: np.ndarray) -> bool:
    """Whether `values` have lost a leading zero, a phone number's plus or the end of a long number."""
    if np.fmax.reduce(values, initial=0) >= 1e7 and matches(cells, _LONG_CODE).any():
        return True
    for chunk in filter(len, cells.chunks):  # a pattern would take longer than reading the numbers did
        offsets = np.frombuffer(chunk.buffers()[1], np.int32, len(chunk) + 1, 4 * chunk.offset)
        text = np.frombuffer(chunk.buffers()[2], np.uint8)
        noughts = (
            np.flatnonzero(text.take(offsets[:-1], mode="clip") == ord("0")) if len(text) else offsets[:0]
        )
        starts = offsets[noughts][offsets[noughts + 1] - offsets[noughts] > 1]
        if (text[starts + 1] - ord("0") < 10).any():
            return True
    return False
