"""The ways to estimate a model, and which inferences each allows. `present/estimators.py` has their words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from explorer.numeric import Floats
from explorer.stats.firth import firth_maximum, penalised
from explorer.stats.likelihood import Cases, Point, evaluate
from explorer.stats.maximiser import Maximum
from explorer.stats.maximum_likelihood import PlainFit, likelihood_maximum


@dataclass(frozen=True)
class Estimator:
    """`name` is what `Model.method` gives, and names the exported script's template.

    objective         the value and gradient of what it maximises, which intervals and tests profile
    maximise          finds the top of that, given the climb of the plain likelihood. None for the lasso and
                      ridge, whose objective has a `Penalty` of a chosen size: see `shrunk_estimate`
    penalised         it is off the likelihood's top: so no Wald test, and no likelihood ratio between models
    concave           its objective has a single peak
    has_inference     it has standard errors, intervals and tests
    under_separation  what takes its place, if its objective then has no maximum
    """

    name: str
    objective: Callable[[Cases, Floats], Point]
    maximise: Callable[[Cases, PlainFit], Maximum] | None
    penalised: bool
    concave: bool
    has_inference: bool = True
    under_separation: "Estimator | None" = None

    @property
    def shrinks(self) -> bool:
        return self.maximise is None


FIRTH = Estimator("firth", penalised, firth_maximum, penalised=True, concave=False)
MAXIMUM_LIKELIHOOD = Estimator(
    "mle",
    partial(evaluate, order=1),
    likelihood_maximum,
    penalised=False,
    concave=True,
    under_separation=FIRTH,
)
LASSO = replace(
    MAXIMUM_LIKELIHOOD,
    name="lasso",
    maximise=None,
    penalised=True,
    has_inference=False,
    under_separation=None,
)
RIDGE = replace(LASSO, name="ridge")
# By `Spec.method`.
ESTIMATORS = {"auto": MAXIMUM_LIKELIHOOD, "firth": FIRTH, "lasso": LASSO, "ridge": RIDGE}
