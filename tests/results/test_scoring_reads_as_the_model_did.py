"""New rows are read as the model's own were, all come back, and none outside its scope gets a prediction."""

import csv
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from explorer import InputError, read_table
from explorer.data.reading import load
from explorer.data.spec import Filter, Spec
from explorer.data.table import ReadOptions
from explorer.export.sheets import csv_bytes, workbook_bytes
from explorer.present.model import scoring
from explorer.results.fitting import fit_spec
from explorer.results.prediction import predict
from explorer.results.scoring import read_new_rows, were_fitted
from explorer.results.typical_values import typical_values_of
from explorer.workspace.edits import merging, without_level

ROWS = 120
RANDOM = np.random.default_rng(3)
X = RANDOM.normal(size=ROWS).round(2)
Y = (RANDOM.random(ROWS) < 1 / (1 + np.exp(-X))).astype(int)
DAYS = pd.date_range("2024-01-01", periods=ROWS, freq="3D")


class Study:
    """A model of y on x and on any other columns, read from a file."""

    def __init__(self, options=None, predictors=None, written=None, spec=None, **columns):
        self.given = pd.DataFrame({"x": X, "y": Y} | {k: np.resize(v, ROWS) for k, v in columns.items()})
        self.options = options or ReadOptions()
        self.table = load(self.given.to_csv(index=False, **written or {}).encode(), "old.csv", self.options)
        self.fit(Spec("y", predictors or ("x", *columns), **spec or {}))

    def fit(self, spec):
        self.model = fit_spec(self.table.frame, spec)

    def read(self, text, **settled):
        content = text.encode() if isinstance(text, str) else text
        return read_new_rows(self.model, content, "new", self.table.reading, self.options, **settled)

    def score(self, text):
        return scoring.score(typical_values_of(self.model), self.read(text).frame)

    def notes(self, text):
        scored = self.score(text)
        assert (scored["probability"].isna() == (scored["note"] != "")).all()
        return scored["note"].tolist()

    def predict(self, frame):
        return predict(self.model, frame).probabilities


@pytest.mark.parametrize(
    "found",
    [("01", "02", "ICU"), ("10%", "20%", "voucher"), ("1.0", "1.5", "ungraded"), ("1/2/24", "3/4/24", "no")],
)
def test_a_category_stays_text_however_it_looks(found):
    study = Study(g=found)
    new = pd.DataFrame({"x": [0.5, 0.1], "g": found[:2]})
    expected = smf.logit("y ~ x + g", study.given).fit(disp=0).predict(new).to_numpy()
    text = new.rename(columns=str.upper).to_csv(index=False)
    assert study.score(text)["probability"].to_numpy() == pytest.approx(expected)
    assert study.predict(read_table(text.encode()).frame) == pytest.approx(expected)


def test_a_stored_number_matches_the_one_level_that_spells_it():
    study = Study(ReadOptions(text=frozenset("g")), g=["01", "250.1", "250.10"])
    new = pd.DataFrame({"x": 0.0, "g": [1, 250.1, 7]})
    assert np.isnan(study.predict(new)).tolist() == [False, True, True]
    assert study.score(workbook_bytes({"New": lambda: new}))["probability"].isna().tolist() == [
        False,
        True,
        True,
    ]
    assert study.score("x,g\n0,01\n0,250.1\n0,250.10\n")["probability"].nunique() == 3


def test_numeric_codes_match_by_value_and_a_typed_case_by_its_merged_name():
    study = Study(spec={"categorical": ("g",)}, g=[1, 2, 3])
    assert study.notes("x,g\n0,1.0\n0,02\n0,4\n0,ICU\n") == [
        "",
        "",
        "g is a category that the model never saw",
        "g is missing or unreadable",
    ]
    study.fit(merging(study.model.spec, "g", ["1", "2"]))
    typed, plain = (study.predict(pd.DataFrame({"x": [0.0], "g": [one]})) for one in ("1 + 2", 2))
    assert typed == plain


def test_missing_codes_and_kept_words_follow_a_column_into_another_case():
    codes = (("age", ("999",)), ("region", ("unknown",)))
    study = Study(
        ReadOptions(keep_na=frozenset(["region"]), missing_codes=codes),
        age=[20, 35, 999, 50, 41],
        region=["NA", "EU", "unknown"],
    )
    assert study.notes("X,AGE,Region\n0,999,EU\n0,30,NA\n0,30,Unknown\n0,999.0,?\n") == [
        "age is missing or unreadable",
        "",
        "region is missing",
        "age is missing or unreadable; region is missing",
    ]


def test_the_models_decimal_mark_settles_a_new_file_unless_that_suggests_another():
    study = Study(written={"sep": ";", "decimal": ","})
    assert study.read("X;id\n1,234;a\noops;b\n").frame["x"].tolist()[0] == 1.234
    assert study.read("x;other\n1,234;1.5\n").doubt.kind == "decimal"
    assert study.read("x\tid\n1,234\ta\noops\tb\n").doubt.kind == "decimal"
    assert study.read("x\tid\n1,234\ta\n", decimal=".").frame["x"].item() == 1234


