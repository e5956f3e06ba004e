"""Decides whether a column of cells holds numbers, dates or categories."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import categories, dates, missing, numerals, units
from explorer.data.cells.arrays import mask, matches
from explorer.data.cells.doubts import find_doubt
from explorer.data.cells.numerals import Numerals, has_identifiers
from explorer.data.table import ReadOptions
from explorer.text import count_text, counted, listed, quoted, rows_named


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: np.ndarray | pd.api.extensions.ExtensionArray
    notes: list[str] = field(default_factory=list)
    had_na: bool = False
    written: pa.ChunkedArray | None = None
    """The cells of a numeric column that may hold identifiers."""
    decimal: str | None = None
    day_first: bool | None = None
    latest_day: str | None = None
    undated: int = 0
    """How many cells among dates held other text."""


@dataclass(frozen=True, eq=False)
class Draft:
    """A column of text, read as far as it can be before the other columns show their decimal mark."""

    name: str
    cells: pa.ChunkedArray
    numbers: Numerals | None
    """None unless the column is numeric."""
    notes: list[str] = field(default_factory=list)
    exact: np.ndarray | None = None
    """Which cells a sheet stores as numbers."""
    unit: str = ""
    nil_words: tuple[str, ...] = ()
    """Words such as ND that were read as missing, and may mean zero."""

    @cached_property
    def encoded(self) -> pa.DictionaryArray:
        return pc.dictionary_encode(self.cells).combine_chunks()

    @cached_property
    def distinct(self) -> pa.Array:
        """Trimmed, the cells are `distinct[codes]`."""
        return pc.utf8_trim_whitespace(self.encoded.dictionary)

    @property
    def codes(self) -> np.ndarray:
        return self.encoded.indices.to_numpy()


def draft(
    name: str,
    cells: pa.ChunkedArray,
    rows: np.ndarray,
    options: ReadOptions,
    exact: np.ndarray | None = None,
    unit: str | None = None,
) -> Draft:
    """`unit` is the only one to accept, or "" for none; None looks for one."""
    cells, notes = missing.without_codes(name, cells, options)
    as_text = Draft(name, cells, None, list(notes), exact)
    if name in options.text:
        return as_text
    if exact is None and (found := numerals.parse_plain(cells)):
        return Draft(name, cells, found, notes)
    forced = name in options.numeric | options.limits
    if not forced and not _starts_with_numbers(cells):
        return as_text
    trimmed = pc.utf8_trim_whitespace(cells)
    if name in options.zeros:
        trimmed = pc.if_else(pc.is_in(pc.utf8_lower(trimmed), pa.array(missing.NIL_WORDS)), "0", trimmed)
        notes.append(_note(name, "read ND and None as 0, as you chose"))
    absent = mask(missing.is_marker(trimmed))
    markers = sorted(set(pc.unique(trimmed.filter(absent)).to_pylist()) - {""})
    # Accountants bracket the negatives, but a column of only (1) and (2) holds labels.
    is_label = mask(pc.starts_with(trimmed, "(")) & mask(pc.less(pc.binary_length(trimmed), 5))
    if (absent | is_label).all() and (markers or is_label.any()) and not forced:
        return as_text

    bare = pc.if_else(absent, None, trimmed)
    if name in options.limits:
        if count := int(matches(bare, units.LIMIT).sum()):
            notes.append(_note(name, f"read {counted(count, 'limit')} marked < or > as the number"))
        bare = pc.replace_substring_regex(bare, units.LIMIT, "")
    exact = None if exact is None else exact & ~absent
    found = numerals.parse(bare, exact)
    if unit is None:
        unread = bare.filter(np.isnan(found.values) & ~absent)
        unit, count = units.commonest_unit(unread)
        measured = (~absent & ~missing.is_code(trimmed)).sum() if count else 0  # a code carries no unit
        unit = unit if count > measured / 2 and (forced or count == measured) else ""
    if unit:
        bare, carries = units.without_unit(bare, unit)
        if unit in units.DURATIONS:
            exact = carries if exact is None else exact | carries
        found = numerals.parse(bare, exact)
        meaning = units.DURATIONS[unit][1] if unit in units.DURATIONS else f"numbers in {unit}"
        notes.append(f"Read column {quoted(name)} as {meaning}.")
    words = np.flatnonzero(np.isnan(found.values) & ~absent)
    if len(words) and not forced:
        return as_text
    if len(words):
        notes.append(_unread_note(as_text, "number", words, rows))
    if found.unit:
        notes.append(_note(name, f"dropped the sign {found.unit} and kept the numbers as written"))
    if len(found.marks) > 1:
        notes.append(
            f"Column {quoted(name)} mixes decimal points and decimal commas; both were read as such."
        )
    nil_words = tuple(word for word in markers if word.lower() in missing.NIL_WORDS)
    notes += _missing_note(name, markers)
    return replace(as_text, numbers=found, notes=notes, unit=unit, nil_words=nil_words)


def _starts_with_numbers(cells: pa.ChunkedArray) -> bool:
    """Whether the first cells are all missing, numbers, or numbers with one unit."""
    first = pc.utf8_trim_whitespace(cells[:200])
    first = first.filter(~mask(missing.is_marker(first)))
    if numerals.resembles_number(first).all():
        return True
    uncoded = first.filter(~missing.is_code(first))
    return units.commonest_unit(uncoded)[1] == len(uncoded)


def finish(column: Draft, rows: np.ndarray, options: ReadOptions, decimal: str | None) -> Column:
    """`decimal` is the file's mark, if it is known."""
    name, found = column.name, column.numbers
    if found is None:
        return _from_text(column, rows, options, decimal)
    mark = found.likely_mark(options.decimal, decimal)
    if found.unsure and mark is None:
        text = _from_text(column, rows, options, decimal)
        if find_doubt(pd.Series(text.values)):
            return text
    if found.unsure and found.mark is None:
        position = int(next(iter(found.unsure.values()))[0])
        cell, value = column.cells[position].as_py(), found.settled(mark or ".")[position]
        column = replace(column, notes=[*column.notes, _note(name, f"read {quoted(cell)} as {value:g}")])
    keeps_text = not column.unit and has_identifiers(column.cells, found.values)
    return as_numbers(column, mark or ".", options, keeps_text=keeps_text)


