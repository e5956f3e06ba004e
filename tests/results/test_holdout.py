"""A test set teaches the training nothing, and every row is counted once."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer import fit, open_analysis
from explorer.cutoff.policy import CutoffPolicy
from explorer.cutoff.roc_analysis import roc_analysis
from explorer.data.drawing import blank
from explorer.data.examples import EXAMPLES, example_table
from explorer.data.holdout import from_day, late_start
from explorer.data.sample import build_sample
from explorer.data.spec import Filter, Share, Spec
from explorer.errors import InputError
from explorer.present.changes import carried_text, change_text
from explorer.present.checks import check_table
from explorer.present.cutoff.payload import report_payload
from explorer.present.edits import edits
from explorer.present.missing import cost_text
from explorer.present.model.comparison import compare
from explorer.present.new_cases import held_out_text
from explorer.present.overview.tables import paper_tables
from explorer.present.split import split_notes, split_table
from explorer.results.cross_validation import cross_validate
from explorer.results.fitting import fit_spec
from explorer.results.judged_cutoffs import scored_cases
from explorer.results.judging import Judged, held_out_cases, new_cases
from explorer.results.markers import marker_of
from explorer.results.missing import loss_to_missing
from explorer.results.split import split_of, training_of
from explorer.workspace.links import from_link, to_link
from explorer.workspace.saved import to_saved
from explorer.workspace.scene import Scene, drawing_scene, example_scene, with_test_set
from explorer.workspace.uploads import with_file
from tests.cases import dated_table, random_table
from tests.workspace.studies import STUDY, analysed, csv

_ROWS = np.arange(400)
FRAME = random_table(400, 3, strength=2).assign(
    x1=lambda f: np.exp(f.x1),
    x2=lambda f: f.x2.mask(_ROWS % 11 == 0),
    kind=np.array(["a", "b", "c"])[_ROWS % 3],
    site=np.where(_ROWS % 4 == 1, "North", "South"),
)
NORTH = Filter("site", ("North",))
SPEC = Spec("y", ("x0", "x1", "x2", "kind"), ("1",), ("0",))
RICH = replace(SPEC, transforms=(("x0", "spline"), ("x1", "log")), keep_missing=("x2",))


def spoilt(held, outcomes):
    """The table with its test rows turned round, and with values that a fit would refuse."""
    frame = FRAME.copy()
    frame.loc[held, ["x0", "x1", "x2"]] *= -50
    frame.loc[held[:3], ["x0", "x2", "kind"]] = [np.inf, np.nan, "A new level"]
    frame.loc[held[3:6], "x1"] = np.nan
    frame.loc[held, "y"] = 1 - frame.y[held] if outcomes else frame.y[held]
    return frame


def learnt(frame, spec):
    model, marker = fit_spec(frame, spec), marker_of(frame, spec, "x0")
    return {
        "terms": model.sample.predictors,
        "fit": model.by_term.estimates.tolist(),
        "penalty": model.penalty,
        "folds": cross_validate(model).scored.scores.tolist(),
        "checks": check_table(model).to_dict(),
        "comparison": compare(Spec("y", ("x0", "x2"), ("1",), ("0",)), model).table.text.to_dict(),
        "overview": paper_tables(model, every_column=False)[1].text.to_dict(),
        "direction": marker.lower,
        "rule": roc_analysis(scored_cases(judged_on_test(marker)), CutoffPolicy()).optima,
        "left out": model.sample.left_out_words(),
    }


def judged_on_test(scorer):
    return Judged(scorer, "test", held_out_cases(scorer)) if scorer.spec.holdout else Judged(scorer)


@pytest.mark.parametrize(
    ("holdout", "method"), [(NORTH, "auto"), (Share(0.6), "auto"), (Share(0.3), "lasso")]
)
def test_training_learns_what_it_would_if_the_test_rows_did_not_exist(holdout, method):
    spec = replace(RICH, holdout=holdout, method=method)
    held = build_sample(FRAME, spec).held_out
    expected = learnt(FRAME.drop(index=held), replace(spec, holdout=None))
    assert learnt(spoilt(held, outcomes=holdout is NORTH), spec) == expected


def test_each_row_is_used_or_held_out_or_left_out():
    frame = FRAME.assign(y=FRAME.y.mask(_ROWS < 8))
    model = fit_spec(frame, replace(SPEC, holdout=NORTH, filters=(Filter("x0", high=1.5),)))
    eligible, north = frame.y.notna() & (frame.x0 <= 1.5), frame.site == "North"
    lost = (eligible & ~north & frame.x2.isna()).sum()
    assert model.sample.held_out.tolist() == np.flatnonzero(eligible & north).tolist()
    assert model.rows_dropped == len(model.sample.dropped) == (~eligible).sum() + lost
    assert model.observations + len(model.sample.held_out) + model.rows_dropped == 400
    assert model.sample.reasons().notna().sum() == model.rows_dropped
    assert cost_text(model, loss_to_missing(model)) == f"Missing values of x2 cost {lost} training rows."


def test_a_test_row_gets_the_probability_that_a_new_row_would():
    north = FRAME.site == "North"
    found = held_out_cases(fit_spec(FRAME, replace(SPEC, holdout=NORTH)))
    expected = fit(FRAME[~north], "y", SPEC.predictors).predict(FRAME[north]).dropna()
    assert found.scored.positions.tolist() == expected.index.tolist()
    assert found.scored.scores == pytest.approx(expected.to_numpy())


def test_test_rows_without_a_score_are_counted_and_explained_before_the_fit_and_after():
    frame, spec = FRAME.copy(), replace(SPEC, holdout=NORTH)
    frame.loc[[1, 5, 33], "kind"] = "d"
    why = (
        "11 rows with no score (9 because x2 is missing; 3 because kind is a category that the model never saw; "
        "some for several reasons)."
    )
    told = held_out_text(fit_spec(frame, spec))
    assert told == f"100 rows are held out, to test the fit on. That test leaves out {why}"
    own = training_of(frame, spec, None)
    assert why in split_notes(own, split_of(own))
    usable = frame.query("site == 'North' and kind != 'd'").dropna(subset="x2").y
    shown = split_table(own, split_of(own)).text.iloc[1].tolist()
    assert shown == ["Test", "89", f"{usable.sum()} ({usable.mean():.1%})"]


@pytest.mark.parametrize("method", ["auto", "lasso"])
def test_the_preview_knows_that_a_number_which_never_varies_in_training_gives_no_score(method):
    frame = FRAME.assign(north=(FRAME.site == "North").astype(int))
    spec = replace(SPEC, predictors=("x0", "north"), holdout=NORTH, method=method)
    assert split_of(training_of(frame, spec, None)).new.unscored == 100
    assert held_out_cases(fit_spec(frame, spec)).unscored == 100


def test_a_share_takes_its_part_of_each_outcome_and_stays_put():
    def held(frame, seed=0, **changes):
        return set(build_sample(frame, replace(SPEC, holdout=Share(0.3, seed), **changes)).held_out.tolist())

    first, events = held(FRAME), FRAME.y.sum()
    assert (FRAME.y[list(first)].sum(), len(first)) == (round(0.3 * events), 120)
    assert held(FRAME, predictors=("x0",)) == first != held(FRAME, seed=1)
    assert len(first - held(pd.concat([FRAME, FRAME[:4]], ignore_index=True))) <= 4


def test_a_stored_link_holds_out_the_rows_that_it_always_did():
    scene = from_link(to_link(with_test_set(example_scene("offer"), Share(0.4, 2), "test")))
    assert scene.judging.cases == "test"
    assert build_sample(example_table("offer").frame, scene.spec).held_out.tolist() == [0, 3, 6, 7]


def test_a_day_is_held_out_from_its_first_moment_in_its_own_zone():
    frame = dated_table(100)
    frame["x0"] = frame.x0.dt.tz_localize("Asia/Tokyo")
    rule = Filter("x0", low=from_day(frame.x0, pd.Timestamp("2023-03-12").date()))
    spec = Spec("y", ("x0",), holdout=rule)
    assert build_sample(frame, spec).held_out.tolist() == list(range(70, 100))
    assert [one.text for one in edits(frame, spec)] == ["Held out the rows with x0 from 2023-03-12"]
    assert late_start(pd.Series(np.linspace(0, 1234.5, 99))) == 900


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        (Filter("y", ("1",)), "In the training rows, “y” is always “0”"),
        (Filter("x0", low=-99.0), "Every row that could be used is held out"),
        (Filter("x0", low=99.0), "The test set cannot be judged: it has no rows"),
        (Filter("kind", ("c",)), "none of its rows has a score"),
        (Filter("x0", low=FRAME.x0.max()), "it needs both outcomes"),
    ],
)
def test_a_side_without_both_outcomes_is_refused(rule, why):
    with pytest.raises(InputError, match=why):
        judged_on_test(fit_spec(FRAME, replace(SPEC, predictors=("x0", "kind"), holdout=rule)))


def test_grouped_rows_are_held_out_whole_but_rows_of_one_outcome_are_not_drawn():
    frame = pd.DataFrame({"dose": range(10), "ill": range(1, 11), "n": 20})
    model = fit_spec(frame, Spec("ill", ("dose",), trials="n", holdout=Share(0.3)))
    counts = held_out_cases(model).scored.counts
    assert (model.observations, counts.positives + counts.negatives) == (140, 60)
    assert counts.positives == frame.ill[model.sample.held_out].sum()
    with pytest.raises(InputError, match="no fair test set"):
        fit_spec(example_table("admissions").frame, replace(EXAMPLES["admissions"].spec, holdout=Share(0.3)))


def test_no_link_holds_out_part_of_a_drawing():
    with pytest.raises(InputError, match="damaged"):
        from_link(to_link(with_test_set(drawing_scene(blank(1)), Share(0.3), "test")))


def test_a_second_table_needs_its_outcomes_and_must_not_be_the_first():
    with pytest.raises(InputError, match="need their outcomes, and they lack “y”"):
        new_cases(fit_spec(FRAME, SPEC), FRAME.drop(columns="y"))
    own = training_of(FRAME, SPEC, None)
    assert split_of(own, FRAME.copy()).repeats and not split_of(own, FRAME[::-1]).repeats


def test_it_is_one_step_that_is_saved_and_carries_to_a_corrected_file():
    loaded, rule = analysed(), Filter("site", ("North",))
    workspace = replace(loaded.workspace, scene=with_test_set(loaded.workspace.scene, rule, "test"))
    assert change_text(loaded.workspace, workspace) == "change of test set"
    reopened = open_analysis(to_saved(workspace, loaded.table))
    assert set(reopened.frame.site.iloc[reopened.sample.held_out]) == {"North"}

    respelt = STUDY.assign(site=STUDY.site.str.upper()).rename(columns={"site": "Site"})
    scene = with_file(workspace, loaded.table, csv(respelt)).workspace.scene
    assert scene.spec.holdout == scene.pinned.holdout == Filter("Site", ("NORTH",))
    moved = with_file(workspace, loaded.table, csv(STUDY[STUDY.site != "North"]))
    assert moved.workspace.scene.spec.holdout is None and moved.workspace.scene.pinned
    assert "“site” no longer gives a test set, so no rows are held out." in carried_text(moved)


def test_a_cutoff_in_the_predictors_units_gives_the_test_rows_counts_by_hand():
    judged = judged_on_test(fit_spec(FRAME, replace(SPEC, predictors=("x0",), holdout=Share(0.8))))
    shown, x = report_payload(judged, Scene("Upload", judged.scorer.spec), None, False), FRAME.x0
    x = x[judged.rows.positions]
    stated = [(at, who.split()) for at, who in enumerate(shown["who"]) if who.startswith("x0")]
    assert len(stated) > 50
    for at, (_, sign, value, *_) in stated:
        limit = float(value.replace("−", "-"))
        flagged = int(shown["cells"]["tp"][at]) + int(shown["cells"]["fp"][at])
        assert (x >= limit if sign == "≥" else x <= limit).sum() == flagged
