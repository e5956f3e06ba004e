"""Cases are pasted into each calculator, LibreOffice works it out, and the answers are held against `predict`."""

import io
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from explorer import fit
from explorer.data.spec import Filter, Label, Spec
from explorer.export.calculator import HEADING_ROW
from explorer.export.tables import calculator
from explorer.present.model.scoring import score
from explorer.results.fitting import fit_spec
from explorer.results.typical_values import typical_values_of
from tests.cases import random_table
from tests.export.office import NO_OFFICE, converted

CUTOFF = 0.45
LEVELS = ["=1+1", 'Zü"rich', "a*", "ab", "?", "10-19", "01", "AA", "aa", "{=A1}", "@x", "L" * 300]
NAMES = {"x0": '=HYPERLINK("a")', "x1": "größe [cm] 😀", "g": "it's #2", "day": "+when", "y": "@outcome"}


def table(rows=900, seed=0):
    frame, rng = random_table(rows, 3, seed), np.random.default_rng(seed + 7)
    return frame.assign(
        x1=np.exp(frame.x1),
        g=rng.choice(LEVELS, rows),
        h=rng.choice(["north", "south", "east"], rows),
        code=rng.choice([1, 2, 2.5], rows),
        day=pd.Timestamp("2023-01-01") + pd.to_timedelta(rng.integers(0, 400, rows), "D"),
    )


def spoilt(frame, **cells):
    """A few rows as they are, and then the first again with each of these values in turn."""
    changed = [
        frame[:1].astype(object).assign(**{name: [one]}) for name, some in cells.items() for one in some
    ]
    return pd.concat([frame[:25].astype(object), *changed], ignore_index=True)


def every_term():
    spec = Spec(
        "y",
        ("x0", "x1", "x2", "g", "day", "code", "h"),
        categorical=("code",),
        transforms=(("x0", "spline"), ("x1", "log"), ("x2", "square"), ("day", "square")),
        interactions=(("x0", "h"), ("x1", "x2"), ("h", "code")),
    )
    new = spoilt(
        table(seed=1),
        x0=[-9, 9, None, "abc", " 1.5 "],
        x1=[0, -1, 1e-4],
        g=[*LEVELS, "AB", " ab ", "Aa", "a", "abc", "*", None, "NA"],
        code=[3, None],
        day=[pd.Timestamp("2025-06-01"), None],
    )
    return fit_spec(table(), spec), new


def awkward():
    frame, new = table().rename(columns=NAMES), spoilt(table(seed=1), g=LEVELS).rename(columns=NAMES)
    frame["@outcome"] = frame["@outcome"].map({0: "-no", 1: "=yes()"})
    model = fit(
        frame, "@outcome", list(NAMES.values())[:4], positive="=yes()", transforms={NAMES["x0"]: "square"}
    )
    return model, new


def edited():
    frame = table()
    frame = frame.assign(x0=frame.x0.mask(frame.index % 9 == 0), h=frame.h.mask(frame.index % 7 == 0))
    spec = Spec(
        "y",
        ("x0", "x2", "h", "g"),
        keep_missing=("x0", "h"),
        merges=(("h", ("north", "east")),),
        filters=(
            Filter("x2", low=-1.5),
            Filter("g", ("ab", "?", "01")),
            Filter("day", high=2024),
            Filter("code", ("1", "2.5")),
        ),
        labels=(Label("x0", "Age", "years"),),
    )
    inside = table(seed=1).query("x2 > -1 and g == 'ab' and day < '2023-12-01' and code == 1")[:1]
    new = spoilt(
        pd.concat([inside, table(seed=2)]),
        x0=[None, "n/a"],
        h=[None, "East", "west"],
        x2=[-1.5, -1.6],
        g=[1],
        code=[2],
    )
    return fit_spec(frame, spec), new


