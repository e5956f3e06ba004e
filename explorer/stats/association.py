"""How much one column says about the outcome, without a fit. Each row has `events` out of `trials`."""

import numpy as np
from scipy.special import xlogy

from explorer.numeric import Z95, Floats, Ints
from explorer.stats.tally import Tally


def trend_chi_square(x: Floats, events: Floats, trials: Floats) -> float:
    """Rao's score test of a slope along x: (Σ d (events − trials p))² / (p (1 − p) Σ trials d²), d = x − its mean."""
    p, d = events.sum() / trials.sum(), x - np.average(x, weights=trials)
    d = d / (np.abs(d).max() or 1)
    variance = p * (1 - p) * (trials @ d**2)
    return float((d @ events) ** 2 / variance) if variance else 0.0


def group_chi_square(groups: Ints, events: Floats, trials: Floats) -> float:
    """The same test for a category, which is Pearson's: Σ (events − trials p)² / (trials p (1 − p)) over groups."""
    p, seen, sizes = events.sum() / trials.sum(), np.bincount(groups, events), np.bincount(groups, trials)
    return float(((seen - sizes * p) ** 2 / sizes).sum() / (p * (1 - p))) if 0 < p < 1 else 0.0


def best_split(tally: Tally) -> float:
    """Youden's J of the best cut between its values."""
    if not tally.has_both:
        return 0.0
    no, yes = tally.sides
    return float(np.abs(np.cumsum(yes / yes.sum() - no / no.sum())).max())


def auc_alone(tally: Tally) -> float:
    """The chance that an event lies beyond a non-event, in whichever direction that is likelier. Ties count half."""
    no, yes = tally.sides
    above = np.einsum("i,i", yes, np.cumsum(no) - no / 2) / (yes.sum() * no.sum())
    return float(max(above, 1 - above))


def level_deviance(tally: Tally) -> float:
    """The likelihood-ratio χ² for a share of events in each level, against one share for all: 2 Σ O log(O / E)."""
    seen = np.array(tally.sides)
    expected = np.outer(seen.sum(axis=1), tally.trials) / tally.trials.sum()
    return max(0.0, 2 * float(xlogy(seen, seen / expected).sum()))


def shares_differ(events: Floats, cases: Floats) -> bool:
    """Whether two groups' shares differ at the 5% level, by the N − 1 χ² test (Campbell, 2007).

    It holds its level while every cell expects a case. Groups that are smaller are not said to differ.
    """
    total = cases.sum()
    rarer = min(events.sum(), total - events.sum()) / total
    chi_square = group_chi_square(np.arange(2), events, cases) * (total - 1) / total
    return bool(cases.min() * rarer >= 1 and chi_square > Z95**2)
