import pandas as pd
import pytest

from explorer.present.checks.optimism import finding, method, reported_optimism
from explorer.results.optimism import validate
from tests.cases import fit_all, random_table

SPLIT = pd.DataFrame({"x": range(12), "y": [0] * 6 + [1] * 6})


@pytest.mark.parametrize(
    ("frame", "options", "words"),
    [
        (random_table(5000, 2), {}, "about the same AUC"),
        (random_table(150, 12, strength=2), {}, "too extreme"),
        (
            pd.concat([random_table(40, 3).assign(y=y) for y in (0, 1)], ignore_index=True),
            {},
            "no better than guessing",
        ),
        (random_table(400, 2), {"method": "ridge", "penalty": 0.2}, "too cautious"),
        (SPLIT, {}, "split perfectly"),
    ],
)
def test_the_finding_follows_the_figures(frame, options, words):
    model = fit_all(frame, **options)
    assert words in finding(model, validate(model, 10 if frame is SPLIT else 200))


def test_troubled_resamples_are_counted_in_words():
    model = fit_all(SPLIT)
    assert "5 separated the classes and got Firth’s fit; 5 gave no slope." in method(
        model, validate(model, 5)
    )


def test_a_report_has_the_figures_where_they_are_quick_or_asked_for():
    plain, shrunk = (
        fit_all(random_table(80, 2), **options) for options in ({}, {"method": "ridge", "penalty": 0.1})
    )
    assert reported_optimism(shrunk, asked=False) == []
    for model, asked in ((plain, False), (shrunk, True)):
        cells, found = reported_optimism(model, asked)[1].text, validate(model)
        assert cells["Expected on new cases"].astype(float).tolist() == pytest.approx(
            list(found.values()), abs=0.005
        )
