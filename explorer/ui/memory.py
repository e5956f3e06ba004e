"""About how many bytes a table and a model take, with all that the pages derive from them."""

from explorer.data.reading.new_rows import NewRows
from explorer.data.table import Table
from explorer.results.model import Model

# Work that takes less than this is never refused for want of memory.
SLIGHT = 2_000_000
_PER_FILE_BYTE, _PER_CELL, _PER_ROW, _PER_TERM_CELL = 6, 16, 200, 20


def to_read(size: int) -> int:
    """A file of this many bytes."""
    return _PER_FILE_BYTE * size


def to_fit(rows: int, terms: int) -> int:
    return rows * (_PER_ROW + _PER_TERM_CELL * terms)


def held_by(result: object) -> int:
    if isinstance(result, Model):
        return to_fit(result.cases.rows, result.cases.terms)
    if isinstance(result, NewRows):
        return _PER_CELL * (result.frame.size + result.written.size)
    return _PER_CELL * result.frame.size if isinstance(result, Table) else 0
