"""The one owner of units: the user's columns to well-conditioned ones, and coefficients back."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats
from explorer.stats.blocks import THREADS, in_parallel

Columns = Sequence[np.ndarray]
Mix = tuple[int, Floats, float]

# A column is redundant when the earlier ones explain all but this share of its size; R's glm uses the same.
_REDUNDANT = 1e-11
# Below this unexplained share of its sum of squares, a column is replaced by its unexplained part.
_ILL_CONDITIONED = 1e-7
# Spreads from the centre.
_WILD = 100


@dataclass(frozen=True, eq=False)
class Scaling:
    """Working column j is (column - centre) / spread, less any mix of earlier working columns.

    kept     positions of the user's columns that are neither constant nor redundant
    mixes    for a nearly redundant column: its working position, the mix taken off it, the rescaling
    to_user  (terms, terms): the user's coefficients, intercept first, are to_user @ working ones
    """

    kept: tuple[int, ...]
    centres: Floats
    spreads: Floats
    mixes: tuple[Mix, ...]
    to_user: Floats

    def apply(self, columns: Columns, rows: int) -> Floats:
        """The working matrix (terms, rows) for the kept columns of any rows."""
        x = _shift_and_scale(columns, rows, self.centres, self.spreads)
        for position, mix, size in self.mixes:
            x[position] = _less_mix(x[position], x[:position], mix) / size
        return x

    def user(self, beta: Floats) -> Floats:
        """Working coefficients (..., terms) in the user's units."""
        return beta @ self.to_user.T

    def working(self, coefficients: Floats) -> Floats:
        """The inverse of `user`."""
        return np.linalg.solve(self.to_user, coefficients.T).T


def standardise(columns: Columns, rows: int) -> tuple[Scaling, Floats]:
    """Choose a Scaling for `columns` (no intercept) and return it with their working matrix."""
    centres, spreads = _centres_and_spreads(columns, rows)
    x = _shift_and_scale(columns, rows, centres, spreads)
    # Columns that are independent in some of the rows are independent in all, which spares a full pass.
    if _well_conditioned(x[:, :: max(1, rows // (500 + 8 * len(x))) | 1]):
        return _scaling(range(len(columns)), centres, spreads, ()), x
    # Shrinking a row changes no column's redundancy, and keeps one wild row from deciding the mixes.
    x /= np.maximum(1, np.maximum(x.max(axis=0), -x.min(axis=0)) / _WILD)
    kept, mixes = _condition(x, np.abs(centres) / spreads)
    del x
    scaling = _scaling(kept, centres[kept], spreads[kept], mixes)
    return scaling, scaling.apply([columns[j] for j in kept], rows)


def rescale(columns: Columns, rows: int) -> tuple[Scaling, Floats]:
    """Like `standardise`, but only constant columns go and none is mixed, as a penalty on each one needs."""
    kept = [
        j
        for j, column in enumerate(columns)
        if (column[:50] != column[0]).any() or (column != column[0]).any()
    ]
    varying = [columns[j] for j in kept]
    scaling = _scaling(kept, *_centres_and_spreads(varying, rows), ())
    return scaling, scaling.apply(varying, rows)


def _scaling(kept: Sequence[int], centres: Floats, spreads: Floats, mixes: Sequence[Mix]) -> Scaling:
    to_user = np.diag(np.concatenate([[1.0], 1 / spreads]))
    to_user[0, 1:] = -centres / spreads
    for position, mix, size in mixes:
        to_user[:, position] = (to_user[:, position] - to_user[:, :position] @ mix) / size
    return Scaling(tuple(kept), centres, spreads, tuple(mixes), to_user)


def _centres_and_spreads(columns: Columns, rows: int) -> tuple[Floats, Floats]:
    """Medians and middle ranges of a sample: unlike a mean and deviation, one wild value cannot spoil them."""
    if not columns:
        return np.empty(0), np.empty(0)
    sample = np.array([column[:: max(1, rows // 500) | 1] for column in columns], dtype=float)
    sample.sort(axis=1)
    count = sample.shape[1]
    centres = sample[:, count // 2]
    spreads = (sample[:, count - 1 - count // 6] - sample[:, count // 6]) / 2
    for j in np.flatnonzero(spreads == 0).tolist():
        gaps = np.abs(columns[j][columns[j] != centres[j]] - centres[j])
        spreads[j] = np.median(gaps[:500]) if len(gaps) else 1.0
    return centres, spreads


def _shift_and_scale(columns: Columns, rows: int, centres: Floats, spreads: Floats) -> Floats:
    x = np.empty((len(columns) + 1, rows))
    x[0] = 1

    def fill_every(first: int, stride: int) -> None:
        for j in range(first, len(columns), stride):
            np.subtract(columns[j], centres[j], out=x[j + 1])
            x[j + 1] *= 1 / spreads[j]

    if x.size > 500_000:
        in_parallel(lambda first: fill_every(first, THREADS), range(THREADS))
    else:
        fill_every(0, 1)
    return x


def _well_conditioned(x: Floats) -> bool:
    x = np.ascontiguousarray(x)
    gram = x @ x.T
    try:
        pivots = np.linalg.cholesky(gram).diagonal() ** 2
    except np.linalg.LinAlgError:
        return False
    return bool((pivots > _ILL_CONDITIONED * gram.diagonal()).all())


def _condition(x: Floats, offsets: Floats) -> tuple[list[int], list[Mix]]:
    """From left to right, the columns to keep and the mixes that mend nearly redundant ones. Overwrites `x`.

    `offsets` are the centres in working units: rounding in a column is relative to its uncentred size.
    """
    gram = x @ x.T
    lines, mixes = [0], []
    for j in range(1, len(x)):
        position = len(lines)
        line, earlier = x[j], x[:position]
        known = gram[np.ix_(lines, lines)]
        mix = np.linalg.solve(known, gram[lines, j])
        if gram[j, j] - gram[lines, j] @ mix <= _ILL_CONDITIONED * gram[j, j]:
            mix += np.linalg.solve(known, earlier @ (line - mix @ earlier))  # the first solve has few digits
            line = _less_mix(line, earlier, mix)
            size = float(np.sqrt(np.mean(line**2)))
            if size <= _REDUNDANT * (np.sqrt(gram[j, j] / x.shape[1]) + offsets[j - 1]):
                continue
            x[j] = line = line / size
            gram[j, lines] = gram[lines, j] = earlier @ line
            gram[j, j:] = gram[j:, j] = x[j:] @ line
            mixes.append((position, mix, size))
        x[position] = line
        lines.append(j)
    return [j - 1 for j in lines[1:]], mixes


def _less_mix(line: Floats, earlier: Floats, mix: Floats) -> Floats:
    """line - mix @ earlier, term by term so that equal rows stay exactly equal."""
    for share, other in zip(mix, earlier, strict=True):
        line = line - share * other
    return line
