"""Splits UTF-8 text into a grid, keeping every row whatever its length."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from explorer.data.limits import in_force
from explorer.data.reading import limits, threads
from explorer.data.reading.grid import Grid
from explorer.data.reading.text import find_separator, first_lines
from explorer.errors import InputError

_NO_SEPARATOR = "\x1f"
_BLOCK_BYTES = 4 * 2**20


def split(content: bytes, separator: str | None) -> Grid:
    """Rows are numbered as a spreadsheet would show them: a line break inside quotes starts no row."""
    separator = separator or _NO_SEPARATOR
    content = _without_padding(content, separator)
    lines = first_lines(content)
    lengths = Counter(len(_cells(line, separator)) for line in lines)
    width = max(lengths, key=lambda length: (lengths[length] * min(length, 3), length), default=1)
    ends_abruptly = not content.endswith((b"\n", b"\r"))
    # Counting every line is slow, so it is done only where the start of the file promises too many.
    has_quotes = b'"' in content
    promised = content.count(b"\n", 0, 100_000) * len(content) // 100_000
    if not has_quotes and promised > min(in_force().rows, in_force().cells // width):
        limits.check_shape(_line_feeds(content) - limits.SPARE_ROWS, width)
    limits.check_shape(0, width)

    try:
        table, uneven = _parse(content, _cuts(content, separator), separator, width)
    except pa.ArrowInvalid:
        _check_quotes(content, separator, width)
        raise InputError("The file is not a table: one of its rows is several megabytes long.") from None
    if has_quotes:
        if len(table) + len(uneven) == (_line_feeds(content) or content.count(b"\r")) + ends_abruptly:
            # With a row for every line, only the last line can have left a quote open.
            _check_quotes(content, separator, width, content.rfind(b"\n", 0, -1) + 1)
        else:
            # Some cells hold line breaks, and a cut may have gone through one.
            _check_quotes(content, separator, width)
            del table
            table, uneven = _parse(content, [], separator, width)
    may_split = separator == "," and _may_hold_commas(lines[len(lines) // 2 :])
    return replace(_join(table, uneven, separator), ends_abruptly=ends_abruptly, may_split_numbers=may_split)


def inner_separator(grid: Grid, separator: str | None) -> str | None:
    """The separator in a grid of one column whose cells are whole lines, as a spreadsheet leaves a CSV file."""
    if grid.width > 1:
        return None
    lines = [line for line in grid.column(0)[:200].to_pylist() if line.strip()]
    separator = separator or (find_separator(lines) if lines else None)
    if separator is None or separator == " ":
        return None
    # Names such as "Smith, Jo" are one value each, under a heading with no comma.
    return separator if any(separator in one and f"{separator} " not in one for one in lines) else None


def split_cells(grid: Grid, separator: str) -> Grid:
    """The table whose lines are the cells of the grid's first column."""
    cells = pc.replace_substring_regex(grid.column(0), r"[\r\n]", " ").to_pylist()
    inner = split("\n".join([*cells, ""]).encode(), separator)
    return replace(inner, numbers=grid.numbers[: len(inner)])


