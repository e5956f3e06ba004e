"""A column's display name, unit and step reach every result, and change no number."""

import io
import re
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from explorer import InputError, open_analysis
from explorer.data.spec import Label, Spec
from explorer.data.table import ReadOptions
from explorer.export.report import report_html
from explorer.export.scripts import script_zip
from explorer.export.study import Study
from explorer.present.model.effects import effects_of
from explorer.present.model.tables import coefficient_table
from explorer.results.fitting import fit_spec
from explorer.results.inference import infer
from explorer.results.scoring import read_new_rows
from explorer.results.typical_values import typical_values_of
from explorer.text import with_unit
from explorer.workspace.edits import with_label
from explorer.workspace.saved import to_saved
from explorer.workspace.uploads import with_file
from tests.workspace.studies import STUDY, analysed, csv, edited

LABELS = (
    Label("age", "Years lived", "years", 5),
    Label("dose", "Amount given", "mg"),
    Label("site", "Hospital"),
    Label("stage", "Spread"),
    Label("cured", "Recovery"),
)
PLAIN = analysed()
NAMED = edited(PLAIN, labels=LABELS)


def model(loaded):
    return fit_spec(loaded.table.frame, loaded.workspace.scene.spec)


def test_no_number_changes_and_new_rows_go_by_the_files_headings():
    plain, named = model(PLAIN), model(NAMED)
    assert named.by_term.estimates.tolist() == plain.by_term.estimates.tolist()
    assert "Years lived:log(Amount given)" in named.design.names
    saved = open_analysis(to_saved(NAMED.workspace, NAMED.table))
    assert saved.predict(STUDY).equals(open_analysis(to_saved(PLAIN.workspace, PLAIN.table)).predict(STUDY))
    assert saved.predict(STUDY).count() > 100


@pytest.mark.parametrize("predictors", [("age",), ("age", "site"), ("age", "dose", "site", "stage")])
def test_the_report_and_the_script_never_use_a_heading(predictors):
    loaded = edited(NAMED, predictors=predictors, keep_missing=("age",), filters=())
    fitted, scene = model(loaded), loaded.workspace.scene
    html = report_html(Study(fitted, scene), True).decode()
    shown = "".join(re.findall(r'<main>.*</main>|id="payloads">.*?</script>', html, re.DOTALL))
    script = zipfile.ZipFile(io.BytesIO(script_zip(fitted, 0.5, "R"))).read("fit.R").decode()
    assert re.findall(r".{0,30}\b(?:age|dose|site|stage|cured)\b.{0,30}", shown + script) == []
    assert "Years lived (years)" in shown


def test_the_odds_ratio_is_per_the_chosen_step():
    fitted = model(edited(NAMED, predictors=("age",)))
    (effect,) = effects_of(typical_values_of(fitted))
    assert effect.lead == "Each rise of 5 years in Years lived goes with"
    assert effect.ratio.log_ratio == pytest.approx(5 * fitted.by_term.estimates[1])
    table = coefficient_table(fitted, [infer(fitted, at) for at in (0, 1)])
    assert table.text["Odds ratio"][1].endswith(" per 5 years")
    shown = table.numbers.loc[1, ["odds_ratio", "odds_ratio_low"]].tolist()
    assert shown == pytest.approx(np.exp([effect.ratio.log_ratio, 5 * fitted.intervals().low.iloc[1]]))


def test_new_rows_may_be_written_with_the_unit():
    fitted = model(edited(NAMED, predictors=("age",)))
    new = read_new_rows(
        fitted, b"age,id\n41 years,a\n52,b\n3 months,c\n", "new.csv", NAMED.table.reading, ReadOptions()
    )
    assert new.frame.age.fillna(0).tolist() == [41, 52, 0]


def test_labels_and_kept_blanks_carry_to_a_corrected_file():
    before = edited(NAMED, keep_missing=("age",))
    after = with_file(before.workspace, before.table, csv(STUDY.rename(columns={"age": "AGE"}), "new.csv"))
    spec = after.workspace.scene.spec
    assert (spec.label("AGE"), spec.keep_missing) == (replace(LABELS[0], column="AGE"), ("AGE",))
    assert np.allclose(model(after).by_term.estimates, model(before).by_term.estimates)


def test_another_table_whose_outcome_only_shares_its_heading_starts_afresh():
    other = STUDY[["age"]].assign(height=STUDY.dose, cured=STUDY.stage % 2)
    after = with_file(NAMED.workspace, NAMED.table, csv(other, "other.csv"))
    assert (after.news, after.workspace.scene.spec.labels) == ("unlike", ())


@pytest.mark.parametrize("name", ["dose", " Amount   given "])
def test_two_columns_cannot_share_a_name(name):
    with pytest.raises(InputError, match="Another column is already called"):
        with_label(Spec("cured", labels=LABELS), Label("age", name), STUDY)


@pytest.mark.parametrize(
    "text", ["5 years", "1 year", "1 inch", "1 ms", "1 celsius", "1 mmHg", "5%", "1°C", "1 dose", "7"]
)
def test_a_unit_follows_its_value(text):
    value, unit = text[0], text[1:].strip()
    assert with_unit(value, {"year": "years", "inch": "inches", "dose": "doses"}.get(unit, unit)) == text
