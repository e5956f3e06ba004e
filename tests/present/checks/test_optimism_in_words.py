import pandas as pd
import pytest

from explorer.export.study import Study
from explorer.present.checks.optimism import finding, method, optimism_table
from explorer.results.optimism import batches, validate
from explorer.workspace.scene import Scene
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
    assert Study(shrunk, Scene("Upload", shrunk.spec)).optimism is None
    for model, asked in ((plain, False), (shrunk, True)):
        cells, found = (
            optimism_table(Study(model, Scene("Upload", model.spec, optimism=asked)).optimism).text,
            validate(model),
        )
        assert cells["Expected on new cases"].astype(float).tolist() == pytest.approx(
            list(found.values()), abs=0.005
        )


@pytest.mark.parametrize(("rows", "options"), [(80, {"method": "firth"}), (20, {})])
def test_it_waits_to_be_asked_where_resamples_would_need_firths_search(rows, options):
    model = fit_all(random_table(rows, 4, strength=0.3), **options)
    assert model.separation == "none" and Study(model, Scene("Upload", model.spec)).optimism is None


def test_an_export_takes_the_pages_refits_once_they_are_all_in():
    model = fit_all(random_table(80, 2))
    refits = [one for batch in batches(model, seed=5) for one in batch.singly()]
    whole, part = (
        Study(model, Scene("Upload", model.spec), refits=some).optimism for some in (refits, refits[:50])
    )
    assert dict(whole) == dict(validate(model, seed=5)) != dict(part) == dict(validate(model))
