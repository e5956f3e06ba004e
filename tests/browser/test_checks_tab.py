"""The Checks tab, as a visitor uses it."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from scipy.special import expit

from explorer.present.checks import check_table
from tests.cases import reference_model


def pick(app, title):
    app.main.get_by_role("radiogroup", name="Check to show").get_by_text(title, exact=True).click()
    app.settle()


def test_six_verdicts_share_one_picture_and_one_click_adds_the_interaction(visit):
    app = visit("model")
    app.example("Titanic passengers")
    app.click("Checks")
    for text in check_table(reference_model("titanic"))["text"]:
        expect(app.main.get_by_text(text, exact=True)).to_be_in_viewport()
    expect(app.main.get_by_role("img", name="Calibration")).to_be_in_viewport()
    expect(app.main.locator(".le-chart")).to_have_count(1)
    app.click("Add the interaction of sex and passengerClass")
    expect(app.main).to_contain_text("Interaction of sex and passengerClass ✕")
    expect(app.main).not_to_contain_text("“sex” depends on “passengerClass”")
    pick(app, "Influential rows")
    app.click("Leave out this row")
    expect(app.page.get_by_test_id("observations")).to_have_text("1045")


def test_one_click_lets_a_number_bend_and_its_cutoff_is_typed_in_any_range(visit):
    rng = np.random.default_rng(0)
    age = rng.integers(20, 81, 900)
    ill = np.where(rng.random(900) < expit(1.5 * np.sin((age - 20) / 9.5)), "yes", "no")
    app = visit("model")
    app.upload(("ages.csv", pd.DataFrame({"age": age, "ill": ill}).to_csv(index=False).encode()))
    app.click("Checks")
    app.click("Let age bend")
    expect(app.main).to_contain_text("No clear sign of a further bend.")
    expect(app.main).not_to_contain_text("Let age bend")
    app.open_page("Cutoff")
    for label, value in (("Boundary", "72"), ("Second boundary", "55.125")):
        app.page.get_by_label(label, exact=True).fill(value)
        app.page.keyboard.press("Enter")
        app.settle()
    expect(app.page.get_by_test_id("flagging")).to_contain_text("age ≤ 55.125 or ≥ ")
    last, counts = float(app.page.get_by_label("Second boundary").input_value()), app.counts()
    assert counts["tp"] + counts["fp"] == ((age <= 55.125) | (age >= last)).sum()


def test_a_wild_row_is_shown_first_and_left_out_and_its_terms_name_stays_text(visit):
    rng, name = np.random.default_rng(0), "![age](/x.png)"
    age = rng.integers(25, 75, 500)
    outcome = np.where(rng.random(500) < expit((age - 50) / 15), "yes", "no")
    age[12], outcome[12] = 250, "no"
    app = visit("model")
    app.upload(("ages.csv", pd.DataFrame({name: age, "outcome": outcome}).to_csv(index=False).encode()))
    app.click("Checks")
    expect(app.main).to_contain_text(f"Leaving out row 14 moves the coefficient of “{name}”")
    expect(app.main.get_by_role("img", name="Shift in the coefficient")).to_be_visible()
    expect(app.main.locator("img")).to_have_count(0)
    pick(app, "Linearity")
    app.click("Leave out row 14")
    expect(app.main).to_contain_text("Left out row 14")
    expect(app.main).not_to_contain_text("Take a look")
