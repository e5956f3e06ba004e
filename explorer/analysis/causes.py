"""Which predictors or levels separate the classes, in plain words."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.model import Model
from explorer.data.wording import counted, listed
from explorer.model.separation import classify

# Finding the fewest predictors that separate costs one linear programme for each.
_MOST_TO_NARROW = 12


@dataclass(frozen=True)
class PureLevel:
    """A level whose cases all have the same outcome."""

    predictor: str
    level: str
    rows: int
    outcome: str


def pure_levels(model: Model) -> list[PureLevel]:
    sample, cases, found = model.sample, model.cases, []
    for predictor in model.design.predictors:
        if predictor.levels:
            codes = sample.values[predictor.name]
            rows, events, sizes = (
                np.bincount(codes, weights) for weights in (None, cases.events, cases.trials)
            )
            for code in np.flatnonzero((events == 0) | (events == sizes)):
                outcome = sample.event if events[code] else sample.non_event
                found.append(PureLevel(predictor.name, predictor.levels[code], int(rows[code]), outcome))
    return found


def explain_separation(model: Model) -> str:
    """One or two sentences on what separates a separated model's classes."""
    if pure := pure_levels(model):
        told = [
            f"every case with {one.predictor} “{one.level}” ({counted(one.rows, 'row')}) is “{one.outcome}”"
            for one in pure[:3]
        ]
        more = f"; the same goes for {counted(len(pure) - 3, 'more level')}" if len(pure) > 3 else ""
        return f"E{'; '.join(told)[1:]}{more}."
    names = _fewest_separating(model)
    verb = "splits" if len(names) == 1 else "together split"
    how = "perfectly" if model.separation == "complete" else "perfectly, but for ties at the boundary"
    return f"{listed(names)} {verb} “{model.sample.event}” from “{model.sample.non_event}” {how}."


def _fewest_separating(model: Model) -> list[str]:
    """Predictors that separate, none of which can be spared: the least influential are dropped first."""
    terms, beta, cases = model.design.terms, model.estimate.beta, model.cases

    def lines(names: list[str]) -> list[int]:
        return [0, *(j + 1 for j, term in enumerate(terms) if set(term.predictors) <= set(names))]

    def separates(names: list[str]) -> bool:
        return bool(names) and classify(replace(cases, x=cases.x[lines(names)]), beta[lines(names)]) != "none"

    names = [one.name for one in model.design.predictors]
    by_size = sorted(names, key=lambda name: np.abs(beta[lines([name])[1:]]).max(initial=0))
    if len(names) > _MOST_TO_NARROW:
        return next((by_size[-count:] for count in (1, 2, 4) if separates(by_size[-count:])), by_size[::-1])
    for name in by_size:
        if separates(rest := [other for other in names if other != name]):
            names = rest
    return names
