"""Each export says what the Cutoff page shows, counted here by hand."""

import html
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest

from explorer.data.spec import Filter, Label, Share, Spec
from explorer.data.table import Reading, Table
from explorer.export.report import report_html
from explorer.export.scripts import script_zip
from explorer.export.sheets import csv_bytes, workbook_bytes
from explorer.export.study import Study
from explorer.export.tables import makers
from explorer.results.fitting import fit_spec
from explorer.results.judging import Judged, held_out_cases, new_cases
from explorer.results.markers import marker_of
from explorer.workspace.judging import Judging, MarkerChoice
from explorer.workspace.scene import Scene
from tests.cases import random_table
from tests.export.test_scripts import NO_R


def study(rows, seed):
    """Low values of `hb` mean the event. It has some blanks."""
    frame, at = random_table(rows, 2, seed), np.arange(rows)
    hb = (1200 - 150 * frame.y + 130 * np.random.default_rng(seed + 1).normal(size=rows)).round(1)
    return frame.assign(hb=hb.mask(at % 20 == 7), site=np.array(["N", "S", "E"])[at % 3])


FRAME, SECOND = study(150, 0), study(40, 5)
TABLE = Table(FRAME, (), Reading("made"))
SPEC = Spec(
    "y", ("x0", "x1"), ("1",), ("0",), labels=(Label("hb", unit="g/L"),), holdout=Filter("site", ("S",))
)
MODEL, MARKER = fit_spec(FRAME, SPEC), marker_of(FRAME, SPEC, "hb")
TIE = float(FRAME.hb[FRAME.site == "S"].dropna().sort_values().iloc[20])
BY_HAND = Scene("Upload", SPEC, judging=Judging(MarkerChoice("hb", rule=None, cutoff=TIE), "test"))
TESTED = Judged(MARKER, "test", held_out_cases(MARKER))


def cells(rows, flagged):
    return [int(((rows.y == event) & side).sum()) for side in (flagged, ~flagged) for event in (1, 0)]


def marker_cells(rows):
    rows = rows.dropna(subset="hb")
    return cells(rows, rows.hb <= TIE)


def exported(make):
    return pd.read_csv(io.BytesIO(csv_bytes(make())), dtype={"predicted": str})


def report(own, scene, judged, points=True):
    """Its text, and its pictures' payloads by module."""
    page = report_html(Study(own, scene, judged), points).decode()
    main = re.search(r"<main>.*</main>", page, re.DOTALL)[0]
    payloads = json.loads(re.search(r'id="payloads">(.*?)</script>', page)[1])
    places = re.findall(r'data-module="(\w+)" data-payload="(\d+)"', main)
    return html.unescape(main), {module: payloads[int(at)] for module, at in places}


def test_a_markers_tables_are_in_its_units_and_direction_with_no_model():
    made = makers(Study(MARKER, BY_HAND, TESTED), TABLE)
    rows, cutoffs = exported(made["Predictions"]), exported(made["Cutoffs"])
    assert list(made) == openpyxl.load_workbook(io.BytesIO(workbook_bytes(made))).sheetnames
    assert "probability" not in rows
    assert (rows.predicted == "1").equals(FRAME.hb <= TIE) and rows.predicted.isna().equals(FRAME.hb.isna())
    sets = np.where(FRAME.site == "S", "test", np.where(FRAME.hb.isna(), "left out", "training"))
    assert rows["set"].tolist() == sets.tolist()
    assert rows.left_out_because.notna().tolist() == (sets == "left out").tolist()
    assert rows.no_score_because.dropna().tolist() == ["hb is missing"] * 3

    test = FRAME[FRAME.site == "S"].dropna()
    assert cutoffs.cutoff.tolist() == sorted(set(test.hb))
    assert cutoffs[["tp", "fp", "fn", "tn"]].to_numpy().tolist() == [
        cells(test, test.hb <= at) for at in cutoffs.cutoff
    ]
    assert cutoffs[cutoffs.chosen][["set", "cutoff", "event_when"]].to_numpy().tolist() == [
        ["test", TIE, "hb (g/L) ≤ cutoff"]
    ]


def test_a_second_files_rows_follow_the_tables_own():
    second = SECOND.assign(y=SECOND.y.mask(SECOND.index == 0), x0=SECOND.x0.mask(SECOND.index == 1))
    judged = Judged(MODEL, "file", new_cases(MODEL, second[["x0", "x1", "y"]]))
    written = second.astype(str).rename(columns={"x1": "X1"}).assign(ticket="007")
    made = makers(Study(MODEL, Scene("Upload", SPEC), judged), TABLE, written)
    rows = exported(made["Predictions"])
    assert rows["set"].value_counts().to_dict() == {"training": 100, "test": 50, "second file": 40}
    beta = MODEL.by_term.estimates
    expected = 1 / (1 + np.exp(-beta[0] - beta[1] * rows.x0 - beta[2] * rows.x1))
    assert rows.probability.to_numpy() == pytest.approx(expected.to_numpy(), nan_ok=True)
    assert rows.error.isna().to_numpy().nonzero()[0].tolist() == [150, 151]
    assert (rows.error == "false positive").equals((rows.y == 0) & (expected >= 0.5))
    assert rows.ticket.count() == 40 and workbook_bytes({"Predictions": made["Predictions"]})


