"""The models that the lessons work on: each lesson's example, or a part of the user's model."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import expit, ndtri

from explorer.api.models import fit
from explorer.data.columns import DAYS_A_YEAR
from explorer.data.design import Predictor
from explorer.data.examples import EXAMPLES, Recipe, example_table, generate
from explorer.data.spec import Label, Spec
from explorer.numeric import Floats, Mask
from explorer.results.fitting import fit_spec
from explorer.results.model import Model
from explorer.stats.estimators import ESTIMATORS

MOST_REFITTED = 10_000
_FEWEST_OF_A_CLASS = 200


def numeric(model: Model) -> list[str]:
    """The model's numeric predictors that vary."""
    return [one.name for one in model.design.predictors if not one.levels]


def measurements(model: Model) -> list[str]:
    """Those with more than two values. A column of two is a yes or a no."""
    sample = model.sample
    columns = {
        name: sample.values[name][sample.known(model.design.predictor(name))] for name in numeric(model)
    }
    return [name for name, x in columns.items() if ((x > x.min()) & (x < x.max())).any()]


def with_blanks(model: Model, names: Collection[str]) -> list[Predictor]:
    """Those of these numbers whose missing values the model keeps, at their median."""
    return [one for one in model.sample.predictors if one.name in names and one.filled is not None]


def measured_rows(model: Model, names: Collection[str]) -> Mask | slice:
    """The rows in which none of these numbers is filled in; or all rows, if those alone could not be fitted.

    A lesson has no indicator to go with a median, and would draw it as if it had been measured.
    """
    sample, filled = model.sample, with_blanks(model, names)
    if not filled:
        return slice(None)
    rows = np.all([np.asarray(sample.known(one)) for one in filled], axis=0)
    overlap = 0 < model.cases.events[rows].sum() < model.cases.sizes[rows].sum()
    return rows if overlap and all(np.ptp(sample.values[name][rows]) for name in names) else slice(None)


def narrowed(model: Model, names: list[str]) -> Model:
    """The `measured_rows` on these predictors alone: by maximum likelihood, or Firth's method if separated."""
    spec, cases = model.spec, model.cases
    penalised = ESTIMATORS[spec.method].penalised
    if list(model.sample.values) == names and not (spec.interactions or spec.transforms or penalised):
        return model
    rows = measured_rows(model, names)
    columns = {name: model.sample.values[name][rows] for name in names}
    return refit(model, columns, cases.events[rows], None if cases.trials is None else cases.trials[rows])


def thinned(model: Model) -> Model:
    """A model of plain numbers on few enough rows to refit during a drag: the same share of each class, at random."""
    cases, rng = model.cases, np.random.default_rng(0)
    sides = np.flatnonzero(cases.events > 0), np.flatnonzero(cases.events < cases.sizes)
    share = max(MOST_REFITTED / cases.rows, _FEWEST_OF_A_CLASS / min(map(len, sides)))
    if share >= 1:
        return model
    groups = sides[0], np.flatnonzero(cases.events == 0)
    rows = np.concatenate([rng.choice(one, round(share * len(one)), replace=False) for one in groups])
    some = cases.take(rows)
    part = refit(model, {name: x[rows] for name, x in model.sample.values.items()}, some.events, some.trials)
    return part if part.design.names == model.design.names else model


def refit(named: Model, columns: dict[str, Floats], events: np.ndarray, trials: Floats | None) -> Model:
    """A fit on `columns` whose classes, dates and categories are what they are in `named`."""
    outcome, sizes = (f"{list(columns)} {role}" for role in ("events", "trials"))  # unlike any column's name
    counts = {outcome: events > 0} if trials is None else {outcome: events, sizes: trials}
    known = [one for one in named.sample.predictors if one.name in columns]
    frame = pd.DataFrame(
        columns | {one.name: _decoded(one, columns[one.name]) for one in known} | counts, copy=False
    )
    reference = {one.name: one.reference for one in known if one.reference is not None}
    spec = Spec(
        outcome,
        tuple(columns),
        categorical=tuple(reference),
        reference=tuple(reference.items()),
        trials=None if trials is None else sizes,
        labels=tuple(Label(one.name, unit=one.unit, step=one.step) for one in known),
    )
    model = fit_spec(frame, spec)
    return replace(
        model, sample=replace(model.sample, event=named.sample.event, non_event=named.sample.non_event)
    )


def _decoded(predictor: Predictor, values: np.ndarray) -> object:
    if predictor.levels:
        return pd.Categorical.from_codes(values, pd.Index(predictor.levels), ordered=True)
    if predictor.dated:
        return ((values - 1970) * DAYS_A_YEAR * 86_400_000).round().astype("datetime64[ms]")
    return values


def penguins() -> Model:
    """Real points with two measurements and a category, whose least-squares line leaves 0 to 1 at both ends."""
    birds = example_table("penguins").frame.query("species != 'Gentoo'")
    predictors = {
        "body mass (g)": birds["body_mass_g"],
        "flipper length (mm)": birds["flipper_length_mm"],
        "bill depth": pd.cut(
            birds["bill_depth_mm"], [0, 18, 19, 99], labels=["to 18 mm", "18–19 mm", "over 19 mm"]
        ),
    }
    return fit(pd.DataFrame(predictors | {"sex": birds["sex"]}), "sex", predictors, positive="male")


def example_model(name: str, *added: str) -> Model:
    """One of the stored examples, with any more predictors."""
    spec = EXAMPLES[name].spec
    return fit_spec(example_table(name).frame, replace(spec, predictors=(*spec.predictors, *added)))


def two_clouds() -> Model:
    """Twenty points in a plane. The classes overlap along each axis and across any line."""
    first, second = (
        generate(Recipe(20, overlap, 0.35, seed)).frame.sort_values(
            "outcome", kind="stable", ignore_index=True
        )
        for overlap, seed in ((0.72, 10), (0.8, 11))
    )
    frame = pd.DataFrame({"x₁": first["x"], "x₂": second["x"], "outcome": first["outcome"]})
    return fit(frame, "outcome", ["x₁", "x₂"])


def two_bells(size: int = 200) -> Model:
    """Two equal classes of `size`, close together. They sit at a bell's quantiles, so chance plays no part."""
    bell = 50 + 10 * ndtri((np.arange(size) + 0.5) / size)
    frame = pd.DataFrame({"x": np.append(bell - 2.5, bell + 2.5), "outcome": np.repeat(["No", "Yes"], size)})
    return fit(frame, "outcome", ["x"])


def wave() -> Model:
    """A large source to draw samples from. Its probability falls, rises and falls again."""
    rng = np.random.default_rng(783)  # its first sample shows a clean rise and fall
    x = rng.uniform(0, 100, 20_000)
    yes = rng.random(len(x)) < expit(2.3 * np.sin((x - 45) / 14) + (x - 50) / 80)
    return fit(pd.DataFrame({"x": x, "outcome": np.where(yes, "Yes", "No")}), "outcome", ["x"])
