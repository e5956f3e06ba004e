import csv
import io

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.data.reading import delimited, load, read_table, threads
from explorer.data.table import ReadOptions
from explorer.errors import InputError


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " "])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_separators_and_line_ends(plants, holds, separator, end, quoting):
    table = read_table(
        plants.to_csv(index=False, sep=separator, lineterminator=end, quoting=quoting).encode()
    )
    holds(table, plants)
    assert table.reading.separator == separator
    assert list(table.frame.index) == list(range(2, 42))
    assert table.notes == ()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(plants, holds, encoding):
    holds(read_table(plants.to_csv(index=False).encode(encoding)), plants)


@pytest.mark.parametrize("language", ["en-GB", "fr", "de-CH"])
@pytest.mark.parametrize("word", ["£ 5 note", "5 µg", "Liège", "37 °C", "Ærø"])
def test_a_few_western_signs(language, word):
    content = ("x,kind\n" + f"1,{word}\n2,other\n" * 40).encode("cp1252")
    assert load(content, "", ReadOptions(language=language)).original["kind"].iloc[0] == word


@pytest.mark.parametrize(
    ("browser", "computer", "encoding", "words"),
    [
        ("ru", "ru_RU.UTF-8", "cp1251", ["Москва", "Новосибирск"]),
        ("pl-PL", "Polish_Poland.1250", "cp1250", ["Łódź", "Częstochowa"]),
        ("el-GR", "el_GR", "cp1253", ["Αθήνα", "Θεσσαλονίκη"]),
        ("ja", "ja_JP", "cp932", ["とうきょう", "おおさか"]),
    ],
)
def test_the_users_own_code_page(monkeypatch, browser, computer, encoding, words):
    content = "\n".join(["x,town", *(f"{row},{words[row % 2]}" for row in range(20))]).encode(encoding)
    assert list(load(content, "", ReadOptions(language=browser)).frame["town"][:2]) == words
    monkeypatch.setenv("LC_ALL", computer)
    assert list(read_table(content).frame["town"][:2]) == words


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("plain", [60_000, 60_001, 60_002])
def test_accents_that_start_far_down(encoding, plain):
    content = ("x,town\n" + "1,Hull\n" * plain + "2,Besançon\n" * 30_000).encode(encoding)
    assert set(read_table(content).frame["town"]) == {"Hull", "Besançon"}


def test_sources_and_types(plants, holds, tmp_path):
    path = tmp_path / "plants.xlsx"  # The bytes decide the kind, not the name.
    plants.to_csv(path, index=False)
    for source in (path, str(path), path.read_bytes(), io.BytesIO(path.read_bytes())):
        holds(read_table(source), plants)
    frame = read_table(path).frame
    assert [str(kind) for kind in frame.dtypes] == ["int64", "float64", "category", "category"]
    frame.loc[2, "cost"] = 1.5
    assert frame.loc[2, "cost"] == 1.5


def test_overrides():
    table = read_table("é:b\n1.234:x\n".encode("cp850"), separator=":", encoding="cp850", decimal=",")
    assert table.frame.to_dict("list") == {"é": [1234], "b": ["x"]}
    assert (table.reading.separator, table.reading.encoding, table.reading.decimal) == (":", "cp850", ",")


def test_sep_line_keeps_row_numbers():
    assert read_table(b"sep=;\r\nx;y\r\n1,5;0\r\n2;1\r\n").frame["x"].to_dict() == {3: 1.5, 4: 2}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1\n2\n3\n", {"x": [1, 2, 3]}),
        ("x\n1,5\n2\n3,25\n", {"x": [1.5, 2, 3.25]}),
        ("dose level\nGroup 1\nGroup 2\nGroup 1\n", {"dose level": ["Group 1", "Group 2", "Group 1"]}),
        ("full name\nAda One\nBo Two\nCy\nCy\n", {"full name": ["Ada One", "Bo Two", "Cy", "Cy"]}),
        ("x;y\n1,5;0\n2,5;1\n", {"x": [1.5, 2.5], "y": [0, 1]}),
        ("1,5;0\n2,5;1\n3,5;1\n", {"Column 1": [1.5, 2.5, 3.5], "Column 2": [0, 1, 1]}),
        ("x, cm;y\n1,5;0\n2,5;1\n", {"x, cm": [1.5, 2.5], "y": [0, 1]}),
        ("x\ty\n1,5\t0,5\n2,5\t1,5", {"x": [1.5, 2.5], "y": [0.5, 1.5]}),
        ("tags,y\na|b,0\nc|d,1\n", {"tags": ["a|b", "c|d"], "y": [0, 1]}),
        ("tags,y\na;b;c,0\nc;d,1\ne;f;g;h,1\n", {"tags": ["a;b;c", "c;d", "e;f;g;h"], "y": [0, 1, 1]}),
        ('x, y\n1, "a, b"\n2, "c"\n', {"x": [1, 2], "y": ["a, b", "c"]}),
        ("  x    y\n 10  0.5\n  2  1.5\n", {"x": [10, 2], "y": [0.5, 1.5]}),
        ('x,size\n1,5" pipe\n2,6" pipe\n', {"x": [1, 2], "size": ['5" pipe', '6" pipe']}),
        ("x,y\n1,0,\n2,1,\n", {"x": [1, 2], "y": [0, 1]}),
        ("x,y\n1,7,0\n2,5,1\n", {"x": [7, 5], "y": [0, 1]}),
        ("x,y\nFiat,7.5,0\nFord,5,1\n", {"Column 1": ["Fiat", "Ford"], "x": [7.5, 5], "y": [0, 1]}),
        ('"x;y"\n"1,5;0"\n"2,5;1"\n', {"x": [1.5, 2.5], "y": [0, 1]}),
        ('x,t\n1,a\n"2,""b, c"""\n3,a\n', {"x": [1, 2, 3], "t": ["a", "b, c", "a"]}),
        ('name\n"Li, Jo"\n"Ng, Al"\n"Li, Jo"\n', {"name": ["Li, Jo", "Ng, Al", "Li, Jo"]}),
        ('dose\n"1,5"\n"2,5"\n"3,25"\n', {"dose": [1.5, 2.5, 3.25]}),
        ('"x" "y"\n"1" 7 0\n"2" 5 1\n', {"x": [7, 5], "y": [0, 1]}),
    ],
)
def test_narrow_files(text, expected):
    assert read_table(text.encode()).frame.to_dict("list") == expected


