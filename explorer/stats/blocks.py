"""Work through rows in blocks that fit the processor's cache, on several threads."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import RLock
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

THREADS = min(4, os.cpu_count() or 1)
_BLOCK_CELLS = 700_000
_MOST_ROWS = 64_000
_FEWEST_ROWS = 2_000
_FEW_CELLS = 500_000

_threads_in_use = RLock()


def over_blocks(work: Callable[[slice], R], rows: int, terms: int) -> list[R]:
    """`work` on each block of rows, in order. The blocks depend on the shape alone, so sums repeat exactly."""
    size = max(_FEWEST_ROWS, min(_MOST_ROWS, _BLOCK_CELLS // terms))
    if rows <= size:
        return [work(slice(None))]
    count = 2 * -(-rows // (2 * size))  # an even number of equal blocks keeps two threads equally busy
    return in_parallel(work, [slice(rows * i // count, rows * (i + 1) // count) for i in range(count)])


def in_parallel(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """`work` on each item, in order. A caller that finds the threads busy does its own work."""
    with own_threads() as pool:
        return list(pool.map(work, items) if pool else map(work, items))


@contextmanager
def own_threads(cells: float = math.inf) -> Iterator[ThreadPoolExecutor | None]:
    """Our threads in place of BLAS's, or None if another caller has them or the table has few `cells`.

    Hold this across a whole fit: one small solve wakes BLAS's threads, which then spin through the next pass.
    """
    if cells < _FEW_CELLS or not _threads_in_use.acquire(blocking=False):
        yield None
        return
    try:
        with _blas().limit(limits=1):
            yield _pool(os.getpid())
    finally:
        _threads_in_use.release()


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One pool per process: a forked child inherits a pool but not its threads."""
    return ThreadPoolExecutor(THREADS, thread_name_prefix=f"blocks-{process}")


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")
