import datetime
import io

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlwt

from explorer.data.reading import ReadOptions, find_doubt, load, read_table
from explorer.errors import InputError


def workbook(rows, merge=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if merge:
        book.active.merge_cells(merge)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_the_sheet_with_the_table_is_picked(plants, holds, engine):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine=engine) as writer:
        pd.DataFrame({"About": ["Seedlings"] * 60}).to_excel(writer, sheet_name="About", index=False)
        plants.to_excel(writer, sheet_name="Plants", startrow=2, startcol=1)
        plants.head(3).to_excel(writer, sheet_name="Pilot", index=False)
    table = read_table(file.getvalue())
    holds(table, plants)
    assert (table.reading.sheet, table.reading.sheets) == ("Plants", ("About", "Plants", "Pilot"))
    assert (table.reading.header_row, table.frame.index[0]) == (3, 4)
    holds(read_table(file.getvalue(), sheet="Pilot"), plants.head(3))
    with pytest.raises(InputError, match=r"no sheet “Gone”.*Plants"):
        read_table(file.getvalue(), sheet="Gone")


def test_old_excel(plants, holds):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Plants")
    for row, cells in enumerate([list(plants), *plants.to_numpy().tolist()]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(file)
    holds(read_table(file.getvalue()), plants)


def test_cells_keep_their_types():
    day = datetime.datetime(2024, 3, 5)
    rows = [
        ["x", "typed", "day", "ok"],
        [1.234, "2,5", day, True],
        [5.678, 1.125, day, False],
        [1 / 3, "(1)", None, True],
    ]
    frame = read_table(workbook(rows)).frame
    assert list(frame["x"]) == [1.234, 5.678, 1 / 3]
    assert list(frame["typed"]) == [2.5, 1.125, -1]
    assert list(frame["day"].dropna()) == [day, day]
    assert list(frame["ok"]) == ["TRUE", "FALSE", "TRUE"]


def test_stored_numbers_prove_nothing_about_typed_ones():
    frame = read_table(workbook([["x", "y"], [12.5, 0.5], ["1,234", 1.5]])).frame
    assert find_doubt(frame["x"]).kind == "decimal"


def test_merged_cells_fill_their_rows():
    content = workbook([["site", "x"], ["A", 1], [None, 2], ["B", 4]], merge="A2:A3")
    assert list(read_table(content).frame["site"]) == ["A", "A", "B"]


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_value_labels(tmp_path, write):
    path = tmp_path / "survey"
    labels = {"pain": {1: "None", 2: "Mild", 3: "Bad"}, "age": {999: "Refused"}}
    write(
        pd.DataFrame({"pain": [3, 1, 2, 1], "age": [30, 999, 41, 52]}),
        str(path),
        variable_value_labels=labels,
    )
    table = read_table(path)
    assert list(table.frame["pain"].cat.categories) == ["None", "Mild", "Bad"]
    assert table.frame["pain"].to_dict() == {1: "Bad", 2: "None", 3: "Mild", 4: "None"}
    assert table.suspicious_codes == {"age": ("999",)}
    options = ReadOptions(numeric=frozenset({"pain"}), missing_codes=(("age", ("999",)),))
    np.testing.assert_array_equal(
        load(path.read_bytes(), "", options).frame, [[3, 30], [1, np.nan], [2, 41], [1, 52]]
    )


def test_the_files_own_missing_codes(tmp_path):
    path = tmp_path / "survey.sav"
    frame = pd.DataFrame({"age": [30, 999, -2], "day": [datetime.date(2024, 3, 5)] * 3})
    pyreadstat.write_sav(frame, str(path), missing_ranges={"age": [999, {"lo": -9, "hi": -1}]})
    table = read_table(path)
    assert table.frame["age"].isna().tolist() == [False, True, True]
    assert table.frame["day"].dtype.kind == "M"
    assert "-9 to -1" in table.notes[0]


def test_parquet(plants, holds):
    holds(read_table(plants.to_parquet()), plants)
    frame = pd.DataFrame(
        {
            "size": pd.Categorical(["large", "small"], ["small", "large"], ordered=True),
            "count": pd.array([1, None], "Int8"),
            "ok": [True, False],
            "share": np.float32([0.1, 0.2]),
            "wait": pd.to_timedelta([1, 2], "s"),
            "nothing": [None, None],
            "lists": [[1], [2]],
        }
    )
    table = read_table(frame.to_parquet())
    assert list(table.frame["size"].cat.categories) == ["small", "large"]
    assert table.frame.loc[1, ["count", "ok", "share"]].tolist() == [1, "TRUE", 0.1]
    assert "lists" in table.notes[0]
