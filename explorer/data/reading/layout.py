"""Finds the table in a grid: its header, its rows and its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from explorer.data.reading import numerals
from explorer.data.reading.categories import folded
from explorer.data.reading.footer import count_footnotes
from explorer.data.reading.grid import Grid, blank, mask
from explorer.data.reading.header import continues_header, find_header
from explorer.data.reading.profile import Profile, Row, describe
from explorer.data.reading.totals import find_totals
from explorer.data.wording import counted, listed, quoted, rows_named
from explorer.errors import InputError

_HEAD_ROWS = 200
_TAIL_ROWS = 40


@dataclass(frozen=True, eq=False)
class Layout:
    body: Grid
    headings: dict[int, str]
    """By position in the grid, the columns to read."""
    header_row: int
    notes: list[str]


def find_table(grid: Grid, header_row: int | None, names: Sequence[str] = ()) -> Layout:
    """Given the `names` to expect, the header is the row with most of them, and every row under it is kept."""
    last_number = int(grid.numbers[-1]) if len(grid) else 0
    whole, grid = grid, grid.without_empty_rows()
    if not len(grid):
        raise InputError("The table is empty: it has no rows.")
    header, start = _locate_header(grid, _row_naming(grid, names) if names else header_row)
    notes = []
    above = grid.select(slice(start - (header is not None)))
    if len(above):
        notes.append(f"Skipped {_shown(above)} above the table.")
    if header is None:
        notes.append("The table was read with no header: its first row is data.")
    body = grid.select(slice(start, None))
    if not len(body):
        raise InputError("The table has a header but no rows of data under it.")

    # Footnotes come back with every other row, but their length proves nothing.
    body = _skip_footnotes(body, Profile(_head(body)), []) if names else _cases(body, header, notes)

    headings = header.cells if header else [""] * grid.width
    if grid.lengths is not None:
        lengths = grid.lengths[body.positions]
        expected = int(grid.lengths[grid.positions[start - 1]] if header else np.median(lengths))
        if header and _has_row_names(body, lengths, expected):
            headings, expected = ["", *headings[:-1]], expected + 1
        is_cut = grid.ends_abruptly and body.numbers[-1] == last_number
        _check_long_rows(body, expected)
        named = max((index + 1 for index, text in enumerate(headings) if text), default=expected)
        notes += _check_short_rows(body, lengths < named, is_cut=is_cut)
    layout = Layout(body, dict(enumerate(headings)), header.number if header else 0, notes)
    if names:
        layout = replace(
            layout, body=whole.select(whole.numbers > (header.number if header else grid.numbers[start] - 1))
        )
    return _without_idle_columns(layout, keep_index=bool(names))


def _cases(body: Grid, header: Row | None, notes: list[str]) -> Grid:
    """`body` less the rows that are not cases, with a note on each kind."""
    filled, sample = body.numbers, _head(body)
    profile = Profile(sample)
    extra = 0
    while header and extra < min(3, len(sample) - 1) and continues_header(sample[extra], profile):
        extra += 1
    body = _skip(body, np.arange(extra), "as more lines of the header", notes)
    if header:
        body = _skip(body, _copies_of(header, body, profile), "as a repeat of the header", notes)
    # A totals row can lie above the footnotes or among them.
    body = _skip_footnotes(body, profile, notes)
    body = _skip(body, find_totals(body, sample[extra:], profile), "as totals", notes)
    body = _skip_footnotes(body, profile, notes)
    body = _skip(body, _comments(body), "as comments", notes)
    if not len(body):
        raise InputError("The table has a header but no rows of data under it.")
    first, last = body.numbers[[0, -1]]
    between = filled[slice(*np.searchsorted(filled, [first, last + 1]))]
    if empty := int(last - first + 1 - len(between)):
        notes.append(f"Skipped {counted(empty, 'empty row')}.")
    return body


def _head(grid: Grid) -> list[Row]:
    """The first rows; fewer of a very wide table, which would take seconds to describe."""
    return describe(grid.select(slice(max(30, min(_HEAD_ROWS, 50_000 // grid.width)))))


def _row_naming(grid: Grid, names: Sequence[str]) -> int | None:
    wanted = set(map(folded, names))
    found = {row.number: len(wanted.intersection(map(folded, row.cells))) for row in _head(grid)}
    return max(found, key=found.__getitem__) if any(found.values()) else None


def _locate_header(grid: Grid, header_row: int | None) -> tuple[Row | None, int]:
    """The header, and the position of the first row of data."""
    if header_row == 0:
        return None, 0
    if header_row is None:
        head = _head(grid)
        place, start = find_header(head, Profile(head))
        return None if place is None else head[place], start
    place = int(np.searchsorted(grid.numbers, header_row))
    if place == len(grid) or grid.numbers[place] != header_row:
        raise InputError(f"Row {header_row} cannot be the header: it is empty, or past the end of the table.")
    return describe(grid.select(slice(place, place + 1)))[0], place + 1


def _shown(grid: Grid) -> str:
    (first,) = describe(grid.select(slice(1)))
    return f"{rows_named(grid.numbers)} ({quoted(first.text)}{', …' if len(grid) > 1 else ''})"


def _skip(body: Grid, rows: np.ndarray, reason: str, notes: list[str]) -> Grid:
    if len(rows):
        notes.append(f"Skipped {_shown(body.select(rows))} {reason}.")
    return body.without(rows)


def _skip_footnotes(body: Grid, profile: Profile, notes: list[str]) -> Grid:
    count = count_footnotes(describe(body.select(slice(-_TAIL_ROWS, None))), profile)
    return _skip(body, np.arange(len(body) - count, len(body)), "below the table", notes)


def _copies_of(header: Row, body: Grid, profile: Profile) -> np.ndarray:
    """Where files were joined, each brings its header."""
    if not profile.count(header, "word") and (len(header.filled) < 2 or profile.categories(header)[0]):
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


def _has_row_names(body: Grid, lengths: np.ndarray, expected: int) -> bool:
    """Whether each row starts with a label that has no heading, as R's write.table saves them."""
    if body.may_split_numbers or not (lengths == expected + 1).all() or blank(body.column(expected)).all():
        return False
    labels = body.column(0)
    if len(pc.unique(labels)) < len(labels):
        return False
    found = numerals.parse_plain(labels)
    return found is None or (not found.marks and bool((np.diff(found.values) > 0).all()))


def _check_long_rows(body: Grid, expected: int) -> None:
    spills = np.zeros(len(body), bool)
    for index in range(expected, body.width):
        spills |= ~blank(body.column(index))
    if spills.any():
        (row,) = describe(body.select(np.flatnonzero(spills)[:1]))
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
    return (
        [f"Found too few cells in {rows_named(short)}; read the last ones as missing."] if len(short) else []
    )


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
    if (
        layout.header_row
        and not keep_index
        and len(headings) > 1
        and re.fullmatch(r"(Unnamed: 0)?", headings[first])
    ):
        found = numerals.parse_plain(pc.utf8_trim_whitespace(body.column(first)))
        if found and any(np.array_equal(np.sort(found.values), np.arange(len(body)) + one) for one in (0, 1)):
            del headings[first]
            notes.append("Skipped the first column, which has no name and only numbers the rows.")
    return replace(layout, headings=headings, notes=notes)