@pytest.mark.parametrize(("pattern", "month"), [("%d/%m/%Y", 2), ("%m/%d/%Y", 1)])
def test_dates_take_the_models_order_and_a_bad_one_costs_only_its_row(pattern, month):
    study = Study(seen=DAYS.strftime(pattern))
    text = "x,SEEN\n0,01/02/2024\n0,soon\n"
    assert study.read(text).frame["seen"].iloc[0].month == month
    assert study.notes(text) == ["", "seen is missing or unreadable"]


def test_a_date_in_the_other_order_turns_no_other_round_unasked():
    study, text = Study(seen=DAYS.strftime("%d/%m/%Y")), "x,seen\n0,01/02/2024\n0,02/13/2024\n"
    assert "put the day first" in study.read(text).doubt.message
    days = [
        study.read(text, day_first=order).frame["seen"].dt.day.fillna(0).tolist() for order in (True, False)
    ]
    assert days == [[1, 0], [2, 13]]
    with pytest.raises(InputError, match="Choose the order"):
        study.predict(pd.DataFrame({"x": [0], "seen": ["01/02/2024"]}))


def test_every_row_comes_back_in_place_as_written():
    rows = [
        ["id", "X", "g", "remark"],
        ["", "(units)", "words", ""],
        ["007", "0.50", "A", "NA"],
        ["", "", "", ""],
        ["8", "4o", "b", "-"],
        ["id", "X", "g", "remark"],
        ["9", "-.25", " b", "1.10"],
        ["Total", "0.25", "", ""],
        ["Source: the ward book", "", "", ""],
    ]
    study = Study(g=["a", "b"])
    text = "Admissions\n\n" + "\n".join(",".join(row).rstrip(",") for row in rows)
    new, scored = study.read(text), study.score(text)
    assert list(csv.reader(io.StringIO(csv_bytes(new.written).decode("utf-8-sig")))) == rows
    assert scored.index.tolist() == list(range(4, 12))
    assert scored["probability"].dropna().index.tolist() == [5, 9]


def test_a_column_with_nothing_in_it_withholds_its_rows():
    study = Study(g=["a", "b"], seen=DAYS)
    assert study.notes("x,g,seen,id\n,,,1\n") == [
        "x is missing or unreadable; g is missing; seen is missing or unreadable"
    ]


def test_a_predictor_that_a_filter_made_constant_still_limits_the_model():
    study = Study(ventilated=["no"] * 9 + ["yes"])
    study.fit(without_level(study.model, "ventilated", "yes"))
    assert study.notes("x,ventilated\n0,no\n0,yes\n0,unknown\n0,\n") == [
        "",
        "ventilated is outside the filter",
        "ventilated is a category that the model never saw",
        "ventilated is missing",
    ]
    assert study.notes("x\n0\n") == [""]
    assert "“ventilated”" in scoring.unchecked(study.model, study.read("x\n0\n").frame)


@pytest.mark.parametrize(("same", "other"), [(0, 1), (2024, 2025), (1e-9, 2e-9), (20240101, 20240102)])
def test_a_constant_number_must_stay_as_it_was(same, other):
    assert Study(dose=[same]).notes(f"x,dose\n0,{same}\n0,{other}\n") == [
        "",
        "the data hold no case with this value of dose",
    ]


def test_a_redundant_predictor_must_agree_with_those_that_stand_for_it():
    study = Study(other=[1, 5, 2], fahrenheit=(X * 1.8 + 32).round(3))
    assert study.notes("x,other,fahrenheit\n1,2,33.8\n1,2,34\n") == [
        "",
        "the data hold no case with this combination of x and fahrenheit",
    ]
    assert (study.predict(study.table.frame) == study.model.probabilities).all()


def test_a_pair_of_levels_that_never_met_is_withheld():
    study = Study(spec={"interactions": (("g", "h"),)}, g=["a", "a", "b"], h=["u", "v", "u"])
    assert study.notes("x,g,h\n0,b,u\n0,b,v\n") == [
        "",
        "the data hold no case with this combination of g and h",
    ]


@pytest.mark.parametrize(
    "rule",
    [
        Filter("x", low=-0.5),
        Filter("site", ("north",)),
        Filter("site", ("north",), blank=True),
        Filter("age", high=40),
        Filter("age", high=40, blank=True),
        Filter("g", ("a", "c")),
    ],
)
def test_a_filter_withholds_just_the_rows_that_it_left_out(rule):
    study = Study(
        predictors=("x", "g"),
        g=["a", "b", "c"],
        site=["north", "south", "", "north"],
        age=[20, 30, 50, 60, np.nan],
    )
    study.fit(replace(merging(study.model.spec, "g", ["a", "b"]), filters=(rule,)))
    used = study.model.sample.used
    scored = study.score(study.given.to_csv(index=False))
    assert scored["probability"].notna().tolist() == used.tolist()
    assert (~np.isnan(study.predict(study.table.frame))).tolist() == used.tolist()
    assert were_fitted(study.model, scored)


def test_the_models_own_file_is_recognised_with_its_empty_rows():
    study = Study()
    assert were_fitted(study.model, study.score(study.given.to_csv(index=False) + ",\n"))
    assert not were_fitted(study.model, study.score(study.given[:50].to_csv(index=False)))