def as_numbers(column: Draft, decimal: str, options: ReadOptions, *, keeps_text: bool = False) -> Column:
    """`decimal` settles the cells that fit both marks."""
    assert column.numbers is not None
    found = from_numbers(column.name, column.numbers.settled(decimal), options, column.notes)
    if not keeps_text:
        return replace(found, decimal=decimal)
    note = (
        f"Column {quoted(column.name)} may hold codes. It counts as a number until you make it a category, "
        "and exports keep it as written."
    )
    return replace(found, decimal=decimal, written=column.cells, notes=[*found.notes, note])


def from_numbers(name: str, values: np.ndarray, options: ReadOptions, notes: list[str]) -> Column:
    """Removes the user's missing codes, and stores whole numbers as integers."""
    if codes := missing.declared_codes(name, options):
        is_code = np.isin(values, numerals.parse(pa.array(codes)).values)
        if is_code.any():
            values = np.where(is_code, np.nan, values)
            notes = list(dict.fromkeys([*notes, missing.codes_note(name, codes)]))
    if values.dtype.kind == "f" and all(
        (np.abs(part) < 2**53).all() and (part == np.trunc(part)).all() for part in (values[:100], values)
    ):
        values = values.astype(np.int64)
    return Column(name, values if values.flags.writeable else values.copy(), notes)


def _note(name: str, what_was_done: str) -> str:
    return f"In column {quoted(name)}, {what_was_done}."


def _missing_note(name: str, markers: list[str]) -> list[str]:
    return [_note(name, f"read {listed(markers)} as missing")] if markers else []


def _from_text(column: Draft, rows: np.ndarray, options: ReadOptions, decimal: str | None) -> Column:
    # Wherever the comma is the decimal mark, the day comes first.
    day_first = True if options.day_first is None and decimal == "," else options.day_first
    if column.name not in options.text and (found := _dates_in(column, day_first)):
        return as_dates(column, rows, found)
    return as_categories(column, rows, options)


def as_categories(column: Draft, rows: np.ndarray, options: ReadOptions) -> Column:
    name = column.name
    found = categories.parse(column.encoded.dictionary, column.codes, keep_na=name in options.keep_na)
    notes = column.notes + _missing_note(name, found.markers)
    if found.merged:
        merges = [f"{listed(others)} as {quoted(level)}" for level, others in found.merged.items()]
        more = f"; and likewise for {count_text(len(merges) - 5)} more" if len(merges) > 5 else ""
        notes.append(_note(name, f"read {'; '.join(merges[:5])}{more}"))
    doubt = find_doubt(pd.Series(found.values, index=rows, name=name))
    if doubt:
        notes.append(doubt.message)
    had_na = not doubt and any(marker.lower() in missing.NA_WORDS for marker in found.markers)
    return Column(name, found.values, list(dict.fromkeys(notes)), had_na)


def _dates_in(column: Draft, day_first: bool | None) -> dates.Dates | None:
    """The distinct cells as dates, if four cells in five are dates and their order is known."""
    distinct, codes = column.distinct, column.codes
    is_date = dates.resembles_date(distinct)
    if not is_date.any():
        return None
    present = ~mask(missing.is_marker(distinct))[codes]
    if is_date[codes].sum() <= 0.8 * present.sum():
        return None
    found = dates.parse(distinct, day_first=day_first)
    undated = present & np.isnat(found.values)[codes]
    return None if undated.sum() > 0.2 * present.sum() or found.unsure.any() else found


def as_dates(column: Draft, rows: np.ndarray, found: dates.Dates) -> Column:
    """`found` holds the column's distinct cells."""
    name, values = column.name, found.values[column.codes]
    notes = column.notes + century_note(name, found)
    if found.assumed:
        notes.append(f"The dates in column {quoted(name)} fit two orders; read them as {found.assumed}.")
    undated = np.flatnonzero(np.isnat(values) & ~mask(missing.is_marker(column.distinct))[column.codes])
    if len(undated):
        notes.append(_unread_note(column, "date", undated, rows))
    return Column(
        name, values, notes, day_first=found.day_first, latest_day=found.latest_day, undated=len(undated)
    )


def _unread_note(column: Draft, kind: str, places: np.ndarray, rows: np.ndarray) -> str:
    example = pc.utf8_trim_whitespace(column.cells[int(places[0])]).as_py()
    cells, where = counted(len(places), "cell"), rows_named(rows[places])
    return _note(column.name, f"read {cells} with no {kind} as missing, such as {quoted(example)} ({where})")


def century_note(name: str, found: dates.Dates) -> list[str]:
    if not found.short_years:
        return []
    span = " to ".join(map(str, dict.fromkeys(found.short_years)))
    return [_note(name, f"read two-digit years as {span}, so that none is in the future")]
