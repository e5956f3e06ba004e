import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_recall_curve, roc_curve

from explorer import InputError, fit
from explorer.cutoff.policy import CutoffPolicy
from explorer.present.cutoff.flagged import typed_cutoff
from explorer.present.cutoff.payload import report_payload, rows_payload
from explorer.results.cross_validation import cross_validate
from explorer.results.judged_cutoffs import rows_in
from explorer.results.judging import Judged
from explorer.text import percent
from explorer.workspace.scene import Scene
from tests.cases import REFERENCE, dated_table, fit_all, random_table, reference_model


def page(model, cutoff=0.5, **settings):
    """The payload as the browser gets it, and the cutoff's stop."""
    payload = report_payload(
        Judged(model),
        Scene("Upload", model.spec, cutoff=cutoff, policy=CutoffPolicy(**settings)),
        cross_validate(model),
        binned=False,
    )
    return json.loads(json.dumps(payload, allow_nan=False)), payload["stops"]["values"].index(cutoff)


def trace(figure, uid):
    found = next(one for one in figure["data"] if one["uid"] == uid)
    return np.array([found["x"], found["y"]], dtype=float)


def view(payload, label):
    return next(one for one in payload["views"] if one["label"] == label)


AWKWARD = {
    "rare": lambda: fit_all(random_table(30_000, 2, intercept=-7)),
    "nearly all events": lambda: fit_all(random_table(30_000, 2, intercept=7)),
    "flat": lambda: fit_all(pd.DataFrame({"x": [0, 1] * 20, "y": [0, 0, 1, 1] * 10})),
    "nothing varies": lambda: fit_all(pd.DataFrame({"x": [1] * 30, "y": [0, 0, 1] * 10})),
    "one event": lambda: fit_all(pd.DataFrame({"x": [1, 2, 3], "y": [0, 1, 0]})),
    "saturated": lambda: fit_all(random_table(3000, 1, strength=3000)),
}


@pytest.mark.parametrize("name", [*REFERENCE, *AWKWARD])
@pytest.mark.parametrize("settings", [{}, {"prevalence": 1e-6, "miss_cost": 0}], ids=["plain", "extreme"])
def test_every_stop_holds_the_counts_of_the_cases_themselves(name, settings):
    model = AWKWARD[name]() if name in AWKWARD else reference_model(name)
    payload, _ = page(model, 0.123456, **settings)
    flagged = model.probabilities >= np.array(payload["stops"]["values"])[:, None]
    events, others = model.cases.events, model.cases.sizes - model.cases.events
    expected = {
        "tp": flagged @ events,
        "fp": flagged @ others,
        "fn": ~flagged @ events,
        "tn": ~flagged @ others,
    }
    assert payload["cells"] == {cell: counts.tolist() for cell, counts in expected.items()}
    assert len(flagged) <= 1000


def test_the_sentence_and_table_speak_in_the_users_names():
    payload, stop = page(reference_model("titanic"))
    assert payload["sentences"][stop] == (
        "Of 100 cases where survived is “yes”, 70 are caught; of 100 flagged in this sample, 75 are “yes”."
    )
    assert payload["sentences"][-1].endswith("none is caught; nothing is flagged.")
    precision = payload["measures"]["precision"]
    assert (precision["values"][stop], precision["remarks"][stop]) == ("75.2%", "70.8–79.2%")
    assert (precision["values"][-1], precision["remarks"][-1]) == ("undefined", "none is flagged")
    assert payload["baseline"] == "59.2% by always guessing “no”"


def test_a_prevalence_restates_what_depends_on_it():
    payload, stop = page(reference_model("titanic"), prevalence=0.01)
    caught, alarms = 0.01 * 301 / 427, 0.99 * 99 / 619
    assert payload["measures"]["precision"]["values"][stop] == f"{caught / (caught + alarms):.1%}"
    assert payload["measures"]["sensitivity"]["values"][stop] == "70.5%"
    assert "of 100 flagged at 1% prevalence, 4 are" in payload["sentences"][stop]
    assert payload["baseline"].startswith("99.0%")


def test_a_share_never_rounds_to_none_or_all():
    shares = [0, 0.00002, 0.5, 0.99997, 1]
    assert [percent(share) for share in shares] == ["0%", "0.0020%", "50.0%", "99.9970%", "100%"]


def test_roc_and_precision_recall_are_scikit_learns_curves():
    model = reference_model("birthwt")
    (payload, stop), y, p = page(model), model.cases.events, model.probabilities
    roc, pr = view(payload, "ROC"), view(payload, "Precision-recall")
    alarms, caught, _ = roc_curve(y, p, drop_intermediate=False)
    assert trace(roc["figure"], "curve")[:, ::-1] == pytest.approx(np.array([alarms, caught]), abs=1e-4)
    assert (roc["x"][stop], roc["ys"][0][stop]) == pytest.approx((12 / 130, 23 / 59), abs=1e-4)
    precision, recall, _ = precision_recall_curve(y, p)
    drawn = trace(pr["figure"], "curve")
    assert drawn[:, np.isfinite(drawn[1])] == pytest.approx(np.array([recall, precision])[:, :-1], abs=1e-4)


def test_the_roc_curve_reaches_the_origin_when_probabilities_reach_one():
    model = AWKWARD["saturated"]()
    assert model.probabilities.max() == 1
    assert trace(view(page(model)[0], "ROC")["figure"], "curve")[:, -1].tolist() == [0, 0]


