import numpy as np
import pandas as pd
import pytest

from explorer.data.cells.doubts import find_doubt
from explorer.data.reading import load
from explorer.data.table import ReadOptions


def read(cells, separator=";", other="7", **options):
    lines = [f"x{separator}y", *(f'"{cell}"{separator}{other}' for cell in cells)]
    return load("\n".join(lines).encode(), "pasted.txt", ReadOptions(**options))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,435", "1,200"], [0.435, 1.2]),
        (["1,5", "1,234"], [1.5, 1.234]),
        (["1,234", "12.5"], [1234, 12.5]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1.234,5 €", "-7 €"], [1234.5, -7]),
        (["$1,234.50", "-$3", "($2.25)", "$-1"], [1234.5, -3, -2.25, -1]),
        (["1\u202f234,5", "2 000", "1’000"], [1234.5, 2000, 1000]),
        (["12,34,567.5", "1,000"], [1234567.5, 1000]),
        (["45%", "7.5 %"], [45, 7.5]),
        (["1,5E-3", "−2", "+4", " 5 "], [0.0015, -2, 4, 5]),
        (["1.5", "2,5"], [1.5, 2.5]),
        (["１２．５", "3"], [12.5, 3]),
        (["Inf", "-inf", "1"], [np.inf, -np.inf, 1]),
        (["1", "NA", "", ".", "#DIV/0!", "None", "null", "-"], [1] + [np.nan] * 7),
    ],
)
def test_numbers(cells, values):
    np.testing.assert_array_equal(read(cells).frame["x"].to_numpy(), values)


@pytest.mark.parametrize(
    ("options", "value"),
    [
        ({"separator": ","}, 1.234),
        ({"other": "0,5"}, 1234),
        ({"other": "0.5"}, 1.234),
        ({"decimal": ","}, 1234),
    ],
)
def test_the_mark_comes_from_the_rest_of_the_file(options, value):
    assert list(read(["1.234", "5"], **options).frame["x"]) == [value, 5]


def test_a_late_cell_settles_the_mark():
    assert read(["1.234"] * 300 + ["1.234.567"]).frame["x"].iloc[0] == 1234
    assert read(["1,234"] * 300 + ["0,5"], separator=",").frame["x"].iloc[0] == 1.234


def test_an_unknown_mark_is_asked_for():
    table = read(["5", "1.234"])
    doubt = find_doubt(table.frame["x"])
    assert (doubt.column, doubt.row, doubt.value, doubt.kind) == ("x", 3, "1.234", "decimal")
    assert doubt.message in table.notes
    assert table.reading.decimal is None


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["41", "NA", "4o", "43"], "4o"),
        (["0", "1", "yes", "1", "0"], "yes"),
        (["$1", "$2", "€3"], "€3"),
        (["0.1", "0.2", "30%"], "30%"),
        (["1", "2", "1,23,4"], "1,23,4"),
        (["7", "12", "<5", "9"], "<5"),
        (["1", "2", "<0.5", *map(str, range(20))], "<0.5"),
    ],
)
def test_a_stray_word(cells, value):
    doubt = find_doubt(read(cells).frame["x"])
    assert (doubt.row, doubt.value, doubt.kind) == (4, value, "stray")
    assert all(part in doubt.message for part in ("“x”", "row 4", value))
    forced = read(cells, numeric=frozenset({"x"}))
    assert np.isnan(forced.frame.loc[4, "x"]) and forced.frame.loc[2, "x"] == float(cells[0].strip("$"))
    assert value in forced.notes[0]


@pytest.mark.parametrize("dtype", [object, "str", "category"])
@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2", "3", "4+"],
        ["1st", "2nd"],
        ["1", "2", "10", None],
        ["1", "2", "Other"] * 5,
        ["a", "b", "7"],
        [None],
    ],
)
def test_categories_are_not_doubts(cells, dtype):
    assert find_doubt(pd.Series(cells, dtype=dtype, name="x")) is None


def test_doubts_in_a_users_own_frame():
    assert find_doubt(pd.Series([1.5, 2, None, "oops", 3], index=list("abcde"), name="x")).row == "d"
    for cells in ([1.234, 2.345], [True, False], [[1], [2]], pd.date_range("2024", periods=2)):
        assert find_doubt(pd.Series(cells)) is None
    assert find_doubt(pd.Series([*map(str, range(30_000)), "oops"])).row == 30_000


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["Yes", "YES", " yes ", "No", "no", "No"], ["No", "Yes"]),
        (["Köln", "Ko\u0308ln", "New\xa0 York", "New York"], ["Köln", "New York"]),
        (["None", "Mild", "NA", "?"], ["Mild", "None"]),
        (["+", "-", "+"], ["+", "-"]),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"]),
        (["(1)", "(2)"], ["(1)", "(2)"]),
    ],
)
def test_levels(cells, levels):
    assert list(read(cells).frame["x"].cat.categories) == levels


def test_na_can_be_kept():
    assert read(["EU", "NA", "EU"]).na_columns == ("x",)
    kept = read(["EU", "NA", "EU"], keep_na=frozenset({"x"}))
    assert list(kept.frame["x"]) == ["EU", "NA", "EU"]
    assert kept.na_columns == ()


def test_missing_codes():
    cells = ["31", "45", "999.0", "52", "-99"]
    codes = read(cells).suspicious_codes
    assert codes == {"x": ("-99", "999")}
    table = read([*cells, "Refused"], missing_codes=(("x", (*codes["x"], "refused")),))
    assert table.frame["x"].dropna().tolist() == [31, 45, 52]
    assert table.suspicious_codes == read(["20", "60", "85", "99"]).suspicious_codes == {}


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-01", "2024-03-25"],
        ["2024/2/1", "2024/03/25"],
        ["01/02/2024", "25/03/2024"],
        ["2/1/24", "3/25/24"],
        ["01.02.2024", "25.03.2024 00:00"],
        ["1-Feb-24", "March 25, 2024"],
        ["2/1/2024 12:00 AM", "3/25/2024 0:00"],
        ["2024-02-01T00:00:00Z", "2024-03-25T01:00:00+01:00"],
    ],
)
def test_dates(cells):
    assert list(read(cells).frame["x"]) == [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-03-25")]


def test_dates_that_fit_two_orders_wait_for_a_choice():
    cells = ["03/03/2024"] + ["01/02/2024"] * 8 + ["soon"]
    doubt = find_doubt(read(cells).frame["x"])
    assert (doubt.kind, doubt.row, doubt.value) == ("date", 3, "01/02/2024")
    for day_first, date in ((True, "2024-02-01"), (False, "2024-01-02")):
        table = read(cells, day_first=day_first)
        assert table.frame["x"][3] == pd.Timestamp(date)
        assert "“soon” (row 11)" in table.notes[1]
    assert read(cells, other="7,5").frame["x"][3] == pd.Timestamp("2024-02-01")


def test_free_text_is_not_categorical():
    column = read([f"case {index}" for index in range(25_000)] + ["NA"]).frame["x"]
    assert column.dtype == "str" and column.isna().sum() == 1
