"""Reads a workbook's sheet. Run by `isolated`.

The library allocates a sheet as one rectangle, so one far-off cell can take gigabytes. The process ends itself first.
"""

import datetime
import io
import json
import os
import re
import sys
import threading
import time
from array import array
from itertools import islice
from typing import Any

OUT_OF_MEMORY = 3
_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M(\d+\.?\d*)S")


def answer(content: bytes, sheet: str | int | None, most_bytes: int) -> None:
    """Writes the sheets' names, the one that was read (or None) and its `_cells`, then their numbers as doubles."""
    import python_calamine as calamine

    threading.Thread(target=_watch_memory, args=[most_bytes], daemon=True).start()
    book = calamine.load_workbook(io.BytesIO(content))
    sheets = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    names = tuple(each.name for each in sheets)
    visible = [each.name for each in sheets if each.visible == calamine.SheetVisibleEnum.Visible]
    asked = [name for place, name in enumerate(names) if sheet in (place, name)]

    def load(name: str) -> Any:
        try:
            return book.get_sheet_by_name(name, load_merged_cells=True)
        except calamine.MergedCellsNotSupported:
            return book.get_sheet_by_name(name, load_merged_cells=False)

    chosen = max(map(load, (visible or names) if sheet is None else asked), key=_amount_of_data, default=None)
    numbers = array("d")
    cells = _cells(chosen, numbers) if chosen and chosen.start else None
    print(json.dumps([names, chosen and chosen.name, cells]), flush=True)
    sys.stdout.buffer.write(numbers)


def _watch_memory(most_bytes: int) -> None:
    import psutil

    while psutil.Process().memory_info().rss < most_bytes:
        time.sleep(0.01)
    os._exit(OUT_OF_MEMORY)


def _amount_of_data(sheet: Any) -> float:
    """About the number of cells in rows of two or more. Text counts for less, as in a codebook."""
    if sheet.start is None:
        return -1
    rows = [[cell for cell in row if cell != ""] for row in islice(sheet.iter_rows(), sheet.start[0] + 200)]
    rows = rows[-min(sheet.height, 200) :]
    weights = [
        sum(0.3 if isinstance(cell, str) else 1 for cell in row) / (1 if len(row) > 1 else 100)
        for row in rows
    ]
    return sum(weights) / len(rows) * sheet.height


def _cells(sheet: Any, numbers: array) -> tuple[list[int], list[Any], list[bool], bool]:
    """The filled rows' numbers; by column, the texts and whether some were `_hours`; whether any were merged.

    A cell that holds a number has None for its text, and joins `numbers`.
    """
    from python_calamine import MergedCellsNotSupported

    # Rows come from the sheet's first, and columns from the first that is used.
    rows = {number: row for number, row in enumerate(sheet.iter_rows(), 1) if row.count("") < len(row)}
    try:
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        merged = []
    is_merged = False
    for (first, column), (last, _) in merged:
        if first + 1 in rows and 0 <= (index := column - sheet.start[1]) < sheet.width:
            for number in filter(rows.__contains__, range(first + 2, last + 2)):
                rows[number][index], is_merged = rows[first + 1][index], True
    columns, in_hours = [], []
    for cells in zip(*rows.values(), strict=True):
        odd = {cell for cell in cells if type(cell) not in (float, int)}
        in_hours.append(any(_hours(cell) is not None for cell in odd))
        is_plain = not in_hours[-1] and all(isinstance(cell, str) for cell in odd)
        plain = cells if is_plain else [cell if type(cell) is float else _plain(cell) for cell in cells]
        columns.append([cell if type(cell) is str else None for cell in plain])
        numbers.fromlist([cell for cell in plain if type(cell) is not str])
    return list(rows), columns, in_hours, is_merged


def _hours(cell: object) -> float | None:
    """A duration or a time of day. From 24 hours on, OpenDocument's come as text, such as PT26H30M00S."""
    if isinstance(cell, datetime.timedelta):
        return cell / datetime.timedelta(hours=1)
    if isinstance(cell, datetime.time):
        return (cell.hour * 3600 + cell.minute * 60 + cell.second + cell.microsecond / 1e6) / 3600
    if isinstance(cell, str) and (found := _DURATION.fullmatch(cell)):
        return float(f"{found[1]}1") * (int(found[2]) * 3600 + int(found[3]) * 60 + float(found[4])) / 3600
    return None


def _plain(cell: Any) -> float | str:
    if (hours := _hours(cell)) is not None:
        return hours
    return str(cell).upper() if isinstance(cell, bool) else cell if isinstance(cell, int) else str(cell)


if __name__ == "__main__":
    answer(sys.stdin.buffer.read(), *json.loads(sys.argv[1]))
