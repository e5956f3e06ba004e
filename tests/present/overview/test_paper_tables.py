"""Table 1 and Table 2 print what R and a count by hand give."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer.data.spec import Label, Spec
from explorer.present.overview.tables import paper_tables
from explorer.results.fitting import fit_spec
from tests.cases import data_path

BIRTHS = pd.read_csv(data_path("birthwt.csv"))
SPEC = Spec(
    "low", ("lwt", "smoke", "race"), categorical=("race",), labels=(Label("lwt", "Weight", "lb", 10),)
)


def tables(frame=BIRTHS, every_column=False, discreet=False, **changes):
    return paper_tables(fit_spec(frame, replace(SPEC, **changes)), every_column, discreet)


def test_the_cells_are_rs():
    # tapply(lwt, low, quantile); table(race, low); confint(glm(low ~ lwt + smoke + factor(race), binomial))
    first, second = (one.text for one in tables())
    assert list(first)[2:4] == ["low = 0 (n = 130)", "low = 1 (n = 59)"]
    assert first.iloc[0].tolist() == [
        "Weight (lb)",
        "median (quartiles)",
        "123.5 (113–147)",
        "120 (104–130)",
        "0",
    ]
    assert first.iloc[4].tolist() == ["", "2", "15 (11.5%)", "11 (18.6%)", ""]
    assert second.iloc[[0, 3, 4]].to_numpy().tolist() == [
        ["Weight (lb)", "per 10 lb", "0.869 (0.764–0.974)", "0.014", "0.876 (0.768–0.985)"],
        ["race", "1", "reference", "0.082", "reference"],
        ["", "2", "2.33 (0.926–5.77)", "", "3.63 (1.34–10.1)"],
    ]


def test_a_step_on_a_flag_scales_both_ratios():
    usual, halved = (tables(labels=labels)[1].numbers.iloc[2] for labels in ((), (Label("smoke", step=0.5),)))
    for name in ("crude_odds_ratio", "crude_low", "adjusted_odds_ratio", "adjusted_high"):
        assert halved[name] ** 2 == pytest.approx(usual[name])


def test_a_curved_or_interacting_predictor_has_words_and_no_adjusted_number():
    second = tables(transforms=(("lwt", "spline"),), interactions=(("smoke", "race"),))[1]
    assert second.text.iloc[:, -1].tolist() == [
        "curved (spline)",
        "depends on race",
        "",
        "depends on smoke",
        "",
        "",
    ]
    assert second.numbers.adjusted_odds_ratio.isna().all()
    assert second.text.iloc[:, 2].equals(tables()[1].text.iloc[:, 2])


def test_kept_blanks_get_a_line_with_the_models_ratio():
    frame = BIRTHS.assign(
        lwt=BIRTHS.lwt.mask(BIRTHS.index % 5 == 0), race=BIRTHS.race.mask(BIRTHS.index % 7 == 0)
    )
    model = fit_spec(frame, replace(SPEC, keep_missing=("lwt", "race")))
    first, second = paper_tables(model, every_column=False)
    kept = second.numbers[second.text["Level or step"] == "(missing)"]
    expected = model.coefficients.estimate[["Weight missing", "race[(missing)]"]]
    assert np.log(kept.adjusted_odds_ratio).tolist() == pytest.approx(expected.tolist())
    assert first.text.Missing.tolist() == ["38", "0", "", "27", "", ""]


def test_every_column_leaves_out_identifiers_and_marks_firths_method():
    second = tables(BIRTHS.assign(id=BIRTHS.index), every_column=True)[1]
    crude = second.text.set_index("Characteristic").iloc[:, 1]
    assert "id" not in crude and [name for name, cell in crude.items() if "†" in cell] == ["bwt"]
    assert "†" in second.footnote and "†" not in tables()[1].footnote


def test_a_discreet_table_gives_no_median_of_a_handful():
    few = BIRTHS.drop(BIRTHS.index[BIRTHS.low == 1][4:])
    cells = [
        tables(few, discreet=one, predictors=("lwt",))[0].text.iloc[0, 2:4].tolist() for one in (False, True)
    ]
    assert all(cells[0]) and cells[1] == [cells[0][0], ""]


def test_the_lasso_has_no_intervals_and_leaves_the_crude_ratios_alone():
    model = fit_spec(BIRTHS, replace(SPEC, method="lasso", penalty=0.06))
    second = paper_tables(model, every_column=False)[1]
    shown = second.text["Adjusted odds ratio"]
    assert shown[0] == f"{np.exp(10 * model.coefficients.estimate['Weight']):.3f}"
    assert shown[4] == "shrunk to 1" and "(" not in "".join(shown)
    assert second.text.iloc[:, 2].equals(tables()[1].text.iloc[:, 2])
