"""With many levels the passes skip the zeros, and the search for higher ridges is mostly spared."""

import numpy as np
import pytest
import statsmodels.api as sm

from explorer.numeric import Z95
from explorer.stats import profile
from explorer.stats.firth import penalised
from tests.cases import fit_all, levelled_table


@pytest.mark.parametrize("grouped", [False, True])
def test_a_pass_without_the_zeros_gives_the_same_sums(grouped):
    frame = levelled_table(900, 70).assign(n=np.arange(900) % 3 + 1)
    cases = fit_all(frame.drop(columns="n")).cases
    cases = (
        type(cases)(cases.x, cases.events * frame.n.to_numpy(), frame.n.to_numpy(float)) if grouped else cases
    )
    beta = np.random.default_rng(0).normal(size=cases.terms)
    assert cases.compacted().sparse is not None
    for name, value in vars(penalised(cases, beta)).items():
        assert getattr(penalised(cases.compacted(), beta), name) == pytest.approx(value, rel=1e-10, abs=1e-10)


def test_each_limit_is_where_statsmodels_finds_the_likelihood_has_fallen():
    model = fit_all(levelled_table(900, 70))
    x = np.column_stack([np.ones(900), *model.design.columns(model.sample.values)])
    for j in (1, 2, 40):
        for limit in model.profile.interval(model.scaling.to_user[j]):
            held = sm.GLM(
                model.cases.events, np.delete(x, j, 1), sm.families.Binomial(), offset=limit * x[:, j]
            ).fit()
            assert 2 * (model.log_likelihood - held.llf) == pytest.approx(Z95**2, abs=1e-4)


def test_firths_limits_are_those_that_a_search_at_every_one_finds(monkeypatch):
    def limits():
        model = fit_all(levelled_table(900, 70, separated=True))
        wanted = [model.design.names.index(name) for name in ("x0", "g[level 3]", "g[level 7]")]
        return np.array([model.profile.interval(contrast) for contrast in model.scaling.to_user[wanted]])

    spared = limits()
    monkeypatch.setattr(profile, "_MODERATE", 0)
    assert spared == pytest.approx(limits(), abs=1e-5)
