"""The Model page's charts put the tested numbers at the right coordinates."""

import json

import numpy as np
import pytest

from explorer import fit
from explorer.present.checks import run_checks
from explorer.present.checks.cards import TITLES, card_of
from explorer.present.model.curves import curve_figure
from explorer.present.model.effects import effects_of
from explorer.present.model.forest import forest
from explorer.results.effects import curve_of
from explorer.results.typical_values import typical_values_of
from tests.cases import REFERENCE, reference_model


def forest_of(model):
    effects = effects_of(typical_values_of(model))
    return forest(effects, [model.profile.interval(one.ratio.contrast) for one in effects], model).drawn


def test_the_forest_draws_rs_intervals_on_a_true_logarithmic_axis():
    figure, expected = forest_of(reference_model("birthwt")), REFERENCE["birthwt"]["expected"]
    traces, across = {trace["uid"]: trace for trace in figure["data"]}, figure["layout"]["xaxis"]
    assert traces["interval-0"]["x"] == pytest.approx(
        [10 * expected[end]["age"] for end in ("ci_low", "ci_high")], abs=1e-4
    )
    assert traces["ratios"]["x"][2] == pytest.approx(expected["estimate"]["race[2]"], abs=1e-4)
    assert [color == "@paper" for color in traces["ratios"]["marker"]["color"]] == [True] + [False] * 6
    assert np.exp(across["tickvals"]) == pytest.approx([float(text) for text in across["ticktext"]])
    assert "1" in across["ticktext"]


def test_users_text_stays_text():
    name = "<b>%{x}"
    frame = reference_model("titanic").frame.rename(columns={"sex": name})
    frame[name] = frame[name].map({"male": "<a href='x'>", "female": "f"})
    model = fit(frame, "survived", [name, "age"], interactions=[(name, "age")])
    for figure in (
        forest_of(model),
        *(curve_figure(model, curve_of(typical_values_of(model), one)).drawn for one in (name, "age")),
    ):
        drawn = json.dumps([figure["data"], figure["layout"]])
        assert "<a " not in drawn and name not in drawn and "&lt;b&gt;" in drawn
    model = fit(frame, "survived", [name, "age"])
    figures = [card_of(model, run_checks(model), check, 0.5).figure for check in TITLES]
    drawn = json.dumps([(figure["data"], figure["layout"]) for figure in figures])
    assert "<a " not in drawn and name not in drawn and "&lt;b&gt;" in drawn


def test_the_interaction_picture_shows_the_shares_counted_by_hand():
    model = reference_model("titanic")
    figure = card_of(model, run_checks(model), "interactions", 0.5).figure
    rows = model.frame.dropna(subset="age").assign(p=model.probabilities, y=lambda f: f.survived == "yes")
    means = rows.groupby(["sex", "passengerClass"])[["p", "y"]].mean()
    assert figure["layout"]["yaxis"]["ticktext"] == [f"{sex}, {kind}" for sex, kind in means.index]
    np.testing.assert_allclose([trace["x"] for trace in figure["data"]], means.T, atol=1e-5)


def test_long_labels_keep_the_words_that_tell_them_apart():
    asked = (
        "How satisfied were you, on the whole and all things considered, with the {} that you received today?"
    )
    classes = {
        one: f"A passenger who was travelling in a cabin of the {one} class" for one in ("1st", "2nd", "3rd")
    }
    frame = reference_model("titanic").frame.astype({"passengerClass": str})
    frame["passengerClass"] = frame["passengerClass"].map(classes)
    frame = frame.rename(columns={"age": asked.format("speed"), "sex": asked.format("price")})
    model = fit(frame, "survived", [asked.format("speed"), asked.format("price"), "passengerClass"])
    rows = forest_of(model)["layout"]["yaxis"]["ticktext"]
    for row, words in zip(rows, (["speed"], ["price"], ["2nd", "1st"], ["3rd", "1st"]), strict=True):
        assert all(word in row for word in words), row
        assert max(map(len, row.split("<br>"))) <= 26
    curve = curve_figure(model, curve_of(typical_values_of(model), "passengerClass")).drawn
    assert all(any(one in row for row in curve["layout"]["yaxis"]["ticktext"]) for one in classes)
