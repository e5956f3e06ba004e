"""Codes that look like numbers keep their text."""

import io

import pandas as pd
import pytest

from explorer.data.reading import load, read_table
from explorer.data.table import ReadOptions

CODES = {
    "zeros": ["1234", "0063", "99"],
    "long": ["8901410321111800000", "8901410321111800001", "8901410321111800002"],
    "phone": ["+447700900000", "+447700900001", "+447700900002"],
    "decimal": ["250.10", "250.1", "038.9"],
}


@pytest.mark.parametrize("write", ["to_csv", "to_excel", "to_parquet"])
def test_codes_are_numbers_with_their_text_beside_them(write):
    file = io.BytesIO()
    getattr(pd.DataFrame(CODES | {"change": ["+1", "0.5", "0"]}), write)(file, index=False)
    table = read_table(file.getvalue())
    assert table.frame["zeros"].tolist() == [1234, 63, 99]
    assert table.original.to_dict("list") == CODES | {"change": [1, 0.5, 0]}


def test_a_parquet_integer_keeps_every_digit():
    content = pd.DataFrame({"id": [2**62 + 1, 2**62 + 2]}).to_parquet()
    assert read_table(content).original["id"].tolist() == [str(2**62 + 1), str(2**62 + 2)]


def test_as_a_category_each_spelling_is_its_own_level():
    content = pd.DataFrame(CODES).to_csv(index=False).encode()
    table = load(content, "", ReadOptions(text=frozenset({"decimal"})))
    assert table.frame["decimal"].tolist() == CODES["decimal"]
