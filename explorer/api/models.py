"""`fit`, `open_analysis`, and the model that they return."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, BinaryIO

import pandas as pd

from explorer.api.arguments import outcome_spec, require_frame, several, whole_number
from explorer.api.cutoffs import PublicCutoffs
from explorer.data.columns import label
from explorer.data.spec import Spec
from explorer.data.terms import transform_named
from explorer.errors import InputError
from explorer.present.checks import check_table
from explorer.present.model.notes import model_notes
from explorer.results.fitting import fit_spec
from explorer.results.judging import Judged, new_cases
from explorer.results.model import Model
from explorer.results.optimism import REPEATS, Optimism, validate
from explorer.results.prediction import predict
from explorer.results.shrinkage import checked_penalty, path_frame
from explorer.results.trace import Trace, run_trace
from explorer.stats.estimators import ESTIMATORS
from explorer.text import count_text, listed


class PublicModel(Model):
    """What `fit` returns: a model's numbers, with the words and methods that docs/python.md describes."""

    def __repr__(self) -> str:
        cases = count_text(self.observations)
        return f"Model of {self.spec.outcome} ({self.method}, {cases} cases)\n{self.coefficients}"

    @property
    def notes(self) -> tuple[str, ...]:
        return model_notes(self)

    def checks(self) -> pd.DataFrame:
        """By check: the `verdict` ("fine", "look" or "skipped") and its `text`."""
        return check_table(self)

    def predict(self, frame: pd.DataFrame) -> pd.Series:
        """A probability per row; NaN where the model cannot speak for it."""
        return pd.Series(predict(self, frame).probabilities, frame.index, name="probability")

    def cutoffs(self, frame: pd.DataFrame | None = None) -> PublicCutoffs:  # type: ignore[override]
        """On the model's own rows, or on those of `frame` that have a prediction and an outcome."""
        if frame is None:
            return PublicCutoffs(self.scored, self.frame.index)
        require_frame(frame, "cutoffs")
        rows = Judged(self, "file", new_cases(self, frame)).rows
        return PublicCutoffs(rows, frame.index)

    def validate(self, repeats: int = REPEATS, seed: int = 0) -> Optimism:
        """`auc`, `calibration_slope` and `brier`, corrected for optimism by the bootstrap."""
        return validate(self, whole_number(repeats, "repeats", least=1), whole_number(seed, "seed", least=0))

    def path(self, penalties: Iterable[float] | None = None) -> pd.DataFrame:
        """A lasso or ridge fit's coefficients in the user's units: a row per penalty, a column per term."""
        return path_frame(self, None if penalties is None else several(penalties))

    def trace(
        self,
        solver: str = "newton",
        start: Sequence[float] | Mapping[str, float] | None = None,
        learning_rate: float | None = None,
    ) -> Trace:
        """A solver's steps from `start` (by term, in the user's units; zeros by default)."""
        return run_trace(self, solver, start, learning_rate)


def public_model(frame: pd.DataFrame, spec: Spec) -> PublicModel:
    return PublicModel(**vars(fit_spec(frame, spec)))


def fit(
    frame: pd.DataFrame,
    outcome: str,
    predictors: Iterable[str],
    *,
    positive: Any = None,
    negative: Any = None,
    categorical: Iterable[str] | None = None,
    interactions: Iterable[tuple[str, str]] | None = None,
    trials: str | None = None,
    non_events: str | None = None,
    counts: str | None = None,
    reference: Mapping[str, Any] | None = None,
    transforms: Mapping[str, str] | None = None,
    keep_missing: Iterable[str] | None = None,
    method: str = "auto",
    penalty: float | None = None,
) -> PublicModel:
    """Fit a logistic regression by unpenalised maximum likelihood, or by Firth's method where none exists.

    positive, negative  the outcome's value (or values) for the event and the non-event
    categorical         numeric columns whose values are codes; text always is
    trials              a column of trials; `outcome` then counts the events
    non_events          a column of non-events; `outcome` then counts the events
    counts              a column that says how many cases each row stands for
    reference           {column: level} to compare the other levels with
    transforms          {column: "log"} replaces it by its logarithm; {column: "square"} adds its square;
                        {column: "spline"} makes it a restricted cubic spline with four knots
    keep_missing        predictors whose blanks stay in: as a level, or as the median with an indicator
    method              "auto"; "firth" to use Firth's method without separation too; "lasso" or "ridge"
    penalty             the lasso's or ridge's, on glmnet's scale; None takes the best by cross-validation
    """
    require_frame(frame, "fit")
    if method not in list(ESTIMATORS):
        known = " or ".join(f"“{one}”" for one in ESTIMATORS)
        raise InputError(f"The method is {known}, not “{method}”.")
    if penalty is not None and not ESTIMATORS[method].shrinks:
        raise InputError("A penalty needs the method “lasso” or “ridge”.")
    for name in (transforms or {}).values():
        transform_named(name)
    pairs = tuple(several(pair) for pair in several(interactions))
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("Each interaction is a pair of predictors, such as [(“age”, “sex”)].")
    spec = replace(
        outcome_spec(outcome, positive, negative, trials, non_events, counts),
        predictors=several(predictors),
        categorical=several(categorical),
        interactions=pairs,
        reference=tuple((name, label(level)) for name, level in (reference or {}).items()),
        transforms=tuple((transforms or {}).items()),  # type: ignore[arg-type]
        keep_missing=several(keep_missing),
        method=method,  # type: ignore[arg-type]
        penalty=None if penalty is None else checked_penalty(penalty),
    )
    model = public_model(frame, spec)
    for one in model.sample.predictors:
        # In the app such a level waits for its rows to return. Here it can only be a mistake.
        if (wanted := dict(spec.reference).get(one.name, one.reference)) != one.reference:
            raise InputError(
                f"“{one.name}” has no level “{wanted}” in the rows used. It has {listed(one.levels)}."
            )
    return model


def open_analysis(source: str | PathLike[str] | bytes | BinaryIO) -> PublicModel:
    """The model of a .logit file, as it was on the page when Save was pressed."""
    # These load the file readers, which `fit` can do without.
    from explorer.data.reading.loading import read_source
    from explorer.workspace.saved import from_saved
    from explorer.workspace.scene import table_of

    name, content = read_source(source)
    try:
        workspace, uploaded = from_saved(content)
        scene = workspace.scene
        table = uploaded if scene.source == "Upload" else table_of(scene)
        if table is None or not (scene.spec.predictors and len(table.frame)):
            raise InputError("It has no model yet.")
        return public_model(table.frame, scene.spec)
    except InputError as error:
        raise InputError(f"{f'“{name}”' if name else 'The analysis'} was not opened. {error}") from None
