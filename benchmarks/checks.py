"""How often each check alarms on sound models, and how often it finds a planted fault.

`python -m benchmarks.checks [TABLES]` prints the rates of docs/checks.md, from up to so many tables a line.
"""

import sys
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtri

from explorer import fit
from explorer.present.checks import check_table


@dataclass(frozen=True)
class Setting:
    """A kind of table. Its numbers x0, x1, ... share one `correlation`, and are lognormal if `skewed`.

    rate      the probability of the event at the mean log-odds
    strength  the standard deviation of the log-odds that the numbers give
    rare      the last predictor is a category, one of whose four levels has 2% of the rows
    grouped   each row is 1 to 20 trials
    """

    rows: int
    predictors: int
    rate: float = 0.3
    strength: float = 1.0
    correlation: float = 0.0
    skewed: bool = False
    rare: bool = False
    grouped: bool = False


def simulate(setting, rng, fault=None):
    """A model of a new table, which is sound unless a `fault` changes its predictors or log-odds."""
    rows, numbers = setting.rows, setting.predictors - setting.rare
    shared, own = rng.normal(size=(rows, 1)), rng.normal(size=(rows, numbers))
    x = np.sqrt(setting.correlation) * shared + np.sqrt(1 - setting.correlation) * own
    x = np.exp(x) if setting.skewed else x
    frame = pd.DataFrame((x - x.mean(axis=0)) / x.std(axis=0)).add_prefix("x")
    score = frame.to_numpy() @ (rng.choice([-1, 1], numbers) * rng.uniform(0.5, 1.5, numbers))
    score = logit(setting.rate) + score * setting.strength / (score.std() or 1)
    if setting.rare:
        level = rng.choice(4, rows, p=rng.permutation([0.02, 0.18, 0.3, 0.5]))
        frame["g"] = pd.Categorical.from_codes(level, list("abcd"))
        score += rng.normal(0, 0.5, 4)[level]
    if fault:
        score = fault(frame, score, rng)
    trials = rng.integers(1, 21, rows) if setting.grouped else 1
    table = frame.assign(y=rng.binomial(trials, expit(score)), n=trials)
    return fit(table, "y", list(frame), **({"trials": "n"} if setting.grouped else {"positive": 1}))


def misshape(frame, score, rng):
    """The curve is steep, but levels off at 15% and 85%."""
    return logit(0.15 + 0.7 * expit(4 * (score - score.mean()) + score.mean()))


def bend(frame, score, rng):
    """A U: the log-odds gain half the square of x0's normal score."""
    return score + (ndtri((frame["x0"].rank().to_numpy() - 0.5) / len(frame)) ** 2 - 1) / 2


def interact(frame, score, rng):
    """There is a new yes or no, and the slope of x0 is greater by 1.5 where it is yes."""
    frame["treated"] = rng.integers(0, 2, len(frame))
    return score + 1.5 * (frame["x0"] * (frame["treated"] - 0.5)).to_numpy()


def repeat(frame, score, rng):
    """There is a copy of x0, with noise of a fifth of its size."""
    frame["copy"] = frame["x0"] + 0.2 * rng.normal(size=len(frame))
    return score


def mistype(frame, score, rng):
    """In one row without the event, the strongest number is 20 standard deviations out, on the event's side."""
    numbers = frame.select_dtypes("number")
    slopes = np.linalg.lstsq(numbers, score - score.mean())[0]
    strongest = np.abs(slopes).argmax()
    frame.iloc[0, strongest] = 20 * np.sign(slopes[strongest])
    return np.append(-np.inf, score[1:])


FAULTS = {
    "calibration": misshape,
    "linearity": bend,
    "interactions": interact,
    "collinearity": repeat,
    "influence": mistype,
}
KINDS = {
    "1 predictor": Setting(0, 1),
    "3 predictors": Setting(0, 3),
    "10 predictors": Setting(0, 10),
    "5, events 5%": Setting(0, 5, rate=0.05),
    "10, events 10%": Setting(0, 10, rate=0.1),
    "5, strong effects": Setting(0, 5, rate=0.5, strength=3),
    "1, skewed": Setting(0, 1, skewed=True),
    "10, skewed": Setting(0, 10, skewed=True),
    "10, correlated 0.7": Setting(0, 10, correlation=0.7),
    "4, a rare level": Setting(0, 4, rare=True),
    "3, grouped": Setting(0, 3, grouped=True),
    "10, skewed, correlated 0.5, a rare level, events 10%": Setting(0, 10, 0.1, 1, 0.5, True, True),
}


def false_alarms(setting, tables, seed=0):
    """By check, the share of sound models that it alarms on."""
    rng = np.random.default_rng(seed)
    alarms = [check_table(simulate(setting, rng))["verdict"] == "look" for _ in range(tables)]
    return pd.DataFrame(alarms).mean()[list(FAULTS)]


def detections(setting, tables, seed=0):
    """By check, the share of tables with its fault in which it alarms."""
    rng = np.random.default_rng(seed)

    def rate(check):
        models = (simulate(setting, rng, FAULTS[check]) for _ in range(tables))
        return np.mean([check_table(model)["verdict"][check] == "look" for model in models])

    return pd.Series({check: rate(check) for check in FAULTS})


def report(title, measure, rows, tables):
    print(f"\n| {title}, {rows:,} rows, {tables} tables each | {' | '.join(FAULTS)} |\n|{'---|' * 6}")
    for seed, (kind, setting) in enumerate(KINDS.items(), rows):
        rates = measure(replace(setting, rows=rows), tables, seed)
        cells = (f"{rate:.1%}" for rate in rates)
        print(f"| {kind} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 400
    report("False alarms", false_alarms, 200, count)
    report("Faults found", detections, 1_000, max(1, count // 8))
    for size, fewer in ((1_000, 2), (10_000, 10), (100_000, 40)):
        report("False alarms", false_alarms, size, max(1, count // fewer))
