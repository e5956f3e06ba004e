"""Finds the header among a grid's first rows, and names the columns."""

import re
from itertools import pairwise

from explorer.data.cells.categories import tidy
from explorer.data.reading.row_patterns import Row, RowPattern
from explorer.text import listed, quoted


def find_header(rows: list[Row], pattern: RowPattern) -> tuple[int | None, int]:
    """The position of the header in `rows`, if there is one, and that of the first row below it."""
    is_data = [_is_data(row, pattern) for row in rows]
    # One row alone could be a setting such as "Year, 2026" above the table.
    first = next((place for place, pair in enumerate(pairwise([*is_data, True])) if all(pair)), None)
    if first is None and pattern.numeric and any(is_data):
        first = is_data.index(True)
    above = range(len(rows) if first is None else first)
    candidates = [place for place in above if _could_be_header(rows[place], pattern)]
    if not candidates:
        if first is None:
            return 0, 1
        if _has_numbers_for_names(rows[first], rows[first + 1 :], pattern):
            return first, first + 1
        # Whatever holds data just above the first full row is a case with gaps.
        while first and not rows[first - 1].is_prose and pattern.values(rows[first - 1]):
            first -= 1
        return None, first

    def rank(place: int) -> tuple[int, ...]:
        row = rows[place]
        # The first column may be a nameless index.
        named = sum(bool(row.cells[index]) for index in pattern.core[1:] or pattern.core)
        is_title = row.is_prose or (len(row.filled) > 2 and len({*row.cells} - {""}) == 1)
        # Blank lines set titles apart, so the header is in the last block, above any line of units.
        block = row.number - place
        if not pattern.numeric:
            # Among words alone a case can pass for a header, so only strong signs outrank coming first.
            is_full = named >= len(pattern.core) - 1 - len(pattern.core) // 4
            is_apart = (
                first is not None and pattern.names(row) > 1 and block == rows[-1].number - len(rows) + 1
            )
            return not is_title, is_full, is_apart, -place
        return pattern.names(row) > pattern.values(row), not is_title, named, block, -place

    header = max(candidates, key=rank)
    return header, header + 1


def continues_header(row: Row, pattern: RowPattern) -> bool:
    """Whether a row just under the header holds units, questions or a ruled line."""
    if all(re.fullmatch(r":?[-=_]{3,}:?", row.cells[index]) for index in row.filled):
        return True
    words = pattern.count(row, "word")
    only_units = all(
        row.cells[index][0] in "([" or (index in pattern.numeric and not re.search(r"\d", row.cells[index]))
        for index in row.filled
    )
    return not pattern.values(row) and (words > 1 or (words == 1 and only_units and len(pattern.core) > 1))


def _is_data(row: Row, pattern: RowPattern) -> bool:
    if row.is_prose or not pattern.is_wide(row) or pattern.count(row, "word"):
        return False
    known, new = pattern.categories(row)
    return pattern.count(row, "number") > 0 or known > new


def _could_be_header(row: Row, pattern: RowPattern) -> bool:
    nameless_index = row.filled == pattern.core[1:]
    if not (pattern.is_wide(row) or nameless_index or pattern.count(row, "word") > 1):
        return False
    if not pattern.values(row):
        return "word" in row.kinds
    # Names may be numbers, but a row that holds a known category is a case with a typing slip.
    known = pattern.categories(row)[0]
    return pattern.names(row) > (pattern.values(row) - 1 if known and pattern.numeric else 0)


def _has_numbers_for_names(row: Row, below: list[Row], pattern: RowPattern) -> bool:
    """Whether the row names its columns by year, by item (1, 2, 3) or, as pandas does, by position."""

    def is_year(cell: str) -> bool:
        return re.fullmatch(r"(19|20)\d\d", cell) is not None

    cells = [row.cells[index] for index in row.filled]
    if len(cells) > 1 and cells == [str(index) for index in range(len(cells))]:
        has_digits = (any(other.cells[index].isdigit() for other in below) for index in row.filled)
        return bool(below) and not all(has_digits)
    known, new = pattern.categories(row)
    numbers = [row.cells[index] for index in pattern.numeric]
    if new and not known and len(numbers) > 2 and numbers == [str(item + 1) for item in range(len(numbers))]:
        return True
    years = [index for index in pattern.numeric if is_year(row.cells[index])]
    return (
        len(years) == pattern.count(row, "number") > 1
        and not known
        and sum(is_year(other.cells[index]) for other in below for index in years) < len(below) / 2
    )


def name_columns(written: list[str]) -> tuple[list[str], list[str]]:
    """Unique names for the columns, given their headings, and notes on those that changed."""
    headings = [tidy(text) for text in written]
    taken, names, notes, nameless = set(headings), dict[str, None](), [], []
    for place, heading in enumerate(headings, 1):
        name = stem = heading or f"Column {place}"
        copy = 1
        while name in names or (name != heading and name in taken):
            copy += 1
            name = f"{stem} ({copy})"
        names[name] = None
        if not heading:
            nameless.append(name)
        elif name != heading:
            notes.append(f"The name {quoted(heading)} occurs again, so that column is called {quoted(name)}.")
    if nameless:
        notes.append(f"Columns with no name are called {listed(nameless)}.")
    return list(names), notes
