"""Each coefficient in the user's units, with its standard error and its one p-value."""

from functools import cached_property

import numpy as np
from scipy.special import ndtr

from explorer.numeric import Z95, Floats
from explorer.stats.estimate import Estimate
from explorer.stats.likelihood import Cases, variances
from explorer.stats.profile import ChiSquare, Profile


class Coefficients:
    """By position, the intercept first. An error that floating point cannot give is NaN, and so is its z.

    A term's p-value is Wald's, as in R's summary, wherever that agrees with its profile interval about 5%.
    Elsewhere, and throughout Firth's fit, it is from the likelihood-ratio test that the interval inverts.
    """

    def __init__(self, profile: Profile, to_user: Floats) -> None:
        self._profile, self._to_user, fit = profile, to_user, profile.estimate
        self._tests: dict[int, ChiSquare] = {}
        self.rows_at_0_or_1 = _rows_fitted_at_0_or_1(profile.cases, fit, to_user)
        self.estimates, self.errors = fit.beta @ to_user.T, fit.errors(to_user)
        self.errors[list(self.rows_at_0_or_1)] = np.nan
        self.z = self.estimates / self.errors

    def likelihood_ratio(self, position: int) -> ChiSquare | None:
        """The test that gives this term's p-value, or None where Wald's does."""
        if self._surely_wald[position]:
            return None
        if position not in self._tests:
            self._tests[position] = self._profile.test(self._to_user[[position]])
        test, z = self._tests[position], abs(self.z[position])
        agrees = z > Z95 if test.statistic > Z95**2 else z <= Z95
        return None if agrees and not self._profile.estimate.estimator.penalised else test

    def p_value(self, position: int) -> float:
        test = self.likelihood_ratio(position)
        return test.p_value if test else float(2 * ndtr(-abs(self.z[position])))

    @cached_property
    def _surely_wald(self) -> np.ndarray:
        """Where bounds on the likelihood-ratio statistic already put it on the same side as Wald's."""
        if self._profile.estimate.estimator.penalised:
            return np.zeros(len(self.z), dtype=bool)
        least, most = self._profile.bounds(self.z)
        return (least > Z95**2) | (most < Z95**2)


def _rows_fitted_at_0_or_1(cases: Cases, estimate: Estimate, contrasts: Floats) -> dict[int, int]:
    """For each line of `contrasts` whose variance rests on such rows: the furthest of them.

    With covariance C, row i explains (c' C x_i)^2 p_i (1 - p_i) of the variance c' C c. Once p (1 - p) is lost
    in the rounding of the gradient, that share depends on wherever the solver happened to stop.
    """
    if not estimate.ill_conditioned:
        return {}
    weights = variances(cases, estimate.beta)
    at_0_or_1 = weights < 1e-10 * cases.sizes
    along = contrasts @ estimate.axes / estimate.errors(contrasts)[:, None]
    influence = along @ (estimate.axes.T @ cases.x)
    explained = influence**2 @ (weights * ~at_0_or_1)
    distance = np.abs(cases.x).max(axis=0) * at_0_or_1
    return {
        int(j): int(np.abs(influence[j] * distance).argmax()) for j in np.flatnonzero(explained < 1 - 1e-4)
    }
