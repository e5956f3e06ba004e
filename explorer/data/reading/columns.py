"""Decides whether a column of cells holds numbers, dates or categories."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading import categories, dates, measures, missing, numerals
from explorer.data.reading.doubts import find_doubt
from explorer.data.reading.grid import mask
from explorer.data.reading.identifiers import has_identifiers
from explorer.data.reading.numerals import Numerals
from explorer.data.reading.table import ReadOptions
from explorer.text import counted, listed, quoted, rows_named


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: np.ndarray | pd.api.extensions.ExtensionArray
    notes: list[str] = field(default_factory=list)
    had_na: bool = False
    written: pa.ChunkedArray | None = None
    """The cells of a numeric column that may hold identifiers."""
    day_first: bool | None = None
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


def draft(
    name: str,
    cells: pa.ChunkedArray,
    rows: np.ndarray,
    options: ReadOptions,
    exact: np.ndarray | None = None,
    unit: str | None = None,
) -> Draft:
    """`unit` is the only one to accept, or "" for none; None looks for one."""
    cells, notes = without_codes(name, cells, options)
    as_text = Draft(name, cells, None, list(notes))
    if name in options.text:
        return as_text
    if exact is None and (found := numerals.parse_plain(cells)):
        return Draft(name, cells, found, notes)
    forced = name in options.numeric | options.limits
    first = pc.utf8_trim_whitespace(cells[:200])
    first = first.filter(~mask(missing.is_marker(first)))
    are_bare = numerals.resembles_number(first).all()
    uncoded = first.filter(~missing.is_code(first))
    if not (forced or are_bare or measures.commonest_unit(uncoded)[1] == len(uncoded)):
        return as_text
    trimmed = pc.utf8_trim_whitespace(cells)
    if name in options.zeros:
        trimmed = pc.if_else(pc.is_in(pc.utf8_lower(trimmed), pa.array(missing.NIL_WORDS)), "0", trimmed)
        notes.append(f"In column {quoted(name)}, read ND and None as 0, as you chose.")
    absent = mask(missing.is_marker(trimmed))
    markers = sorted(set(pc.unique(trimmed.filter(absent)).to_pylist()) - {""})
    # Accountants bracket the negatives, but a column of only (1) and (2) holds labels.
    is_label = mask(pc.starts_with(trimmed, "(")) & mask(pc.less(pc.binary_length(trimmed), 5))
    if (absent | is_label).all() and (markers or is_label.any()) and not forced:
        return as_text

    bare = pc.if_else(absent, None, trimmed)
    if name in options.limits:
        if count := int(mask(pc.match_substring_regex(bare, measures.LIMIT)).sum()):
            notes.append(
                f"In column {quoted(name)}, read {counted(count, 'limit')} marked < or > as the number."
            )
        bare = pc.replace_substring_regex(bare, measures.LIMIT, "")
    exact = None if exact is None else exact & ~absent
    found = numerals.parse(bare, exact)
    if unit is None:
        unread = bare.filter(np.isnan(found.values) & ~absent)
        unit, count = measures.commonest_unit(unread)
        measured = (~absent & ~missing.is_code(trimmed)).sum() if count else 0  # a code carries no unit
        unit = unit if count > measured / 2 and (forced or count == measured) else ""
    if unit:
        bare, carries = measures.without_unit(bare, unit)
        if unit in measures.DURATIONS:
            exact = carries if exact is None else exact | carries
        found = numerals.parse(bare, exact)
        meaning = measures.DURATIONS[unit][1] if unit in measures.DURATIONS else f"numbers in {unit}"
        notes.append(f"Read column {quoted(name)} as {meaning}.")
    words = np.flatnonzero(np.isnan(found.values) & ~absent)
    if len(words) and not forced:
        return as_text
    if len(words):
        notes.append(
            f"In column {quoted(name)}, read {counted(len(words), 'cell')} with no number as missing, "
            f"such as {quoted(trimmed[int(words[0])].as_py())} ({rows_named(rows[words])})."
        )
    if found.unit:
        notes.append(
            f"In column {quoted(name)}, dropped the sign {found.unit} and kept the numbers as written."
        )
    if len(found.marks) > 1:
        notes.append(
            f"Column {quoted(name)} mixes decimal points and decimal commas; both were read as such."
        )
    nil_words = tuple(word for word in markers if word.lower() in missing.NIL_WORDS)
    return Draft(name, cells, found, notes + _missing_note(name, markers), unit=unit, nil_words=nil_words)


def finish(column: Draft, rows: np.ndarray, options: ReadOptions, decimal: str | None) -> Column:
    """`decimal` is the file's mark, if it is known."""
    name, found = column.name, column.numbers
    if found is None:
        return _from_text(column, rows, options, decimal)
    # A column that proves both marks gives no ground to trust the rest of the file.
    mark = found.mark or (options.decimal if found.marks else decimal)
    if found.unsure and mark is None:
        text = _from_text(column, rows, options, decimal)
        if find_doubt(pd.Series(text.values)):
            return text
    notes = list(column.notes)
    if found.unsure and found.mark is None:
        position = int(next(iter(found.unsure.values()))[0])
        value = found.settled(mark or ".")[position]
        notes.append(f"In column {quoted(name)}, read {quoted(column.cells[position].as_py())} as {value:g}.")
    finished = from_numbers(name, found.settled(mark or "."), options, notes)
    may_be_codes = not column.unit and has_identifiers(column.cells, found.values)
    return _with_text(finished, column.cells) if may_be_codes else finished


