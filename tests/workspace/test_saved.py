"""The .logit format. The files in stored/ were saved by releases: add to them, and never change one."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError, open_analysis
from explorer.cutoff.policy import CutoffPolicy
from explorer.data import limits
from explorer.data.drawing import blank
from explorer.data.table import ReadOptions
from explorer.workspace.saved import from_saved, to_saved
from explorer.workspace.scene import drawing_scene, example_scene
from explorer.workspace.uploads import with_file
from explorer.workspace.workspace import Course, File, Workspace
from tests.workspace.studies import STUDY, analysed, csv

STORED = Path(__file__).with_name("stored")
HANDLES = ((30.0, 0.5), (60.0, 0.8))
POINTS = [(100, 0, 0), (350, 9, 1), (500, 0, 0), (800, 0, 1), (900, 0, 1)]
HOMEWORK = Workspace(
    replace(
        drawing_scene(blank(1).with_points(POINTS)),
        handles=HANDLES,
        pins=(HANDLES, ((45.0, 0.5), (70.0, 0.9))),
        policy=CutoffPolicy("youden"),
        cutoff=0.7,
        lesson=3,
    ),
    (example_scene("titanic"),),
    course=Course(frozenset({(1, 0), (2, 1)}), own=True),
)


def untidy_study():
    """With a title, a row of means, decimal commas and a Windows encoding, all of which had to be guessed."""
    text = "Étude 7;;;;\n" + STUDY.to_csv(index=False, sep=";", decimal=",", lineterminator="\r\n")
    loaded = analysed(
        File("étude.csv", ReadOptions(language="fr"), f"{text}Mean;65;5,1;;\r\n".encode("cp1252"))
    )
    scene = replace(loaded.workspace.scene, case=(("site", "South"), ("age", 40.0)))
    return replace(loaded.workspace, scene=scene, new_rows=csv(STUDY[:5], "new.csv"))


def unrecorded(workspace):
    return replace(workspace, upload=workspace.upload and replace(workspace.upload, record=None))


def repacked(content, change=lambda analysis: None, **members):
    sink = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED) as new:
        analysis = json.loads(old.read("analysis.json"))
        change(analysis)
        new.writestr("analysis.json", json.dumps(analysis))
        for name in old.namelist()[1:]:
            new.writestr(name, members.get(name.partition("/")[0], old.read(name)))
    return sink.getvalue()


def test_a_stored_study_opens_whole_and_to_the_same_numbers():
    workspace, table = from_saved((STORED / "format-1-study.logit").read_bytes())
    made = untidy_study()
    assert (workspace.scene, workspace.files) == (made.scene, made.files)
    assert (workspace.upload.answers, list(table.set_aside)) == (made.upload.answers, [123])
    rows = STUDY.drop([4, 27]).query("22 <= age < 999").replace({"site": {"West": "East"}})
    rows["event"] = (rows.cured == "No").astype(int)
    theirs = smf.logit("event ~ age * np.log(dose) + site + C(stage)", rows).fit(disp=0)
    model = open_analysis(STORED / "format-1-study.logit")
    assert model.log_likelihood == pytest.approx(theirs.llf, abs=1e-8)
    assert np.allclose(model.predict(rows), theirs.predict(rows))


def test_a_stored_drawing_opens_with_its_attempts_and_ticks():
    assert from_saved((STORED / "format-1-homework.logit").read_bytes()) == (HOMEWORK, None)
    assert open_analysis(STORED / "format-1-homework.logit").observations == 5


def test_the_archive_holds_json_and_the_files_as_they_were_uploaded():
    workspace = untidy_study()
    content = to_saved(workspace, None)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert archive.namelist() == ["analysis.json", "data/étude.csv", "new-rows/new.csv"]
        assert archive.read("data/étude.csv") == workspace.upload.file.content
        analysis = json.loads(archive.read("analysis.json"))
    record = analysis["workspace"]["upload"]["record"]
    assert (analysis["format"], record["separator"], record["header_row"]) == (1, ";", 2)
    assert (
        unrecorded(with_file(Workspace(), None, File("renamed.zip", content=content)).workspace) == workspace
    )


def test_a_name_cannot_lead_out_of_its_folder():
    workspace = analysed(csv(STUDY, "../../up\\x.csv")).workspace
    content = to_saved(workspace, None)
    assert zipfile.ZipFile(io.BytesIO(content)).namelist()[1] == "data/_.._up_x.csv"
    assert unrecorded(from_saved(content)[0]) == workspace


STUDY_FILE = to_saved(analysed().workspace, None)


@given(st.integers(0, len(STUDY_FILE) - 1), st.booleans())
def test_a_file_that_is_cut_short_or_has_a_bad_byte_is_refused_or_unharmed(at, cut):
    broken = STUDY_FILE[:at] + (b"" if cut else bytes([STUDY_FILE[at] ^ 0x55]) + STUDY_FILE[at + 1 :])
    try:
        opened = from_saved(broken)[0]
    except InputError as error:
        assert "damaged" in str(error) or "limit" in str(error)
    else:
        assert opened == from_saved(STUDY_FILE)[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda one: one.update(format=2, more=1), "newer version"),
        (lambda one: one.update(format="1"), "damaged"),
        (lambda one: one.clear(), "damaged"),
        (lambda one: one["workspace"].update(unknown=1), "damaged"),
        (lambda one: one["workspace"].update(upload=None), "damaged"),
        (lambda one: one["workspace"]["scene"].update(cutoff=float("nan")), "damaged"),
        (lambda one: one["workspace"]["scene"]["spec"].update(outcome="absent"), "damaged"),
        (lambda one: one["workspace"]["scene"]["pinned"].update(predictors=["absent"]), "damaged"),
        (lambda one: one["workspace"]["upload"].update(record=None), "damaged"),
        (lambda one: one["workspace"]["upload"]["record"].update(separator=";"), "cannot be read as it was"),
    ],
)
def test_a_newer_or_altered_file_says_so(change, message):
    assert from_saved(repacked(STUDY_FILE))
    with pytest.raises(InputError, match=message):
        from_saved(repacked(STUDY_FILE, change))


def test_other_data_in_the_archive_never_pass_for_the_saved_ones():
    with pytest.raises(InputError, match="“dose” come out differently"):
        from_saved(repacked(STUDY_FILE, data=csv(STUDY.assign(dose=STUDY.dose + 1)).content))


def test_an_oversized_part_is_refused_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "_in_force", limits.Limits(file_bytes=2**20))
    with pytest.raises(InputError, match="larger than the limit of 1 MB"):
        from_saved(repacked(STUDY_FILE, data=bytes(2**20 + 1)))


def test_open_analysis_names_what_is_wrong(tmp_path):
    with pytest.raises(InputError, match="Cannot open “absent"):
        open_analysis(tmp_path / "absent.logit")
    with pytest.raises(InputError, match="not an analysis"):
        open_analysis(csv(STUDY).content)
    with pytest.raises(InputError, match="has no model"):
        open_analysis(to_saved(Workspace(drawing_scene(blank(1))), None))
