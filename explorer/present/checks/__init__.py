"""Six checks of a model. Each gives a verdict, its evidence, and the numbers behind its picture."""

from dataclasses import dataclass, replace

import pandas as pd

from explorer.present.checks.calibration import Calibration, check_calibration, untested_calibration
from explorer.present.checks.collinearity import Collinearity, check_collinearity
from explorer.present.checks.influence import Influence, check_influence
from explorer.present.checks.interactions import Interactions, check_interactions
from explorer.present.checks.linearity import Linearity, check_linearity
from explorer.present.checks.size import Size, check_size
from explorer.present.checks.verdict import skipped
from explorer.results.levels import sparse_levels
from explorer.results.model import Model
from explorer.stats.blocks import own_threads
from explorer.stats.diagnostics import is_ill_conditioned


@dataclass(frozen=True, eq=False)
class Checks:
    calibration: Calibration
    linearity: Linearity
    interactions: Interactions
    collinearity: Collinearity
    influence: Influence
    size: Size


def run_checks(model: Model) -> Checks:
    if not model.design.terms:
        return _all_skipped("No predictor varies, so there is nothing to check.")
    with own_threads(model.cases.x.size):
        sparse = sparse_levels(model)
        if not model.estimator.has_inference:
            untested = _all_skipped("Not for a shrunk fit.")
            return replace(untested, calibration=untested_calibration(model), size=check_size(model, sparse))
        if model.separation != "complete" and is_ill_conditioned(model.estimate.information):
            reason = "Rounding error swamps this fit. Look for a value far beyond the rest, such as a code."
            return replace(_all_skipped(reason), size=check_size(model, sparse))
        influence = check_influence(model, sparse)
        return Checks(
            check_calibration(model, influence.steady),
            check_linearity(model, influence.steady),
            check_interactions(model, influence.steady),
            check_collinearity(model),
            influence,
            check_size(model, sparse),
        )


def check_table(model: Model) -> pd.DataFrame:
    """By check: the `verdict` ("fine", "look" or "skipped") and its `text`."""
    verdicts = {name: check.verdict for name, check in vars(run_checks(model)).items()}
    rows = [(verdict.status, verdict.text) for verdict in verdicts.values()]
    return pd.DataFrame(rows, pd.Index(list(verdicts), name="check"), ["verdict", "text"])


def _all_skipped(reason: str) -> Checks:
    why = skipped(reason)
    return Checks(
        Calibration(why), Linearity(why), Interactions(why), Collinearity(why), Influence(why), Size(why)
    )
