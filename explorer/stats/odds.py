"""One chance on three scales: probability, odds and log-odds."""

from dataclasses import dataclass

import numpy as np

from explorer.numeric import Floats


@dataclass(frozen=True, eq=False)
class Chance:
    """Counts of cases with and without the event. Where one count is zero, the log-odds are infinite."""

    wins: Floats
    losses: Floats

    @property
    def probability(self) -> Floats:
        return self.wins / (self.wins + self.losses)

    @property
    def odds(self) -> Floats:
        """wins / losses, which is p / (1 - p)."""
        with np.errstate(divide="ignore"):
            return self.wins / self.losses

    @property
    def log_odds(self) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.odds)


def chance_by_group(groups: np.ndarray, events: Floats, sizes: Floats) -> Chance:
    """The counts in each group, for rows numbered 0, 1, 2 and so on by group, with none skipped."""
    wins = np.bincount(groups, events).astype(float)
    return Chance(wins, np.bincount(groups, sizes) - wins)
