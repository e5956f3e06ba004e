"""Finds the table in a grid: its header, its rows and its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from explorer.data.cells import numerals
from explorer.data.cells.arrays import blank, mask
from explorer.data.cells.categories import folded
from explorer.data.reading.footer import count_footnotes
from explorer.data.reading.grid import Grid
from explorer.data.reading.header import continues_header, find_header
from explorer.data.reading.row_patterns import Row, RowPattern, describe
from explorer.data.reading.summaries import find_summaries
from explorer.errors import InputError
from explorer.text import counted, listed, quoted, rows_named

_HEAD_ROWS = 200
_TAIL_ROWS = 40
_NO_ROWS = "The table has a header but no rows of data under it."
_ID = re.compile(r"(?i)id$|^(id|no|nr|num|number|row|obs|case|subject|patient|record)(\b|_)")


@dataclass(frozen=True, eq=False)
class Layout:
    body: Grid
    headings: dict[int, str]
    """By position in the grid, the columns to read."""
    header_row: int
    notes: list[str]
    set_aside: dict[int, str]
    """By row number, why a row under the header is not in `body`."""


def find_table(
    grid: Grid, header_row: int | None, names: Sequence[str] = (), *, keep_rows: bool = False
) -> Layout:
    """Given the `names` to expect, the header is the row with most of them, and even empty rows under it are kept."""
    whole, grid = grid, grid.without_empty_rows()
    if not len(grid):
        raise InputError("The table is empty: it has no rows.")
    head = _head(grid)
    if header_row is None and not names:
        _check_is_table(head)
    header, start = _locate_header(grid, head, _row_naming(head, names) if names else header_row)
    notes = []
    above = grid.select(slice(start - (header is not None)))
    if len(above):
        notes.append(f"Skipped {_shown(above)} above the table.")
    if header is None:
        notes.append("The table was read with no header: its first row is data.")
    filled = grid.select(slice(start, None))
    if not len(filled):
        raise InputError(_NO_ROWS)

    # Only cases must fit the table: a footnote may have any number of cells.
    body, skipped = _cases(filled, header, head[start:] if start < len(head) / 2 else _head(filled))
    headings = _headings(header, above) if header else [""] * grid.width
    if grid.lengths is not None:
        lengths = grid.lengths[body.positions]
        expected = int(grid.lengths[grid.positions[start - 1]] if header else np.median(lengths))
        if header and _has_row_names(body, lengths, expected, headings[0]):
            headings, expected = ["", *headings[:-1]], expected + 1
            notes.append("The header is one name short, so the first column was read as the rows’ names.")
        is_cut = grid.ends_abruptly and body.numbers[-1] == whole.numbers[-1]
        _check_long_rows(body, expected)
        named = max((index + 1 for index, text in enumerate(headings) if text), default=expected)
        notes += _check_short_rows(body, lengths < named, is_cut=is_cut)
    if names:
        body, skipped = whole.select(whole.numbers > (header.number if header else filled.numbers[0] - 1)), []
    elif keep_rows:
        body, skipped = filled, []
    notes += [f"Skipped {_shown(rows)} as {reason}." for reason, rows in skipped]
    first, last = np.searchsorted(filled.numbers, body.numbers[[0, -1]])
    if not names and (empty := int(body.numbers[-1] - body.numbers[0] - (last - first))):
        notes.append(f"Skipped {counted(empty, 'empty row')}.")
    set_aside = dict(sorted((number, reason) for reason, rows in skipped for number in rows.numbers.tolist()))
    layout = Layout(body, dict(enumerate(headings)), header.number if header else 0, notes, set_aside)
    return _without_idle_columns(layout, keep_index=bool(names))


def _check_is_table(head: list[Row]) -> None:
    """A table has a column of numbers or of categories, or at least rows of equally many cells."""
    pattern = RowPattern(head)
    widths = Counter(len(row.filled) for row in head)
    in_columns = any(width > 1 and count > 0.7 * len(head) for width, count in widths.items())
    repeats = len({row.text for row in head}) < 0.85 * len(head)
    if not (in_columns or repeats or {*pattern.numeric, *pattern.levels} & {*pattern.core}):
        raise InputError(
            f"The file is not a table: it holds lines of text, starting with {quoted(head[0].text)}. "
            "If they do have columns, choose their separator."
        )


def _cases(body: Grid, header: Row | None, sample: list[Row]) -> tuple[Grid, list[tuple[str, Grid]]]:
    """`body` less the rows that are not cases, and those rows by reason. `sample` holds its first rows."""
    pattern, skipped = RowPattern(sample), []

    def skip(rows: np.ndarray, reason: str) -> None:
        nonlocal body
        if len(rows):
            skipped.append((reason, body.select(rows)))
            body = body.without(rows)
        if not len(body):
            raise InputError(_NO_ROWS)

    def tail() -> list[Row]:
        return describe(body, slice(-_TAIL_ROWS, None))

    def skip_footnotes() -> None:
        skip(np.arange(len(body) - count_footnotes(tail(), pattern), len(body)), "a note below the table")

    extra = 0
    while header and extra < min(3, len(sample) - 1) and continues_header(sample[extra], pattern):
        extra += 1
    skip(np.arange(extra), "a further line of the header")
    if header:
        skip(_copies_of(header, body, pattern), "a repeat of the header")
    # Summaries can lie above the footnotes or among them.
    skip_footnotes()
    if len(summaries := find_summaries(body, sample[extra:], tail(), pattern)):
        skip(summaries, "a summary row")
        skip_footnotes()
    skip(_comments(body), "a comment")
    return body, skipped


def _headings(header: Row, above: Grid) -> list[str]:
    """Under a row of group names, a column in no group may have its name in that row."""
    for row in describe(above, above.numbers == header.number - 1):
        if len(row.filled) > 1 and not row.is_prose:
            below_or_above = [own or upper for own, upper in zip(header.cells, row.cells, strict=True)]
            return [header.cells[0], *below_or_above[1:]]
    return header.cells


def _head(grid: Grid) -> list[Row]:
    """The first rows; fewer of a very wide table, which would take seconds to describe."""
    return describe(grid, slice(max(30, min(_HEAD_ROWS, 50_000 // grid.width))))


def _row_naming(head: list[Row], names: Sequence[str]) -> int | None:
    wanted = set(map(folded, names))
    found = {row.number: len(wanted.intersection(map(folded, row.cells))) for row in head}
    return max(found, key=found.__getitem__) if any(found.values()) else None


def _locate_header(grid: Grid, head: list[Row], header_row: int | None) -> tuple[Row | None, int]:
    """The header, and the position of the first row of data."""
    if header_row == 0:
        return None, 0
    if header_row is None:
        place, start = find_header(head, RowPattern(head))
        return None if place is None else head[place], start
    place = int(np.searchsorted(grid.numbers, header_row))
    if place == len(grid) or grid.numbers[place] != header_row:
        raise InputError(f"Row {header_row} cannot be the header: it is empty, or past the end of the table.")
    return describe(grid, slice(place, place + 1))[0], place + 1


def _shown(grid: Grid) -> str:
    (first,) = describe(grid, slice(1))
    return f"{rows_named(grid.numbers)} ({quoted(first.text)}{', …' if len(grid) > 1 else ''})"


def _copies_of(header: Row, body: Grid, pattern: RowPattern) -> np.ndarray:
    """Where files were joined, each brings its header."""
    if not pattern.count(header, "word") and (len(header.filled) < 2 or pattern.categories(header)[0]):
        return np.empty(0, int)
    first = header.filled[0]
    rows = np.flatnonzero(mask(pc.ends_with(body.column(first), header.written[first])))
    for index in header.filled if len(rows) else []:
        cells = pc.utf8_trim(body.select(rows).column(index), " \ufeff")
        rows = rows[mask(pc.equal(cells, header.cells[index]))]
    return rows


def _comments(body: Grid) -> np.ndarray:
    """Lines of a text file that start with "# " and have fewer cells than the table."""
    if body.lengths is None or not len(body):
        return np.empty(0, int)
    lengths = body.lengths[body.positions]
    short = np.flatnonzero(lengths < np.median(lengths[:_HEAD_ROWS]))
    return short[mask(pc.starts_with(body.select(short).column(0), "# "))]


def _has_row_names(body: Grid, lengths: np.ndarray, expected: int, heading: str) -> bool:
    """Whether each row starts with a label that has no heading, as R's write.table saves them."""
    if not (lengths == expected + 1).all() or blank(body.column(expected)).all():
        return False
    labels = body.column(0)
    if len(pc.unique(labels)) < len(labels):
        return False
    found = numerals.parse_plain(labels)
    if body.may_split_numbers:
        counts_rows = found is not None and np.array_equal(found.values, np.arange(len(body)) + 1)
        return counts_rows and not _ID.search(heading)
    return found is None or not found.marks