@pytest.mark.parametrize("what", ["model", "marker", "both"])
@pytest.mark.parametrize("language", ["Python", pytest.param("R", marks=NO_R)])
def test_the_script_prints_the_counts_in_training_and_in_the_test(language, what, tmp_path):
    sides = FRAME[FRAME.site != "S"], FRAME[FRAME.site == "S"]
    if what == "model":
        content, beta = script_zip(MODEL, 0.5, language), MODEL.by_term.estimates
        expected = [cells(rows, beta[0] + rows[["x0", "x1"]] @ beta[1:] >= 0) for rows in sides]
    else:
        content = script_zip(MARKER if what == "marker" else MODEL, -TIE, language, TESTED)
        expected = list(map(marker_cells, sides))
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
    command = [sys.executable, "fit.py"] if language == "Python" else ["Rscript", "fit.R"]
    printed = subprocess.check_output(
        command, cwd=tmp_path, encoding="utf-8", env=os.environ | {"LC_ALL": "C.UTF-8"}
    )
    found = re.findall(r"TP (\d+)  FP (\d+)  FN (\d+)  TN (\d+)", printed)
    assert np.array(found, dtype=int).tolist() == expected
    assert (f"Cutoff hb (g/L) <= {TIE}" in printed, "x1" in printed) == (what != "model", what != "marker")


def test_a_markers_report_needs_no_model():
    text, pictures = report(MARKER, BY_HAND, TESTED)
    shown = pictures.pop("cutoff")
    at = shown["stops"]["values"].index(shown["cutoff"])
    assert [int(shown["cells"][cell][at]) for cell in ("tp", "fp", "fn", "tn")] == marker_cells(
        FRAME[FRAME.site == "S"]
    )
    assert not pictures and not re.search("regression|modelled|cross-validation", text)
    assert f"when “hb” was at most {TIE:g} g/L; this cutoff was not set by a rule" in text
    assert re.search(
        r"Of 150 rows, 95 were used, with \d+ events, 50 held out for testing and 5 left out", text
    )
    assert re.search(
        r"on 47 cases \(\d+ events\) of the test set, leaving out 3 rows with no score \(hb is missing\)",
        text,
    )


def test_the_fit_picture_keeps_the_models_cutoff_beside_a_marker():
    text, pictures = report(MODEL, replace(BY_HAND, cutoff=0.4), TESTED)
    assert pictures["fit"]["stops"]["values"] == [pictures["fit"]["cutoff"]] == [0.4]
    assert "logistic regression on “x0” and “x1”" in text and "with no fit, in 95 cases" in text


def test_a_test_set_is_reported_even_if_the_training_rows_are_on_show():
    text, _ = report(MODEL, Scene("Upload", SPEC), None)
    assert "The test set was the rows with site “S”" in text and "On the test rows" in text
    assert "cross-validation of the training rows" in text
    assert (
        "cross-validation"
        not in report(MODEL, Scene("Upload", SPEC), Judged(MODEL, "test", held_out_cases(MODEL)))[0]
    )


def test_the_methods_name_only_what_was_used():
    def named(own, judged, **asked):
        scene = replace(BY_HAND, judging=replace(BY_HAND.judging, **asked))
        told = re.search(r"Methods(.*?)</section>", report(own, scene, judged)[0], re.DOTALL)[1]
        return {
            one
            for one in ("paired test", "log method", "Youden’s cutoff was chosen again", "optimism")
            if one in told
        }

    assert named(MARKER, TESTED) == named(MARKER, TESTED, rivals=("hb",)) == {"log method"}
    assert named(MARKER, TESTED, rivals=("x0",)) == {"log method", "paired test"}
    assert named(MARKER, TESTED, wobble=True) == {"log method", "Youden’s cutoff was chosen again"}
    assert named(MODEL, TESTED) == {"log method", "optimism"}


@pytest.mark.parametrize("asked", [False, True])
def test_a_slow_correction_for_optimism_is_made_and_named_only_if_it_was_asked_for(asked):
    model = fit_spec(FRAME, replace(SPEC, method="ridge", penalty=0.1))
    text = report(model, Scene("Upload", model.spec, optimism=asked), None)[0]
    assert ("corrected for optimism" in text, "Expected on new cases" in text) == (asked, asked)


@pytest.mark.parametrize("rows", [40, 300])
@pytest.mark.parametrize("skewed", [False, True])
def test_without_points_no_value_of_a_marker_is_given(rows, skewed):
    frame = study(rows, 2)
    frame["hb"] = (np.exp(frame.hb / 120) if skewed else frame.hb + frame.x0).round(3)
    spec = replace(SPEC, holdout=Share(0.5))
    marker = marker_of(frame, spec, "hb")
    asked = Judging(MarkerChoice("hb"), "test", rivals=("x1",), group="site", wobble=True)

    def given(points):
        judged = Judged(marker, "test", held_out_cases(marker))
        text, pictures = report(marker, Scene("Upload", spec, judging=asked), judged, points)
        found = re.findall(r"\d+\.\d+", text.replace(",", "") + json.dumps(pictures))
        numbers = np.array(found, dtype=float)
        numbers = np.append(
            numbers, np.exp(numbers[(numbers < 20) & (numbers != numbers.round(3))])
        )  # on a log axis
        return sum(
            np.isclose(numbers, value, rtol=2e-7, atol=0).any()
            for value in frame.hb[frame.hb * 10 % 1 > 0.005]
        )

    assert given(points=False) == 0
    assert given(points=True) > 0
