"""The first predictor tells most about the outcome, without giving it away."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.stats import chi2_contingency
from sklearn.metrics import roc_curve

from explorer import read_table
from explorer.results.first_model import guess_spec
from explorer.stats.association import best_split, group_chi_square, trend_chi_square
from explorer.stats.tally import tally_numbers
from tests.cases import guessed

rng = np.random.default_rng(3)
WEAK, STRONG = rng.normal(size=(2, 400))
ILL = (rng.logistic(size=400) < 0.5 * WEAK + 1.5 * STRONG).astype(int)
TABLE = pd.DataFrame({"weak": WEAK, "ward": rng.choice(list("abcdefghijklmnop"), 400), "strong": STRONG})
COPIES = {
    "recoded": 1 - ILL,
    "in words": np.where(ILL, "sick", "well"),
    "with one slip": np.where(np.arange(400) == 7, 1 - ILL, ILL),
    "its cause": np.where(ILL, rng.choice(["heart", "lung"], 400), "none"),
    "what it was cut from": ILL * 5 + rng.uniform(size=400),
    "zero for the others": ILL * rng.integers(1, 90, 400),
    "blank for the others": np.where(ILL.mean().round() == ILL, rng.normal(size=400), np.nan),
}


@pytest.mark.parametrize("copy", COPIES)
def test_the_strongest_column_is_guessed_and_never_a_copy(copy):
    assert guessed(TABLE.assign(other=COPIES[copy], outcome=ILL)).predictors == ("strong",)


def test_with_nothing_else_a_measurement_may_split_the_classes_but_a_copy_is_no_predictor():
    assert guessed(pd.DataFrame({"dose": COPIES["what it was cut from"], "outcome": ILL})).predictors == (
        "dose",
    )
    assert guessed(pd.DataFrame({"other": COPIES["in words"], "outcome": ILL})).predictors == ()


def test_a_code_for_missing_does_not_hide_the_strongest_column():
    coded = TABLE.assign(strong=TABLE.strong.mask(TABLE.index < 9, 999), outcome=ILL)
    assert guess_spec(read_table(coded.to_csv(index=False).encode())).predictors == ("strong",)


def test_the_measures_agree_with_statsmodels_scipy_and_scikit_learn():
    ones, groups = np.ones(400), pd.factorize(TABLE.ward)[0]
    flat = sm.GLM(ILL, ones, family=sm.families.Binomial()).fit()
    assert trend_chi_square(WEAK, ILL, ones) == pytest.approx(
        flat.score_test(exog_extra=WEAK[:, None]).statistic.item()
    )
    pearson = chi2_contingency(pd.crosstab(groups, ILL), correction=False).statistic
    assert group_chi_square(groups, ILL, ones) == pytest.approx(pearson)
    alarms, caught, _ = roc_curve(ILL, STRONG)
    assert best_split(tally_numbers(STRONG, ILL, None)) == pytest.approx((caught - alarms).max())
