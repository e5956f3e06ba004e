"""What each visitor of a shared server may have, and all of them together."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING

import psutil

from explorer.data.limits import MB, Limits
from explorer.host.options import Options

if TYPE_CHECKING:
    from explorer.workspace.uploads import Loaded

TABS_EACH = 12
# For each MB of the largest upload.
_ROWS, _COLUMNS, _CELLS, _TERMS, _TERM_CELLS = 25_000, 50, 250_000, 10, 400_000
_UNPACKED, _MEMORY_EACH, _MEMORY_TOGETHER = 10, 25, 200


@dataclass(frozen=True)
class Shares:
    """In MB: the largest `upload`, the memory for `each` visitor, and that for the whole server `together`."""

    upload: int
    each: int
    together: int
    visitors: int

    @property
    def limits(self) -> Limits:
        own, scale = Limits(), max(self.upload, Options.max_upload)
        return Limits(
            file_bytes=self.upload * MB,
            unpacked_bytes=min(own.unpacked_bytes, _UNPACKED * self.upload * MB),
            rows=min(own.rows, _ROWS * self.upload),
            columns=min(own.columns, _COLUMNS * scale),
            cells=min(own.cells, _CELLS * self.upload),
            terms=min(own.terms, _TERMS * scale),
            term_cells=min(own.term_cells, _TERM_CELLS * self.upload),
            name="this server’s limit",
        )


def shares_of(options: Options, offered: Loaded | None) -> Shares:
    """They grow to fit the file that is offered, since students' saved analyses contain it."""
    upload = options.max_upload
    if offered and offered.table:
        rows, columns = offered.table.frame.shape
        size = sum(len(file.content) for file in offered.workspace.files)
        wide = columns / _COLUMNS if columns > _COLUMNS * Options.max_upload else 0
        # Some browsers count a million bytes to the MB, and a saved analysis holds its choices too.
        upload = max(upload, ceil(max(size / 1e6 + 0.1, rows / _ROWS, rows * columns / _CELLS, wide)))
    upload = min(upload, Limits().file_bytes // MB)
    scale, installed = max(upload, Options.max_upload), psutil.virtual_memory().total // MB
    together = options.max_memory or min(_MEMORY_TOGETHER * scale, installed * 3 // 4)
    return Shares(upload, min(_MEMORY_EACH * upload, together), together, options.max_visitors)
