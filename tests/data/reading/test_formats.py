import datetime
import decimal
import io
import struct
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlwt

from explorer.data.cells.doubts import find_doubt
from explorer.data.reading import load, read_table
from explorer.data.table import ReadOptions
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
    assert table.frame.loc[1, "wait"] == 1 / 3600
    assert "lists" in table.notes[0]


def test_long_numbers_keep_their_digits():
    sheet = workbook([["id", "y"], [12345678901, 0], ["A7", 1], [123456789012345, 1]])
    assert list(read_table(sheet).frame["id"]) == ["12345678901", "A7", "123456789012345"]
    ids = [str(10**19 + last) for last in range(4)]
    parquet = pd.DataFrame({"id": map(decimal.Decimal, ids)}).to_parquet()
    assert list(read_table(parquet).original["id"]) == ids


def test_a_sheets_durations_are_hours():
    waits = [datetime.timedelta(hours=26, minutes=30), datetime.time(0, 15), "PT48H45M00S"]
    table = read_table(workbook([["wait", "y"], *([wait, 1] for wait in waits)]))
    assert list(table.frame["wait"]) == [26.5, 0.25, 48.75]
    assert "“wait” as hours" in table.notes[0]


def test_lines_in_one_column_of_a_sheet(plants, holds):
    table = read_table(workbook([[], *([line] for line in plants.to_csv(index=False).splitlines())]))
    holds(table, plants)
    assert table.frame.index[0] == 3


def test_a_stray_cell_in_the_last_row():
    book = openpyxl.load_workbook(io.BytesIO(workbook([["x", "y"], [1, 0], [2, 1], [4, 1]])))
    book.active["A1048576"] = "oops"
    book.save(file := io.BytesIO())
    table = read_table(file.getvalue())
    assert (list(table.frame["x"]), list(table.set_aside)) == ([1, 2, 4], [1_048_576])


@pytest.mark.parametrize(("engine", "slash"), [("openpyxl", "\\"), ("odf", "/")])
def test_a_workbook_zipped_by_another_program(plants, holds, engine, slash):
    plants.to_excel(first := io.BytesIO(), index=False, engine=engine)
    with (
        zipfile.ZipFile(first) as old,
        zipfile.ZipFile(second := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in sorted(old.namelist()):
            new.writestr(name.replace("/", slash), old.read(name))
    holds(read_table(second.getvalue()), plants)


def test_binary_excel():
    table = read_table(Path(__file__).with_name("doses.xlsb"))
    assert table.frame.to_dict("list") == {
        "dose": [1.5, 2, 4],
        "site": ["Köln", "Hull", "Köln"],
        "y": [0, 1, 1],
    }


def written(tmp_path, write, frame, **options):
    write(pd.DataFrame(frame), str(path := tmp_path / "file"), **options)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("form", "count", "expected"),
    [
        ("%tdnn/dd/CCYY", 21915, "2020-01-01"),
        ("%dM_d,_CY", -1, "1959-12-31"),
        ("%-td", 0, "1960-01-01"),
        ("%tcCCYY-NN-DD_HH:MM", 90_000_000, "1960-01-02 01:00"),
        ("%tm", 721, "2020-02-01"),
        ("%tq", 241, "2020-04-01"),
    ],
)
def test_stata_dates(tmp_path, form, count, expected):
    content = written(tmp_path, pyreadstat.write_dta, {"day": [count, np.nan]}, variable_format={"day": form})
    assert read_table(content).frame["day"].tolist() == [pd.Timestamp(expected), pd.NaT]


def test_spss_durations_and_an_impossible_date(tmp_path):
    frame = {"wait": [93_600, np.nan, 1_800], "day": [86_400, np.nan, 1e15]}
    formats = {"wait": "TIME8", "day": "EDATE10"}
    table = read_table(written(tmp_path, pyreadstat.write_sav, frame, variable_format=formats))
    np.testing.assert_array_equal(table.frame["wait"], [26, np.nan, 0.5])
    assert table.frame["day"].tolist() == [pd.Timestamp("1582-10-15"), pd.NaT, pd.NaT]
    assert "row 3" in table.notes[0] and "hours" in table.notes[1]


def test_stata_floats_and_old_text():
    frame = pd.DataFrame(
        {"dose": np.float32([0.2, 99.9]), "said": ["да".encode("cp1251").decode("latin-1")] * 2}
    )
    frame.to_stata(file := io.BytesIO(), version=117, write_index=False)
    table = read_table(file.getvalue(), encoding="cp1251")
    assert table.frame.to_dict("list") == {"dose": [0.2, 99.9], "said": ["да", "да"]}
    assert read_table(file.getvalue()).reading.encoding == "cp1252"
    with pytest.raises(InputError, match="another encoding"):
        read_table(file.getvalue(), encoding="klingon")


@pytest.mark.parametrize(("record", "weight"), [(0, None), (1, "age"), (2, None), (5, "Number_of_people")])
def test_the_weight_of_an_spss_file(tmp_path, record, weight):
    frame = {"age": [30, 40], "town": ["Newcastle upon Tyne", "Hull"], "Number_of_people": [5, 7]}
    more = {"column_labels": ["Age in years", "Town", None], "missing_ranges": {"age": [999]}}
    content = written(tmp_path, pyreadstat.write_sav, frame, **more)
    assert read_table(content[:76] + struct.pack("i", record) + content[80:]).weight == weight
