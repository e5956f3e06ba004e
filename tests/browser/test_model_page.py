"""The Model page, as a visitor uses it."""

import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.driver import TEN_PEOPLE
from tests.cases import data_path


@pytest.fixture
def titanic(visit):
    app = visit("model")
    app.example("Titanic passengers")
    return app


def row(app, table, first):
    rows = app.main.get_by_role("table", name=table, exact=True).get_by_role("row")
    return (
        rows.filter(has=app.page.get_by_role("cell", name=first, exact=True))
        .get_by_role("cell")
        .all_inner_texts()
    )


def type_in(app, label, text):
    field = app.main.get_by_role("spinbutton", name=label, exact=True)
    field.fill(text)
    field.press("Enter")
    app.settle()


def test_sentences_and_pictures_lead_and_tables_follow(titanic):
    expect(titanic.main).to_contain_text("Each rise of 10 in age goes with 0.71 times the odds")
    expect(titanic.main.get_by_role("img", name="Odds ratios for survived = yes")).to_be_in_viewport()
    expect(titanic.main.get_by_role("img", name="Probability of")).to_have_count(3)
    titanic.click("Tables")
    shown = [
        "sex[male]",
        "−2.498",
        "−2.829 to −2.178",
        "0.1660",
        "−15.04",
        "< 0.001",
        "0.0823",
        "0.0591 to 0.113",
    ]
    assert row(titanic, "Coefficients", "sex[male]") == shown
    assert row(titanic, "Likelihood-ratio tests", "passengerClass")[1:3] == ["118.89", "2"]
    assert row(titanic, "Measures of fit", "AIC")[1] == "992.45"


def test_a_model_is_built_compared_and_undone(titanic):
    titanic.click("Build")
    titanic.click("Pin this model")
    titanic.click("Add")
    expect(titanic.main).to_contain_text("The current model is better")
    expect(titanic.main).to_contain_text("Likelihood-ratio test: χ²")
    titanic.choose("Levels to merge", "1st", "2nd")
    titanic.click("Merge")
    titanic.choose("Filter by", "age")
    type_in(titanic, "From", "18")
    titanic.click("Filter")
    assert titanic.number("observations") == 892
    expect(titanic.main).to_contain_text("892 rows that they share")
    titanic.click("Effects")
    expect(titanic.main).to_contain_text("Where sex is male, each rise of 10 in age")
    for edit in (
        "Interaction of age and sex",
        "Merged “1st” and “2nd” of passengerClass",
        "Only age from 18",
    ):
        titanic.click(f"{edit} ✕")
    expect(titanic.main).to_contain_text("Each rise of 10 in age goes with 0.71 times the odds")


def test_a_filter_can_keep_blanks(visit):
    app = visit("model")
    columns = {"x": range(60), "g": ["A", "B", "C", None] * 15, "y": [0, 1, 1] * 20}
    app.upload(("blanks.csv", pd.DataFrame(columns).to_csv(index=False).encode()))
    app.click("Build")
    app.choose("Filter by", "g")
    app.choose("Keep", "A", "B")
    app.click("Filter")
    expect(app.main).to_contain_text("Without g “C” and blanks")
    app.choose("Keep", "(blank)")
    app.click("Filter")
    expect(app.main).to_contain_text("Without g “C” ✕")


def test_an_edit_that_leaves_no_rows_can_be_undone(titanic):
    titanic.click("Build")
    titanic.choose("Filter by", "age")
    type_in(titanic, "From", "500")
    titanic.click("Filter")
    expect(titanic.main).to_contain_text("No rows are left to fit")
    titanic.click("Only age from 500 ✕")
    assert titanic.number("observations") == 1046


def test_a_rare_level_is_named_and_users_text_stays_text(visit):
    app, rare = visit("model"), "![x](/x.png)<img src=/y.png>"
    kinds = ["a", "b", "c"] * 20 + [rare] * 2
    frame = pd.DataFrame({"kind": kinds, "outcome": ["yes", "no"] * 30 + ["yes"] * 2})
    app.upload(("rare.csv", frame.to_csv(index=False).encode()))
    expect(app.main).to_contain_text(f"Both rows with kind “{rare}” have the event")
    for tab in ("Effects", "Checks", "Predict", "Tables"):
        app.click(tab)
        expect(app.main.get_by_role("tabpanel").filter(visible=True)).to_contain_text("Firth’s")
        expect(app.main.locator("img")).to_have_count(0)
    assert row(app, "Measures of fit", "AIC")[1] == "undefined"
    app.page.get_by_role("button", name="Merge “").click()
    expect(app.page.get_by_text("Firth")).to_have_count(0)


def test_a_typed_case_and_a_file_are_scored(titanic):
    titanic.click("Predict")
    expect(titanic.page.get_by_test_id("prediction")).to_have_text("9.7%")
    titanic.choose("sex", "female")
    expect(titanic.main).to_contain_text("Predicted yes at the cutoff 0.50")
    type_in(titanic, "age", "130")
    expect(titanic.main).to_contain_text("age is outside the range of the data")
    titanic.main.locator("input[type=file]").set_input_files(data_path("titanic.csv"))
    expect(titanic.main).to_contain_text("1,046 rows scored")
    assert row(titanic, "Performance on the new rows", "1,046")[-2:] == ["0.840", "0.150"]
    with titanic.page.expect_download() as download:
        titanic.click("Download the scored rows")
    saved = pd.read_csv(download.value.path())
    assert saved["probability"].isna().sum() == (saved["note"] == "age is missing or unreadable").sum() == 263


def test_an_ambiguous_decimal_in_new_rows_is_settled_with_one_click(visit):
    app = visit(f"model{TEN_PEOPLE}")
    app.click("Predict")
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"age;note\n47,886;a\n"}
    app.main.locator("input[type=file]").set_input_files(file)
    app.click("The comma is the decimal mark")
    assert pd.read_csv(app.download("Download the scored rows"))["probability"][0] == pytest.approx(
        0.5, abs=1e-3
    )


def test_every_tab_survives_a_change_of_data(titanic):
    titanic.click("Build")
    titanic.click("Pin this model")
    for tab, example in zip(
        ("Build", "Predict", "Checks", "Tables", "Effects"),
        ["Challenger O-rings", "Palmer penguins", "Ten people and an offer"] * 2,
        strict=False,
    ):
        titanic.click(tab)
        titanic.example(example)
        expect(titanic.main.get_by_role("tab", name=tab)).to_have_attribute("aria-selected", "true")
        expect(titanic.main).not_to_contain_text("passengerClass")


def test_on_a_tablet_the_forest_gets_the_whole_width(visit):
    app = visit("model", viewport={"width": 900, "height": 1100})
    forest = app.main.get_by_role("img", name="Odds ratios").bounding_box()
    assert forest["width"] > 0.85 * app.main.bounding_box()["width"]


def test_new_rows_come_from_the_chosen_sheet_and_fitted_rows_are_pointed_out(titanic):
    frame, book = pd.read_csv(data_path("titanic.csv")), io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        frame.to_excel(writer, sheet_name="Old", index=False)
        frame[:5].to_excel(writer, sheet_name="New", index=False)
    titanic.click("Predict")
    file = {"name": "book.xlsx", "mimeType": "application/octet-stream", "buffer": book.getvalue()}
    titanic.main.locator("input[type=file]").set_input_files(file)
    expect(titanic.main).to_contain_text("The model was fitted to these rows")
    titanic.choose("Sheet", "New")
    expect(titanic.main).to_contain_text("5 rows scored")
    expect(titanic.main).not_to_contain_text("The model was fitted to these rows")
