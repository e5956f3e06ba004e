"""Numbers that say how far a fit can be trusted."""

import math

import numpy as np
from scipy.special import expit

from explorer.numeric import Z95, Floats
from explorer.stats.estimate import Estimate
from explorer.stats.likelihood import Cases, null_log_likelihood
from explorer.stats.profile import ChiSquare


def is_ill_conditioned(information: Floats) -> bool:
    """Whether it has under three good digits in some direction."""
    scale = np.sqrt(information.diagonal())
    return not (scale > 0).all() or np.linalg.eigvalsh(information / np.outer(scale, scale))[0] < 1e-13


def misfit_size(test: ChiSquare, information: Floats) -> float:
    """A misfit of d in log-odds adds about d² times the sum of p (1 - p) to χ², and chance adds df."""
    return math.sqrt(max(0, test.statistic - test.df) / information[0, 0])


def overfitting(cases: Cases, log_likelihood: float) -> float:
    """The share of the fitted effects that is expected to be noise: terms / χ² (van Houwelingen and le Cessie).

    One less this is the expected calibration slope on new cases.
    """
    terms = cases.terms - 1
    return terms / max(terms, 2 * (log_likelihood - null_log_likelihood(cases)))


def least_inflation(factors: Floats, information: Floats) -> Floats:
    """Lower 95% limits for VIFs.

    The weights of n cases sum to at most n / 4. Chance multiplies a VIF by n / (n - terms), and gives its
    logarithm a standard error of under 2 / sqrt(n).
    """
    cases = 4 * information[0, 0]
    return factors * max(0, 1 - len(information) / cases) * np.exp(-2 * Z95 / np.sqrt(cases))


def inflated_margins(factors: Floats, information: Floats) -> Floats:
    """The 95% margin of an effect with each VIF, in log-odds per standard deviation."""
    return Z95 * np.sqrt(factors / information[0, 0])


def probability_limits(estimate: Estimate, x: Floats) -> tuple[Floats, Floats]:
    """95% limits for the probability at each row of a working matrix (Wald, on the log-odds scale)."""
    score, margin = estimate.beta @ x, Z95 * estimate.errors(x.T)
    return expit(score - margin), expit(score + margin)
