"""The Word file is read back, and its figures are held against R's answers and counts by hand."""

import io
import re
import zipfile
from dataclasses import replace

import docx
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from PIL import Image
from scipy.special import logit
from sklearn.metrics import brier_score_loss, roc_auc_score

from explorer.cutoff.policy import CutoffPolicy
from explorer.data.spec import Label, Spec
from explorer.export.manuscript import manuscript
from explorer.export.study import Study
from explorer.export.word import word_bytes
from explorer.results.fitting import fit_spec
from explorer.results.judging import Judged, new_cases
from explorer.workspace.scene import Scene
from tests.cases import REFERENCE, dated_table, fit_all, random_table, reference_model
from tests.export.office import NO_OFFICE, converted
from tests.export.test_markers_and_test_sets import BY_HAND, FRAME, MARKER, MODEL, SECOND, TIE, cells
from tests.export.test_scripts import awkward

CELLS = ["True positives", "False positives", "False negatives", "True negatives"]


class Paper:
    """`tables` are by the caption above them, less its number."""

    def __init__(self, own, scene=None, **more):
        study = Study(own, scene or Scene("Upload", own.spec), **more)
        self.content = word_bytes(study.title, manuscript(study))
        self.document, self.tables, lines = docx.Document(io.BytesIO(self.content)), {}, []
        for part in self.document.iter_inner_content():
            if isinstance(part, docx.table.Table):
                heading, *rows = ([cell.text.replace("\xa0", " ") for cell in row.cells] for row in part.rows)
                self.tables[re.sub(r"^Table \d+\. ", "", lines[-1])] = pd.DataFrame(rows, columns=heading)
                lines += map(" ".join, rows)
            else:
                lines.append(part.text)
        self.text = "\n".join(lines)

    def table(self, start):
        (found,) = (table for caption, table in self.tables.items() if caption.startswith(start))
        return found.set_index(found.columns[0])

    @property
    def pictures(self):
        """Each one's description, and its size in inches."""
        shapes = self.document.inline_shapes
        return [(one._inline.docPr.get("descr"), one.width.inches, one.height.inches) for one in shapes]


def numbers(cell):
    return [float(one.replace("−", "-").replace(",", "")) for one in re.findall(r"−?[\d,]*\.?\d+", cell)]


@pytest.mark.parametrize("name", ["challenger", "birthwt", "titanic-interaction", "menarche", "admissions"])
def test_it_gives_rs_answers(name):
    model, answers = reference_model(name), REFERENCE[name]["expected"]
    counts = answers["confusion"][0]
    paper = Paper(model, Scene("Upload", model.spec, cutoff=counts["cutoff"]))
    measured, terms = paper.table("Performance").iloc[:, 0], paper.table("The full model")
    assert [numbers(measured[cell])[0] for cell in CELLS] == [counts[one] for one in ("tp", "fp", "fn", "tn")]
    assert numbers(measured["AUC"])[0] == pytest.approx(answers["auc"], abs=5e-4)
    for term, row in terms.iterrows():
        expected = [answers[key][term] for key in ("estimate", "ci_low", "ci_high")]
        assert numbers(f"{row['Estimate']} {row['95% interval']}") == pytest.approx(
            expected, abs=6e-4, rel=2e-4
        )
        assert len(set(map(len, re.findall(r"\.\d+", " ".join(row.iloc[:3]))))) == 1
    flow = paper.table("The flow").Rows.map(lambda cell: numbers(cell)[0])
    assert flow.iloc[0] == len(model.frame) == flow.iloc[1:].sum()


def test_it_has_every_part_in_the_users_names_and_units():
    plain = reference_model("titanic")
    labels = (Label("age", "Age", "years", 10), Label("survived", "Rescued"))
    paper = Paper(fit_spec(plain.frame, replace(plain.spec, labels=labels)), set_aside=["a summary row"] * 2)
    assert re.findall(r"(?m)^((?:Table|Figure) \d)\.", paper.text) == [
        *(f"Table {at}" for at in range(1, 6)),
        *(f"Figure {at}" for at in range(1, 4)),
    ]
    assert paper.table("The flow").Rows.tolist() == ["1,311", "2", "263", "1,046"]
    age = paper.table("Odds ratios for “Rescued = yes”").loc["Age (years)"]
    assert age.iloc[[0, 3]].tolist() == ["per 10 years", "0.71 (0.63–0.80)"]
    assert not re.search(r"\b(age|survived)\b", paper.text)
    assert (
        "Cross-validated" in paper.table("Performance") and len(paper.table("The model’s performance")) == 3
    )

    forest, *squares = paper.pictures
    assert "1,046 cases" in forest[0] and forest[1] == pytest.approx(170 / 25.4)
    for words, width, height in squares:
        assert width == height and re.search(r"1,046 cases.*AUC 0\.840.*Cutoff: probability ≥ 0\.50", words)
    with zipfile.ZipFile(io.BytesIO(paper.content)) as archive:
        images = [
            Image.open(archive.open(name)) for name in sorted(archive.namelist()) if name.endswith(".png")
        ]
        assert [one.width for one in images] == pytest.approx([300 * one[1] for one in paper.pictures], abs=1)
        assert all((np.array(one.convert("L")) < 128).mean() > 0.005 for one in images)


