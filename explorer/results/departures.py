"""The search that calibration, linearity and interactions share: which added terms would mend the fit?"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from explorer.numeric import Floats
from explorer.results.model import Model
from explorer.stats.added_terms import Addition, ScoreTest, likelihood_ratio, score_tests
from explorer.stats.diagnostics import misfit_size
from explorer.stats.likelihood import Cases
from explorer.stats.profile import ChiSquare

# The chance that a check alarms on a sound model. It is half the usual 5%, since several checks are read together.
ALPHA = 0.025
# In log-odds. On many rows any fault is significant; one smaller than this does not matter.
TRIFLE = 0.1
_MOST_REFITS = 5
# With fewer cases than this a score test can miss what the refit shows.
_FEW = 200
# With more cells than this a refit is slow, so the search ends at two clear departures.
_LARGE = 2_000_000

Finding = Literal["clear", "influence", "trifle", "chance"]


@dataclass(frozen=True, eq=False)
class Departure:
    """One way in which the data may depart from the model. It counts where p is under `level`.

    size      the root mean square change in log-odds that mending it would make, weighted by information
    finding   clear; or else the work of influential cases, too small to matter, or within chance
    """

    predictors: tuple[str, ...]
    scored: ScoreTest
    test: ChiSquare
    level: float
    size: float
    finding: Finding


def departures(model: Model, additions: Mapping[Any, Addition], steady: Cases | None) -> list[Departure]:
    """The clear ones, then the rest, strongest first. There are none if no addition brings anything new.

    Each addition is keyed by its predictors.
    Score tests screen them all, and only refitted leaders count. `steady` is the cases less the influential ones.
    """
    beta = model.estimate.beta
    tests = zip(additions, score_tests(model.cases, beta, list(additions.values())), strict=True)
    ranked = sorted((one for one in tests if one[1].test.df), key=lambda one: _rank(one[1].test))
    level, found, refits = ALPHA / max(1, len(ranked)), [], 0
    screen = 0.25 if model.cases.total < _FEW else 0.05
    for predictors, scored in ranked:
        test = scored.test
        # Where the departure is slight the two tests agree, so a large table is spared the refit.
        if test.p_value < screen and misfit_size(test, model.estimate.information) > TRIFLE / 2:
            if (refits := refits + 1) <= _MOST_REFITS:
                test = likelihood_ratio(model.cases, beta, scored)
            elif test.p_value < 0.05:
                continue
        finding = finding_of(model, test, level)
        if finding == "clear" and steady and not holds_in(steady, model, scored, level):
            finding = "influence"
        found.append(
            Departure(predictors, scored, test, level, misfit_size(test, model.estimate.information), finding)
        )
        if model.cases.x.size > _LARGE and sum(one.finding == "clear" for one in found) == 2:
            break
    return sorted(found, key=lambda one: (one.finding != "clear", *_rank(one.test)))


def finding_of(model: Model, test: ChiSquare, level: float) -> Finding:
    if not test.p_value < level:
        return "chance"
    return "clear" if misfit_size(test, model.estimate.information) > TRIFLE else "trifle"


def holds_in(cases: Cases, model: Model, scored: ScoreTest, level: float) -> bool:
    """Whether a departure is still clear in `cases`: the model's own rows, with some cases weighted out."""
    return finding_of(model, likelihood_ratio(cases, model.estimate.beta, scored), level) == "clear"


def _rank(test: ChiSquare) -> tuple[float, float]:
    return test.p_value, -test.statistic  # the smallest p values all round to 0


def line_values(model: Model, name: str) -> Floats:
    """The values on the scale in which the model draws its line."""
    return model.design.predictor(name).kind.scaled(model.sample.values[name])


def rests_on_a_stray_value(model: Model, bend: Departure) -> bool:
    """Whether the bend vanishes without an end value that lies further from the rest than they spread.

    Rows that share a code such as 999 hide each other from the check of influence.
    """
    cases, line = model.cases, line_values(model, bend.predictors[0])
    for values in (line, -line):
        kept = values < values.max()
        rest, few = values[kept], cases.sizes[~kept].sum() < 0.1 * cases.total
        if few and values.max() - rest.max() > np.ptp(rest) and len(np.unique(rest)) > 3:
            without = replace(cases, events=cases.events * kept, trials=cases.sizes * kept)
            return not holds_in(without, model, bend.scored, bend.level)
    return False
