"""Finds the footnotes under a table."""

import re

from explorer.data.reading.row_patterns import Row, RowPattern

_NOTE = re.compile(
    r"(?i)```|[*†‡©]|#(?!\S*$)|\(?\d+ (rows?|records?)\b|n ?= ?\d|end of "
    r"|(sources?|notes?|quelle|fuente|fonte) ?(:|$)|(generated|exported|printed)(:|$| (on|at|by|from)\b| \d)"
)


def count_footnotes(rows: list[Row], pattern: RowPattern) -> int:
    """How many of a table's last `rows` are remarks. A row that could be a case is never one."""
    start = len(rows)
    while start > 1 and _is_unlike_a_case(rows[start - 1], pattern):
        start -= 1
    for place in range(start, len(rows)):
        if _opens_the_notes(rows[place], rows[place - 1], pattern):
            return len(rows) - place
    return 0


def _is_unlike_a_case(row: Row, pattern: RowPattern) -> bool:
    if row.kinds[row.filled[0]] != "word":
        return False
    if pattern.categories(row)[0]:
        return False
    if row.is_prose or (len(row.filled) == 1):
        return True
    if pattern.count(row, "number"):
        # "Exported:, 2026-03-01" is a label and its value.
        label = row.cells[row.filled[0]]
        return len(row.filled) == 2 and (label.endswith(":") or bool(_NOTE.match(label)))
    return not pattern.is_wide(row) or pattern.count(row, "word") > 0


def _opens_the_notes(row: Row, above: Row, pattern: RowPattern) -> bool:
    index = row.filled[0]
    words = len(row.cells[index].split())
    is_set_apart = row.number > above.number + 1
    is_marked = bool(_NOTE.match(row.cells[index])) and (
        len(row.text.split()) > 1 or is_set_apart or not any(map(str.isalnum, row.text))
    )
    if len(pattern.core) == 1:
        return is_marked + is_set_apart + (index in pattern.numeric and words > 1) > 1
    # A column of names or comments may hold any phrase; one of numbers or categories does not.
    is_out_of_place = words > (1 if index in pattern.numeric else 2 if index in pattern.levels else 4)
    return is_marked or is_set_apart or is_out_of_place or ":" in row.cells[index]
