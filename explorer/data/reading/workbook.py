"""Excel and OpenDocument workbooks: picks the sheet with the table and gives its cells."""

import io
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading import extent
from explorer.data.reading.formats import damaged
from explorer.data.reading.grid import Grid
from explorer.data.reading.table import Reading
from explorer.data.wording import listed, quoted
from explorer.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def read_workbook(content: bytes, sheet: str | int | None) -> tuple[Grid, Reading, list[str]]:
    import python_calamine as calamine

    if content.startswith(b"PK"):
        extent.check_archive(content)
    elif "EncryptedPackage".encode("utf-16-le") in content:
        raise InputError(extent.PROTECTED)
    can_merge = b"opendocument" not in content[:200]
    try:
        with calamine.load_workbook(io.BytesIO(content)) as book:
            sheets = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
            names = tuple(each.name for each in sheets)
            visible = [each.name for each in sheets if each.visible == calamine.SheetVisibleEnum.Visible]
            choices = (visible or names) if sheet is None else [_named(sheet, names)]
            loaded = (book.get_sheet_by_name(name, load_merged_cells=can_merge) for name in choices)
            chosen = max(loaded, key=_amount_of_data, default=None)
    except calamine.PasswordError:
        raise InputError(extent.PROTECTED) from None
    except BaseException as error:
        # On some damaged files the library panics, which is not an Exception and has no importable class.
        if isinstance(error, calamine.CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise damaged("workbook") from None
        raise
    if chosen is None or chosen.start is None:
        raise InputError(f"{'The workbook' if sheet is None else f'Sheet {quoted(sheet)}'} is empty.")
    notes = []
    if sheet is None and len(names) > 1:
        notes.append(
            f"Read sheet {quoted(chosen.name)}, which holds the most data of the {len(names)} sheets."
        )
    return _grid(chosen, notes), Reading("workbook", names, chosen.name), notes


def _named(sheet: str | int, names: tuple[str, ...]) -> str:
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    if sheet not in names:
        raise InputError(f"The workbook has no sheet {quoted(sheet)}. It has {listed(names or ['none'])}.")
    return str(sheet)


def _amount_of_data(sheet: "CalamineSheet") -> float:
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


def _grid(sheet: "CalamineSheet", notes: list[str]) -> Grid:
    top, left = sheet.start or (0, 0)
    extent.check_range(sheet.height, sheet.width)
    rows = sheet.to_python()
    filled_down = False
    for (first, column), (last, _) in _merged_ranges(sheet):
        if top <= first < last < top + len(rows) and left <= column < left + sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]
            filled_down = True
    if filled_down:
        notes.append("A cell that is merged over several rows gave its value to each of them.")
    store, stored_numbers = [], []
    for cells in zip(*rows, strict=True):
        is_number = np.array([type(cell) in (float, int) for cell in cells])
        numbers = np.array([cell if flag else 0 for cell, flag in zip(cells, is_number, strict=True)], float)
        texts = ["" if flag else _text(cell) for cell, flag in zip(cells, is_number, strict=True)]
        store.append(
            pa.chunked_array([pc.if_else(is_number, pa.array(numbers).cast(pa.string()), pa.array(texts))])
        )
        stored_numbers.append(is_number)
    positions = np.arange(len(rows))
    return Grid(store, positions, positions + top + 1, stored_numbers=stored_numbers)


def _merged_ranges(sheet: "CalamineSheet") -> list[tuple[tuple[int, int], tuple[int, int]]]:
    from python_calamine import MergedCellsNotSupported

    try:
        return sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return []


def _text(cell: object) -> str:
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
