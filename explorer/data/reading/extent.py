"""Checks a zipped workbook's size before it is opened, since a sheet is allocated as one rectangle."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

from explorer.data.reading import limits
from explorer.data.reading.formats import ADVICE, damaged
from explorer.errors import InputError

PROTECTED = "The workbook is protected by a password. Save a copy without one."

_FAR_COLUMN = re.compile(rb"""r=["'](?:[A-Z]{2,3}\d|[A-Z]\d{7})""")
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>(?!</)""")


def check_range(rows: int, columns: int) -> None:
    advice = "Delete any cells far from the table, or copy the table to a new workbook."
    limits.check_shape(rows - 1, columns, "A sheet's used range", advice)


def check_archive(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = {member.filename: member for member in archive.infolist()}
            if any(member.flag_bits & 1 for member in members.values()):
                raise InputError(PROTECTED)
            limits.check_bytes(sum(member.file_size for member in members.values()), "Unpacked, the workbook")
            if "xl/workbook.xml" in members:
                for name in members:
                    if re.fullmatch(r"xl/worksheets/[^/]+", name):
                        _check_excel_sheet(archive, name)
            elif {"mimetype", "content.xml"} <= members.keys() and b"spreadsheet" in archive.read("mimetype"):
                if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                    raise InputError(PROTECTED)
                with archive.open("content.xml") as sheets:
                    _OpenDocumentExtent().check(sheets)
            else:
                raise InputError(f"The file is a ZIP archive or a document, not a workbook. {ADVICE}")
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, KeyError, NotImplementedError):
        raise damaged("workbook") from None


def _blocks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Blocks that overlap by more than a cell's tag."""
    with archive.open(name) as sheet:
        block = b""
        while more := sheet.read(2**22):
            block = block[-500:] + more
            yield block


def _check_excel_sheet(archive: zipfile.ZipFile, name: str) -> None:
    # The size that a sheet declares counts cells that are only formatted, and is often wrong.
    if not any(_FAR_COLUMN.search(block) for block in _blocks(archive, name)):
        return
    rows = columns = 0
    for block in _blocks(archive, name):
        cells = _FILLED_CELL.findall(block)
        for letters in {letters for letters, _ in cells}:
            place = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
            columns = max(columns, place)
        rows = max(rows, max((int(row) for _, row in cells), default=0))
        check_range(rows, columns)


class _OpenDocumentExtent:
    """Follows the repeat counts by which a few bytes of OpenDocument can stand for a million rows."""

    def __init__(self) -> None:
        self.row = self.column = self.widest = 0

    def check(self, sheets: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._enter
        parser.ParseFile(sheets)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        def repeats(what: str) -> int:
            count = attributes.get(f"table:number-{what}-repeated", "1")
            return int(count) if count.isdecimal() else 1

        if tag == "table:table":
            self.row = self.widest = 0
        elif tag == "table:table-row":
            self.row, self.column = self.row + repeats("rows"), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += repeats("columns")
            if "office:value-type" in attributes:
                self.widest = max(self.widest, self.column)
                check_range(self.row, self.widest)
