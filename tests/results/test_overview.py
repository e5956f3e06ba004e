"""Every column alone gives what a fit on it gives, and poor predictors are marked for a true reason."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import chi2_contingency
from sklearn.metrics import roc_auc_score

from explorer import InputError, fit, overview
from explorer.data.spec import Filter, Spec
from explorer.results.fitting import fit_spec
from explorer.results.overview.columns import Overview
from tests.cases import data_path

BIRTHS = pd.read_csv(data_path("birthwt.csv"))


def assert_as_fitted(frame, spec, name):
    (found,) = Overview(frame, spec).summaries(spec, [name])
    model = fit_spec(frame, replace(spec, predictors=(name,)))
    expected = np.column_stack([model.coefficients.estimate, model.intervals()])[1:]
    got = np.array([(one.log, *one.limits) for one in found.crude.ratios.values()])
    assert np.abs((got - expected) / np.ptp(expected, axis=1)[:, None]).max() < 1e-6
    assert found.p_value == pytest.approx(model.profile.test(model.scaling.to_user[1:]).p_value, rel=1e-4)
    assert (found.crude.method, found.filled.sum()) == (model.method, model.observations)
    return found


def test_it_agrees_with_r():
    # m <- glm(low ~ x, binomial); exp(confint(m)); anova(m, test = "LRT"); pROC::auc(low, fitted(m))
    found = overview(BIRTHS, "low", categorical="race")
    assert found.loc[["lwt", "smoke", "race"], ["p_value", "auc"]].to_numpy() == pytest.approx(
        np.array([[0.014458119, 0.613102999], [0.027368759, 0.585006519], [0.081660652, 0.591525424]])
    )
    ratios = found[["odds_ratio", "low", "high"]]
    assert found.comparison[["lwt", "smoke"]].tolist() == ["per 10", "1 vs 0"]
    assert ratios.loc["lwt"].to_numpy() ** 0.1 == pytest.approx(
        [0.98604009, 0.97339825, 0.99735347], rel=1e-5
    )
    assert ratios.loc["smoke"].tolist() == pytest.approx([2.0219436, 1.08187235, 3.80058171], rel=1e-4)
    assert found.loc["bwt", ["auc", "method", "mark"]].tolist() == [1, "firth", "Gives the outcome away"]


@pytest.mark.parametrize("name", ["age", "race", "ptl", "bwt", "ht"])
def test_filters_merges_references_and_blanks_apply_as_in_a_fit(name):
    frame = BIRTHS.assign(**{name: BIRTHS[name].mask(BIRTHS.index % 9 == 0)})
    spec = Spec(
        "low",
        categorical=("race", "ptl"),
        reference=(("race", "3"),),
        merges=(("race", ("1", "2")),),
        filters=(Filter("lwt", high=200),),
        excluded=(1, 2, 150),
    )
    found = assert_as_fitted(frame, spec, name)
    assert found.missing.sum() == frame.drop([1, 2, 150]).query("lwt <= 200")[name].isna().sum()


@pytest.mark.parametrize(
    ("shape", "slope"),
    [
        (lambda z: z, 0),
        (lambda z: 1e9 + z, 2),
        (lambda z: np.exp(3 * z), 1),
        (lambda z: np.where(np.arange(len(z)) == 5, 1e7, z), 1),
        (lambda z: np.maximum(z, 0), 1),
        (lambda z: z, 300),
    ],
    ids=["noise", "far from zero", "skewed", "wild value", "half zeros", "steep"],
)
def test_a_long_column_loses_nothing_by_being_condensed(shape, slope):
    rng = np.random.default_rng(1)
    z = rng.normal(size=12_000)
    frame = pd.DataFrame({"x": shape(z), "y": (rng.random(len(z)) < expit(slope * z - 1)).astype(int)})
    found = assert_as_fitted(frame, Spec("y"), "x")
    auc = roc_auc_score(frame.y, frame.x)
    assert found.auc == pytest.approx(max(auc, 1 - auc))
    assert found.quartiles == pytest.approx(
        frame.groupby("y").x.quantile([0.25, 0.5, 0.75]).unstack().to_numpy()
    )


def test_grouped_rows_count_as_their_cases():
    cases = BIRTHS[["low", "age", "race", "smoke"]].assign(age=BIRTHS.age.mask(BIRTHS.age == 20))
    counted = cases.value_counts(dropna=False).reset_index()
    trials = cases.groupby(["age", "race", "smoke"], dropna=False).low.agg(["sum", "size"]).reset_index()
    expected = overview(cases, "low", categorical="race")
    pd.testing.assert_frame_equal(overview(counted, "low", categorical="race", counts="count"), expected)
    pd.testing.assert_frame_equal(overview(trials, "sum", categorical="race", trials="size"), expected)


def test_marks():
    rng, rows, low = np.random.default_rng(0), len(BIRTHS), BIRTHS.low == 1
    noise = rng.normal(size=rows)
    columns = {
        "Identifier": {
            "PatientId": rng.integers(0, 50, rows),
            "n": rng.permutation(rows),
            "chart": rng.choice(np.arange(10**6, 10**7), rows, replace=False),
            "name": [f"person {row}" for row in range(rows)],
        },
        "Gives the outcome away": {
            "ward": np.where(low, "special", "usual"),
            "days in care": np.where(low & (noise > 0), noise, np.nan),
            "ticked": np.where(low, "x", None),
        },
        "Mostly missing": {"rare": np.where(noise > 1, noise, np.nan)},
        "Never varies": {"same": 1},
        "Empty": {"blank": np.nan, "no text": pd.Series([None] * rows, dtype="str")},
        "Infinite values": {"ratio": np.where(noise > 2, np.inf, noise)},
        "Many levels": {"town": [f"town {row % 30}" for row in range(rows)]},
        "Needs an answer": {"typed": ["4o", *map(str, noise[1:].round(2))]},
        "": {
            "body mass index": 25 + noise,
            "visit number": rng.integers(1, 5, rows),
            "phone service": rng.choice(["yes", "no"], rows),
            "seen": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 900, rows), "D"),
        },
    }
    frame = BIRTHS[["low"]].assign(**{name: one for some in columns.values() for name, one in some.items()})
    found = overview(frame, "low")
    assert found["mark"].to_dict() == {name: mark for mark, some in columns.items() for name in some}
    assert found.missing.equals(frame.isna().sum()[1:]) and np.isnan(found.auc["name"])
    g_test = chi2_contingency(pd.crosstab(frame.town, low), lambda_="log-likelihood")
    assert found.p_value["town"] == pytest.approx(g_test.pvalue)


def test_the_event_turns_the_ratio_and_leaves_the_auc():
    words = BIRTHS.assign(low=BIRTHS.low.map({0: "usual", 1: "light"}))[["low", "smoke"]]
    light, usual = (overview(words, "low", event).loc["smoke"] for event in ("light", "usual"))
    assert (light.auc, light.odds_ratio) == pytest.approx((usual.auc, 1 / usual.odds_ratio))
    assert np.log(light.odds_ratio) == pytest.approx(
        fit(BIRTHS, "low", ["smoke"]).coefficients.estimate["smoke"]
    )
    for arguments in ((words, "low"), (words, "nothing"), ("file.csv", "low")):
        with pytest.raises(InputError):
            overview(*arguments)
