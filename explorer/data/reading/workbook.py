"""Excel and OpenDocument workbooks: the cells of the sheet with the table, or why they cannot be read."""

import io
import re
import zipfile
import zlib
from subprocess import CalledProcessError

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells.arrays import mask
from explorer.data.limits import in_force
from explorer.data.reading import calamine_process, isolated, limits
from explorer.data.reading.formats import ADVICE, damaged
from explorer.data.reading.grid import Grid
from explorer.data.table import Reading
from explorer.errors import InputError
from explorer.text import listed, quoted

_FAR_CELLS = "Delete any cells far from the table, or copy the table to a new workbook."
# Reading a full sheet takes up to about 30 bytes for each byte of it.
_MEMORY_PER_BYTE, _SPARE_MEMORY = 60, 250 * 2**20
_MEMORY_PER_CELL = 200
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_LOCKED = re.compile(
    re.escape("EncryptedPackage".encode("utf-16-le"))
    + rb"|\x09\x08(\x10\x00.{16}|\x08\x00.{8})(\x86\x00\x00\x00)?\x2f\x00",  # an .xls file's FILEPASS record
    re.DOTALL,
)


def read_workbook(content: bytes, sheet: str | int | None) -> tuple[Grid, Reading, list[str]]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    except _BAD_ZIP:
        raise damaged("workbook") from None
    size = sum(part.file_size for part in archive.infolist()) if archive else len(content)
    limits.check_unpacked(size, "the workbook")
    try:
        most_bytes = _SPARE_MEMORY + min(_MEMORY_PER_BYTE * size, _MEMORY_PER_CELL * in_force().cells)
        (names, chosen, cells), doubles = isolated.run(calamine_process, content, sheet, most_bytes)
    except CalledProcessError as failure:
        raise _cause(failure, content, archive) from failure
    if chosen is None and sheet is not None:
        raise InputError(f"The workbook has no sheet {quoted(sheet)}. It has {listed(names or ['none'])}.")
    if not cells or not cells[0]:
        raise InputError(f"{'The workbook' if sheet is None else f'Sheet {quoted(chosen)}'} is empty.")
    filled, columns, in_hours, is_merged = cells
    limits.check_shape(len(filled) - 1, len(columns), "A sheet's used range", _FAR_CELLS)
    notes = []
    if sheet is None and len(names) > 1:
        notes.append(f"Read sheet {quoted(chosen)}, which holds the most data of the {len(names)} sheets.")
    if is_merged:
        notes.append("A cell that is merged over several rows gave its value to each of them.")
    grid = _grid(np.array(filled), columns, np.frombuffer(doubles), in_hours)
    return grid, Reading("workbook", tuple(names), chosen), notes


def _cause(failure: CalledProcessError, content: bytes, archive: zipfile.ZipFile | None) -> InputError:
    """Of most files that it cannot open, the library says only that no format fits."""
    parts = archive.infolist() if archive else []
    is_locked = bool(_LOCKED.search(content)) or any(part.flag_bits & 1 for part in parts)
    try:
        wanted = [part for part in parts if part.filename in ("content.xml", "META-INF/manifest.xml")]
        open_document = b"".join(map(archive.read, wanted)) if archive and not is_locked else b""
    except _BAD_ZIP:
        return damaged("workbook")
    if is_locked or b"manifest:encryption-data" in open_document:
        return InputError("The workbook is protected by a password. Save a copy without one.")
    # An OpenDocument sheet that is whole fails only by its size.
    is_vast = b"Cell limit exceeded" in failure.stderr or b"</office:spreadsheet>" in open_document
    if is_vast or failure.returncode == calamine_process.OUT_OF_MEMORY:
        return InputError(f"A sheet's used range is nearly all empty, and too large to read. {_FAR_CELLS}")
    is_other = parts and not any("workbook." in part.filename for part in parts)
    if is_other or "WordDocument".encode("utf-16-le") in content:
        return InputError(f"The file is a ZIP archive or a document, not a workbook. {ADVICE}")
    return damaged("workbook")


def _grid(filled: np.ndarray, columns: list[list], doubles: np.ndarray, in_hours: list[bool]) -> Grid:
    """`filled` holds the numbers of the rows in `columns`. The empty rows between share one stored row."""
    store, stored_numbers = [], []
    for column in columns:
        texts = pa.array([*column, ""], pa.string())
        values, doubles = np.split(doubles, [texts.null_count])
        # As a float, a long whole number would be written with an exponent.
        is_whole = (values == np.trunc(values)) & (np.abs(values) < 2**63)
        whole = pa.array(np.where(is_whole, values, 0).astype(np.int64)).cast(pa.string())
        digits = pc.if_else(is_whole, whole, pa.array(values).cast(pa.string()))
        store.append(pa.chunked_array([pc.replace_with_mask(texts, texts.is_null(), digits)]))
        stored_numbers.append(mask(texts.is_null()))
    numbers = np.arange(filled[0], filled[-1] + 1)
    positions = np.full(len(numbers), len(filled))
    positions[filled - filled[0]] = np.arange(len(filled))
    return Grid(store, positions, numbers, stored_numbers=stored_numbers, in_hours=in_hours)
