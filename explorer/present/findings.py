"""What the Fit page's climb found, in the words of the Model page: the equation, and what it means."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.numeric import Floats
from explorer.present.fit.schema import FitPayload
from explorer.present.fit.story import Frame
from explorer.present.model.effects import effects_of, equation
from explorer.present.model.shrinkage.words import dropped_text
from explorer.results.model import Model
from explorer.results.typical_values import typical_values_of
from explorer.text import counted, quoted, shortened

_MOST_TERMS = 4


def add_equations(payload: FitPayload, model: Model, frames: Sequence[Frame]) -> FitPayload:
    """A copy of `payload` with each frame's coefficients, in the user's units."""
    left = f"log-odds of {quoted(shortened(model.short_event_name, 24))}"
    unit = ", with dates in years" * any(one.dated for one in model.design.predictors)
    pairs = zip(payload["frames"], frames, strict=True)
    return payload | {
        "frames": [
            shown | {"equation": f"{left} = {_right(model, frame.beta)}{unit}"} for shown, frame in pairs
        ]
    }


def _right(model: Model, beta: Floats) -> str:
    whole = equation(replace(model, estimate=replace(model.estimate, beta=beta)))
    parts = re.split(" (?=[+−]\u00a0)", whole)
    if (more := len(parts) - 1 - _MOST_TERMS) < 2:
        return whole
    return f"{' '.join(parts[: _MOST_TERMS + 1])} + {counted(more, 'more term')}"


def meaning(model: Model) -> str:
    """One sentence: the only effect, or the one that is most standard errors from none.

    A shrunk fit has no errors, so there it is the largest per standard deviation.
    """
    measured = [one.name for one in model.design.predictors if not one.is_indicator]
    effects = [one for one in effects_of(typical_values_of(model)) if one.ratio.change.predictor in measured]
    if not effects:
        return ""
    if len(model.dropped_terms) == len(model.design.terms):
        return dropped_text(model)
    if model.separation != "none":
        return "The classes are separated, so the data cannot say how steep the curve is."

    def clarity(position: int) -> float:
        ratio = effects[position].ratio
        if model.shrunk:
            return abs(ratio.log_ratio) / float(
                np.linalg.norm(ratio.contrast[1:] / model.shrunk.penalty.deviations[1:])
            )
        return float(ratio.log_ratio**2 / (ratio.contrast @ model.estimate.covariance @ ratio.contrast))

    effect = effects[max(range(len(effects)), key=clarity)]
    times, bracket, change = effect.size.partition(" (")
    alike = ", other predictors being alike" * (len(measured) > 1)
    return f"{effect.opening} {times} of {quoted(model.short_event_name)}{bracket}{change}{alike}."