def test_a_line_break_in_quotes_starts_no_row():
    frame = read_table(b'x,address\n1,"4 Elm St\nLeeds, UK"\n2,Hull\n').frame
    assert frame["address"].to_dict() == {2: "4 Elm St Leeds, UK", 3: "Hull"}


def test_short_rows_keep_their_place():
    table = read_table(b"x,y,z\n1,2,3\n4,5\n6,7,8\n9,10\n11,12,13\n")
    assert table.frame["x"].to_dict() == {2: 1, 3: 4, 4: 6, 5: 9, 6: 11}
    assert table.frame["z"].isna().tolist() == [False, True, False, True, False]
    assert "rows 3 and 5" in table.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('x,t,y\n1,a,0\n2,"b,1\n3,c,0\n4,"d,1\n5,e,0\n', "Row 3 opens a quotation mark"),
        ('x,t,y\n1,",0\n2,",1\n3,c,0\n', "Row 2 opens a quotation mark"),
        ('x,t,y\n1,"a\nb",0\n2,"b,1\n3,c,0\n', "Row 3 opens a quotation mark"),
        ('x,t\n1,"a"\n2,"b\n', "Row 3 opens a quotation mark"),
        ('x,t\n1,"a"\n2,"b', "cut off"),
        ("x,t,y\n1,a,0\n2,b,1\n3,a", "cut off.*row 4"),
        ("x,t,y\n1,a,0\n2,b, c,1\n3,a,1\n", "Row 3 has 4 cells"),
        ("x,y\n44,5,0\n41,25,1\n47,5,1\n", "Row 2 has 3 cells"),
        ("id,x,y\n1,44,5,0\n2,41,25,1\n3,47,5,1\n", "Row 2 has 4 cells"),
        ("name,pay,y\nAl,5,080.16,0\nBo,1,200.50,1\n", "Row 2 has 4 cells"),
    ],
)
def test_rows_are_never_merged_or_shifted(text, message):
    with pytest.raises(InputError, match=message):
        read_table(text.encode())


cases = st.tuples(
    st.integers(0, 99), st.sampled_from(["red", "dark, red", 'a "b"', "None", "Total"]), st.integers(0, 1)
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(cases, min_size=1, max_size=12), st.sampled_from(",;\t"), st.permutations([0, 1, 2]))
def test_a_clean_table_keeps_every_row(rows, separator, order):
    frame = pd.DataFrame(rows, columns=["size", "colour", "sold"]).iloc[:, list(order)]
    table = read_table(frame.to_csv(index=False, sep=separator).encode())
    assert table.frame.to_dict("list") == frame.to_dict("list")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from([*',,;\t\n\n\r" .-#%', "1", "234", "a", "NA", "é", "Total", "1/2/24"]), max_size=30
    )
)
def test_any_text_gives_a_table_or_a_message(pieces):
    try:
        frame = read_table("".join(pieces).encode()).frame
    except InputError:
        return
    assert frame.size and frame.columns.is_unique and frame.index.is_monotonic_increasing


@pytest.mark.parametrize("remark", ["plain", '"a, b"', '"one\ntwo\nthree\nfour"', '"one\ntwo"'])
def test_a_file_read_in_pieces(monkeypatch, remark):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 2**16)
    monkeypatch.setattr(threads, "WORKERS", 5)
    rows = [f"{index}.5,{remark}" + (",1" if index % 9_000 else "") for index in range(60_000)]
    frame = read_table("\n".join(["x,remark,y", *rows]).encode()).frame
    assert (frame["x"] == frame.index - 1.5).all() and len(frame) == 60_000
    assert list(frame.index[frame["y"].isna()]) == list(range(2, 60_002, 9_000))
    assert frame["remark"].nunique() == 1
