import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from statsmodels.stats.proportion import proportion_confint

from explorer.data.spec import Label, Share, Spec
from explorer.present.cutoff.payload import report_payload
from explorer.results.fitting import fit_spec
from explorer.results.judging import Judged, held_out_cases, new_cases
from explorer.results.markers import marker_of
from explorer.results.subgroups import grouping_columns
from explorer.workspace.judging import Judging, MarkerChoice
from explorer.workspace.scene import Scene
from tests.cases import data_path, random_table
from tests.present.cutoff.test_payload import trace, view

FRAME = random_table(600, 3, strength=2)
FRAME = FRAME.assign(risk=(1 / (1 + np.exp(3 - FRAME.x0))).where(FRAME.index >= 100))
SPEC = Spec("y", ("x0", "x1"), ("1",))
TITANIC = pd.read_csv(data_path("titanic.csv"))


def page(frame=FRAME, spec=SPEC, pinned=None, binned=False, file=None, **asked):
    judging = Judging(**asked)
    marker = judging.marker
    scorer = marker_of(frame, spec, marker.column, marker.lower) if marker else fit_spec(frame, spec)
    new = held_out_cases(scorer) if spec.holdout else None if file is None else new_cases(scorer, file)
    scene = Scene("Upload", spec, pinned=pinned, judging=judging)
    payload = report_payload(Judged(scorer, "test" if new else "training", new), scene, None, binned)
    return json.loads(json.dumps(payload, allow_nan=False))


def test_every_curve_and_auc_is_of_the_shared_rows():
    payload, shared = page(rivals=("risk",)), FRAME[100:]
    roc, own = view(payload, "ROC"), fit_spec(FRAME, SPEC).probabilities[100:]
    aucs = {"curve": roc_auc_score(shared.y, own), "rival0": roc_auc_score(shared.y, shared.risk)}
    for uid, auc in aucs.items():
        alarms, caught = trace(roc["figure"], uid)
        assert -np.trapezoid(caught, alarms) == pytest.approx(auc, abs=0.001)
    assert roc["caption"].startswith(
        f"On the 500 cases that all share, leaving out 100. AUC {aucs['curve']:.3f}"
    )
    assert payload["rivals"]["verdicts"][0][1].startswith(
        f"has an AUC of {aucs['rival0']:.3f}. The model leads it by {aucs['curve'] - aucs['rival0']:.3f} (95%: "
    )


def test_only_probabilities_have_a_net_benefit():
    found, shared = view(page(rivals=("x2", "risk")), "Net benefit"), FRAME[100:]
    assert [one["uid"] for one in found["figure"]["data"] if "rival" in one["uid"]] == ["rival1"]
    assert "leaves out “x2”" in found["caption"]
    cutoffs, benefits = trace(found["figure"], "rival1")
    flagged = shared.y[shared.risk >= 0.05]
    assert benefits[cutoffs == 0.05] == pytest.approx(
        (flagged.sum() - (1 - flagged).sum() / 19) / 500, abs=1e-4
    )


def test_nothing_is_concluded_from_an_unsound_test():
    pinned, asked = Spec("y", ("x0",), ("1",)), {"against_pinned": True}
    own = page(pinned=pinned, **asked)["rivals"]
    held = page(spec=Spec("y", ("x0", "x1"), ("1",), holdout=Share(0.5)), pinned=pinned, **asked)["rivals"]
    assert "nested" in own["warning"]
    assert "chance" not in own["verdicts"][0][1]
    assert (held["warning"], "chance" in held["verdicts"][0][1]) == ("", True)


def test_a_marker_that_trails_has_its_limits_turned_with_it():
    frame = FRAME.assign(good=-FRAME.y - FRAME.x2 / 2)
    spec = Spec("y", ("x0",), ("1",), labels=(Label("good", "Albumin"),))
    rivals = page(frame, spec, marker=MarkerChoice("x1"), rivals=("x1", "good"))["rivals"]
    ((name, words),) = rivals["verdicts"]
    gap, low, high = map(float, re.search(r"“x1” trails it by (\S+) \(95%: (\S+) to (\S+);", words).groups())
    assert (name, rivals["warning"]) == ("Low Albumin", "")
    assert 0 < low < gap < high