def _check_long_rows(body: Grid, expected: int) -> None:
    spills = np.zeros(len(body), bool)
    for index in range(expected, body.width):
        spills |= ~blank(body.column(index))
    if spills.any():
        (row,) = describe(body, np.flatnonzero(spills)[:1])
        raise InputError(
            f"Row {row.number} has {row.filled[-1] + 1} cells where the table has "
            f"{counted(expected, 'column')}: {quoted(row.text)}. Put quotation marks around any value that "
            "holds the separator, or choose another separator or header row."
        )


def _check_short_rows(body: Grid, is_short: np.ndarray, *, is_cut: bool) -> list[str]:
    """Some programs leave out the empty cells at a row's end; a download that stops does so only once."""
    short = body.numbers[is_short]
    if is_cut and is_short[-1] and len(short) == 1:
        raise InputError(
            f"The file seems cut off (truncated): it stops in the middle of row {short[0]}. "
            "Save or download it again, or complete or delete that row."
        )
    if not len(short):
        return []
    return [f"Found too few cells in {rows_named(short)}; read the last ones as missing."]


def _without_idle_columns(layout: Layout, *, keep_index: bool) -> Layout:
    """Drops the columns with neither name nor data, and a nameless first column that counts the rows."""
    body, notes = layout.body, list(layout.notes)
    headings = {
        index: text for index, text in layout.headings.items() if text or not blank(body.column(index)).all()
    }
    if empty := [index + 1 for index in layout.headings if index not in headings and index < max(headings)]:
        notes.append(
            f"Skipped the empty column{'s' * (len(empty) > 1)} at position {listed(empty, quote=False)}."
        )
    first = min(headings)
    is_nameless = layout.header_row and re.fullmatch(r"(Unnamed: 0)?", headings[first])
    if is_nameless and not keep_index and len(headings) > 1:
        found = numerals.parse_plain(pc.utf8_trim_whitespace(body.column(first)))
        if found and any(np.array_equal(np.sort(found.values), np.arange(len(body)) + one) for one in (0, 1)):
            del headings[first]
            notes.append("Skipped the first column, which has no name and only numbers the rows.")
    return replace(layout, headings=headings, notes=notes)
