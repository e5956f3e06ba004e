"""Each script is run, and must print the app's coefficients and counts."""

import io
import os
import re
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

from explorer import fit
from explorer.export.scripts import script_zip
from tests.cases import random_table, reference_model


def awkward():
    frame = random_table(300, 3)
    names = ['it\'s "x" `1`\\ $(y) ${z}', "größe\n#2 😀", "events", "=outcome"]
    levels = np.array(["NA", "=1+1", 'Zü"rich, \\n', "-3"])
    frame = frame.assign(x0=frame.x0 + 2000, x1=np.exp(frame.x1), x2=levels[np.arange(300) % 4])
    return fit(
        frame.set_axis(names, axis=1).assign(copy=frame.x0 * 2),
        names[3],
        [*names[:3], "copy"],
        interactions=[names[1:3]],
        transforms={names[0]: "square", names[1]: "log"},
    )


def two_peaks():
    return fit(pd.DataFrame({"x": [10, 12, 14, 16, 20, 22, 24, 26, 95], "y": [0] * 4 + [1] * 5}), "y", ["x"])


def beside():
    frame = pd.DataFrame({"dose": [1, 2, 3, 4], "ill": [2, 5, 9, 14], "well": [18, 14, 11, 5]})
    return fit(frame, "ill", ["dose"], non_events="well")


MODELS = [
    "titanic",
    "menarche",
    "admissions",
    "endometrial",
    "penguins-gentoo",
    "awkward",
    "two peaks",
    "non-events",
]
NO_R = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed; .ci/run installs it")


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("language", ["Python", pytest.param("R", marks=NO_R)])
def test_the_script_repeats_the_fit(language, name, tmp_path):
    model = {"awkward": awkward, "two peaks": two_peaks, "non-events": beside}.get(
        name, lambda: reference_model(name)
    )()
    zipfile.ZipFile(io.BytesIO(script_zip(model, 0.37, language))).extractall(tmp_path)
    assert_it_repeats(model, language, tmp_path)


@pytest.mark.parametrize("from_zero", [False, True])
@pytest.mark.parametrize("method", ["lasso", "ridge"])
@pytest.mark.parametrize("language", ["Python", pytest.param("R", marks=NO_R)])
def test_the_script_repeats_a_shrunk_fit_and_does_not_need_its_start(language, method, from_zero, tmp_path):
    frame = random_table(200, 5).assign(n=np.arange(200) % 3 + 1)
    frame = frame.assign(x0=frame.x0 * 40 + 2000, x4=frame.x1 + frame.x2)
    model = fit(frame, "y", list(frame)[:5], counts="n", method=method, penalty=0.03)
    zipfile.ZipFile(io.BytesIO(script_zip(model, 0.37, language))).extractall(tmp_path)
    if from_zero:
        (script,) = tmp_path.glob("fit.*")
        text, changed = re.subn(r"(?m)^start (=|<-) ", r"\g<0>0 * ", script.read_text(encoding="utf-8"))
        assert changed == 1
        script.write_text(text, encoding="utf-8")
    assert_it_repeats(model, language, tmp_path)


@pytest.mark.parametrize(
    ("options", "days"),
    [({}, 30), ({}, 700), ({"method": "firth"}, 90), ({"method": "ridge", "penalty": 0.01}, 90)],
)
@pytest.mark.parametrize("language", ["Python", pytest.param("R", marks=NO_R)])
def test_the_script_converges_for_a_squared_date(language, options, days, tmp_path):
    frame = random_table(300, 2)
    later = pd.to_timedelta((frame.x0.rank() / 300 * days).round(), "D")
    frame["x0"] = pd.Timestamp("2024-03-01") + later
    model = fit(frame, "y", ["x0", "x1"], transforms={"x0": "square"}, **options)
    assert "x0^2" in model.design.names
    zipfile.ZipFile(io.BytesIO(script_zip(model, 0.37, language))).extractall(tmp_path)
    assert_it_repeats(model, language, tmp_path)


def assert_it_repeats(model, language, tmp_path):
    """Python's output goes where it does on Windows when it is redirected: to a code page with few letters."""
    command = [sys.executable, "fit.py"] if language == "Python" else ["Rscript", "fit.R"]
    setting = os.environ | {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        command, cwd=tmp_path, capture_output=True, encoding="utf-8", env=setting, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    for term, estimate in model.coefficients.estimate.items():
        printed = re.search(rf"^{re.escape(term)}  (\S+)$", done.stdout, re.MULTILINE)
        assert float(printed[1]) == pytest.approx(estimate, rel=1e-6)
    counts = model.cutoffs().at(0.37)
    assert f"TP {counts.tp}  FP {counts.fp}  FN {counts.fn}  TN {counts.tn}" in done.stdout
