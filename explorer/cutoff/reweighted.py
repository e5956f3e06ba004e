"""The AUC of many scores under several weightings of the same rows, for one sort of each."""

import numpy as np

from explorer.numeric import Floats


class Rankings:
    """Of `scores` (rankings, rows)."""

    def __init__(self, scores: Floats) -> None:
        self._order = np.argsort(scores, axis=1)
        self._flat_order = self._order + np.arange(len(scores))[:, None] * scores.shape[1]
        ordered = scores.take(self._flat_order)
        self._tied = ordered[:, 1:] == ordered[:, :-1]

    def aucs(self, events: Floats, trials: Floats) -> Floats:
        """As `Cutoffs.auc`. The counts are (rows,) or (rankings, rows), and hold both classes."""
        order = self._order if events.ndim == 1 else self._flat_order
        yes, no = events.take(order), (trials - events).take(order)
        through = np.cumsum(no, axis=1)
        below = through - no
        if self._tied.any():  # every row of a tie takes the counts from its two ends
            below[:, 1:][self._tied], through[:, :-1][self._tied] = 0, np.inf
            below = np.maximum.accumulate(below, axis=1)
            through = np.minimum.accumulate(through[:, ::-1], axis=1)[:, ::-1]
        return np.einsum("ij,ij->i", yes, below + through) / (2 * yes.sum(axis=1) * through[:, -1])
