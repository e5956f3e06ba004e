"""Units, limits, durations, short years, missing codes and the order of levels."""

import numpy as np
import pandas as pd
import pytest

from explorer import fit, read_table
from explorer.data.cells.doubts import find_doubt
from explorer.data.columns import levels
from explorer.data.reading import load
from explorer.data.reading.new_rows import read_like
from explorer.data.table import ReadOptions
from explorer.errors import InputError
from explorer.ui.uploads import split_codes

LIMITS = ReadOptions(limits=frozenset({"x"}))


def text(cells):
    return "\n".join(["x,y", *(f'"{cell}",{row % 2}' for row, cell in enumerate(cells))]).encode()


def read(cells, options=None):
    return load(text(cells), "table.csv", options or ReadOptions())


@pytest.mark.parametrize(
    ("cells", "values", "said"),
    [
        (["2.56 mg", "3mg", "NA"], [2.56, 3, np.nan], "in mg"),
        (["5 µg/L", "1,200.5 μg/l"], [5, 1200.5], "in µg/L"),
        (["1 year", "12 years"], [1, 12], "in year"),
        (["-3.5°C", "37 °C"], [-3.5, 37], "in °C"),
        (["1:30:00", "26:00:36"], [1.5, 26.01], "hours"),
        (["1:30", "0:45"], [1.5, 0.75], "1:30 is 1.5"),
    ],
)
def test_one_unit_throughout_makes_numbers(cells, values, said):
    table = read(cells)
    np.testing.assert_allclose(table.frame["x"], values)
    assert said in table.notes[0]


@pytest.mark.parametrize(
    "cells", [["5 mg", "2 g"], ["4th", "5th"], ["1:20", "1:40"], ["5 µg", "placebo"], ["9 am", "10 am"]]
)
def test_labels_with_digits_stay_categories(cells):
    assert set(read(cells * 5).frame["x"]) == set(cells)


@pytest.mark.parametrize("unit", ["", " mg"])
def test_limits_are_asked_about_and_can_be_read(unit):
    cells = [f"{cell}{unit}" for cell in ("<0.3", "> 90", *range(1, 20))]
    assert find_doubt(read(cells).frame["x"]).limits == "all"
    assert find_doubt(read([*cells, "lost"]).frame["x"]).limits == "some"
    assert list(read(cells, LIMITS).frame["x"]) == [0.3, 90, *range(1, 20)]


@pytest.mark.parametrize(
    ("own", "new", "values"),
    [
        (["1 mg", "<2 mg"], ["<0.3 mg", "4", "2 g", "5 g", "6 g"], [0.3, 4, np.nan, np.nan, np.nan]),
        (["1", "2"], ["2 g"], [np.nan]),
        (["1:00:00", "2:00:00"], ["0:30:00", "0:30"], [0.5, np.nan]),
    ],
)
def test_new_rows_are_read_in_the_models_unit(own, new, values):
    table = read(own, LIMITS)
    rows = read_like(table.frame, ["x"], table.reading, text(new), "new.csv", LIMITS)
    np.testing.assert_array_equal(rows.frame["x"], values)
    assert list(rows.written["x"]) == new


@pytest.mark.parametrize("form", ["%d/%m/%y", "%d-%b-%y", "%d.%m.%y 00:00"])
def test_two_digit_years_are_never_in_the_future(form):
    year = pd.Timestamp.now().year
    days = [pd.Timestamp(year - back, 3, 25) for back in (99, 60, 1)]
    table = read([day.strftime(form) for day in days])
    assert list(table.frame["x"]) == days
    assert f"{year - 99} to {year - 1}" in table.notes[0]


def test_text_among_dates_is_counted_and_can_be_kept():
    cells = [f"2024-03-{day}" for day in range(10, 20)] + ["soon"]
    assert read(cells).undated == {"x": 1}
    assert list(read(cells, ReadOptions(text=frozenset({"x"}))).frame["x"]) == cells


def test_a_code_is_asked_about_in_every_column_that_holds_it():
    frame = pd.DataFrame({"id": range(1, 1201), "age": [40, 50, 60, 999] * 300})
    frame["platelets"], frame["smokes"] = [200, 999, 1100] * 400, ["Yes", "No", "999"] * 400
    frame["income"], frame["y"] = [10, 20, 999_999_999] * 400, [0, 1, -99] * 400
    assert load(frame.to_csv(index=False).encode(), "").suspicious_codes == {
        **dict.fromkeys(["age", "platelets", "smokes"], ("999",)),
        "income": ("999999999",),
        "y": ("-99",),
    }
    answered = ReadOptions(missing_codes=(("age", ("999",)), ("smokes", ("999",))))
    assert "platelets" in load(frame.to_csv(index=False).encode(), "", answered).suspicious_codes


@pytest.mark.parametrize(
    ("typed", "codes"),
    [("999, 888", 2), ("999,888", 2), ("-9;-8 -7", 3), ("99,9", 1), ("No, never asked", 1)],
)
def test_several_codes_can_be_typed_at_once(typed, codes):
    assert len(split_codes(typed)) == codes


@pytest.mark.parametrize(
    "order", [["1-5", "6-10", "11-15"], ["Stage 2", "Stage 10"], ["<5", "5-9", "10-20", ">20", "Unknown"]]
)
def test_levels_are_in_natural_order_and_the_reference_is_first_when_sorted(order):
    frame = read(np.repeat(order, 4)).frame
    found = levels(frame["x"])
    assert [found.labels[code] for code in found.codes] == list(frame["x"])
    (predictor,) = fit(frame, "y", ["x"]).design.predictors
    assert (list(predictor.levels), predictor.reference) == (order, min(order))


def test_nearly_a_level_for_each_row_is_refused():
    with pytest.raises(InputError, match="75 different values in 80 rows"):
        fit(read([f"name {row % 75}" for row in range(80)]).frame, "y", ["x"])


def test_a_bare_code_among_units_leaves_the_column_numeric():
    table = read_table(b"wt,ill\n" + b"".join(b"%d kg,1\n" % kg for kg in range(50, 70)) + b"999,0\n")
    assert table.frame["wt"].tolist() == [*range(50, 70), 999]
    assert table.suspicious_codes == {"wt": ("999",)}
