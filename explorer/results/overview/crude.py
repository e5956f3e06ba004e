"""The fit of the outcome on one column alone, from its tally."""

from dataclasses import dataclass

import numpy as np

from explorer.data.design import Predictor
from explorer.results.inference import Limits
from explorer.stats.estimate import estimate
from explorer.stats.estimators import Estimator
from explorer.stats.likelihood import Cases, null_log_likelihood
from explorer.stats.profile import ChiSquare, Profile
from explorer.stats.scaling import standardise
from explorer.stats.tally import Tally, condensed

_BINS = (200, 2000)
# The most log-odds that a condensed column's coarseness may span. The fit then moves by under a millionth of its error.
_FINE = 0.02


@dataclass(frozen=True)
class Ratio:
    """The logarithm of an odds ratio, with its 95% profile limits if it has any."""

    log: float
    limits: Limits | None = None

    def times(self, step: float) -> "Ratio":
        return Ratio(self.log * step, self.limits and (self.limits[0] * step, self.limits[1] * step))


@dataclass(frozen=True)
class Crude:
    """`ratios` are by level, against the reference; a number has one, per unit, under None."""

    ratios: dict[str | None, Ratio]
    p_value: float
    method: str
    separated: bool


def crude_fit(predictor: Predictor, tally: Tally, estimator: Estimator) -> Crude:
    """The tally must have both classes and two values or more."""
    if not predictor.levels and _overlaps(tally):
        spread = np.ptp(tally.values[[len(tally.values) // 6, -1 - len(tally.values) // 6]])
        for bins in (one for one in _BINS if 20 * one < len(tally.values)):
            few, coarseness = condensed(tally, bins)
            if _overlaps(few):
                found = _fitted(predictor, few, estimator)
                if max(1 / spread, *np.abs(found.ratios[None].limits or ())) * coarseness < _FINE:
                    return found
    return _fitted(predictor, tally, estimator)


def is_separated(predictor: Predictor, tally: Tally) -> bool:
    """For one column this can be seen at a glance. It only tells which fits will be slow."""
    return not np.all(tally.sides) if predictor.levels else not _overlaps(tally)


def _overlaps(tally: Tally) -> bool:
    """Where the classes do not, the curve is too steep for bins."""
    no, yes = (side > 0 for side in tally.sides)
    last = len(no) - 1
    return bool(no.argmax() < last - yes[::-1].argmax() and yes.argmax() < last - no[::-1].argmax())


def _fitted(predictor: Predictor, tally: Tally, estimator: Estimator) -> Crude:
    bases = predictor.kind.bases(predictor.name)
    scaling, x = standardise([basis.of(tally.values) for basis in bases], len(tally.values))
    cases, contrasts = Cases(x, tally.events, tally.trials), scaling.to_user[1:]
    fit = estimate(cases, estimator)
    profile = Profile(cases, fit)
    levels = [None if bases[j].level is None else predictor.levels[bases[j].level or 0] for j in scaling.kept]
    ratios = [Ratio(float(one @ fit.beta), profile.interval(one)) for one in contrasts]
    if fit.estimator.penalised:
        test = profile.test(contrasts)
    else:
        test = ChiSquare(max(0.0, 2 * (fit.log_likelihood - null_log_likelihood(cases))), len(contrasts))
    return Crude(
        dict(zip(levels, ratios, strict=True)), test.p_value, fit.estimator.name, fit.separation != "none"
    )
