"""The ways to estimate a model, and which inferences each allows. `present/estimators.py` has their words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from explorer.stats.firth import penalised
from explorer.stats.likelihood import Cases, Floats, Point, evaluate


@dataclass(frozen=True)
class Estimator:
    """`name` is what `Model.method` gives, and names the exported script's template.

    objective  the value and gradient of what it maximises, which intervals and tests profile
    penalised  it is off the likelihood's top: so no Wald test, and no likelihood ratio against another model
    concave    its objective has a single peak
    """

    name: str
    objective: Callable[[Cases, Floats], Point]
    penalised: bool
    concave: bool


MAXIMUM_LIKELIHOOD = Estimator("mle", partial(evaluate, order=1), penalised=False, concave=True)
FIRTH = Estimator("firth", penalised, penalised=True, concave=False)
# By `Spec.method`. Whatever is asked for gives way to Firth's where it has no maximum.
ESTIMATORS = {"auto": MAXIMUM_LIKELIHOOD, "firth": FIRTH}
