"""A record of how a file was read, by which a later release reads it to the same table without guessing.

The fields of these classes, and `_digests`, are a stored format: add to them with a default, and change none.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, replace

import numpy as np
import pandas as pd

from explorer.data.cells import columns, dates
from explorer.data.cells.columns import Column, Draft
from explorer.data.columns import Kind, kind_of
from explorer.data.reading import delimited, limits, text
from explorer.data.reading.drafts import Drafts, assemble, draft_columns
from explorer.data.reading.loading import check_options
from explorer.data.reading.typed import read_typed
from explorer.data.reading.workbook import read_workbook
from explorer.data.table import Reading, ReadOptions, Table
from explorer.errors import InputError
from explorer.text import listed


@dataclass(frozen=True)
class ColumnRecord:
    """One column of the table.

    position          where it lies in the file, from 0
    digest            of its values, their row numbers and the order of its levels
    unit              taken off its numbers, such as "mg"
    decimal           the mark that settled values such as 1.234
    day_first         the order of dates such as 01/02/2024
    latest_day        as 2024-12-31; a date with a two-digit year that would be later is in the 1900s
    keeps_text        whether its numbers may be codes, so that exports keep them as written
    suspicious_codes  values such as "999" that the user is asked about
    """

    name: str
    position: int
    kind: Kind
    digest: str
    unit: str = ""
    decimal: str | None = None
    day_first: bool | None = None
    latest_day: str | None = None
    keeps_text: bool = False
    suspicious_codes: tuple[str, ...] = ()


@dataclass(frozen=True)
class SetAside:
    reason: str
    rows: tuple[int, ...]


@dataclass(frozen=True)
class ReadRecord:
    """The cases are the rows from `first_row` on that are neither empty nor set aside. Rows count from 1.

    `file_format` is `Reading.kind`, and the other fields are those of `Reading` and `Table`.
    """

    file_format: str
    columns: tuple[ColumnRecord, ...]
    first_row: int
    set_aside: tuple[SetAside, ...] = ()
    sheet: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    separator: str | None = None
    inner_separator: str | None = None
    decimal: str | None = None
    day_first: bool | None = None
    weight: str | None = None
    notes: tuple[str, ...] = ()


_CHOICES = ("sheet", "header_row", "encoding", "separator", "inner_separator", "decimal", "day_first")


def record_of(table: Table) -> ReadRecord:
    """For a table that was read from a file."""
    recorded = tuple(
        ColumnRecord(
            name=name,
            kind=kind_of(table.frame[name]),
            digest=digest,
            unit=table.reading.units.get(name, ""),
            keeps_text=name in table.written,
            suspicious_codes=table.suspicious_codes.get(name, ()),
            **asdict(table.column_readings[name]),
        )
        for name, digest in _digests(table.frame).items()
    )
    set_aside = tuple(
        SetAside(reason, tuple(row for row, why in table.set_aside.items() if why == reason))
        for reason in dict.fromkeys(table.set_aside.values())
    )
    choices = {choice: getattr(table.reading, choice) for choice in _CHOICES}
    first_row = int(table.frame.index[0])
    return ReadRecord(
        table.reading.kind, recorded, first_row, set_aside, **choices, weight=table.weight, notes=table.notes
    )


def load_as_recorded(content: bytes, name: str, options: ReadOptions, record: ReadRecord) -> Table:
    """The table that `load` gave when the record was made. Raises InputError if any column comes out otherwise."""
    recorded = {one.name: one for one in record.columns}
    numeric = frozenset(one.name for one in record.columns if one.kind == "number")
    options = replace(options, numeric=numeric, text=frozenset(recorded) - numeric)
    found = _drafts(content, options, record)
    if not found or [one.name for one in found.columns] != [one.name for one in record.columns]:
        raise _changed(name, "its rows or columns are not where they were")
    table = assemble(found, lambda draft: _finish(draft, recorded[draft.name], found.rows, options))
    digests = _digests(table.frame)
    if changed := [one.name for one in record.columns if digests[one.name] != one.digest]:
        raise _changed(name, f"the values in {listed(changed)} come out differently")
    choices = {choice: getattr(record, choice) for choice in _CHOICES}
    units = {one.name: one.unit for one in record.columns if one.unit}
    return replace(
        table,
        notes=record.notes,
        reading=replace(table.reading, **choices, units=units),
        suspicious_codes={one.name: one.suspicious_codes for one in record.columns if one.suspicious_codes},
        weight=record.weight if record.weight in recorded else None,
    )


def _changed(name: str, how: str) -> InputError:
    return InputError(
        f"“{name}” cannot be read as it was when the analysis was saved: {how}. "
        "Open the analysis with the version that saved it."
    )


def _drafts(content: bytes, options: ReadOptions, record: ReadRecord) -> Drafts | None:
    """None if the file lacks a recorded column, or has no cases."""
    limits.check_bytes(len(content))
    for separator in (record.separator, record.inner_separator):
        check_options(ReadOptions(separator=separator))
    if record.file_format == "text":
        content, _ = text.to_utf8(content, record.encoding, None)
        grid, reading = delimited.split(text.take_sep_line(content)[0], record.separator), Reading("text")
    elif record.file_format == "workbook":
        grid, reading, _ = read_workbook(content, record.sheet)
    else:
        return read_typed(content, record.file_format, options, [one.name for one in record.columns])
    if record.inner_separator:
        grid = delimited.split_cells(grid, record.inner_separator)
    set_aside = dict(sorted((row, one.reason) for one in record.set_aside for row in one.rows))
    is_case = (grid.numbers >= record.first_row) & ~np.isin(grid.numbers, list(set_aside))
    body = grid.select(is_case).without_empty_rows()
    positions = {one.name: one.position for one in record.columns}
    if not len(body) or not positions or not set(positions.values()) <= set(range(grid.width)):
        return None
    drafts = draft_columns(body, positions, options, {one.name: one.unit for one in record.columns})
    return Drafts(drafts, list(positions.values()), body.numbers, [], reading, set_aside)


def _finish(draft: Draft, column: ColumnRecord, rows: np.ndarray, options: ReadOptions) -> Column:
    if column.kind == "number":
        decimal = "," if column.decimal == "," else "."
        return columns.as_numbers(draft, decimal, options, keeps_text=column.keeps_text)
    if column.kind == "date":
        found = dates.parse(
            draft.distinct, day_first=column.day_first, insist=True, latest_day=column.latest_day
        )
        return columns.as_dates(draft, rows, found)
    return columns.as_categories(draft, rows, options)


def _digests(frame: pd.DataFrame) -> dict[str, str]:
    """By column, the first 16 hexadecimal digits of SHA-256 over the row numbers and then `_as_bytes`."""
    rows, digests = hashlib.sha256(frame.index.to_numpy("<i8").tobytes()), {}
    for name, series in frame.items():
        digest = rows.copy()
        digest.update(_as_bytes(series))
        digests[str(name)] = digest.hexdigest()[:16]
    return digests


def _as_bytes(series: pd.Series) -> bytes:
    """Eight little-endian bytes a row, whichever type pandas stores the values in.

    A number is a double, with one pattern for zero and one for missing. A date is microseconds since 1970.
    A category is its level's position, or -1, and the levels follow as JSON; free text has them as they occur.
    """
    if kind_of(series) == "number":
        values = series.to_numpy(float) + 0.0
        return np.where(np.isnan(values), 0x7FF8 << 48, values.view(np.int64)).astype("<i8").tobytes()
    if kind_of(series) == "date":
        return series.to_numpy("datetime64[us]").astype("<i8").tobytes()
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes, levels = series.cat.codes.to_numpy(), series.cat.categories
    else:
        codes, levels = pd.factorize(series)
    return codes.astype("<i8").tobytes() + json.dumps(levels.tolist()).encode()