def _line_feeds(content: bytes) -> int:
    """In blocks that fit the processor's cache, which is five times as fast as `bytes.count`."""
    blocks = np.array_split(np.frombuffer(content, np.uint8), 1 + len(content) // 2**18)
    return sum(int(np.count_nonzero(block == ord("\n"))) for block in blocks)


def _may_hold_commas(lines: list[str]) -> bool:
    """Whether numbers in these rows may be written as 1,5 or 1,500. R puts its row names in quotes."""
    if all(line.startswith('"') for line in lines):
        return False
    has_points = any(re.search(r"\d\.\d", line) for line in lines)
    return all(re.search(r"\d,\d{3}\b" if has_points else r"\d,\d", line) for line in lines)


def _without_padding(content: bytes, separator: str) -> bytes:
    """Drops the spaces that align columns, where they would hide an opening quote or add cells."""
    if separator == " ":
        content = re.sub(rb'("[^"\n]*")|( ) +', rb"\1\2", content) if b"  " in content else content
        return re.sub(rb"(?m)^ | (?=\r?$)", b"", content)
    padded = re.compile(rb'(%s) +(?="[^"\r\n])' % re.escape(separator.encode()))
    return padded.sub(rb"\1", content) if padded.search(content, 0, 100_000) else content


def _cells(row: str, separator: str) -> list[str]:
    if '"' not in row:
        return row.split(separator)
    try:
        return next(csv.reader([row], delimiter=separator))
    except csv.Error:
        raise InputError("The file is not a table: one of its cells is many pages long.") from None


def _quoted_cell(separator: str) -> re.Pattern[bytes]:
    """Matches a cell that starts with a quote, giving its text and its closing quote, if any."""
    return re.compile(rb'"(?<![^%s\r\n]")((?:[^"]++|"")*+)("?)' % re.escape(separator.encode()))


def _cuts(content: bytes, separator: str) -> list[int]:
    """Where to divide the text among threads: after lines that leave no quote open."""
    parts = min(threads.WORKERS, len(content) // _BLOCK_BYTES)
    ends = {content.find(b"\n", len(content) * part // parts) for part in range(1, parts)}
    cell = _quoted_cell(separator)
    return [
        end + 1
        for end in sorted(ends - {-1, len(content) - 1})
        if all(found[2] for found in cell.finditer(content, content.rfind(b"\n", 0, end) + 1, end))
    ]


def _parse(content: bytes, cuts: list[int], separator: str, width: int) -> tuple[pa.Table, dict[int, str]]:
    """The rows of `width` cells, and the text of the others by row number."""
    counts: list[int] = []

    def count(rows: int) -> None:
        counts.append(rows)
        limits.check_shape(sum(counts) - limits.SPARE_ROWS, width)

    pieces = [pa.py_buffer(content)[start:end] for start, end in pairwise([0, *cuts, len(content)])]
    parts = threads.map_parts(
        lambda piece: _parse_piece(piece, separator, width, count), pieces, is_large=bool(cuts)
    )
    uneven, above = {}, 0
    for table, others in parts:
        uneven.update({above + number: text for number, text in others.items()})
        above += len(table) + len(others)
    return pa.concat_tables(table for table, _ in parts), uneven


def _parse_piece(
    piece: pa.Buffer, separator: str, width: int, count: Callable[[int], None]
) -> tuple[pa.Table, dict[int, str]]:
    uneven: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number] = row.text
        return "skip"

    names = [str(index) for index in range(width)]
    reader = pyarrow.csv.open_csv(
        pa.BufferReader(piece),
        # Rows are numbered only when one thread reads them.
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=_BLOCK_BYTES),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    batches, counted = [], 0
    with reader:
        for batch in reader:
            batches.append(batch)
            count(len(batch) + len(uneven) - counted)
            counted = len(uneven)
        return pa.Table.from_batches(batches, reader.schema), uneven


def _join(table: pa.Table, uneven: dict[int, str], separator: str) -> Grid:
    """Stores the uneven rows, padded, after the even ones, and puts all back in the file's order."""
    rows = [_cells(text, separator) for text in uneven.values()]
    for place, row in enumerate(rows):
        # A spreadsheet that took each line for one cell saves those that hold quotation marks inside more.
        if len(row) == 1 and '"' in row[0] and len(inner := _cells(row[0], separator)) == table.num_columns:
            rows[place] = inner
    count = len(table) + len(rows)
    width = max(table.num_columns, max(map(len, rows), default=0))
    limits.check_shape(count - limits.SPARE_ROWS, width)
    store = []
    for index in range(width):
        even = table.column(index).chunks if index < table.num_columns else [pa.repeat("", len(table))]
        rest = pa.array([row[index] if index < len(row) else "" for row in rows], pa.string())
        store.append(pa.chunked_array([*even, rest]))
    is_uneven = np.zeros(count, bool)
    is_uneven[np.fromiter(uneven, int) - 1] = True
    positions = np.empty(count, np.int64)
    positions[~is_uneven] = np.arange(len(table))
    positions[is_uneven] = np.arange(len(table), count)
    lengths = np.full(count, table.num_columns, np.int16)
    lengths[len(table) :] = [len(row) for row in rows]
    return Grid(store, positions, np.arange(1, count + 1), lengths)


def _check_quotes(content: bytes, separator: str, width: int, start: int = 0) -> None:
    """Refuses a quote that never closes, or that closes only after swallowing other rows."""
    mark = separator.encode()
    breaks_in_cells = 0
    for found in _quoted_cell(separator).finditer(content, start):
        text, closed = found.groups()
        if closed and b"\n" not in text and b"\r" not in text:
            continue
        lines = re.split(rb"\r\n?|\n", text)
        ends_cell = content[found.end() : found.end() + 1] in (b"", b"\r", b"\n", mark)
        # Swallowed rows bring exactly a row's separators per line, without the space that prose puts after.
        holds_rows = 0 < text.count(mark) == (len(lines) - 1) * (width - 1) and mark + b" " not in text
        if not closed or not ends_cell or holds_rows:
            row = len(content[: found.start() + 1].splitlines()) - breaks_in_cells
            raise InputError(
                f'Row {row} opens a quotation mark (") that its cell does not close, so rows would be lost. '
                "Remove or close the mark. If that is the last row, the file may be cut off (truncated)."
            )
        breaks_in_cells += len(lines) - 1