def test_the_other_markers_sit_at_the_figures_worked_by_hand():
    payload, stop = page(reference_model("birthwt"), 0.2, miss_cost=4)
    tp, fp, fn, tn, n = 51, 86, 8, 44, 189
    expected = {
        "Metrics": [0.2, tp / 59, tn / 130, tp / (tp + fp), 2 * tp / (2 * tp + fp + fn)],
        "Cost": [0.2, (4 * fn + fp) / n],
        "Gain": [(tp + fp) / n, tp / 59],
        "Net benefit": [0.2, (tp - fp / 4) / n],
    }
    for label, place in expected.items():
        shown = view(payload, label)
        assert [along[stop] for along in (shown["x"], *shown["ys"])] == pytest.approx(place, abs=1e-4)


def test_a_thinned_curve_keeps_the_area_of_the_exact_one():
    model = fit_all(random_table(50_000, 2))
    alarms, caught = trace(view(page(model)[0], "ROC")["figure"], "curve")
    assert len(alarms) < 1000
    assert -np.trapezoid(caught, alarms) == pytest.approx(model.cutoffs().auc, abs=1e-4)


def test_rare_events_spread_across_the_picture_and_the_slider():
    model = AWKWARD["rare"]()
    payload, _ = page(model)
    for side in ("event", "other"):
        assert (trace(payload["picture"], side)[1] != 0).sum() / 2 > 8
    assert np.abs(np.diff(payload["cells"]["tp"])).max() <= 3


def test_the_good_range_is_shaded_unless_no_cutoff_helps():
    model = reference_model("titanic")
    payload, _ = page(model)
    assert trace(payload["picture"], "good")[0, [0, 2]] == pytest.approx(
        model.cutoffs().good_range(), abs=1e-4
    )
    assert payload["verdict"].startswith("Cutoffs from 0.30 to 0.45 ")
    noise, _ = page(fit_all(random_table(5000, 1, strength=0)))
    assert noise["verdict"].startswith("No cutoff helps")
    assert "good" not in [one["uid"] for one in noise["picture"]["data"]]


def test_a_rule_is_credited_only_with_its_own_cutoff():
    model = reference_model("titanic")
    assert page(model, model.cutoffs().best("f1").cutoff, rule="f1")[0]["rule"] == "f1"
    assert page(model, 0.9, rule="f1")[0]["rule"] is None


def test_a_typed_boundary_flags_the_cases_exactly_on_it():
    model = reference_model("challenger")
    cutoff, typed = typed_cutoff(model, 70)
    found, (payload, stop) = model.cutoffs().at(cutoff), page(model, cutoff, typed=typed)
    assert found.tp + found.fp == (model.sample.values["Temperature"] <= 70).sum()
    assert payload["who"][stop] == "Temperature ≤ 70.0"


def test_a_boundary_needs_a_value_that_the_model_can_score():
    logged = fit(pd.DataFrame({"x": [1, 2, 3, 4], "y": [0, 1, 0, 1]}), "y", ["x"], transforms={"x": "log"})
    with pytest.raises(InputError, match="no probability where x is -1"):
        typed_cutoff(logged, -1)


@pytest.mark.parametrize("name", ["titanic", "admissions"])
@pytest.mark.parametrize("cell", ["tp", "fp", "fn", "tn"])
def test_a_cells_rows_add_up_to_its_count(name, cell):
    model = reference_model(name)
    rows, total = rows_in(model.scored, 0.4, cell, 2000)
    assert (rows["cases"].sum(), total) == (getattr(model.cutoffs().at(0.4), cell), len(rows))
    assert model.predict(model.frame.iloc[rows.index]).tolist() == rows["score"].tolist()
    assert rows_in(model.scored, 0.4, cell, 3)[0].equals(rows[:3])


def test_rows_keep_their_numbers_in_the_file():
    model = reference_model("challenger")
    columns = dict(rows_payload(Judged(model), 0.5, "fn", model.frame)["columns"])
    assert columns["Temperature"] == ["75", "70", "70"]
    assert model.frame.loc[columns["Row"], "Temperature"].tolist() == [75, 70, 70]


def test_a_curve_that_turns_has_two_boundaries():
    x = np.linspace(-3, 3, 60)
    frame = pd.DataFrame({"x": x, "y": (np.abs(x) < 1) ^ (np.arange(60) % 9 == 0)})
    model = fit(frame, "y", ["x"], transforms={"x": "square"})
    payload, stop = page(model, 0.4)
    ends = [float(place) for place in payload["units"]["places"][stop]]
    assert [typed_cutoff(model, end)[0] for end in ends] == pytest.approx([0.4, 0.4], abs=0.005)


@pytest.mark.parametrize("positive", [0, 1])
def test_a_dates_boundary_is_the_first_or_last_day_flagged(positive):
    model = fit_all(dated_table(200), positive=positive)
    payload, stop = page(model, 0.4)
    flagged = model.frame["x0"][model.probabilities >= 0.4]
    sign, day = ("≥", flagged.min()) if positive else ("≤", flagged.max())
    assert payload["who"][stop] == f"x0 {sign} {day:%Y-%m-%d}"
    cutoff, typed = typed_cutoff(model, payload["units"]["places"][stop][0])
    assert (model.probabilities >= cutoff).sum() == len(flagged)
    again, at = page(model, cutoff, typed=typed)
    assert again["who"][at] == payload["who"][stop]
    assert dict(rows_payload(Judged(model), 0, "fp", model.frame)["columns"])["x0"][0] in set(
        model.frame["x0"].dt.strftime("%Y-%m-%d")
    )


def test_net_benefit_is_cross_validated_too():
    model = reference_model("titanic")
    held, (payload, stop) = cross_validate(model).scored, page(model, 0.2)
    flagged = held.scores >= 0.2
    expected = np.where(held.events == 1, 1, -0.25)[flagged].sum() / len(flagged)
    assert float(payload["validated"]["values"]["benefit"][stop]) == pytest.approx(expected, abs=5e-4)
