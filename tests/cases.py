"""Tables and fits that many tests share."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from explorer import fit, read_table
from explorer.data.table import Reading, Table
from explorer.results.first_model import guess_spec

ROOT = Path(__file__).parent.parent
REFERENCE = {case["name"]: case for case in json.loads((ROOT / "tests/reference/expected.json").read_text())}


def data_path(name):
    reference = ROOT / "tests/reference" / name
    return reference if reference.exists() else ROOT / "explorer/data/examples" / name


def reference_model(name):
    case = REFERENCE[name]
    return fit(read_table(data_path(case["file"])).frame, **case["call"])


def random_table(rows, predictors, seed=0, strength=1.0, intercept=0.0):
    """Columns x0, x1, ... and a 0/1 outcome y drawn from a logistic model."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, predictors))
    score = intercept + x @ rng.normal(size=predictors) * strength / np.sqrt(predictors)
    frame = pd.DataFrame(x, columns=[f"x{j}" for j in range(predictors)])
    return frame.assign(y=(rng.random(rows) < expit(score)).astype(int))


def levelled_table(rows, levels, separated=False):
    """A number x0, a category g and an outcome y. Each level has both outcomes, unless one is `separated`."""
    frame = random_table(rows, 1).assign(g=np.random.default_rng(1).integers(0, levels, rows))
    place = frame.groupby("g").cumcount()
    events = frame.y.where(place > 1, place).mask(separated & (frame.g == 7), 0)
    return frame.assign(g="level " + frame.g.astype(str), y=events)


def dated_table(days):
    """A date x0 on each of so many days, and an outcome y that grows likelier."""
    happened = np.random.default_rng(0).random(days) < np.linspace(0, 1, days)
    return pd.DataFrame({"x0": pd.date_range("2023-01-01", periods=days), "y": happened.astype(int)})


def fit_all(frame, **options):
    """y on every other column."""
    return fit(frame, "y", [name for name in frame if name != "y"], **options)


def guessed(frame, codes=(), weight=None):
    return guess_spec(Table(frame, (), Reading("made"), written=dict.fromkeys(codes), weight=weight))
