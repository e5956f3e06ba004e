"""Codes that are written in digits, and that reading as numbers would spoil."""

import numpy as np
import pyarrow as pa

from explorer.data.cells.arrays import matches

_LONG_CODE = r"^\s*(?:\d{16}|\+\d{8})\d*\s*$"


def has_identifiers(cells: pa.ChunkedArray, values: np.ndarray) -> bool:
    """Whether `values` have lost a leading zero, a phone number's plus or the end of a long number."""
    if np.fmax.reduce(values, initial=0) >= 1e7 and matches(cells, _LONG_CODE).any():
        return True
    for chunk in filter(len, cells.chunks):  # a pattern would take longer than reading the numbers did
        offsets = np.frombuffer(chunk.buffers()[1], np.int32, len(chunk) + 1, 4 * chunk.offset)
        text = np.frombuffer(chunk.buffers()[2], np.uint8)
        noughts = (
            np.flatnonzero(text.take(offsets[:-1], mode="clip") == ord("0")) if len(text) else offsets[:0]
        )
        starts = offsets[noughts][offsets[noughts + 1] - offsets[noughts] > 1]
        if (text[starts + 1] - ord("0") < 10).any():
            return True
    return False
