"""New rows get a prediction, or an empty one with the reason."""

import numpy as np
import pandas as pd
import pytest

from explorer import InputError, fit
from explorer.data.table import Reading, ReadOptions
from explorer.present.model import scoring
from explorer.results.scoring import classified, performance, read_new_rows
from explorer.results.typical_values import typical_values_of
from tests.cases import REFERENCE, data_path, reference_model

TITANIC = reference_model("titanic")


def scored(text, model=TITANIC, **options):
    frame = read_new_rows(model, text.encode(), "new.csv", Reading("text"), ReadOptions(**options)).frame
    return frame, scoring.score(typical_values_of(model), frame)


def test_each_row_that_cannot_be_scored_is_empty_and_says_why():
    lines = [
        "30,male,1st",
        ",male,1st",
        "30,male,crew",
        "old,,1st",
        "120,female,3rd",
        "999,male,1st",
        "8,female,2nd",
    ]
    _, found = scored("\n".join(["age,sex,passengerClass", *lines]), missing_codes=(("age", ("999",)),))
    assert found["note"].to_dict() == {
        2: "",
        3: "age is missing or unreadable",
        4: "passengerClass is a category that the model never saw",
        5: "age is missing or unreadable; sex is missing",
        6: "age is outside the range of the data (0.1667 to 80)",
        7: "age is missing or unreadable",
        8: "",
    }
    classes = classified(TITANIC, found, 0.4)
    assert classes.drop(columns="note").loc[[3, 4, 5, 7]].isna().all(axis=None)
    assert classes["predicted"].dropna().to_dict() == {2: "yes", 6: "no", 8: "yes"}


def test_spelling_order_and_decimal_commas_do_not_matter():
    _, clean = scored("age,sex,passengerClass\n30.5,male,1st\n")
    _, typed = scored("PassengerClass;Age; Sex\n1ST;30,5; Male\n")
    pd.testing.assert_frame_equal(clean, typed)
    assert clean["low"].item() < clean["probability"].item() < clean["high"].item()


def test_a_value_without_a_logarithm_is_withheld():
    model = fit(TITANIC.frame, "survived", ["age"], transforms={"age": "log"})
    found = scoring.score(typical_values_of(model), pd.DataFrame({"age": [0.0, 5.0]}))
    assert np.isnan(found["probability"]).tolist() == [True, False] and "above zero" in found["note"][0]


def test_a_missing_column_or_the_wrong_kind_is_named():
    with pytest.raises(InputError, match="lack “sex” and “passengerClass”"):
        scored("age,fare\n30,7\n")
    with pytest.raises(InputError, match="must hold numbers"):
        scoring.score(typical_values_of(TITANIC), TITANIC.frame.assign(age=pd.Timestamp("2020-01-01")))


@pytest.mark.parametrize("name", ["titanic", "menarche", "admissions", "birthwt"])
def test_scoring_the_models_own_file_gives_rs_metrics(name):
    model, case = reference_model(name), REFERENCE[name]
    found = performance(model, *scored(data_path(case["file"]).read_text(), model))
    assert vars(found.scored.counts.at(0.5)) == case["expected"]["confusion"][1]
    assert scoring.performance_table(found, 0.5).numbers.brier.item() == pytest.approx(
        case["expected"]["brier"]
    )
    assert scoring.performance_table(found, 0.5).text["AUC"].item() == f"{case['expected']['auc']:.3f}"


def test_metrics_need_an_outcome_but_not_both_kinds():
    assert performance(TITANIC, *scored("age,sex,passengerClass\n30,male,3rd\n")) is None
    header = "age,sex,passengerClass,survived\n"
    table = scoring.performance_table(
        performance(TITANIC, *scored(header + "30,male,3rd,No\n9,female,1st,No\n")), 0.5
    ).text
    assert table[["Specificity", "Sensitivity", "AUC"]].to_numpy().tolist() == [
        ["50.0%", "undefined", "undefined"]
    ]
    frame, found = scored(header + "30,male,3rd,dead\n")
    (notice,) = scoring.performance_blocks(TITANIC, performance(TITANIC, frame, found), found, 0.5)
    assert "No scored row" in notice.text


def test_results_never_overwrite_a_column_of_the_users():
    frame, found = scored("age,sex,passengerClass\n30,male,1st\n")
    both = scoring.beside(frame.assign(note="mine"), found)
    assert (both["note"].item(), both["note_model"].item()) == ("mine", "")
