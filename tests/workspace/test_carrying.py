"""A corrected file, or another reading of the same one, keeps every choice that it can, and names the rest."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from explorer import InputError
from explorer.data.spec import Filter
from explorer.present.changes import carried_text
from explorer.results.fitting import fit_spec
from explorer.workspace.edits import filtering, merging, with_reference, without_level
from explorer.workspace.uploads import with_file, with_kind, with_reading
from explorer.workspace.workspace import File, Workspace
from tests.workspace.studies import STUDY, analysed, csv, edited

BEFORE = analysed()


def replaced_by(frame, before=BEFORE, **options):
    return with_file(before.workspace, before.table, csv(frame, "new.csv", **options))


def model(loaded):
    return fit_spec(loaded.table.frame, loaded.workspace.scene.spec)


def test_a_corrected_file_keeps_every_choice_and_gives_its_own_numbers():
    corrected = STUDY.assign(dose=STUDY.dose.mask(STUDY.index == 60, 8.5))
    after = replaced_by(corrected, sep=";", decimal=",")
    assert after.workspace.scene == BEFORE.workspace.scene
    assert after.workspace.upload.answers == BEFORE.workspace.upload.answers
    assert carried_text(after) == "Now using “new.csv”. All your choices carry over."
    rows = corrected.drop([5, 28]).query("22 <= age < 999").replace({"site": {"West": "East"}})
    rows["event"] = (rows.cured == "No").astype(int)
    theirs = smf.logit("event ~ age * np.log(dose) + site + C(stage)", rows).fit(disp=0)
    assert model(after).log_likelihood == pytest.approx(theirs.llf, abs=1e-8)


def test_rows_that_were_left_out_are_followed_when_the_file_is_sorted_and_longer():
    longer = pd.concat([STUDY[:9].assign(dose=np.arange(9) + 0.111), STUDY[::-1]])
    after = replaced_by(longer)
    left_out = after.table.frame.loc[list(after.workspace.scene.spec.excluded), "dose"]
    assert (sorted(left_out), after.lost) == (sorted(STUDY.dose[[5, 28]]), ())


def test_names_and_levels_match_whatever_their_case():
    respelt = STUDY.assign(site=STUDY.site.str.upper(), cured=STUDY.cured.str.lower()).rename(
        columns=str.title
    )
    after = replaced_by(respelt)
    spec = after.workspace.scene.spec
    assert (spec.positive, spec.reference[0]) == (("no",), ("Site", "SOUTH"))
    assert model(after).log_likelihood == pytest.approx(model(BEFORE).log_likelihood)


@pytest.mark.parametrize(
    ("frame", "told"),
    [
        (STUDY.drop(columns="dose"), "It has no column “dose”."),
        (STUDY.drop(columns="site"), "It has no column “site”. The pinned model no longer applies."),
        (STUDY.rename(columns={"cured": "healed"}), "It has no column “cured”."),
        (STUDY.replace({"site": {"South": "Sud"}}), "“South” is no longer the reference level of “site”."),
        (STUDY.replace({"site": {"West": "North"}}), "“East” and “West” of “site” are no longer merged."),
        (
            STUDY.assign(cured=(STUDY.cured == "Yes") * 1),
            "“cured” no longer holds “No” and “Yes”, and the event is “1”.",
        ),
        (
            STUDY.assign(dose=np.where(STUDY.dose > 5, "high", "low")),
            "“dose” is now a category. “dose” is no longer",
        ),
        (
            STUDY.assign(age=np.where(STUDY.age > 50, "old", "young")),
            "The filter on “age” no longer applies.",
        ),
        (STUDY.assign(dose=STUDY.dose.mask(STUDY.index == 5, 2.0)), "No row here has the values of row 7,"),
    ],
)
def test_what_cannot_carry_over_is_named_and_the_rest_still_fits(frame, told):
    after = replaced_by(frame)
    assert told in carried_text(after)
    assert after.workspace.scene.cutoff == 0.35
    assert "stage" in model(after).spec.predictors


def test_a_stray_word_in_the_new_file_costs_no_choice():
    after = replaced_by(STUDY.assign(dose=STUDY.dose.astype(object).mask(STUDY.index == 70, "4o")))
    mended = with_kind(after.workspace, after.table, "dose", numeric=True)
    assert mended.workspace.scene.spec == BEFORE.workspace.scene.spec


def test_an_unrelated_file_starts_afresh_and_is_read_without_the_old_codes():
    other = pd.DataFrame({"age": [999, 1, 2, 3] * 5, "sold": ["y", "n", "n", "y", "y"] * 4})
    after = replaced_by(other)
    assert after.workspace.scene == with_file(Workspace(), None, csv(other)).workspace.scene
    assert (after.news, after.table.frame.age.max()) == ("unlike", 999)


OTHER = pd.DataFrame({"a": np.arange(300) % 7, "c": np.arange(300) % 11, "b": [0, 1] * 150})


def book(**sheets):
    sink = io.BytesIO()
    with pd.ExcelWriter(sink) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return File("book.xlsx", content=sink.getvalue())


def test_the_chosen_sheet_is_found_again_and_each_sheet_keeps_its_choices():
    first = edited(with_file(Workspace(), None, book(Other=OTHER, Study=STUDY)), predictors=("c", "a"))
    study = edited(with_reading(first.workspace, first.table, sheet="Study"), predictors=("site", "dose"))
    away = with_reading(study.workspace, study.table, sheet="Other")
    assert away.workspace.scene == first.workspace.scene
    assert with_reading(away.workspace, away.table, sheet="Study").workspace.scene == study.workspace.scene

    again = with_file(study.workspace, study.table, book(Notes=OTHER, Other=OTHER, Study=STUDY))
    assert (again.table.reading.sheet, again.workspace.scene) == ("Study", study.workspace.scene)
    assert with_reading(again.workspace, again.table, sheet="Other").workspace.scene == first.workspace.scene
    without = with_file(study.workspace, study.table, book(Other=OTHER[["a", "b"]], Study=STUDY))
    assert "Your choices on sheet “Other” no longer apply." in carried_text(without)


def test_a_newer_workbook_never_changes_to_other_patients_unsaid():
    first = with_file(Workspace(), None, book(A=STUDY, B=STUDY[:50]))
    second = edited(with_reading(first.workspace, first.table, sheet="B"), predictors=("site", "dose"))
    narrower = with_file(second.workspace, second.table, book(A=STUDY, B=STUDY[:50].drop(columns="stage")))
    assert carried_text(narrower) == "Now using sheet “B” of “book.xlsx”. All your choices carry over."
    renamed = with_file(second.workspace, second.table, book(A=STUDY, C=STUDY[:50]))
    assert carried_text(renamed).startswith("Now using sheet “A” of “book.xlsx”. It has no sheet “B”")


def test_the_typed_case_follows_its_level_or_is_named():
    scene = replace(BEFORE.workspace.scene, case=(("site", "North"), ("age", 40.0)))
    before = replace(BEFORE, workspace=replace(BEFORE.workspace, scene=scene))
    upper = replaced_by(STUDY.assign(site=STUDY.site.str.upper()), before)
    assert upper.workspace.scene.case == (("site", "NORTH"), ("age", 40.0))
    gone = replaced_by(STUDY.replace({"site": {"North": "N"}}), before)
    assert "The typed case’s “site” is no longer “North”." in carried_text(gone)


def test_a_typo_in_a_filtered_column_is_named_with_its_row():
    after = replaced_by(STUDY.assign(age=STUDY.age.astype(object).mask(STUDY.index == 70, "6o")))
    with pytest.raises(InputError, match="row 72 has “6o”"):
        model(after)


@pytest.mark.parametrize("stray", ["999", "?x"])
def test_mending_the_outcome_keeps_the_event(stray):
    coded = STUDY.assign(cured=np.where(STUDY.cured == "Yes", "1.0", "0.0"))
    coded.loc[9, "cured"] = stray
    start = with_file(Workspace(), None, csv(coded))
    zero, one, _ = sorted(
        set(map(str, start.table.frame.cured.map(lambda v: f"{v:g}" if stray == "999" else v)))
    )
    start = edited(start, outcome="cured", predictors=("dose",), positive=(zero,), negative=(one,))
    if stray == "999":
        after = with_reading(start.workspace, start.table, missing_codes=(("cured", ("999",)),))
    else:
        after = with_kind(start.workspace, start.table, "cured", numeric=True)
    assert (model(after).sample.event, model(after).observations, after.lost) == ("0", 119, ())


def test_reading_a_column_another_way_keeps_its_edits_and_the_pinned_model():
    after = with_reading(
        BEFORE.workspace, BEFORE.table, missing_codes=(("dose", ("2.5",)), ("site", ("North",)))
    )
    assert (after.workspace.scene, after.news, after.lost) == (BEFORE.workspace.scene, None, ())


def test_a_setting_that_cannot_be_read_is_refused():
    with pytest.raises(InputError, match="not a table"):
        with_reading(BEFORE.workspace, BEFORE.table, separator="|")


def test_a_reference_level_waits_while_its_rows_are_merged_filtered_or_left_out():
    spec, frame = replace(BEFORE.workspace.scene.spec, merges=()), BEFORE.table.frame

    def reference(spec):
        return fit_spec(frame, spec).design.predictor("site").reference

    merged = merging(spec, "site", ["North", "South"])
    hidden = [
        filtering(spec, Filter("site", ("East", "West"))),
        without_level(fit_spec(frame, spec), "site", "South"),
        replace(spec, excluded=tuple(frame.index[frame.site == "South"])),
    ]
    assert [reference(one) for one in (merged, *hidden)] == ["North + South", "East", "East", "East"]
    assert {reference(replace(one, merges=(), filters=(), excluded=())) for one in (merged, *hidden)} == {
        "South"
    }
    assert reference(replace(with_reference(merged, "site", "North + South"), merges=())) == "North"
