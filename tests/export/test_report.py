import json
import re
from dataclasses import replace

import numpy as np
import pytest

from explorer.cutoff.policy import CutoffPolicy
from explorer.data.table import ReadOptions
from explorer.export.methods import methods
from explorer.export.report import report_html
from explorer.export.study import Study
from explorer.results.fitting import fit_spec
from explorer.workspace.scene import Scene
from tests.cases import REFERENCE, fit_all, random_table, reference_model


def parts(model, points):
    """The report's own markup, and the numbers in its payloads."""
    html = report_html(Study(model, Scene("Upload", model.spec)), points).decode()
    payloads = re.search(r'id="payloads">(.*?)</script>', html)[1]
    numbers = []
    json.loads(payloads, parse_float=lambda text: numbers.append(float(text)))
    return re.search(r"<main>.*</main>", html, re.DOTALL)[0] + payloads, np.array(numbers), len(html)


@pytest.mark.parametrize("predictors", [1, 2, 3])
def test_by_default_no_rows_values_or_row_numbers_are_given(predictors):
    frame = random_table(20, predictors).assign(x0=lambda f: (5000 + 300 * f.x0).round(1))
    frame.index += 987_000
    model = fit_spec(frame.assign(secret="hidden"), replace(fit_all(frame).spec, excluded=(987_003,)))

    def leaks(points):
        text, numbers, _ = parts(model, points)
        assert "secret" not in text and 'hidden"' not in text
        values = np.isin(frame.x0[frame.x0 % 1 > 0], numbers).sum()
        probabilities = np.isin(model.probabilities.round(6), numbers.round(6)).sum()
        return bool(re.search(r"[Rr]ow 987,?0", text)), max(values, probabilities)

    assert leaks(points=False) == (False, 0)
    named, given = leaks(points=True)
    assert named and given > 10


@pytest.mark.parametrize("name", REFERENCE)
def test_the_methods_say_what_was_done(name):
    text, answers = parts(reference_model(name), points=False)[0], REFERENCE[name]["expected"]
    assert f"{answers['observations']:,}" in text
    assert f"and {answers['rows_dropped']} left out" in text
    assert ("Firth’s penalised likelihood" in text) == (answers["method"] == "firth")


def test_the_size_stops_growing():
    assert parts(fit_all(random_table(150_000, 4)), points=True)[2] < 6_000_000


def test_the_methods_count_the_rows_that_the_reader_set_aside():
    told = methods(
        fit_all(random_table(60, 1)), 0.5, CutoffPolicy(), ReadOptions(), False, True, ["a summary row"] * 2
    )
    assert "We set aside 2 rows of the file (a summary row). Of 60 rows" in told
