"""Models of many shapes for the lessons to work on, and a way to visit each page that they give."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from explorer import fit
from explorer.data.examples import example_table
from explorer.data.spec import Label, Spec
from explorer.lessons import LESSONS
from explorer.results.fitting import fit_spec
from tests.cases import data_path, dated_table, fit_all, random_table

RNG = np.random.default_rng(5)
X = RNG.normal(size=3000)
LARGE = pd.DataFrame({"x": X, "z": RNG.normal(size=3000), "y": RNG.random(3000) < 1 / (1 + np.exp(4 - X))})
GROUPED = pd.DataFrame(
    {"dose": [1, 2, 3, 4, 5], "z": [3, 1, 4, 1, 5], "died": [0, 2, 3, 7, 9], "n": [6, 8, 7, 9, 9]}
)


def small(**columns):
    return fit(pd.DataFrame(columns), "y", [name for name in columns if name != "y"])


def public(file, outcome, *predictors, **options):
    return fit(pd.read_csv(data_path(file)), outcome, predictors, **options)


def in_units(scale):
    return fit_all(random_table(60, 2, strength=2) * [scale, 1 / scale, 1])


def titanic(*predictors, **options):
    return fit(example_table("titanic").frame, "survived", predictors, **options)


def named(**options):
    """Age with its blanks kept, under a display name and with a unit."""
    labels = (Label("age", "Age at sailing", "years", 5), Label("survived", "Lived"), Label("sex", "Gender"))
    model = titanic("age", "sex", "passengerClass", **options)
    return fit_spec(model.frame, replace(model.spec, keep_missing=("age",), labels=labels))


def kept(frame):
    names = tuple(name for name in frame if name != "y")
    return fit_spec(frame, Spec("y", names, keep_missing=names))


def with_gaps():
    frame = random_table(300, 2, strength=2)
    return frame.assign(x0=frame["x0"].mask(frame.index % 4 == 0), x1=frame["x1"].mask(frame.index % 5 == 0))


MODELS = {
    "a spline": lambda: titanic("age", transforms={"age": "spline"}),
    "kept blanks, with labels": named,
    "kept blanks in two numbers": lambda: kept(with_gaps()),
    "kept blanks in the only number": lambda: kept(with_gaps()[["x0", "y"]]),
    "kept blanks that hold a whole class": lambda: kept(
        pd.DataFrame({"x": [1, 2, 4, 7, np.nan, np.nan, np.nan], "y": [0, 0, 0, 0, 1, 1, 0]})
    ),
    "the lasso, with a spline": lambda: named(method="lasso", penalty=0.01, transforms={"age": "spline"}),
    "the lasso with no slope left": lambda: titanic("age", "sex", method="lasso", penalty=1),
    "ridge on one number": lambda: titanic("age", method="ridge", penalty=0.5),
    "ridge on separated twins": lambda: fit(
        pd.DataFrame({"x": range(6), "z": range(0, 12, 2), "y": [0, 0, 0, 1, 1, 1]}),
        "y",
        ["x", "z"],
        method="ridge",
        penalty=0.1,
    ),
    "mixed, with missing values": lambda: titanic(
        "sex", "age", "passengerClass", interactions=[("age", "sex")]
    ),
    "a category alone": lambda: titanic("sex"),
    "a logarithm": lambda: titanic("age", transforms={"age": "log"}),
    "Firth by choice": lambda: titanic("age", method="firth"),
    "grouped": lambda: fit(GROUPED, "died", ["dose", "z"], trials="n"),
    "counted": lambda: fit(GROUPED.assign(y=[0, 1, 0, 1, 1]), "y", ["dose"], counts="n"),
    "large with a rare event": lambda: fit(LARGE, "y", ["x", "z"]),
    "separated": lambda: small(x=[1, 2, 3, 4, 5, 6], z=[1, 3, 2, 5, 4, 4], y=[1, 1, 1, 0, 0, 0]),
    "two rows": lambda: small(x=[1, 2], y=[0, 1]),
    "no effect at all": lambda: small(x=[0, 0, 1, 1], z=[0, 1, 1, 0], y=[0, 1, 0, 1]),
    "no effect of a category": lambda: small(x=list("aabb"), y=[0, 1, 0, 1]),
    "a redundant predictor": lambda: small(x=[1, 2, 3, 4, 5], z=[2, 4, 6, 8, 10], y=[0, 1, 0, 1, 1]),
    "a wild value": lambda: small(x=[1, 2, 3, 4, 5, 1e9], z=[1e-9, 0, 0, 3e-9, 0, 0], y=[0, 1, 0, 1, 0, 1]),
    "a constant": lambda: small(x=[1, 1, 1], y=[0, 1, 1]),
    "a weak predictor": lambda: titanic("age"),
    "falling": lambda: public("challenger.csv", "Fail", "Temperature"),
    "a narrow good range": lambda: public("birthwt.csv", "low", "age", "lwt", "smoke"),
    "two-valued predictors": lambda: public("birthwt.csv", "low", "smoke", "ht"),
    "touching classes": lambda: public("endometrial.csv", "HG", "NV"),
    "touching classes among others": lambda: public("endometrial.csv", "HG", "NV", "PI", "EH"),
    "large groups": lambda: public("menarche.csv", "Menarche", "Age", trials="Total"),
    "a flat fit": lambda: small(x=[1, 1, 2, 2, 4, 4], y=[0, 1, 0, 1, 0, 1]),
    "tiny units": lambda: in_units(1e-8),
    "huge units": lambda: in_units(1e11),
    "days": lambda: fit_all(dated_table(200)),
    "hours": lambda: fit_all(dated_table(60).assign(x0=pd.date_range("2023-01-01", periods=60, freq="h"))),
}


@cache
def lesson_on(number, shape):
    """The lesson on one of MODELS or on its "example", or None if it refuses."""
    kind = LESSONS[number - 1]
    if shape == "example":
        return kind.shared_example()
    model = MODELS[shape]()
    return None if kind.lacks(model) else kind(model)


def ends_of(grip, corners):
    track = grip["track"] or corners
    return track[0], track[-1]


def visits(number, shape, step=0, stops=9):
    """The controls and page as they open, and with each handle at even stops from one end to the other."""
    lesson, opening = lesson_on(number, shape), {"step": step}
    page = lesson and lesson.page(opening)
    if not page or page.lacks:
        return
    yield opening, page
    plot = page.plots[0]
    layout = (plot.get("figure") or plot["stems"]["picture"])["layout"]
    corners = list(zip(layout["xaxis"]["range"], layout["yaxis"]["range"], strict=True))
    for grip in plot.get("grips", ()):
        for place in np.linspace(*ends_of(grip, corners), stops).tolist():
            controls = lesson.moved(opening, {grip["name"]: place})
            yield controls, lesson.page(controls)
