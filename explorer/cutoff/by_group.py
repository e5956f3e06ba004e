"""The counts within each group of cases at many cutoffs, and which groups a cutoff serves worse."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from explorer.cutoff.counts import ConfusionMatrices
from explorer.cutoff.metrics import METRICS
from explorer.cutoff.scored_rows import ScoredRows
from explorer.numeric import Floats, Ints

# Precision differs between groups whenever their shares of events do, so it says nothing of the cutoff.
TESTED = ("sensitivity", "specificity")
_ALPHA = 0.05


@dataclass(frozen=True, eq=False)
class Shortfalls:
    """One metric, as (groups, cutoffs): each group's share, that of all the `others`, and if it is `clear`ly lower."""

    shares: Floats
    others: Floats
    clear: np.ndarray


def matrices_by_group(rows: ScoredRows, groups: Ints, cutoffs: Floats) -> list[ConfusionMatrices]:
    """`groups` numbers each row's group from 0, and `cutoffs` ascend."""
    count, width = int(groups.max()) + 1, len(cutoffs) + 1
    cells = groups * width + np.searchsorted(cutoffs, rows.scores, "right")
    # Column j counts the cases that reach at least j of the cutoffs.
    tp, fp = (
        np.bincount(cells, cases, count * width).reshape(count, width)[:, ::-1].cumsum(axis=1)[:, ::-1]
        for cases in (rows.events, rows.sizes - rows.events)
    )
    return [ConfusionMatrices(yes[1:], no[1:], yes[0], no[0]) for yes, no in zip(tp, fp, strict=True)]


def shortfalls(matrices: list[ConfusionMatrices], key: str) -> Shortfalls:
    """Each group against all the others, by Fisher's exact test.

    The 5% chance of a false claim at one cutoff is shared out among the groups and the TESTED metrics.
    """
    parts = [METRICS[key].parts(one) for one in matrices]
    hits, cases = np.array([right for right, _ in parts]), np.array([[size] for _, size in parts])
    all_hits, all_cases = hits.sum(axis=0), cases.sum()
    with np.errstate(invalid="ignore"):  # a group may lack a class, or hold all of it
        shares, others = hits / cases, (all_hits - hits) / (all_cases - cases)
    lower = shares < others
    clear = np.zeros_like(lower)
    tails = lower_tail(*(one[lower] for one in np.broadcast_arrays(hits, cases, all_hits, all_cases)))
    clear[lower] = tails < _ALPHA / (len(TESTED) * np.count_nonzero(cases))
    return Shortfalls(shares, others, clear)


def lower_tail(hits: Floats, drawn: Floats, all_hits: Floats, total: Floats) -> Floats:
    """The hypergeometric chance of at most so many hits, which must be below the number expected.

    Each term follows from the last by a ratio, and they soon vanish.
    """

    def log_ways(among: Floats, chosen: Floats) -> Floats:
        return gammaln(among + 1) - gammaln(chosen + 1) - gammaln(among - chosen + 1)

    misses = total - all_hits
    term = np.exp(log_ways(all_hits, hits) + log_ways(misses, drawn - hits) - log_ways(total, drawn))
    tail, live, k = term.copy(), np.arange(len(hits)), hits
    while len(live):
        term = (
            term * k * (misses[live] - drawn[live] + k) / ((all_hits[live] - k + 1) * (drawn[live] - k + 1))
        )
        tail[live] += term
        going = term > 1e-9 * tail[live]
        live, term, k = live[going], term[going], k[going] - 1
    return tail
