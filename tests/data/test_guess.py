import numpy as np
import pandas as pd
import pytest

from explorer import read_table
from explorer.data.guess import guess_spec
from tests.cases import data_path


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("titanic", ("survived", ("yes",), ("age",), None, None)),
        ("challenger", ("Fail", ("yes",), ("Temperature",), None, None)),
        ("penguins", ("sex", ("female",), ("bill_length_mm",), None, None)),
        ("birthwt", ("low", ("1",), ("age",), None, None)),
        ("endometrial", ("HG", ("1",), ("NV",), None, None)),
        ("menarche", ("Menarche", (), ("Age",), "Total", None)),
        ("admissions", ("Admit", ("Admitted",), ("Gender",), None, "Freq")),
    ],
)
def test_public_tables(file, expected):
    spec = guess_spec(read_table(data_path(f"{file}.csv")).frame)
    assert (spec.outcome, spec.positive, spec.predictors, spec.trials, spec.counts) == expected


rng = np.random.default_rng(0)
IDENTIFIERS = {
    "PassengerId": rng.integers(0, 50, 100),
    "patient_no": rng.integers(0, 50, 100),
    "a": rng.permutation(100) + 1,
    "b": np.cumsum(rng.integers(1, 9, 100)),
    "c": rng.choice(8_000_000, 100, replace=False) + 1_000_000,
    "name": [f"case {i}" for i in range(100)],
}


@pytest.mark.parametrize("name", IDENTIFIERS)
def test_an_identifier_is_never_the_predictor(name):
    frame = pd.DataFrame({name: IDENTIFIERS[name], "group": ["p", "q", "r", "s"] * 25, "ill": [0, 1] * 50})
    assert guess_spec(frame).predictors == ("group",)


def test_a_measurement_named_count_is_not_taken_for_a_frequency():
    frame = pd.DataFrame({"age": np.arange(20.5, 60), "count": np.arange(40) % 7, "ill": [0, 1] * 20})
    assert guess_spec(frame).counts is None


def test_a_rare_event_is_found_in_a_large_table():
    frame = pd.DataFrame({"x": np.linspace(0, 1, 90_000), "flag": np.arange(90_000) == 1})
    assert guess_spec(frame).positive == ("True",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tested,Died,Dose\n50,1,0\n50,4,2\n50,9,4\n50,21,8\n", ("Died", "Tested", ("Dose",))),
        ("age,city,purchased\n44,Oslo,Yes\n47,Bern,Yes\n31,Rome,Yes\n", ("purchased", None, ("age",))),
        ("ward,age,ill\n007,44,yes\n012,47,no\n007,31,no\n", ("ill", None, ("age",))),
        ("sex,age,status\nF,44,Died\nM,47,Alive\nF,31,Lost\n", ("status", None, ("age",))),
    ],
    ids=["deaths out of tested", "an outcome with one value", "a code is no predictor", "telling values"],
)
def test_typed_tables(text, expected):
    table = read_table(text.encode())
    spec = guess_spec(table.frame, table.written)
    assert (spec.outcome, spec.trials, spec.predictors) == expected