def tied():
    """One pair of levels never occurs, and `region` follows from `h`."""
    frame = table().query("not (h == 'east' and code == 2)")
    frame = frame.assign(
        region=frame.g.map(lambda level: "low" if level < "a" else "high").where(frame.g != "?", "odd")
    )
    model = fit(frame, "y", ["region", "g", "h", "code"], categorical=["code"], interactions=[("h", "code")])
    return model, spoilt(frame, region=["low", "high", "odd"]).assign(h=["east", "north"] * 14)


def long():
    frame = random_table(3000, 1).assign(g=[f"level {at % 420}" for at in range(3000)])
    return fit(frame, "y", ["x0", "g"], method="ridge", penalty=0.01), spoilt(frame[400:])


def lasso():
    model = fit(table(), "y", ["x0", "x1", "x2", "h", "day"], method="lasso", penalty=0.04)
    return model, spoilt(table(seed=1))


CASES = {make.__name__: make for make in (every_term, awkward, edited, tied, long, lasso)}


def cases_start(sheet):
    return next(cell.column for cell in sheet[HEADING_ROW] if cell.value == "Note") + 1


def pasted(content, new, path, headings=True):
    book = openpyxl.load_workbook(io.BytesIO(content))
    sheet = book["Calculator"]
    first = cases_start(sheet)
    rows = [list(new.columns)] * headings + new.to_numpy().tolist()
    for row, cells in enumerate(rows, HEADING_ROW + (not headings)):
        for column, value in enumerate(cells, first):
            cell = sheet.cell(row, column)
            cell.value = None if pd.isna(value) else value
            if isinstance(value, str):
                cell.data_type = "s"
    book.save(path)
    return path


def answers(path, rows):
    sheet = openpyxl.load_workbook(path, data_only=True)["Calculator"]
    cells = sheet.iter_rows(HEADING_ROW + 1, HEADING_ROW + rows, 1, cases_start(sheet) - 1, values_only=True)
    found = pd.DataFrame(
        [(row[0], row[1], row[-1] or "") for row in cells], columns=["probability", "predicted", "note"]
    )
    return found.assign(probability=found.probability.astype(float))


@pytest.fixture(scope="module")
def worked(tmp_path_factory):
    """By case: its model, its new rows and the sheet's answers. Each table is pasted with its columns reversed."""
    folder, made = tmp_path_factory.mktemp("calculators"), {name: make() for name, make in CASES.items()}
    files = {
        name: pasted(calculator(model, CUTOFF), new.iloc[:, ::-1], folder / f"{name}.xlsx")
        for name, (model, new) in made.items()
    }
    model, new = made["typed"] = made["lacking"] = made["edited"]
    files["typed"] = pasted(
        calculator(model, CUTOFF), new[:1][["x0", "x2", "h", "g"]], folder / "typed.xlsx", headings=False
    )
    files["lacking"] = pasted(
        calculator(model, CUTOFF), new.rename(columns={"x0": "other"}), folder / "lacking.xlsx"
    )
    made["renamed"], renamed = made["edited"], new.rename(columns={"x0": " age", "h": "H"})
    files["renamed"] = pasted(calculator(model, CUTOFF), renamed, folder / "renamed.xlsx")
    model, new = made["year"] = made["awkward"]
    files["year"] = pasted(calculator(model, CUTOFF), new.assign(**{"+when": 2023}), folder / "year.xlsx")
    paths = dict(zip(files, converted(list(files.values()), "xlsx"), strict=True))
    return {name: (model, new, answers(paths[name], len(new) + 1)) for name, (model, new) in made.items()}


def expected_for(model, new):
    """Row by row, since a column that mixes numbers and text would be read as a whole."""
    typical = typical_values_of(model)
    return pd.concat([score(typical, new[at : at + 1].infer_objects()) for at in range(len(new))])


