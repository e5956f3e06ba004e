"""What quasi-separated data still determine: the rows that overlap say nothing along some directions."""

from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats
from explorer.stats.likelihood import Cases
from explorer.stats.separation import classify, rows_apart


@dataclass(frozen=True, eq=False)
class Overlap:
    """`apart` masks the rows that are set apart. The orthonormal columns of `free` move no other row's score.

    `beyond` holds the distinct rows that are set apart, in those directions.
    """

    apart: np.ndarray
    free: Floats
    beyond: Cases

    def is_silent_on(self, contrast: Floats) -> bool:
        """Whether the plain likelihood gets just as high whatever contrast . beta is.

        That is so if only the free directions can change it, and the rows can be set apart without doing so.
        Firth's estimate of it then comes from the penalty alone.
        """
        along = contrast @ self.free
        if len(along) < 2 or np.linalg.norm(along) < 1e-6 * np.linalg.norm(contrast):
            return False
        x = np.linalg.qr(along[:, None], "complete")[0][:, 1:].T @ self.beyond.x
        moved = np.linalg.norm(x, axis=0) > 1e-6 * np.linalg.norm(self.beyond.x, axis=0)
        return bool(moved.all()) and classify(Cases(x, self.beyond.events)) == "complete"


def overlap_of(cases: Cases, hint: Floats) -> Overlap:
    """For quasi-complete separation. `hint`, such as Firth's fit, only saves time."""
    apart = rows_apart(cases, hint)
    x = cases.x[:, ~apart]
    x /= np.abs(x).max(axis=0)
    sizes, directions = np.linalg.eigh(x @ x.T)
    free = directions[:, sizes <= max(sizes[0], 1e-12 * sizes[-1])]
    signed = np.unique((free.T @ cases.x[:, apart] * cases.sides[apart]).round(9), axis=1)
    return Overlap(apart, free, Cases(signed, np.ones(signed.shape[1])))
