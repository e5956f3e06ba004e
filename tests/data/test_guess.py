import numpy as np
import pandas as pd
import pytest

from explorer import fit, read_table
from explorer.data.guess import with_outcome, with_size_column
from explorer.data.shapes import cases_in, named_shapes
from explorer.data.spec import Spec
from explorer.present.model.scoring import score
from explorer.results.fitting import fit_spec
from explorer.results.scoring import performance
from explorer.results.typical_values import typical_values_of
from tests.cases import data_path, guessed


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("titanic", ("survived", ("yes",), ("sex",), None, None)),
        ("challenger", ("Fail", ("yes",), ("Temperature",), None, None)),
        ("penguins", ("sex", ("female",), ("body_mass_g",), None, None)),
        ("birthwt", ("low", ("1",), ("ptl",), None, None)),
        ("endometrial", ("HG", ("1",), ("EH",), None, None)),
        ("menarche", ("Menarche", (), ("Age",), "Total", None)),
        ("admissions", ("Admit", ("Admitted",), ("Dept",), None, "Freq")),
    ],
)
def test_public_tables(file, expected):
    spec = guessed(read_table(data_path(f"{file}.csv")).frame)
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
    frame = pd.DataFrame({name: IDENTIFIERS[name], "group": ["p", "p", "r", "s"] * 25, "ill": [0, 1] * 50})
    assert guessed(frame).predictors == ("group",)


def test_a_measurement_named_count_is_not_taken_for_a_frequency():
    frame = pd.DataFrame({"age": np.arange(20.5, 60), "count": np.arange(40) % 7, "ill": [0, 1] * 20})
    assert guessed(frame).counts is None


def test_a_rare_event_is_found_in_a_large_table():
    frame = pd.DataFrame({"x": np.linspace(0, 1, 90_000), "flag": np.arange(90_000) == 1})
    assert guessed(frame).positive == ("True",)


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
    spec = guessed(table.frame, table.written)
    assert (spec.outcome, spec.trials, spec.predictors) == expected


@pytest.mark.parametrize("events", [3, 17])
@pytest.mark.parametrize(
    "pair",
    [
        *("Ja/Nein", "Oui/Non", "Checked/Unchecked", "1/-1", "2/1", "Malignant/Benign", "died/alive", "T/F"),
        *("Smoker/Non-smoker", "Abnormal/Normal", "cured/not_cured", "Employed/Unemployed", "Low/Normal"),
        *("+/-", ">50K/<=50K", "Pass/Fail", "case/control", "Disease/NoDisease"),
    ],
)
def test_the_event_follows_the_words_whichever_is_commoner(pair, events):
    event, other = pair.split("/")
    cells = [event] * events + [other] * (20 - events)
    frame = read_table(
        "\n".join(["x,status", *(f"{i / 7},{cell}" for i, cell in enumerate(cells))]).encode()
    ).frame
    assert guessed(frame).positive == (event,)


@pytest.mark.parametrize("events", [3, 17])
@pytest.mark.parametrize(("labels", "event"), [(["Stayed", "Moved"], "Moved"), (["Yes", "No"], "Yes")])
def test_labelled_codes_give_the_higher_unless_the_words_differ(labels, event, events):
    status = pd.Categorical.from_codes([1] * events + [0] * (20 - events), labels, ordered=True)
    assert guessed(pd.DataFrame({"x": np.arange(20) / 7, "status": status})).positive == (event,)


def test_the_chosen_event_outlives_a_missing_code():
    frame = pd.DataFrame({"ill": ["No", "Yes", None]})
    spec = with_outcome(frame, Spec("ill", positive=("No",), negative=("Yes", "999")), "ill")
    assert (spec.positive, spec.negative) == (("No",), ("Yes",))


SNORING = "snoring,disease,no disease\n0,24,1355\n2,35,603\n4,21,192\n5,30,224\n"


@pytest.mark.parametrize(
    ("text", "shape", "cases"),
    [
        ("Dose,Killed,Number\n1.69,6,59\n1.72,13,60\n1.76,18,62\n", "trials", 181),
        (SNORING, "non_events", 2484),
        ("group,n,died\nPlacebo,100,20\nDrug,100,10\n", "trials", 200),
        ("dose,died,count\n1,Yes,1\n1,No,19\n2,Yes,4\n2,No,16\n16,Yes,20\n", "counts", 60),
    ],
)
def test_rows_that_cannot_be_single_cases_are_grouped(text, shape, cases):
    frame = read_table(text.encode()).frame
    spec = guessed(frame)
    assert (spec.shape, spec.predictors) == (shape, (frame.columns[0],))
    assert fit_spec(frame, spec).observations == cases_in(frame, spec) == cases


def test_a_score_named_n_is_offered_but_not_applied():
    child = np.arange(69)
    frame = pd.DataFrame({"age": child % 23, "class": child // 23, "n": child % 6 + 1, "passed": child % 2})
    assert guessed(frame).shape is None
    assert cases_in(frame, named_shapes(frame, "passed")[-1]) == frame["n"].sum()


def test_the_files_own_weight_counts_cases_only_if_whole():
    frame = pd.DataFrame({"x": [0, 0, 1, 1], "y": [0, 1, 0, 1], "w": [30, 10, 10, 20]})
    assert guessed(frame, weight="w").counts == "w"
    assert guessed(frame.assign(w=frame.w / 7), weight="w").counts is None


def test_events_beside_non_events_fit_as_in_r_and_swap_roles():
    frame = read_table(SNORING.encode()).frame
    model = fit(frame, "disease", ["snoring"], non_events="no disease")
    assert model.coefficients.estimate["snoring"] == pytest.approx(0.3973, abs=5e-5)
    counts = performance(model, frame, score(typical_values_of(model), frame)).scored.counts
    assert (counts.positives, counts.negatives) == (110, 2374)
    swapped = with_outcome(frame, model.spec, "no disease")
    assert fit_spec(frame, swapped).coefficients.estimate["snoring"] == pytest.approx(-0.3973, abs=5e-5)
    assert with_size_column(frame, swapped, "no disease") == model.spec


def test_cases_are_events_beside_non_cases_but_trials_beside_deaths():
    groups = {"sex": list("ffmm"), "score": [2, 3, 4, 5]}
    beside = guessed(pd.DataFrame(groups | {"cases": [4, 6, 3, 9], "non.cases": [80, 29, 36, 5]}))
    assert (beside.outcome, beside.non_events) == ("cases", "non.cases")
    first = named_shapes(pd.DataFrame(groups | {"die": [4, 6, 3, 9], "cases": [80, 29, 36, 15]}), "score")[0]
    assert (first.outcome, first.trials) == ("die", "cases")


@pytest.mark.parametrize(("event", "other"), [("Expired", "Discharged"), ("Recurrence", "Disease-free")])
@pytest.mark.parametrize("events", [3, 17])
def test_clinical_words_name_the_event(event, other, events):
    frame = pd.DataFrame({"age": np.arange(20.5, 40), "status": [event] * events + [other] * (20 - events)})
    assert guessed(frame).positive == (event,)
