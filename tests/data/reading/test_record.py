import io
import json
from dataclasses import asdict, replace
from datetime import date

import pandas as pd
import pyreadstat
import pytest

from explorer.data.cells import categories, columns, dates, missing
from explorer.data.reading import delimited, layout, load, loading, text
from explorer.data.reading.record import load_as_recorded, record_of
from explorer.data.table import ReadOptions
from explorer.errors import InputError

SURVEY = """Gärtnerei Müller

id;sown;cost;seeds;dose;nursery;age
007;01/02/2024;1,5;1.200;2 mg;Köln;30
008;03/04/2024;2,25;2.400;3 mg;köln;999
009;05/06/2024;ND;3.600;5 mg;NA;41

010;07/08/2024;4,75;4.800;7 mg;Nîmes;35
Total;;8,5;12.000;;;
Source: our own beds
""".encode("cp1252")
PLAIN = ReadOptions()


def assert_same(again, first):
    pd.testing.assert_frame_equal(again.frame, first.frame, check_exact=True)
    pd.testing.assert_frame_equal(again.original, first.original)
    assert asdict(again.reading) == asdict(first.reading)
    for name in vars(first).keys() - {"frame", "written", "reading"}:
        assert getattr(again, name) == getattr(first, name), name


def assert_reopens(content, options=PLAIN):
    first = load(content, "beds", options)
    again = load_as_recorded(content, "beds", options, record_of(first))
    assert_same(again, first)
    assert record_of(again) == record_of(first)


@pytest.mark.parametrize(
    "options",
    [
        PLAIN,
        ReadOptions(keep_rows=True),
        ReadOptions(day_first=False, decimal="."),
        ReadOptions(header_row=0, keep_rows=True),
        ReadOptions(text=frozenset({"id", "sown"}), keep_na=frozenset({"nursery"})),
        ReadOptions(zeros=frozenset({"cost"}), missing_codes=(("age", ("999",)),)),
    ],
)
def test_a_text_file_reopens_to_the_same_table(options):
    assert_reopens(SURVEY, options)


def test_other_formats_reopen_to_the_same_table(plants, tmp_path):
    pyreadstat.write_sav(plants, tmp_path / "beds.sav", variable_value_labels={"days": {10: "few"}})
    assert_reopens((tmp_path / "beds.sav").read_bytes())
    assert_reopens(plants.assign(sown=pd.date_range("2024", periods=40)).to_parquet())
    with pd.ExcelWriter(file := io.BytesIO(), engine="openpyxl") as writer:
        plants.head(3).to_excel(writer, sheet_name="Pilot")
        plants.to_excel(writer, sheet_name="Plants", startrow=2, startcol=1)
    assert_reopens(file.getvalue())
    assert_reopens(b"".join(b'"%s"\n' % line for line in plants.to_csv(index=False).encode().splitlines()))


@pytest.mark.parametrize(
    ("module", "guess", "wrong"),
    [
        (text, "find_separator", ","),
        (text, "_detect", "mac-roman"),
        (delimited, "inner_separator", "/"),
        (layout, "find_header", (2, 3)),
        (layout, "find_summaries", []),
        (layout, "count_footnotes", 0),
        (loading, "decimal_mark", "."),
        (loading, "name_columns", (list("abcdefg"), [])),
        (columns, "_dates_in", None),
        (columns, "_starts_with_numbers", False),
        (columns, "has_identifiers", False),
        (missing, "suspicious_codes", {}),
    ],
)
def test_a_changed_guess_changes_nothing(monkeypatch, module, guess, wrong):
    first = load(SURVEY, "beds")
    monkeypatch.setattr(module, guess, lambda *_: wrong)
    with pytest.raises((AssertionError, InputError)):
        assert_same(load(SURVEY, "beds"), first)
    assert_same(load_as_recorded(SURVEY, "beds", PLAIN, record_of(first)), first)


def test_a_typed_file_keeps_its_recorded_names(monkeypatch, plants):
    content = plants.to_parquet()
    first = load(content, "beds")
    monkeypatch.setattr("explorer.data.reading.typed.name_columns", lambda _: (list("abcd"), []))
    assert_same(load_as_recorded(content, "beds", PLAIN, record_of(first)), first)


def test_a_changed_order_of_dates_changes_nothing(monkeypatch):
    first, parse = load(SURVEY, "beds"), dates.parse
    monkeypatch.setattr(
        dates, "parse", lambda cells, **how: parse(cells, **how if "insist" in how else {"day_first": False})
    )
    assert load(SURVEY, "beds").frame["sown"].iloc[0] == pd.Timestamp("2024-01-02")
    assert_same(load_as_recorded(SURVEY, "beds", PLAIN, record_of(first)), first)


def test_two_digit_years_keep_their_century_as_time_passes(monkeypatch):
    content = b"born,y\n25/12/68,1\n13/01/05,0\n14/02/99,1\n"
    first = load(content, "beds")
    monkeypatch.setattr(dates, "date", type("Later", (), {"today": lambda: date(2070, 1, 1)}))
    assert load(content, "beds").frame["born"].iloc[0].year == 2068
    assert_same(load_as_recorded(content, "beds", PLAIN, record_of(first)), first)


def test_a_column_that_still_differs_is_named(monkeypatch):
    record = record_of(load(SURVEY, "beds"))
    with pytest.raises(InputError, match="values in “age” come"):
        load_as_recorded(SURVEY.replace(b";41", b";42"), "beds", PLAIN, record)
    monkeypatch.setattr(categories, "sorted", lambda texts: sorted(texts, reverse=True), raising=False)
    with pytest.raises(InputError, match="values in “nursery” come"):
        load_as_recorded(SURVEY, "beds", PLAIN, record)


@pytest.mark.parametrize(
    "damage",
    [
        {"first_row": 99},
        {"first_row": 5},
        {"columns": ()},
        {"separator": "|"},
        {"separator": "ab"},
        {"encoding": "none"},
        {"file_format": "workbook"},
        {"file_format": "parquet"},
    ],
)
def test_a_record_that_does_not_fit_is_a_message(damage):
    with pytest.raises(InputError):
        load_as_recorded(SURVEY, "beds", PLAIN, replace(record_of(load(SURVEY, "beds")), **damage))


def test_the_digests_never_change():
    found = {one.name: one.digest for one in record_of(load(SURVEY, "beds")).columns}
    assert [found[name] for name in ("sown", "cost", "age", "nursery")] == [
        "6f3fa5ef70f57911",
        "d4af0fe7aaf51419",
        "33f6bb9cd6f41c69",
        "2dee6d20bb585d56",
    ]


def test_the_record_of_a_long_table_with_gaps_is_short():
    content = b"name,y\n" + b"".join(b"case %d,%d\n\n" % (row, row % 2) for row in range(30_000))
    assert len(json.dumps(asdict(record_of(load(content, "beds"))))) < 1000
    assert_reopens(content)
