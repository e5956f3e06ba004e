"""A solver's recorded climb, in the user's units."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.numeric import Floats
from explorer.results.model import Model
from explorer.stats.estimate import estimate
from explorer.stats.penalty import as_penalised
from explorer.stats.solvers import Ascent
from explorer.stats.watched_solvers import SEARCH_TERMS, SOLVERS, run_penalised, run_solver
from explorer.text import listed


@dataclass(frozen=True, eq=False)
class Trace:
    """Step 0 is the start. `stop` is "arrived", "cap", "stuck" or "separated" (there is no top to reach).

    The `objective` is what was climbed: the log-likelihood, less any lasso or ridge penalty.
    """

    solver: str
    coefficients: pd.DataFrame
    log_likelihood: Floats
    objective: Floats
    stop: str
    path: Ascent

    @property
    def evaluations(self) -> int:
        """How many times the likelihood was computed."""
        return sum(1 + len(step.rejected) for step in self.path.steps)


def solvers_for(model: Model) -> tuple[str, ...]:
    """The solvers on offer for this model."""
    return SOLVERS if model.cases.terms <= SEARCH_TERMS else SOLVERS[1:]


def run_trace(
    model: Model,
    solver: str,
    start: Sequence[float] | Mapping[str, float] | None,
    learning_rate: float | None,
) -> Trace:
    if solver not in SOLVERS:
        raise InputError(f"There is no solver “{solver}”. The solvers are {listed(SOLVERS)}.")
    if solver not in solvers_for(model):
        raise InputError("The search solver takes at most two coefficients beside the intercept.")
    if learning_rate is not None and not 0 < learning_rate < np.inf:
        raise InputError(f"The learning rate must be above zero, not {learning_rate}.")
    settings = solver, _working_start(model, start), learning_rate
    if model.shrunk:
        path = run_penalised(model.cases, model.shrunk.penalty, *settings)
    else:
        path = run_solver(model.cases, *settings)
    betas = np.array([step.point.beta for step in path.steps])
    coefficients = pd.DataFrame(model.scaling.user(betas), columns=model.design.names).rename_axis("step")
    values = np.array([step.point.value for step in path.steps])
    plain = (
        np.array([as_penalised(step.point).log_likelihood for step in path.steps]) if model.shrunk else values
    )
    values.flags.writeable = plain.flags.writeable = False
    return Trace(solver, coefficients, plain, values, _outcome(model, path), path)


def _outcome(model: Model, path: Ascent) -> str:
    """A solver stops by its own lights. Whether that was at the top is judged afterwards, against the fit."""
    if model.separation != "none":
        return "separated"
    if model.shrunk:
        top = model.log_likelihood - model.shrunk.penalty.cost(model.estimate.beta)
    else:
        top = (estimate(model.cases) if model.estimator.penalised else model.estimate).log_likelihood
    if top - path.end.value < max(5e-7, 1e-12 * abs(top)):
        return "arrived"
    return "cap" if path.stop == "cap" else "stuck"


def _working_start(model: Model, start: Sequence[float] | Mapping[str, float] | None) -> Floats:
    names = model.design.names
    if start is None:
        return np.zeros(len(names))
    if isinstance(start, Mapping | pd.Series):
        if unknown := [name for name in dict(start) if name not in names]:
            raise InputError(f"The model has no term {listed(unknown)}. Its terms are {listed(names)}.")
        start = [start.get(name, 0.0) for name in names]
    values = np.asarray(start, dtype=float)
    if values.shape != (len(names),) or not (np.abs(values) < 1e100).all():
        raise InputError(f"A start needs one finite number for each of {listed(names)}.")
    return model.scaling.working(values)
