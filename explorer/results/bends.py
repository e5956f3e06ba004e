"""Which terms curve a drawing's boundary: the fewest that follow its points."""

from dataclasses import replace
from functools import partial

import numpy as np

from explorer.data.design import build_design
from explorer.data.drawing import Drawing
from explorer.data.encoding import number
from explorer.data.spec import Spec, Transform
from explorer.stats.likelihood import Cases, evaluate
from explorer.stats.scaling import standardise
from explorer.stats.solvers import climb, newton

# By the number of predictors, the simplest first: how each one bends, and whether the two interact.
# A product alone fits four corners, and squares alone a ring.
_FORMS: dict[int, tuple[tuple[Transform | None, bool], ...]] = {
    1: (("square", False), ("spline", False)),
    2: ((None, True), ("square", False), ("spline", False), ("square", True)),
}
# With fewer points, a richer form would wrap an island round each stray one.
_POINTS_A_TERM = 5
_MOST_STEPS = 25


def best_bend(drawing: Drawing, spec: Spec) -> Spec:
    """`spec` in the curved form with the lowest BIC. Of those that split the classes, that is the simplest."""
    names, count = drawing.spec.predictors, len(drawing.points)
    forms = [
        replace(
            spec,
            transforms=tuple((name, kind) for name in names if kind),
            interactions=((names[0], names[-1]),) * joint,
        )
        for kind, joint in _FORMS[len(names)]
    ]
    if drawing.advice():
        return forms[0]
    best, least = forms[0], np.inf
    for form in forms:
        cases = _cases(drawing, form)
        price = cases.terms * np.log(count)
        if price < least and cases.terms <= max(count / _POINTS_A_TERM, 1 + 2 * len(names)):
            bic = price - 2 * _supremum(cases)
            best, least = (form, bic) if bic < least else (best, least)
    return best


def _cases(drawing: Drawing, spec: Spec) -> Cases:
    grid = drawing.grid.astype(float)
    made = [
        number(name, grid[:, axis], None, spec, False)[0] for axis, name in enumerate(drawing.spec.predictors)
    ]
    design = build_design(tuple(one for one, _ in made), spec.interactions, len(grid))
    _, x = standardise(design.columns({one.name: values for one, values in made}), len(grid))
    return Cases(x, grid[:, 2].copy())


def _supremum(cases: Cases) -> float:
    """The highest log-likelihood, to about a hundredth. Under separation the climb nears it all the same."""
    exact = partial(evaluate, cases)
    start = exact(np.zeros(cases.terms))
    return climb(start, newton(exact), lambda at: bool(at.move @ at.gradient < 0.01), _MOST_STEPS).end.value
