"""Table 1 and Table 2 print what R and a count by hand give."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer.data.spec import Filter, Label, Spec
from explorer.present.cells import odds_ratio_texts, quartile_texts, share_text
from explorer.present.overview.payload import overview_payload
from explorer.present.overview.tables import paper_tables
from explorer.results.fitting import fit_spec
from explorer.results.overview.adjusted import adjusted_of
from explorer.results.overview.columns import Overview
from tests.cases import data_path

BIRTHS = pd.read_csv(data_path("birthwt.csv"))
SPEC = Spec(
    "low", ("lwt", "smoke", "race"), categorical=("race",), labels=(Label("lwt", "Weight", "lb", 10),)
)


def tables(frame=BIRTHS, every_column=False, discreet=False, **changes):
    return paper_tables(fit_spec(frame, replace(SPEC, **changes)), every_column, discreet)


def page(frame, spec):
    overview = Overview(frame, spec)
    overview.summaries(spec, overview.columns)
    return overview_payload(frame, spec, overview, adjusted_of(fit_spec(frame, spec)), None, editable=True)


def on_page(frame, spec, column):
    return next(row["found"] for row in page(frame, spec)["rows"] if row["column"] == column)


def test_the_cells_are_rs():
    # tapply(lwt, low, quantile); table(race, low); confint(glm(low ~ lwt + smoke + factor(race), binomial)); drop1
    first, second = (one.text for one in tables())
    assert list(first)[2:4] == ["low = 0 (n = 130)", "low = 1 (n = 59)"]
    assert first.iloc[0].tolist() == [
        "Weight (lb)",
        "median (quartiles)",
        "123.5 (113.0–147.0)",
        "120.0 (104.0–130.0)",
        "0",
    ]
    assert first.iloc[4].tolist() == ["", "2", "15 (11.5%)", "11 (18.6%)", ""]
    assert second.iloc[[0, 3, 4]].to_numpy().tolist() == [
        ["Weight (lb)", "per 10 lb", "0.87 (0.76–0.97)", "0.014", "0.88 (0.77–0.98)", "0.026"],
        ["race", "1", "reference", "0.082", "reference", "0.009"],
        ["", "2", "2.33 (0.93–5.77)", "", "3.63 (1.34–10.08)", ""],
    ]


def test_a_step_on_a_flag_scales_both_ratios():
    usual, halved = (tables(labels=labels)[1].numbers.iloc[2] for labels in ((), (Label("smoke", step=0.5),)))
    for name in ("crude_odds_ratio", "crude_low", "adjusted_odds_ratio", "adjusted_high"):
        assert halved[name] ** 2 == pytest.approx(usual[name])


def test_an_interacting_predictor_has_words_and_a_test_of_all_its_terms():
    # anova(glm(low ~ lwt + factor(race), binomial), glm(low ~ lwt + smoke * factor(race), binomial), test = "LRT")
    second = tables(interactions=(("smoke", "race"),))[1]
    assert second.text.iloc[1:, 4].tolist() == ["depends on race", "", "depends on smoke", "", ""]
    assert second.numbers.adjusted_odds_ratio[1:].isna().all()
    assert second.numbers.adjusted_p_value[1] == pytest.approx(0.01379, abs=1e-5)
    assert second.text.iloc[:, 2].equals(tables()[1].text.iloc[:, 2])


def test_a_curve_has_ratios_between_stated_values():
    # m <- glm(low ~ lwt + I(lwt^2) + smoke, binomial); exp(diff(predict(m, lwt = c(100, 121, 170)))); anova
    first, second = tables(predictors=("lwt", "smoke"), transforms=(("lwt", "square"),))
    assert second.text.iloc[:3, 1].tolist() == ["per 10 lb", "121 lb vs 100 lb", "170 lb vs 121 lb"]
    assert second.numbers.adjusted_odds_ratio[1:3].tolist() == pytest.approx([0.6969180, 0.5210521])
    assert second.text.iloc[0, 4:].tolist() == ["curved (square)", "0.059"] and len(first.text) == 3
    # exp(confint(glm(low ~ log(lwt, 1.1), binomial)))
    second = tables(predictors=("lwt",), transforms=(("lwt", "log"),))[1]
    assert second.text.iloc[1, [1, 4]].tolist() == ["per 10% rise", "0.83 (0.70–0.96)"]


@pytest.mark.parametrize("more", [{"transforms": (("lwt", "spline"),)}, {"interactions": (("lwt", "race"),)}])
def test_a_term_that_the_lasso_dropped_neither_bends_nor_interacts(more):
    plain, second = (tables(method="lasso", penalty=0.07, **one)[1] for one in ({}, more))
    assert second.numbers.adjusted_odds_ratio[0] < 1
    assert second.text.equals(plain.text) and second.footnote == plain.footnote


def test_a_flags_blanks_are_against_its_reference_though_its_median_is_the_other_value():
    # g <- ifelse(blank, "m", 1 - smoke); exp(confint(glm(low ~ g + lwt, binomial)))
    frame = BIRTHS.assign(clean=(1 - BIRTHS.smoke).mask(BIRTHS.index % 5 == 0))
    second = tables(frame, predictors=("clean", "lwt"), keep_missing=("clean",))[1]
    assert second.text.iloc[:3, [1, 4]].to_numpy().tolist() == [
        ["0", "reference"],
        ["1", "0.66 (0.33–1.36)"],
        ["(missing)", "0.90 (0.36–2.16)"],
    ]


@pytest.mark.parametrize(
    ("changes", "base"),
    [
        ({"reference": (("race", "(missing)"),)}, "(missing)"),
        ({"merges": (("race", ("1", "(missing)")),)}, "1 + (missing)"),
        ({"merges": (("race", ("2", "3")),), "reference": (("race", "2 + 3"),)}, "2 + 3"),
    ],
)
def test_alone_in_the_model_a_category_has_its_crude_ratios(changes, base):
    frame = BIRTHS.assign(race=BIRTHS.race.mask(BIRTHS.index % 7 == 0).astype("Int64"))
    first, second = tables(frame, predictors=("race",), keep_missing=("race",), **changes)
    assert second.text.set_index("Level or step").loc[base].tolist().count("reference") == 2
    both = second.numbers.dropna(subset="crude_odds_ratio")
    assert len(both) and both.crude_odds_ratio.tolist() == pytest.approx(both.adjusted_odds_ratio.tolist())
    assert first.text.Missing[0] == "27"


def test_columns_that_are_blank_together_share_a_line_and_say_so():
    frame = BIRTHS.assign(**{name: BIRTHS[name].mask(BIRTHS.index % 5 == 0) for name in ("lwt", "smoke")})
    assert "stands for its blanks too" in tables(frame, keep_missing=("lwt", "smoke"))[1].footnote
    assert "stands for" not in tables(frame, keep_missing=("lwt",))[1].footnote


def test_crude_ratios_follow_the_model_to_another_reference():
    frame = BIRTHS.assign(lwt=BIRTHS.lwt.mask(BIRTHS.race == 1))
    second = tables(frame)[1]
    assert second.text.iloc[4, [1, 2, 4]].tolist() == ["2", "reference", "reference"]
    assert second.numbers.crude_odds_ratio[5] == pytest.approx((25 / 42) / (11 / 15))
    assert on_page(frame, SPEC, "race")["lines"][1]["crude"]["words"] == "reference"


def test_the_footnotes_say_which_cases_are_counted():
    frame = BIRTHS.assign(lwt=BIRTHS.lwt.mask(BIRTHS.index < 3), low=BIRTHS.low.mask(BIRTHS.index == 9))
    for table in tables(frame):
        assert table.footnote.startswith(
            "The table covers 188 cases. Rows not counted: 1 because low is missing. "
            "The model uses 185 of the 188, and leaves out 3 that lack “Weight”."
        )
    assert "The table covers 189 cases. The model uses the same cases." in tables()[0].footnote


def test_test_rows_change_nothing_on_the_page_and_it_says_so():
    spec, held = replace(SPEC, holdout=Filter("ftv", low=2)), BIRTHS.ftv >= 2
    shown, alone = page(BIRTHS, spec), page(BIRTHS[~held], SPEC)
    told = f"These figures are of the training rows alone: {held.sum()} test rows are held out."
    assert shown == alone | {"scope": told} and not alone["scope"]
    assert all(table.footnote.startswith(told) for table in tables(holdout=spec.holdout))


def test_the_picture_pools_a_thin_bin_and_marks_a_thin_level():
    months = np.repeat([12, 24, 36, 72], [100, 100, 99, 1])
    frame = pd.DataFrame({"y": (np.arange(300) % 4 == 3).astype(int), "months": months})
    spec = Spec("y", ("months",))
    assert "highest: 25.0%, 25.0%, 25.0%. " in on_page(frame, spec, "months")["sketch"]["words"]
    bars = on_page(frame, replace(spec, categorical=("months",)), "months")["sketch"]
    assert bars["thin"] == [False, False, False, True] and "72 100.0% (of only 1 case)" in bars["words"]


@pytest.mark.parametrize(
    "written",
    [
        {1.03299: "1.033", 0.99928: "0.999", 1.0676: "1.068"},
        {1.0588: "1.06", 1.0064: "1.01", 1.1137: "1.11"},
        {1.2: "1.2000", 1.0002: "1.0002", 1.44: "1.4400"},
        {1.001: "1.00", 0.5: "0.50", 2: "2.00"},
        {1.0164: "1.016", 1.0088: "1.009", 1.0244: "1.024"},
        {0.07996: "0.080", 0.00372: "0.004", 1.7599: "1.760"},
        {1.0036: "1.004"},
        {1: "1.00"},
    ],
)
def test_a_ratio_and_its_limits_share_their_decimals(written):
    ratio, *limits = np.log(list(written))
    assert odds_ratio_texts(ratio, limits) == list(written.values())


@pytest.mark.parametrize(
    ("groups", "written"),
    [
        ([[3.36, 3.6, 3.8225]], "3.36 3.60 3.82"),
        ([[2, 7, 14], [1, 2, 6.5]], "2.0 7.0 14.0 1.0 2.0 6.5"),
        ([[110, 123.5, 140]], "110.0 123.5 140.0"),
        ([[0, 0, 0]], "0 0 0"),
        ([[2019.21, 2019.52, 2019.9]], "2019.21 2019.52 2019.90"),
        ([[0.04, 20, 300]], "0.04 20.00 300.00"),
    ],
)
def test_quartiles_share_their_decimals(groups, written):
    assert np.ravel(quartile_texts(np.array(groups, dtype=float))).tolist() == written.split()


def test_a_share_has_one_decimal_and_is_never_rounded_to_none_or_all():
    shown = [share_text(share) for share in (0, 0.0004, 0.0034, 0.994, 0.9996, 1)]
    assert shown == ["0.0%", "< 0.1%", "0.3%", "99.4%", "> 99.9%", "100.0%"]


def test_kept_blanks_get_a_line_with_the_models_ratio():
    frame = BIRTHS.assign(
        lwt=BIRTHS.lwt.mask(BIRTHS.index % 5 == 0), race=BIRTHS.race.mask(BIRTHS.index % 7 == 0)
    )
    model = fit_spec(frame, replace(SPEC, keep_missing=("lwt", "race")))
    first, second = paper_tables(model, every_column=False)
    labels = f"(missing) vs median {frame.lwt.median():g} lb", "(missing)"
    kept = second.numbers[second.text["Level or step"].isin(labels)]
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
    assert shown[0] == f"{np.exp(10 * model.coefficients.estimate['Weight']):.2f}"
    assert "Adjusted p" not in second.text
    assert shown[4] == "shrunk to 1" and "(" not in "".join(shown)
    assert second.text.iloc[:, 2].equals(tables()[1].text.iloc[:, 2])