@pytest.mark.parametrize("which", ["test", "file"])
def test_it_leads_with_the_test_cases_even_if_the_training_rows_are_on_show(which):
    rows = SECOND if which == "file" else FRAME[FRAME.site == "S"]
    paper = Paper(MODEL, on_show=Judged(MODEL, "file", new_cases(MODEL, SECOND)) if which == "file" else None)
    beta = MODEL.by_term.estimates
    p = 1 / (1 + np.exp(-beta[0] - rows[["x0", "x1"]] @ beta[1:]))
    training, tested = (column.map(numbers) for _, column in paper.table("Performance").items())
    assert [tested[cell][0] for cell in CELLS] == cells(rows, p >= 0.5) and training["Cases"] == [100]
    slope = sm.Logit(rows.y, sm.add_constant(logit(p))).fit(disp=False)
    assert tested["Calibration slope"] == pytest.approx(
        [slope.params.iloc[1], *slope.conf_int().iloc[1]], abs=0.005
    )
    assert tested["Brier score"] == pytest.approx([brier_score_loss(rows.y, p)], abs=5e-4)
    assert (
        f"{len(rows)} test cases" in paper.pictures[1][0]
        and f"AUC {roc_auc_score(rows.y, p):.3f}" in paper.pictures[1][0]
    )
    median = numbers(paper.table("The test cases").loc["x0"].iloc[2])[0]
    assert median == pytest.approx(rows.x0[rows.y == 1].median(), abs=0.01)


def test_the_printed_coefficients_give_the_models_probabilities():
    model = fit_all(
        dated_table(900).assign(income=30_000 + 9000 * random_table(900, 1).x0), transforms={"x0": "square"}
    )
    printed = [numbers(cell)[0] for cell in Paper(model).table("The full model").Estimate]
    log_odds = printed[0] + printed[1:] @ np.array(model.design.columns(model.sample.values))
    assert log_odds == pytest.approx(logit(model.probabilities), abs=0.005)


def test_the_test_cases_table_counts_what_they_lack():
    paper, held = (
        Paper(fit_spec(FRAME, replace(MODEL.spec, predictors=("x0", "hb")))),
        FRAME[FRAME.site == "S"],
    )
    assert paper.table("The test cases").Missing.tolist() == ["0", str(held.hb.isna().sum())] != ["0", "0"]


def test_it_names_a_prevalence_and_passes_on_the_checks_that_need_a_look():
    model = reference_model("titanic")
    paper = Paper(model, Scene("Upload", model.spec, policy=CutoffPolicy(prevalence=0.1)))
    assert {"Sensitivity", "Positive predictive value at 10% prevalence"} <= set(
        paper.table("Performance").index
    )
    looks = model.checks().query("verdict == 'look'").text
    assert len(looks) and all(text in paper.text for text in looks)


def test_a_rules_cross_validated_figures_are_the_rules_own():
    model = fit_all(random_table(200, 2))
    cutoff = model.cutoffs().best("youden").cutoff
    by_hand, by_rule = (
        Paper(model, Scene("Upload", model.spec, cutoff=cutoff, policy=CutoffPolicy(rule)))
        for rule in (None, "youden")
    )
    assert "neither the model nor the rule saw" in by_rule.text and "nor the rule" not in by_hand.text
    assert by_hand.table("Performance").iloc[:, 0].equals(by_rule.table("Performance").iloc[:, 0])
    assert not by_hand.table("Performance").iloc[:, 1].equals(by_rule.table("Performance").iloc[:, 1])


def test_a_marker_needs_no_model_and_brings_its_rivals_and_groups():
    judging = replace(BY_HAND.judging, rivals=("x0",), group="site")
    paper = Paper(MARKER, replace(BY_HAND, judging=judging))
    rows = FRAME[FRAME.site == "S"].dropna()
    tested = paper.table(f"Performance at the cutoff (hb ≤ {TIE:g} g/L)").iloc[:, 1]
    assert [int(tested[cell]) for cell in CELLS] == cells(rows, rows.hb <= TIE)
    assert "regression" not in paper.text and "x0 has an AUC of" in paper.text and len(paper.pictures) == 1
    assert list(paper.table("Performance at the cutoff, by site").index) == ["S"]


def test_it_holds_no_rows():
    frame = random_table(18, 2).assign(x0=lambda f: (5000 + 300 * f.x0).round(1))
    frame.index += 987_000
    paper = Paper(fit_spec(frame.assign(secret="hidden"), replace(fit_all(frame).spec, excluded=(987_003,))))
    told = paper.text.replace(",", "")
    assert "secret" not in told and "9870" not in told
    assert sum(f"{value:.1f}" in told for value in frame.x0) <= 1  # a median, if one class has ten cases


def test_a_long_forest_is_cut_into_pages_and_an_interaction_gets_its_odds_ratios():
    frame = random_table(2000, 1).assign(
        g=[f"level {at % 40}" for at in range(2000)], h=["a"] * 1000 + ["b"] * 1000
    )
    paper = Paper(fit_spec(frame, Spec("y", ("x0", "g", "h"), interactions=(("x0", "h"),))))
    assert len(paper.table("Every adjusted odds ratio")) == 2 + 39 + 2
    assert list(paper.table("Likelihood-ratio tests").index) == ["x0:h"]
    assert len(paper.pictures) > 3 and max(height for *_, height in paper.pictures) < 9


@NO_OFFICE
def test_an_office_program_opens_it_whatever_the_names(tmp_path):
    model, odd = awkward(), "$\\frac{$ <w:p/> \x01 轻链"
    spec = replace(model.spec, labels=(Label("events", odd), Label("=outcome", "$\\nothing$")))
    (tmp_path / "paper.docx").write_bytes(Paper(fit_spec(model.frame, spec)).content)
    (text,) = converted([tmp_path / "paper.docx"], "txt:Text (encoded):UTF8")
    assert odd.replace("\x01", " ") in text.read_text(encoding="utf-8")