@NO_OFFICE
@pytest.mark.parametrize("name", [*CASES, "renamed"])
def test_the_sheet_gives_what_predict_gives(worked, name):
    model, new, found = worked[name]
    expected, (found, unused) = expected_for(model, new), (found[:-1], found.iloc[-1])
    assert expected.probability.count() >= 7
    assert found.probability.to_numpy() == pytest.approx(
        expected.probability.to_numpy(), abs=1e-8, nan_ok=True
    )
    classes = np.where(expected.probability >= CUTOFF, model.sample.event, model.sample.non_event)
    assert found.predicted.fillna("").tolist() == np.where(expected.probability.isna(), "", classes).tolist()
    assert found.note.str.startswith("No answer").tolist() == expected.probability.isna().tolist()
    for words in ("outside the range", "a case that lacks it", "hold no case with"):
        assert found.note.str.contains(words).tolist() == expected.note.str.contains(words).tolist()
    assert np.isnan(unused.probability) and not unused.note


@NO_OFFICE
def test_a_note_names_the_cause(worked):
    notes = set(worked["every_term"][2].note.str.strip())
    assert {
        "No answer: x0 is missing.",
        "No answer: x0 is not a number.",
        "No answer: x1 is not a number above zero.",
        "No answer: g is a category that the model never saw.",
    } <= notes
    assert any(
        re.fullmatch(r"Treat with care: day is outside the range of the data \(2023-.* to 2024-.*\)\.", one)
        for one in notes
    )
    assert set(worked["year"][2].note[:-1]) == {"No answer: +when is not a date. "}
    assert worked["tied"][2].note.str.contains("hold no case with this combination").any()


@NO_OFFICE
def test_a_typed_case_need_not_give_a_column_that_is_only_filtered(worked):
    model, new, found = worked["typed"]
    assert found.probability[0] == pytest.approx(expected_for(model, new[:1]).probability.item())


@NO_OFFICE
def test_an_absent_column_is_not_taken_for_blanks(worked):
    found = worked["lacking"][2][:-1]
    assert (
        found.probability.isna().all()
        and found.note.str.contains("no column is headed “Age (years)”", regex=False).all()
    )


def test_it_asks_only_for_what_the_lasso_kept():
    model, _ = lasso()
    sheet = openpyxl.load_workbook(io.BytesIO(calculator(model, CUTOFF)))["Calculator"]
    asked = [cell.value for cell in sheet[HEADING_ROW][cases_start(sheet) - 1 :]]
    assert asked == [name for name in ("x0", "x1", "x2") if model.coefficients.estimate[name]] != []


def test_no_formula_holds_the_users_text_or_is_too_long_and_categories_have_lists():
    for model, _ in (awkward(), long()):
        book = openpyxl.load_workbook(io.BytesIO(calculator(model, CUTOFF)))
        cells = [cell for sheet in book for row in sheet.iter_rows(max_row=HEADING_ROW + 1) for cell in row]
        formulas = [getattr(cell.value, "text", cell.value) for cell in cells if cell.data_type == "f"]
        assert max(map(len, formulas)) < 8192
        assert not re.search("HYPERLINK|größe|when|yes|rich|level|=A1", "".join(formulas))
        assert not any(cell.data_type == "f" for row in book["Equation"] for cell in row)
        (listed,) = [one for one in book["Calculator"].data_validations.dataValidation if one.type == "list"]
        options = book["Equation"][listed.formula1.split("!")[1]]
        assert tuple(cell.value for (cell,) in options) == model.design.categories[0].levels


def test_alone_it_holds_no_value_but_each_numbers_ends():
    frame = random_table(200, 1).assign(secret="hidden")
    with zipfile.ZipFile(io.BytesIO(calculator(fit(frame, "y", ["x0"]), CUTOFF))) as archive:
        text = "".join(archive.read(name).decode() for name in archive.namelist())
    numbers = np.array(list(set(re.findall(r"-?\d+\.\d{4,}", text))), dtype=float)
    given = frame.x0[np.isclose(frame.x0.to_numpy()[:, None], numbers, rtol=1e-6).any(axis=1)]
    assert sorted(given) == [frame.x0.min(), frame.x0.max()] and "secret" not in text
