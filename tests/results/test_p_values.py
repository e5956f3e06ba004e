"""A term has one p-value, wherever it is shown, and that agrees with its interval."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.stats import chi2

from explorer import fit
from explorer.cutoff.policy import CutoffPolicy
from explorer.data.table import ReadOptions
from explorer.export import tables as exported
from explorer.export.methods import methods
from explorer.present.model import tables
from explorer.present.model.effects import preamble
from explorer.results.inference import infer
from explorer.text import p_text
from tests.cases import fit_all, random_table, reference_model


def thin_reference():
    """Level b has z = 1.85 but a likelihood-ratio statistic of 4.7."""
    return fit(pd.DataFrame({"g": list("abc"), "died": [1, 6, 14], "n": 20}), "died", ["g"], trials="n")


@pytest.mark.parametrize("model", [reference_model("endometrial"), thin_reference()], ids=["firth", "mle"])
def test_python_the_page_and_the_export_give_the_same_p_values(model):
    page = tables.coefficient_table(model, [infer(model, j) for j in range(model.cases.terms)])
    assert [text.rstrip("†") for text in page.text["p"]] == list(map(p_text, model.coefficients.p_value))
    assert exported.coefficients(model).p_value.tolist() == model.coefficients.p_value.tolist()


def test_firths_p_value_is_the_penalised_likelihood_ratios():
    assert reference_model("endometrial").coefficients.p_value["NV"] == pytest.approx(0.009124, abs=1e-6)


def test_walds_test_gives_way_where_it_contradicts_the_interval_and_says_so():
    model = thin_reference()
    deviance = sm.GLM([[1, 19], [6, 14]], np.ones(2), sm.families.Binomial()).fit().deviance
    assert abs(model.coefficients.z["g[b]"]) < 1.96
    assert model.coefficients.p_value["g[b]"] == pytest.approx(chi2.sf(deviance, 1))
    found = [infer(model, j) for j in range(3)]
    assert [text.endswith("†") for text in tables.coefficient_table(model, found).text["p"]] == [
        False,
        True,
        False,
    ]
    assert tables.coefficient_table(model, found).footnote.startswith("† From the likelihood-ratio test")
    assert exported.coefficients(model).test.tolist() == ["Wald", "likelihood ratio", "Wald"]
    assert "For “g[b]”, where Wald’s" in methods(model, 0.5, CutoffPolicy(), ReadOptions(), False, True)
    assert "“a”, has only 1 case of “died”" in preamble(model)


@pytest.mark.parametrize("seed", range(30))
def test_the_bounds_hold_and_every_p_value_agrees_with_its_interval(seed):
    model = fit_all(random_table([25, 60, 2000][seed % 3], 4, seed, strength=[2, 1, 0.15][seed % 3]))
    limits, table = model.intervals(), model.coefficients
    assert ((limits.low * limits.high > 0) == (table.p_value < 0.05)).all()
    if model.method == "mle":
        least, most = model.profile.bounds(table.z.to_numpy())
        statistics = np.array([model.profile.test(one[None]).statistic for one in model.scaling.to_user])
        assert ((least - 1e-9 <= statistics) & (statistics <= most + 1e-9)).all()


def test_a_p_value_near_five_percent_shows_its_side():
    assert list(map(p_text, (0.0496, 0.05003, 0.0512))) == ["0.0496", "0.05003", "0.051"]