def _with_text(column: Column, cells: pa.ChunkedArray) -> Column:
    note = (
        f"Column {quoted(column.name)} may hold codes. It counts as a number until you make it a category, "
        "and exports keep it as written."
    )
    return replace(column, written=cells, notes=[*column.notes, note])


def from_numbers(name: str, values: np.ndarray, options: ReadOptions, notes: list[str]) -> Column:
    """Removes the user's missing codes, and stores whole numbers as integers."""
    if codes := declared_codes(name, options):
        is_code = np.isin(values, numerals.parse(pa.array(codes)).values)
        if is_code.any():
            values = np.where(is_code, np.nan, values)
            notes = list(dict.fromkeys([*notes, codes_note(name, codes)]))
    if values.dtype.kind == "f" and all(
        (np.abs(part) < 2**53).all() and (part == np.trunc(part)).all() for part in (values[:100], values)
    ):
        values = values.astype(np.int64)
    return Column(name, values if values.flags.writeable else values.copy(), notes)


def declared_codes(name: str, options: ReadOptions) -> list[str]:
    return [str(code).strip() for column, codes in options.missing_codes if column == name for code in codes]


def codes_note(name: str, codes: list[str]) -> str:
    return f"In column {quoted(name)}, read {listed(codes)} as missing, as you chose."


def without_codes(
    name: str, cells: pa.ChunkedArray, options: ReadOptions
) -> tuple[pa.ChunkedArray, list[str]]:
    codes = declared_codes(name, options)
    if codes:
        is_code = pc.is_in(pc.utf8_lower(pc.utf8_trim_whitespace(cells)), pc.utf8_lower(pa.array(codes)))
        if mask(is_code).any():
            return pc.if_else(is_code, "", cells), [codes_note(name, codes)]
    return cells, []


def _missing_note(name: str, markers: list[str]) -> list[str]:
    return [f"In column {quoted(name)}, read {listed(markers)} as missing."] if markers else []


def _from_text(column: Draft, rows: np.ndarray, options: ReadOptions, decimal: str | None) -> Column:
    name = column.name
    encoded = pc.dictionary_encode(column.cells).combine_chunks()
    distinct, codes = encoded.dictionary, encoded.indices.to_numpy()
    # Wherever the comma is the decimal mark, the day comes first.
    day_first = True if options.day_first is None and decimal == "," else options.day_first
    trimmed = pc.utf8_trim_whitespace(distinct)
    if name not in options.text and (dated := _from_dates(column, trimmed, codes, rows, day_first=day_first)):
        return dated
    found = categories.parse(distinct, codes, keep_na=name in options.keep_na)
    notes = column.notes + _missing_note(name, found.markers)
    if found.merged:
        merges = [f"{listed(others)} as {quoted(level)}" for level, others in found.merged.items()]
        more = f"; and likewise for {len(merges) - 5:,} more" if len(merges) > 5 else ""
        notes.append(f"In column {quoted(name)}, read {'; '.join(merges[:5])}{more}.")
    doubt = find_doubt(pd.Series(found.values, index=rows, name=name))
    if doubt:
        notes.append(doubt.message)
    had_na = not doubt and any(marker.lower() in missing.NA_WORDS for marker in found.markers)
    return Column(name, found.values, list(dict.fromkeys(notes)), had_na)


def _from_dates(
    column: Draft, distinct: pa.Array, codes: np.ndarray, rows: np.ndarray, *, day_first: bool | None
) -> Column | None:
    is_date = dates.resembles_date(distinct)
    if not is_date.any():
        return None
    present = ~mask(missing.is_marker(distinct))[codes]
    if is_date[codes].sum() <= 0.8 * present.sum():
        return None
    found = dates.parse(distinct, day_first=day_first)
    values = found.values[codes]
    others = present & np.isnat(values)
    if others.sum() > 0.2 * present.sum() or found.unsure.any():
        return None
    notes = column.notes + century_note(column.name, found)
    if found.assumed:
        notes.append(
            f"The dates in column {quoted(column.name)} fit two orders; read them as {found.assumed}."
        )
    if others.any():
        notes.append(
            f"In column {quoted(column.name)}, read {counted(int(others.sum()), 'cell')} with no date as "
            f"missing, such as {quoted(distinct[int(codes[np.argmax(others)])].as_py())} "
            f"({rows_named(rows[others])})."
        )
    return Column(column.name, values, notes, day_first=found.day_first, undated=int(others.sum()))


def century_note(name: str, found: dates.Dates) -> list[str]:
    if not found.short_years:
        return []
    span = " to ".join(map(str, dict.fromkeys(found.short_years)))
    return [f"In column {quoted(name)}, read two-digit years as {span}, so that none is in the future."]
