"""Tests on Arrow arrays of text, as NumPy masks."""

from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

Cells: TypeAlias = pa.Array | pa.ChunkedArray


def mask(flags: Cells) -> np.ndarray:
    """Arrow booleans as NumPy ones; null is False."""
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def blank(cells: pa.ChunkedArray) -> np.ndarray:
    return mask(pc.or_(pc.equal(pc.binary_length(cells), 0), pc.utf8_is_space(cells)))


def matches(cells: Cells, pattern: str) -> np.ndarray:
    return mask(pc.match_substring_regex(cells, pattern))
