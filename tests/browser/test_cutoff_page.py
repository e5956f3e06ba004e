import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from explorer.cutoff.policy import CutoffPolicy
from explorer.results.cross_validation import cross_validate, validate_rules
from tests.browser.driver import TEN_PEOPLE
from tests.cases import dated_table, fit_all, random_table, reference_model

RULES = {
    "Best Youden’s J": "youden",
    "Best F1": "f1",
    "Best accuracy": "accuracy",
    "Lowest cost": "cost",
    "Sensitivity at least": "sensitivity",
    "Specificity at least": "specificity",
    "Flag the top": "top",
}


@pytest.fixture
def titanic(visit):
    app = visit("cutoff")
    app.example("Titanic passengers")
    return app


def cells(confusion):
    return {cell: getattr(confusion, cell) for cell in ("tp", "fp", "fn", "tn")}


def box(app, label):
    return app.page.get_by_role("textbox", name=label, exact=True)


def enter(app, label, text):
    box(app, label).fill(text)
    box(app, label).press("Enter")
    app.settle()


def cutoff(app):
    return float(box(app, "Exact value").input_value())


def measure(app, key, table="Headline metrics"):
    """The value, the interval and the cross-validated value."""
    return app.page.get_by_role("table", name=table).locator(f"[data-measure={key}] td")


def drawn(app, testid):
    """Where the cutoff is painted along a chart's x axis: the middle of the pixels in the accent colour."""
    return app.page.get_by_test_id(testid).evaluate(
        """(node) => {
            const canvas = node.querySelector("canvas");
            const { xaxis: { range: [low, high] }, margin: { l, r } } = node.querySelector(".le-plotly").layout;
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            const xs = [];
            for (let i = 0; i < data.length; i += 4)
                if (Math.hypot(data[i] - 0x6d, data[i + 1] - 0x3f, data[i + 2] - 0xd6) < 9)
                    xs.push((i / 4) % canvas.width);
            const middle = (Math.min(...xs) + Math.max(...xs) + 1) / 2;
            return low + ((middle - l) / (canvas.width - l - r)) * (high - low);
        }"""
    )


def test_the_page_fits_the_screen_and_says_when_it_cannot_cross_validate(visit):
    app = visit(f"cutoff{TEN_PEOPLE}")
    assert app.counts() == {"tp": 4, "fp": 2, "fn": 1, "tn": 3}
    expect(app.main).to_contain_text("Of the 5 cases where purchased is “Yes”, 4 are caught")
    expect(app.main).to_contain_text("Too few cases to cross-validate")
    assert app.main.evaluate("(node) => node.scrollHeight - node.clientHeight") == 0


def test_every_stop_of_the_slider_shows_pythons_counts(titanic):
    shown = titanic.slider("Cutoff").evaluate(
        """(input) => Array.from({ length: Number(input.max) + 1 }, (_, stop) => {
            input.value = stop;
            input.dispatchEvent(new Event("input"));
            const count = (cell) => [cell, Number(document.querySelector(`[data-testid=${cell}]`).textContent)];
            return [Number(input.ariaValueText), Object.fromEntries(["tp", "fp", "fn", "tn"].map(count))];
        })"""
    )
    cutoffs = reference_model("titanic").cutoffs()
    assert len(shown) > 200
    assert [counts for _, counts in shown] == [cells(cutoffs.at(value)) for value, _ in shown]


def test_a_typed_cutoff_moves_every_view_and_is_the_fit_pages_too(titanic):
    enter(titanic, "Exact value", "0.31415")
    expected = reference_model("titanic").cutoffs().at(0.31415)
    assert titanic.counts() == cells(expected)
    assert drawn(titanic, "plot") == pytest.approx(0.31415, abs=0.005)
    flagged = (expected.tp + expected.fp) / 1046
    places = {"ROC": expected.fp / 619, "Precision-recall": expected.tp / 427, "Gain": flagged}
    for label in ("Precision-recall", "Metrics", "Cost", "Gain", "Net benefit", "ROC"):
        titanic.pick("View", label)
        assert drawn(titanic, "view") == pytest.approx(places.get(label, 0.31415), abs=0.005)
    titanic.open_page("Fit")
    titanic.to_the_end()
    assert (cutoff(titanic), titanic.counts()) == (0.31415, cells(expected))


def test_the_cutoff_is_dragged_on_both_pictures(titanic):
    cutoffs = reference_model("titanic").cutoffs()
    titanic.pick("Rule", "Best F1")
    titanic.drag(titanic.spot(0.5, 0.5), titanic.spot(0.8, 0.5))
    assert 0.7 < cutoff(titanic) < 0.9
    assert titanic.counts() == cells(cutoffs.at(cutoff(titanic)))
    expect(titanic.page.get_by_role("combobox", name="Rule")).to_have_value("")
    titanic.drag(titanic.spot(0.3, 0.3, "view"), titanic.spot(0.8, 0.08, "view"))
    assert cutoff(titanic) < 0.2
    assert titanic.counts() == cells(cutoffs.at(cutoff(titanic)))


def test_each_rule_gives_pythons_optimum_and_its_own_cross_validation(titanic):
    model = reference_model("titanic")
    caught, _ = validate_rules(model, cross_validate(model), [CutoffPolicy(rule) for rule in RULES.values()])
    for (name, rule), held_out in zip(RULES.items(), caught, strict=True):
        titanic.pick("Rule", name)
        assert titanic.counts() == cells(model.cutoffs().best(rule))
        expect(measure(titanic, "sensitivity").nth(2)).to_have_text(f"{held_out / 427:.1%}")


