import codecs
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from explorer import fit
from explorer.export import tables
from explorer.export.predictions import predictions
from explorer.export.sheets import csv_bytes, workbook_bytes
from explorer.results.judging import Judged
from tests.cases import REFERENCE, random_table, reference_model

RISKY = ["=1+1", "+1", "-x", "@a", "{=A1}", "Zürich"]
FRAME = pd.DataFrame(
    {
        "=name": RISKY,
        "level": pd.Categorical([*RISKY[:5], None]),
        "number": [-1.5, 2, np.nan, 0, 1e-9, -3],
        "day": pd.to_datetime(["2024-02-01"] * 5 + [None]),
    }
)


def test_a_csv_keeps_accents_and_numbers_and_defuses_formulas():
    content = csv_bytes(FRAME)
    assert content.startswith(codecs.BOM_UTF8)
    back = pd.read_csv(io.BytesIO(content))
    assert back["'=name"].tolist() == ["'=1+1", "'+1", "'-x", "'@a", "{=A1}", "Zürich"]
    assert back.level[:5].tolist() == back["'=name"][:5].tolist()
    assert back.number.equals(FRAME.number)
    assert back.day[0] == "2024-02-01"


def test_a_workbook_stores_text_as_text():
    sheet = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"Rows": lambda: FRAME})))["Rows"]
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [
        (text, "s") for text in ["=name", *RISKY]
    ]
    assert [cell.value for cell in sheet["C"]][1:4] == [-1.5, 2, None]
    assert sheet["D2"].value == pd.Timestamp("2024-02-01")


def test_a_workbook_keeps_the_rows_after_a_long_cell_and_early_dates():
    frame = pd.DataFrame({"note": ["x" * 40_000, "b"], "born": pd.to_datetime(["1850-03-04", "1950-01-02"])})
    sheet = openpyxl.load_workbook(io.BytesIO(workbook_bytes({"Rows": lambda: frame})))["Rows"]
    assert list(sheet.values)[1:] == [("x" * 32_767, "1850-03-04"), ("b", "1950-01-02")]


def test_predictions_never_overwrite_a_column_of_the_users():
    frame = random_table(30, 1).assign(probability="mine", row="mine")
    model = fit(frame, "y", ["x0"])
    table = predictions(Judged(model), 0.5, model.frame)
    assert set(table.probability) == set(table.row) == {"mine"}
    assert (table.probability_ == model.probabilities).all()


@pytest.mark.parametrize("name", ["menarche", "admissions"])
def test_grouped_predictions_count_the_cases_in_error(name):
    model = reference_model(name)
    errors = predictions(Judged(model), 0.5, model.frame).groupby("error").cases_misclassified.sum()
    cells = REFERENCE[name]["expected"]["confusion"][1]
    assert errors.to_dict() == {"false positive": cells["fp"], "false negative": cells["fn"]} | (
        {"none": 0} if "none" in errors else {}
    )


def test_firths_coefficients_carry_no_wald_test():
    table = tables.coefficients(reference_model("endometrial")).set_index("term")
    assert "z" not in table
    assert table.p_value["NV"] == pytest.approx(0.0091, abs=1e-4)  # Heinze and Schemper (2002)
