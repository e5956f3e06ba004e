import io
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pyreadstat
import pytest
import xlwt

from explorer.data import limits
from explorer.data.reading import read_table, readstat_process
from explorer.errors import InputError


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


@pytest.fixture(params=["csv", "xlsx", "ods", "parquet", "sav", "dta"])
def saved(request, plants, tmp_path):
    path = tmp_path / f"plants.{request.param}"
    writers = {
        "csv": lambda: plants.to_csv(path, index=False, quoting=1),
        "xlsx": lambda: plants.to_excel(path, index=False, engine="openpyxl"),
        "ods": lambda: plants.to_excel(path, index=False, engine="odf"),
        "parquet": lambda: plants.to_parquet(path),
        "sav": lambda: pyreadstat.write_sav(plants, str(path)),
        "dta": lambda: pyreadstat.write_dta(plants, str(path)),
    }
    writers[request.param]()
    return path.read_bytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b",,\n,,\n", "empty"),
        (b"x,y\n", "no rows"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (b'[{"x": 1}]', "JSON"),
        (b"x,y\n1,2\n3,\x004\n", "Row 3 holds a NUL"),
        (zipped({"word/document.xml": ""}), "not a workbook"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (
            zipped(
                {
                    "mimetype": "spreadsheet",
                    "content.xml": "",
                    "META-INF/manifest.xml": "<manifest:encryption-data>",
                }
            ),
            "password",
        ),
        (b"\xd0\xcf\x11\xe0\x09\x08\x10\x00" + bytes(16) + b"\x2f\x00\x36\x00", "password"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "not a workbook"),
        (b"Session expired\nSign in again to download.\n", "not a table.*Session expired"),
        (
            b"Dear all,\nThe data, as promised, will follow.\nBest wishes, and thanks\nThe lab\n",
            "not a table",
        ),
        (np.random.default_rng(0).bytes(4000), "not a table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(content)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "klingon"}, "not a known encoding"),
        ({"encoding": "ascii"}, "Row 2 is not valid ascii"),
        ({"separator": ",,"}, "one character"),
        ({"decimal": ";"}, "point or a comma"),
        ({"header_row": 9}, "Row 9"),
        ({"header_row": -1}, "header row"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        read_table("x,y\né,1\n".encode(), **options)


def test_no_such_file(tmp_path):
    with pytest.raises(InputError, match="Cannot open"):
        read_table(tmp_path / "gone.csv")


def test_truncated(saved):
    with pytest.raises(InputError, match="cut off"):
        read_table(saved[: len(saved) * 9 // 10])


@pytest.mark.parametrize(("limit", "size"), [("rows", 40), ("columns", 4), ("cells", 160)])
def test_limits_are_exact(saved, monkeypatch, limit, size):
    monkeypatch.setattr(limits, "_in_force", limits.Limits(**{limit: size}))
    assert read_table(saved).frame.shape == (40, 4)
    monkeypatch.setattr(limits, "_in_force", limits.Limits(**{limit: size - 1}))
    with pytest.raises(InputError, match=f"limit of {size - 1} {limit}"):
        read_table(saved)


def test_the_real_limits(tmp_path):
    with pytest.raises(InputError, match="5,000,000 rows"):
        read_table(b"1,0\n" * 5_001_000)
    with pytest.raises(InputError, match="5,000 columns"):
        read_table((b"1," * 5000 + b"1\n") * 3)
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(500 * limits.MB + 1)
    with pytest.raises(InputError, match="500 MB"):
        read_table(tmp_path / "big.csv")


def test_unpacked_size(monkeypatch):
    monkeypatch.setattr(limits, "_in_force", limits.Limits(unpacked_bytes=2**20))
    with pytest.raises(InputError, match="Unpacked"):
        read_table(zipped({"xl/workbook.xml": " " * 2**21}))


@pytest.mark.parametrize("cell", ["ZZ1000000", "CV900000", "IV65000", "XFD1"])
def test_a_far_off_cell_counts_only_if_it_holds_something(cell):
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 0]):
        book.active.append(row)
    book.active[cell].number_format = "0.0"
    book.save(formatted := io.BytesIO())
    assert read_table(formatted.getvalue()).frame.shape == (1, 2)
    book.active[cell] = 1
    book.save(filled := io.BytesIO())
    with pytest.raises(InputError, match="used range"):
        read_table(filled.getvalue())


@pytest.mark.parametrize("columns", [90, 1000])
def test_repeated_opendocument_cells(columns):
    sheet = (
        '<office:spreadsheet><table:table table:name="a"><table:table-row table:number-rows-repeated="1000000">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="float" office:value="1"/>'
        "</table:table-row></table:table></office:spreadsheet>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    with pytest.raises(InputError, match="used range"):
        read_table(zipped({"mimetype": kind, "content.xml": sheet, "META-INF/manifest.xml": ""}))


def test_a_far_off_cell_in_old_excel():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Far")
    sheet.write(0, 0, "x")
    sheet.write(65_000, 255, 1)
    book.save(file)
    with pytest.raises(InputError, match="used range"):
        read_table(file.getvalue())


def test_the_format_libraries_are_imported_on_first_use():
    heavy = "{'chardet', 'clevercsv', 'python_calamine', 'pyreadstat'}"
    code = f"import sys, explorer.data.reading; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_crash_in_the_spss_library_is_a_message(monkeypatch, tmp_path):
    (script := tmp_path / "crash.py").write_text("import os; os._exit(139)")
    monkeypatch.setattr(readstat_process, "__file__", str(script))
    with pytest.raises(InputError, match="damaged"):
        read_table(b"$FL2")