def test_costs_and_prevalence_choose_again_and_bad_ones_lose_nothing(titanic):
    cutoffs = reference_model("titanic").cutoffs()
    titanic.pick("Rule", "Lowest cost")
    enter(titanic, "Cost of a miss", "4,5")
    assert titanic.counts() == cells(cutoffs.best("cost", miss_cost=4.5))
    enter(titanic, "Prevalence (%)", "5")
    expected = cells(cutoffs.best("cost", miss_cost=4.5, prevalence=0.05))
    assert titanic.counts() == expected
    enter(titanic, "Cost of a false alarm", "-1")
    expect(titanic.main).to_contain_text("The cost of a false alarm must be")
    enter(titanic, "Cost of a miss", "1,000")
    assert "could mean either" in box(titanic, "Cost of a miss").evaluate("(node) => node.validationMessage")
    titanic.open_page("Fit")
    titanic.open_page("Cutoff")
    assert titanic.counts() == expected
    expect(titanic.main).to_contain_text("expected cost at 5% prevalence, with a miss costing 4.5")
    enter(titanic, "Prevalence (%)", "")
    expect(titanic.main).to_contain_text("of 100 flagged in this sample")


def test_a_cost_is_typed_as_money_is_written(titanic):
    titanic.pick("Rule", "Lowest cost")
    for typed, read in (
        ("1,000,000", "1000000"),
        ("$500", "500"),
        ("1.250,5 €", "1250.5"),
        ("£1,000.25", "1000.25"),
    ):
        enter(titanic, "Cost of a miss", typed)
        expect(box(titanic, "Cost of a miss")).to_have_value(read)


def test_the_cutoff_is_typed_in_the_predictors_units(visit):
    app = visit(f"cutoff{TEN_PEOPLE}")
    enter(app, "Boundary", "64")
    expect(app.page.get_by_test_id("flagging")).to_contain_text("age ≥ 64.0")
    assert app.counts() == {"tp": 3, "fp": 1, "fn": 2, "tn": 4}


def test_a_typed_value_stays_as_typed_on_every_page_and_after_a_reload(visit):
    app = visit("cutoff")
    enter(app, "Boundary", "47.125")
    stated, counts = box(app, "Exact value").input_value(), app.counts()
    app.open_page("Fit")
    app.to_the_end()
    expect(app.page.locator(".le-boundary")).to_have_text("Predicted Yes: age ≥ 47.125")
    assert (box(app, "Exact value").input_value(), app.counts()) == (stated, counts)
    app.open_page("Cutoff")
    app.page.reload()
    expect(app.page.get_by_test_id("flagging")).to_have_text(
        f"Flagged as Yes when p ≥ {stated}: age ≥ 47.125"
    )
    expect(box(app, "Boundary")).to_have_value("47.125")


def test_a_time_of_day_is_shown_and_typed(visit):
    app, frame = (
        visit("cutoff"),
        dated_table(400).assign(x0=pd.date_range("2023-01-01", periods=400, freq="7min")),
    )
    app.upload(("times.csv", frame.to_csv(index=False).encode()))
    app.page.get_by_label("Boundary", exact=True).fill("2023-01-01T14:35")
    expect(app.page.get_by_test_id("flagging")).to_contain_text("x0 ≥ 2023-01-01 14:35")
    assert app.counts()["tp"] + app.counts()["fp"] == (frame["x0"] >= "2023-01-01 14:35").sum()


def test_a_date_is_shown_and_typed_as_a_date(visit):
    app, frame = visit(), dated_table(400)
    app.upload(("dates.csv", frame.to_csv(index=False).encode()))
    expect(app.page.get_by_test_id("plot")).to_contain_text("Apr 2023")
    app.open_page("Cutoff")
    app.page.get_by_label("Boundary", exact=True).fill("2023-03-01")
    expect(app.page.get_by_test_id("flagging")).to_contain_text("x0 ≥ 2023-03-01")
    assert app.counts()["tp"] + app.counts()["fp"] == (frame["x0"] >= "2023-03-01").sum()


def test_an_undefined_metric_says_why(visit):
    app = visit("cutoff")
    app.page.get_by_text("All metrics, explained").click()
    app.slider("Cutoff").press("End")
    expect(measure(app, "lr_positive", "All metrics").nth(0)).to_have_text("undefined")
    expect(measure(app, "lr_positive", "All metrics").nth(1)).to_have_text("no false alarms")


def test_a_cell_opens_its_rows_and_users_text_stays_text(visit):
    app, marked = visit("cutoff"), "<b>bold</b> %{x}"
    frame = pd.DataFrame(
        {"age": [15, 25, 30, 40, 45, 55], "bought": np.array(["no", "yes"])[[0, 1, 0, 0, 1, 1]]}
    )
    app.upload(("sales.csv", frame.rename(columns={"age": marked}).to_csv(index=False).encode()))
    expect(app.page.get_by_test_id("flagging")).to_contain_text(f"{marked} ≥ 35.0")
    app.page.get_by_test_id("fn").click()
    dialog = app.page.get_by_role("dialog")
    expect(dialog.get_by_role("columnheader")).to_have_text(["Row", "Probability", "bought", marked])
    expect(dialog.get_by_role("cell")).to_contain_text(["3", "0.", "yes", "25"])
    app.click("Close", dialog)
    expect(dialog).to_be_hidden()


def test_a_large_rare_table_gets_its_cross_validation_unasked(visit):
    app, frame = visit("cutoff"), random_table(60_000, 1, seed=1, intercept=-7).round(4)
    app.upload(("rare.csv", frame.to_csv(index=False).encode()))
    model = fit_all(frame)
    expect(measure(app, "auc").nth(2)).to_have_text(f"{cross_validate(model).auc:.3f}")
    app.drag(app.spot(0.9, 0.5), app.spot(0.55, 0.5))
    assert cutoff(app) < 0.005
    assert app.counts() == cells(model.cutoffs().at(cutoff(app)))