def test_a_second_file_that_lacks_a_rival_or_the_group_says_so():
    payload = page(FRAME.assign(g="a"), file=FRAME.drop(columns="x2"), rivals=("x2",), group="g")
    assert payload["rivals"]["absent"] == "“x2” cannot be compared. The second file lacks “x2”."
    assert payload["byGroup"]["note"] == "The judged cases have no column “g”."


def test_each_groups_figures_and_the_sentence_can_be_counted_by_hand():
    spec = Spec("survived", ("sex", "age", "passengerClass"), ("yes",))
    payload, rows = page(TITANIC, spec, group="passengerClass"), TITANIC.dropna()
    stop, found = payload["stops"]["values"].index(0.5), payload["byGroup"]
    rows = rows.assign(flagged=fit_spec(TITANIC, spec).probabilities >= 0.5, yes=rows.survived == "yes")
    for (name, cells), (level, some) in zip(found["groups"], rows.groupby("passengerClass"), strict=True):
        rights = some.flagged[some.yes], ~some.flagged[~some.yes], some.yes[some.flagged]
        for cell, right in zip(cells, rights, strict=True):
            low, high = proportion_confint(right.sum(), len(right), method="wilson")
            shown = name, *(cell[part][stop] for part in ("values", "intervals", "counts"))
            counted = (
                f"{right.mean():.1%}",
                f"{100 * low:.1f}–{100 * high:.1f}",
                f"{right.sum()} of {len(right)}",
            )
            assert shown == (level, *counted)
    caught = rows[rows.yes].groupby(rows.passengerClass == "3rd").flagged.mean()
    assert found["sentences"][stop] == (
        f"This cutoff misses more “yes” cases where passengerClass is “3rd”: "
        f"sensitivity is {caught[True]:.1%}, against {caught[False]:.1%} elsewhere."
    )
    assert found["sentences"][0].startswith("No clear sign")


def test_a_binned_report_names_no_small_group_and_quotes_no_cell():
    frame = FRAME.assign(
        who=["Ada Quill", *["ward"] * 599],
        lab=[*map(str, range(599)), "Bo Reed"],
        risk=FRAME.risk.fillna(0.1),
    )
    asked = {"marker": MarkerChoice("risk"), "group": "who", "rivals": ("lab", "x2")}
    full, binned = (json.dumps(page(frame, binned=binned, **asked)) for binned in (False, True))
    for secret in ("Ada Quill", "Bo Reed"):
        assert (secret in full, secret in binned) == (True, False)
    assert "1 smaller group" in binned
    assert page(frame[100:112], binned=True, **asked)["calibration"]["figure"] is None


def test_calibration_is_offered_only_for_probabilities_that_were_not_fitted_to_the_cases():
    assert page()["calibration"] is page(marker=MarkerChoice("x0"))["calibration"] is None
    assert page(marker=MarkerChoice("risk"))["calibration"]["alert"].endswith("times too low.")
    assert page(spec=Spec("y", ("x0", "x1"), ("1",), holdout=Share(0.5)))["calibration"]["figure"]


def test_a_lower_cutoff_is_the_stricter_where_low_values_mean_the_event():
    assert view(page(marker=MarkerChoice("x0", lower=True)), "Metrics")["caption"].startswith(
        "A lower cutoff"
    )


def test_names_and_measurements_are_not_offered_as_groups():
    frame = FRAME.assign(name=FRAME.index.astype(str), ward=(FRAME.index % 40).astype(str))
    assert grouping_columns(frame) == ["y", "ward"]


def test_nothing_is_concluded_from_a_few_cases_or_a_perfect_ranking():
    for frame, caution in (
        (FRAME[:16], "the test is rough"),
        (FRAME.assign(x2=FRAME.y), "a perfect ranking"),
    ):
        found = page(frame, marker=MarkerChoice("x0"), rivals=("x2",))["rivals"]
        assert caution in found["warning"]
        assert "chance" not in found["verdicts"][0][1]
