"""What the pages and exports say of a lasso or ridge fit."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from explorer.export.report import report_html
from explorer.export.study import Study
from explorer.export.tables import coefficients
from explorer.present.fit.payload import fit_payload
from explorer.present.fit.stage import stage_of
from explorer.present.fit.story import tell
from explorer.present.model.comparison import compare
from explorer.present.model.notes import spline_notes
from explorer.present.model.shrinkage.payload import shrinkage_payload
from explorer.results.fitting import fit_spec
from explorer.results.shrinkage import paths_of, with_method
from explorer.workspace.links import from_link, to_link
from explorer.workspace.scene import Scene, example_scene
from tests.cases import fit_all, random_table

TABLE = random_table(120, 6, strength=2)
MODELS = {
    "chosen": lambda: fit_all(TABLE.assign(x5=np.where(TABLE.x5 > 0, "a", "b")), method="lasso"),
    "a copy and a constant": lambda: fit_all(TABLE.assign(copy=TABLE.x0, same=1), method="ridge"),
    "flat": lambda: fit_all(TABLE, method="lasso", penalty=5),
    "flat, one number": lambda: fit_all(TABLE[["x0", "y"]], method="lasso", penalty=5),
    "flat, two numbers": lambda: fit_all(TABLE[["x0", "x1", "y"]], method="lasso", penalty=5),
    "flat spline": lambda: fit_all(
        TABLE[["x0", "y"]], method="lasso", penalty=5, transforms={"x0": "spline"}
    ),
    "separated": lambda: fit_all(TABLE[["x0"]].assign(y=TABLE.x0 > 0), method="ridge"),
    "wide": lambda: fit_all(random_table(30, 40), method="ridge", penalty=0.5),
    "few": lambda: fit_all(TABLE[:8], method="lasso", penalty=0.05),
    "none": lambda: fit_all(TABLE.assign(again=TABLE.x0), method="lasso", penalty=0),
}


@pytest.mark.parametrize("name", MODELS)
def test_the_report_gives_no_inference_and_says_why_once(name):
    model = MODELS[name]()
    page = report_html(Study(model, Scene("Upload", model.spec)), True).decode()
    # Crude odds ratios come from no penalised fit, so they keep their intervals.
    words = re.sub("(?s)<h2>The cases.*?</section>", "", re.search("(?s)<main.*</main>", page)[0])
    assert words.count("There are no p-values or intervals") == 1
    assert 'data-module="shrinkage"' in words
    assert not re.search(r"Firth|95%|χ²|AIC|Std\. error|undefined|\bnan\b|could be chance", words)
    assert ("chosen again within each training fold" in words) == (model.spec.penalty is None)
    assert list(coefficients(model)) == ["term", "estimate", "odds_ratio", "method", "penalty"]


def test_each_stop_shows_the_fit_at_its_penalty():
    model = fit_all(TABLE, method="lasso", penalty=0.0123)
    payload = shrinkage_payload(model, paths_of(model))
    json.dumps(payload, allow_nan=False)
    assert payload["stops"][payload["stop"]]["text"] == "0.0123"
    for stop in payload["stops"][::6]:
        fitted = fit_all(TABLE, method="lasso", penalty=float(stop["text"])).coefficients.estimate
        wanted = (fitted * TABLE.std(ddof=0))[payload["terms"]]
        assert stop["heights"] == pytest.approx(wanted.tolist(), abs=1e-3)
        assert [text == "out" for text in stop["texts"]] == (wanted == 0).tolist()
    for mark in payload["rules"]:
        chosen = fit_spec(TABLE, replace(model.spec, penalty=None, penalty_rule=mark["rule"]))
        assert payload["stops"][mark["stop"]]["value"] == chosen.penalty


def test_the_climb_is_told_on_the_penalised_scale():
    model = fit_all(TABLE, method="lasso", penalty=0.05)
    first, second, *_, last = frames = tell(model, model.trace("gradient"))
    cost = 120 * 0.05 * (model.coefficients.estimate * TABLE.std(ddof=0)).abs().sum()
    assert "penalty" in first.sentence
    assert "the penalised log-likelihood rose" in second.sentence
    assert last.reported
    assert last.height == max(one.height for one in frames) == pytest.approx(model.log_likelihood - cost)
    assert f"less {cost:.2f} for the penalty" in last.sentence
    payload = fit_payload(model, stage_of(model, None), frames, np.array([0.5]))
    assert [one["value"] for one in payload["frames"]] == [one.height for one in frames]


def test_a_comparison_has_no_aic_or_test():
    found = compare(fit_all(TABLE).spec, fit_all(TABLE, method="lasso", penalty=0.1))
    assert found.test is None
    assert "AIC" not in found.table.text
    assert found.table.text["Predictors"][1].endswith("(lasso, penalty 0.1)")


def test_too_few_cases_to_choose_start_with_a_set_penalty():
    assert with_method(fit_all(TABLE[:8]), "lasso").penalty > 0
    assert with_method(fit_all(TABLE, method="ridge", penalty=3), "lasso").penalty is None


@pytest.mark.parametrize("choice", [{"penalty": 0.02}, {"penalty_rule": "one_se"}])
def test_a_link_carries_the_choice(choice):
    scene = example_scene("titanic")
    scene = replace(scene, spec=replace(scene.spec, method="lasso", **choice))
    assert from_link(to_link(scene)).spec == scene.spec


def test_a_spline_s_terms_can_be_worked_out_from_its_note():
    model = fit_all(TABLE[["x0", "y"]], transforms={"x0": "spline"})
    formulas = spline_notes(model)[0].split(": ")[1].split("; ")
    for formula, column in zip(formulas, model.design.columns(model.sample.values)[1:], strict=True):
        first, second, third = (
            np.maximum(TABLE.x0 + float(sign.replace("−", "-") + knot), 0) ** 3
            for sign, knot in re.findall(r"\(x0 (.) ([\d.]+)\)₊³", formula)
        )
        less, more, span = map(float, re.findall(r"[\d.]+(?= ×|²)", formula))
        assert ((first - less * second + more * third) / span**2).tolist() == pytest.approx(column, abs=1e-4)
