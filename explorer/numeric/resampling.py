"""Drawing cases with replacement. A generator gives the same resamples however many are asked for at once."""

import numpy as np

from explorer.errors import InputError
from explorer.numeric import Floats, Ints

# Cells in a batch of resamples that keep its arrays in the processor's cache.
_CACHED = 40_000


def batch_sizes(repeats: int, width: int, most: int = _CACHED) -> list[int]:
    """`repeats` in parts, for resamples of `width` numbers each."""
    if isinstance(repeats, bool) or not isinstance(repeats, int | np.integer) or not 1 <= repeats <= 10**6:
        raise InputError(f"The number of resamples is a whole number from 1 to a million, not {repeats!r}.")
    # glibc gives freed memory back to the system until it has seen a large block go. Fetching it again for
    # every batch would double the time.
    np.empty(25 * _CACHED)
    size = max(1, min(most, _CACHED // width))
    return [min(size, repeats - done) for done in range(0, repeats, size)]


def generators(seed: int, count: int) -> list[np.random.Generator]:
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"A seed is a whole number from 0 up, not {seed!r}.")
    return np.random.default_rng(seed).spawn(count)


def draw_cases(rng: np.random.Generator, cases: int, repeats: int) -> Ints:
    """(repeats, cases): how often each case is drawn, in as many draws as there are cases."""
    drawn = rng.integers(cases, size=(repeats, cases))
    if repeats > 1:
        drawn += np.arange(repeats)[:, None] * cases
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)


def draw_groups(rng: np.random.Generator, sizes: Ints | Floats, repeats: int) -> Ints:
    """`draw_cases`, added up within groups of these sizes. It takes no longer for large groups."""
    drawn, filled = np.zeros((repeats, len(sizes)), dtype=np.int64), np.flatnonzero(sizes)
    drawn[:, filled] = rng.multinomial(int(sizes.sum()), sizes[filled] / sizes.sum(), repeats)
    return drawn
