"""A column that is thresholded as it is: in Python, and on the page."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score, roc_curve
from statsmodels.stats.contingency_tables import Table2x2

from explorer import InputError, fit, marker
from explorer.data.spec import Label, Share, Spec
from explorer.present.cutoff.payload import report_payload, rows_payload
from explorer.results.judging import Judged, held_out_cases, new_cases
from explorer.results.markers import marker_of
from explorer.workspace.judging import Judging, MarkerChoice
from explorer.workspace.links import from_link, to_link
from explorer.workspace.scene import Scene, example_scene, with_spec

_rng = np.random.default_rng(0)
_ill = _rng.random(500) < 0.2
FRAME = pd.DataFrame(
    {
        "troponin": np.exp(1.2 * _rng.normal(size=500) + 1.6 * _ill).round(2),
        "hb": (13.5 - 1.4 * _ill + 1.4 * _rng.normal(size=500)).round(1),
        "risk": (1 / (1 + np.exp(3.6 - 1.2 * _ill - 0.7 * _rng.normal(size=500)))).round(4),
        "points": _rng.binomial(6, 0.3 + 0.2 * _ill),
        "ill": _ill.astype(int),
    }
)
FRAME["zeros"] = FRAME.troponin.where(FRAME.troponin > 0.4, 0)
FRAME["wild"] = FRAME.hb.mask(FRAME.index == np.flatnonzero(_ill)[0], 999_999)
FRAME["gaps"] = FRAME.hb.mask(FRAME.index % 7 == 0)
COLUMNS = [name for name in FRAME if name != "ill"]
SPEC = Spec("ill", labels=(Label("hb", "Haemoglobin", "g/dL"),))


def page(column, spec=SPEC, binned=False, frame=FRAME, **choice):
    scorer = marker_of(frame, spec, column, is_probability=choice.get("is_probability"))
    judged = Judged(scorer, "test", held_out_cases(scorer)) if spec.holdout else Judged(scorer)
    scene = Scene("Upload", spec, judging=Judging(MarkerChoice(column, **choice)))
    return json.loads(json.dumps(report_payload(judged, scene, None, binned), allow_nan=False))


def axis(payload):
    return payload["picture"]["layout"]["xaxis"]


@pytest.mark.parametrize("column", COLUMNS)
def test_the_auc_direction_and_optimum_match_scikit_learn(column):
    known, found = FRAME.dropna(subset=column), marker(FRAME, "ill", column)
    auc = roc_auc_score(known.ill, known[column])
    assert (found.auc, found.direction) == (
        pytest.approx(max(auc, 1 - auc)),
        "higher" if auc > 0.5 else "lower",
    )
    best = found.best("youden")
    flagged = known[column] >= best.cutoff if auc > 0.5 else known[column] <= best.cutoff
    assert (best.tp, best.fp) == (known.ill[flagged].sum(), (1 - known.ill[flagged]).sum())
    alarms, caught, _ = roc_curve(known.ill, known[column] * np.sign(auc - 0.5))
    assert best.tp / (best.tp + best.fn) - best.fp / (best.fp + best.tn) == pytest.approx(
        max(caught - alarms)
    )
    assert found.at(best.cutoff) == best
    assert found.good_range()[0] <= best.cutoff <= found.good_range()[1]


def test_one_wild_value_turns_a_fit_but_not_the_marker():
    assert fit(FRAME, "ill", ["wild"]).cutoffs().auc < 0.3
    assert marker(FRAME, "ill", "wild").auc > 0.7
    assert axis(page("wild"))["range"][1] < 25


def test_the_direction_can_be_stated_and_a_case_on_the_cutoff_is_flagged():
    assert marker(FRAME, "ill", "hb", direction="higher").auc < 0.3
    at = marker(FRAME, "ill", "hb").at(13.0)
    assert at.tp + at.fp == (FRAME.hb <= 13).sum() > (FRAME.hb < 13).sum()


def test_resampled_cutoffs_are_in_the_columns_units():
    found = marker(FRAME, "ill", "hb")
    spread = found.bootstrap("sensitivity", repeats=200, sensitivity=0.8)
    assert 12 < spread.low < found.best("sensitivity", sensitivity=0.8).cutoff < spread.high < 15


def test_rows_are_paired_by_their_labels():
    whole = marker(FRAME, "ill", "troponin").compare(marker(FRAME, "ill", "gaps"))
    shuffled = marker(FRAME.dropna().sample(frac=1, random_state=0), "ill", "gaps")
    assert marker(FRAME, "ill", "troponin").compare(shuffled) == whole
    assert whole.cases == FRAME.gaps.count()
    with pytest.raises(InputError, match="an index repeats"):
        shuffled.compare(marker(pd.concat([FRAME, FRAME]), "ill", "hb"))


def test_a_model_is_judged_on_other_rows():
    model, rest = fit(FRAME[:300], "ill", ["hb", "points"]), FRAME[300:]
    assert model.cutoffs(rest).auc == pytest.approx(roc_auc_score(rest.ill, model.predict(rest)))
    with pytest.raises(InputError, match="needs both outcomes"):
        model.cutoffs(rest[rest.ill == 1])
    with pytest.raises(InputError, match="“ill” holds “2” and “3”, not “1” or “0”"):
        model.cutoffs(rest.assign(ill=rest.ill + 2))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: marker(FRAME.assign(hb="x"), "ill", "hb"), "“hb” is not a number"),
        (lambda: marker(FRAME, "ill", "ill"), "used twice"),
        (lambda: marker(FRAME, "ill", "hb", direction="up"), "“higher” or “lower”"),
        (lambda: marker(FRAME, "ill", "hb").bootstrap("youden", repeats=0), "repeats is a whole number"),
        (lambda: marker(FRAME, "ill", "hb").compare("risk"), "Compare with the result of marker"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("binned", [False, True])
def test_the_printed_rule_gives_the_printed_counts_at_every_stop(column, binned):
    payload = page(column, binned=binned)
    values = np.array([float(text.replace(",", "").replace("−", "-")) for text in payload["stops"]["texts"]])
    own = FRAME[column].to_numpy()
    flagged = own >= values[:, None] if payload["symbol"].endswith("≥") else own <= values[:, None]
    assert payload["cells"]["tp"] == flagged[:, _ill].sum(axis=1).tolist()
    assert payload["cells"]["fp"] == flagged[:, ~_ill].sum(axis=1).tolist()
    assert (np.diff(payload["stops"]["places"]) * payload["stops"]["sign"] >= 0).all()


def test_the_page_speaks_in_the_columns_name_units_and_direction():
    payload = page("hb")
    assert (payload["symbol"], payload["unit"]) == ("Haemoglobin ≤", " g/dL")
    assert axis(payload)["title"]["text"] == "Haemoglobin (g/dL)"
    assert "has a lower Haemoglobin" in payload["measures"]["auc"]["meaning"]
    assert page("hb", rule=None, cutoff=12.25)["cutoff"] == -12.25
    furthest = dict(rows_payload(Judged(marker_of(FRAME, SPEC, "hb")), -12, "tp", FRAME)["columns"])
    assert float(furthest["Haemoglobin"][0]) == FRAME.hb[_ill].min()


@pytest.mark.parametrize(
    ("column", "logged"), [("troponin", True), ("zeros", True), ("hb", False), ("points", False)]
)
def test_a_skewed_column_gets_a_log_axis_whose_ticks_are_true(column, logged):
    across = axis(page(column))
    assert across["title"]["text"].endswith("(log scale)") == logged
    if logged:
        assert np.exp(across["tickvals"]) == pytest.approx(list(map(float, across["ticktext"])))


def test_a_whole_score_gets_whole_cutoffs_and_says_when_none_meets_a_target():
    payload, best = page("points"), marker(FRAME, "ill", "points").best("youden").cutoff
    assert payload["stops"]["texts"] == [str(n) for n in range(8)]
    assert payload["verdict"].startswith(f"A cutoff of {best + 0.5:.0f} stands out")
    assert payload["stops"]["places"][payload["rules"]["youden"]["stop"]] == best
    capped = page("points", frame=FRAME.assign(points=FRAME.points.clip(0, 2)))
    assert capped["rules"]["specificity"]["phrase"].endswith("only flagging no case does that")


def test_only_a_probability_has_a_net_benefit():
    assert ["benefit" in page(name)["measures"] for name in ("risk", "troponin")] == [True, False]


def test_percentages_have_the_calibration_and_net_benefit_of_their_probabilities():
    hundreds = FRAME.assign(risk=(100 * FRAME.risk).round(2))
    assert page("risk", frame=hundreds)["calibration"] is None
    pages = (
        page("risk", frame=hundreds, is_probability=True, rule=None, cutoff=5),
        page("risk", rule=None, cutoff=0.05),
    )
    stops = [one["stops"]["values"].index(one["cutoff"]) for one in pages]
    percent, plain = (
        one["measures"]["benefit"]["values"][stop] for one, stop in zip(pages, stops, strict=True)
    )
    flagged = FRAME.ill[FRAME.risk >= 0.05]
    assert percent == plain == f"{(flagged.sum() - (1 - flagged).sum() / 19) / 500:.3f}"
    assert pages[0]["calibration"]["verdict"] == pages[1]["calibration"]["verdict"]
    assert "times too low" in pages[0]["calibration"]["verdict"]


def test_a_second_file_that_repeats_the_training_rows_is_said_to_be_no_test():
    model = fit(FRAME, "ill", ["hb", "points"])
    for frame, said in ((FRAME[::-1], True), (FRAME[1:], False)):
        judged = Judged(model, "file", new_cases(model, frame))
        note, _ = report_payload(judged, Scene("Upload", model.spec), None, False)["validated"]["notes"]
        assert ("training cases again" in note) == said


def test_each_bar_of_a_whole_number_or_a_tenth_holds_as_many_possible_values():
    bars = next(one for one in page("hb")["picture"]["data"] if one["uid"] == "other")
    widths = np.diff(np.reshape(bars["x"], (-1, 4))[:, [0, 2]])[1:-1] / 0.9
    assert np.abs(widths) == pytest.approx(0.2, abs=1e-3)


def test_a_rule_chooses_on_the_training_rows_and_is_counted_on_the_test_rows():
    spec = replace(SPEC, holdout=Share(0.4))
    held = marker_of(FRAME, spec, "troponin").sample.held_out
    payload, test = page("troponin", spec), FRAME.iloc[held]
    stop, training = payload["rules"]["youden"]["stop"], marker(FRAME.drop(held), "ill", "troponin")
    assert training.at(payload["cutoff"]).tp == (best := training.best("youden")).tp
    assert payload["cells"]["tp"][stop] == test.ill[test.troponin >= payload["cutoff"]].sum()
    assert payload["validated"]["values"]["sensitivity"][stop] == f"{best.tp / (best.tp + best.fn):.1%}"


def test_the_likelihood_ratios_intervals_match_statsmodels():
    payload = page("troponin")
    stop = payload["rules"]["youden"]["stop"]
    tp, fp, fn, tn = (payload["cells"][cell][stop] for cell in ("tp", "fp", "fn", "tn"))
    for key, table in (("lr_positive", [[tp, fn], [fp, tn]]), ("lr_negative", [[fn, tp], [tn, fp]])):
        shown = list(map(float, payload["measures"][key]["remarks"][stop].split("–")))
        assert shown == pytest.approx(Table2x2(table).riskratio_confint(), abs=0.006)


def test_the_choices_travel_in_a_link_and_go_with_a_column_that_becomes_the_outcome():
    chosen = Judging(MarkerChoice("age", True, False, None, 12.5), "test", ("age",), True, "sex", True)
    scene = replace(example_scene("titanic"), judging=chosen)
    assert from_link(to_link(scene)) == scene
    assert with_spec(scene, replace(scene.spec, outcome="sex")).judging == replace(chosen, group=None)
    with pytest.raises(InputError, match="damaged"):
        from_link(to_link(replace(scene, judging=Judging(MarkerChoice("absent")))))
