"""From a file to a `Table`."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from explorer.data.reading import columns, missing, threads
from explorer.data.reading.columns import Column, Draft
from explorer.data.reading.drafts import Drafts, read_drafts
from explorer.data.reading.table import Reading, ReadOptions, Table
from explorer.text import listed, quoted

_NO_OPTIONS = ReadOptions()


def load(content: bytes, name: str, options: ReadOptions = _NO_OPTIONS) -> Table:
    """Reads an upload. `name` appears in messages only: the bytes decide the kind of file."""
    return _assemble(read_drafts(content, name, options), options)


def decimal_mark(drafts: Sequence[Column | Draft], reading: Reading) -> str | None:
    """The mark that the numeric columns agree on; failing that, a comma-separated file uses the point."""
    marks = {
        mark for each in drafts if isinstance(each, Draft) and each.numbers for mark in each.numbers.marks
    }
    if marks:
        return marks.pop() if len(marks) == 1 else None
    return "." if reading.separator == "," else None


def _assemble(found: Drafts, options: ReadOptions) -> Table:
    drafts, rows, notes, reading = found.columns, found.rows, found.notes, found.reading
    decimal = options.decimal or decimal_mark(drafts, reading)

    def finish(column: Column | Draft) -> Column:
        return columns.finish(column, rows, options, decimal) if isinstance(column, Draft) else column

    finished = threads.map_parts(finish, drafts, is_large=len(rows) > threads.MANY_ROWS)
    if decimal == ",":
        notes = [*notes, "Read the comma as the decimal mark."]
    notes = notes + [note for column in finished for note in column.notes]
    frame = pd.DataFrame({column.name: column.values for column in finished}, pd.Index(rows), copy=False)
    suspicious = missing.suspicious_codes(
        frame, {code for _, codes in options.missing_codes for code in codes}
    )
    notes += [
        f"Column {quoted(name)} holds {listed(codes, quote=False)}. If that stands for no answer, "
        "declare it as a missing code."
        for name, codes in suspicious.items()
    ]
    na_columns = tuple(column.name for column in finished if column.had_na)
    written = {
        column.name: pd.Series(pd.array(column.written, dtype="str"), frame.index)
        for column in finished
        if column.written is not None
    }
    orders = {column.day_first for column in finished} - {None}
    units = {each.name: each.unit for each in drafts if isinstance(each, Draft) and each.unit}
    day_first = orders.pop() if len(orders) == 1 else None
    reading = replace(reading, decimal=decimal, day_first=day_first, units=units)
    return Table(
        frame,
        tuple(notes),
        reading,
        na_columns,
        suspicious,
        written,
        found.set_aside,
        found.weight,
        undated={column.name: column.undated for column in finished if column.undated},
        nil_words={
            each.name: each.nil_words for each in drafts if isinstance(each, Draft) and each.nil_words
        },
    )
