"""Tables as files for spreadsheets, in which text can never run as a formula."""

import codecs
import io
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from explorer.data.columns import whole_days
from explorer.data.limits import in_force

SHEET_ROWS = 1_048_575
# The writer holds every cell in memory, and takes several seconds per million.
MAX_WORKBOOK_CELLS = 5_000_000

# A column is as wide as the text in so many of its cells. One that stands alone holds paragraphs.
_MEASURED, _PARAGRAPH = 200, 120

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_NUMBER = r"^ *-([\d.,]+([eE][+-]?\d+)?%?)?$"


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that makes Excel read accents, and no index.

    Text that a spreadsheet would run gets a leading apostrophe.
    """
    names = defused(map(str, frame.columns))
    sink = io.BytesIO()
    sink.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(pa.table([_cells(series) for _, series in frame.items()], names), sink)
    return sink.getvalue()


def workbook_bytes(
    sheets: Mapping[str, Callable[[], pd.DataFrame]], more: Callable[[Any], None] | None = None
) -> bytes:
    """An xlsx file with a sheet per table, and any that `more` adds to the book."""
    import xlsxwriter

    sink = io.BytesIO()
    options = {
        "nan_inf_to_errors": True,
        "remove_timezone": True,
        "default_date_format": "yyyy-mm-dd hh:mm",
        "in_memory": True,  # no visitor's rows pass through temporary files
    }
    with xlsxwriter.Workbook(sink, options) as book:
        for title, make in sheets.items():
            _add_table(book, title, make())
        if more:
            more(book)
    return sink.getvalue()


def _add_table(book: Any, title: str, frame: pd.DataFrame) -> None:
    sheet, bold = book.add_worksheet(title), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for position, (name, series) in enumerate(frame.items()):
        cells = _sheet_cells(series)
        # The last may be a footnote, which runs on over the empty cells beside it.
        letters = max(len(one) for one in [str(name), *cells[:-1][:_MEASURED]] if isinstance(one, str))
        if frame.shape[1] == 1:
            sheet.set_column(
                position, position, _PARAGRAPH, book.add_format({"text_wrap": True, "valign": "top"})
            )
        else:
            sheet.set_column(position, position, min(44, max(16, letters + 2)))
        sheet.write_string(0, position, str(name), bold)
        for row, cell in enumerate(cells, 1):
            write_cell(sheet, row, position, cell)


def write_cell(sheet: Any, row: int, column: int, cell: object, look: Any = None) -> None:
    """Text is stored as text, up to a cell's 32,767 characters."""
    # Left to itself, the writer takes "{=...}" for an array formula whatever its options.
    (sheet.write_string if isinstance(cell, str) and cell else sheet.write)(row, column, cell, look)


def _sheet_cells(series: pd.Series) -> list[object]:
    """Excel has no dates before March 1900 that other programs agree on, so a column with one is text."""
    if series.dtype.kind == "M" and (local := series.dt.tz_localize(None)).min() < pd.Timestamp("1900-03-01"):
        series = pd.Series(_cells(local).cast(pa.string()).to_pandas())
    return series.astype(object).where(series.notna(), None).tolist()


def too_large_for_workbook(*parts: pd.DataFrame) -> str | None:
    """Of a sheet that has these tables one beneath another."""
    most = min(
        MAX_WORKBOOK_CELLS, in_force().cells // 4
    )  # which keeps it within a visitor's share of the memory
    if sum(map(len, parts)) > SHEET_ROWS or sum(one.size for one in parts) > most:
        return "This table is too large for a workbook."
    return None


def defused(texts: Iterable[str]) -> list[str]:
    """Texts as `csv_bytes` writes them."""
    return _defused(pa.array(list(texts), pa.string())).to_pylist()


def _cells(series: pd.Series) -> pa.Array:
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy()
        return _cells(series.cat.categories.to_series()).take(pa.array(codes, mask=codes < 0))
    if series.dtype.kind == "M":
        local = series.dt.tz_localize(None)
        return pa.array(local).cast(pa.date32() if whole_days(local) else pa.timestamp("s"), safe=False)
    if series.dtype.kind in "fiub":
        return pa.array(series, from_pandas=True)
    return _defused(pa.array(series.astype("str")).cast(pa.string()))


def _defused(text: pa.Array) -> pa.Array:
    runs = pc.and_not(pc.match_substring_regex(text, _FORMULA), pc.match_substring_regex(text, _NUMBER))
    return pc.if_else(runs, pc.utf8_replace_slice(text, 0, 0, "'"), text)
