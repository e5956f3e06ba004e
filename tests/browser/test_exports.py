"""Each export is downloaded and read."""

import io
import zipfile

import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect

from explorer import fit, open_analysis, read_table
from tests.cases import REFERENCE, data_path, reference_model


def type_cutoff(app, text):
    app.page.get_by_label("Exact value").fill(text)
    app.page.keyboard.press("Enter")
    app.settle()


def open_report(app, tmp_path):
    report = tmp_path / "report.html"
    report.write_bytes(app.download("Report").read_bytes())
    app.context.set_offline(True)
    app.page.goto(report.as_uri())
    return report.read_text()


def test_the_report_plays_offline_and_its_slider_agrees_with_python(app, tmp_path):
    by_age = pd.read_csv(data_path("titanic.csv"))[["survived", "age"]].assign(passengerClass="any")
    app.upload(("titanic.csv", by_age.to_csv(index=False).encode()))
    app.open_page("Cutoff")
    app.pick("Rule", "Best Youden’s J")
    app.click("Export")
    text = open_report(app, tmp_path)
    model = fit(read_table(data_path("titanic.csv")).frame, "survived", ["age"])
    assert app.counts()["tp"] == model.cutoffs().best("youden").tp
    expect(app.page.locator("main")).to_contain_text("this cutoff was chosen to maximise Youden’s J")
    assert "titanic" not in text
    assert "passengerClass" not in text

    app.page.get_by_label("Speed").select_option("4")
    app.page.get_by_role("button", name="Play").click()
    expect(app.page.locator(".le-story")).not_to_contain_text("This is the top")
    expect(app.page.locator(".le-story")).to_contain_text("This is the top")
    assert app.number("log-likelihood") == pytest.approx(model.log_likelihood, abs=1e-6)
    for stop in (0, 38, 41, 47):
        app.slider("Cutoff").fill(str(stop))
        cutoff = float(app.slider("Cutoff").get_attribute("aria-valuetext"))
        assert app.counts() | {"cutoff": cutoff} == vars(model.cutoffs().at(cutoff))
    intercept, slope = model.coefficients.estimate
    boundary = (np.log(cutoff / (1 - cutoff)) - intercept) / slope
    expect(app.page.locator(".le-fit .le-boundary")).to_contain_text(f"{abs(boundary):.1f}")
    assert app.page.pdf().startswith(b"%PDF")
    app.page.get_by_role("button", name="Put it back").click()
    assert app.counts()["tp"] == model.cutoffs().best("youden").tp
    expect(app.page.get_by_text("The cutoff has been moved")).to_be_hidden()


def test_ticking_the_box_includes_the_points(app, tmp_path):
    app.upload(data_path("challenger.csv"))
    app.click("Export")
    app.page.get_by_text("Include individual points").click()
    app.settle()
    open_report(app, tmp_path)
    expect(app.page.locator(".le-factor")).to_have_count(23)


def test_tables_and_scripts_follow_the_cutoff_even_while_the_menu_is_open(app):
    app.example("Titanic passengers")
    app.click("Export")
    app.slider("Cutoff").fill("0")
    app.settle()
    assert set(pd.read_csv(app.download("Predictions")).predicted.dropna()) == {"yes"}
    app.page.keyboard.press("Escape")
    type_cutoff(app, "0.2")
    app.click("Export")

    answers = REFERENCE["titanic"]["expected"]
    rows = pd.read_csv(app.download("Predictions"))
    assert len(rows) == 1309
    assert rows.error.value_counts()[["false positive", "false negative"]].tolist() == [278, 58]
    assert (rows.left_out_because == "age is missing").sum() == 263
    terms = pd.read_csv(app.download("Coefficients"), index_col="term")
    assert terms.low.to_dict() == pytest.approx(answers["ci_low"], rel=1e-5)
    chosen = pd.read_csv(app.download("Cutoffs")).query("chosen")
    assert chosen[["cutoff", "tp", "fp", "fn", "tn"]].to_dict("records") == answers["confusion"][:1]
    steps = pd.read_csv(app.download("Solver steps"))
    assert steps.log_likelihood.tolist() == pytest.approx(reference_model("titanic").trace().log_likelihood)
    book = pd.read_excel(
        io.BytesIO(app.download("Workbook").read_bytes()), sheet_name=None, engine="openpyxl"
    )
    assert list(book) == [
        *(
            "Methods",
            "Rows",
            "Odds ratios",
            "Performance",
            "Predictions",
            "Coefficients",
            "Table 1",
            "Table 2",
        ),
        *("Cutoffs", "Calculator", "Equation"),
    ]
    assert "at least 0.20" in book["Methods"].iloc[0, 0]
    assert book["Performance"].all_cases_auc.dropna().item() == pytest.approx(answers["auc"])
    assert book["Odds ratios"].iloc[0, :2].tolist() == ["age: +10", "0.71 (0.63–0.80)"]
    assert (
        openpyxl.load_workbook(io.BytesIO(app.download("Calculator").read_bytes()))["Calculator"]["B2"].value
        == 0.2
    )
    assert "at least 0.20" in docx.Document(io.BytesIO(app.download("Word").read_bytes())).paragraphs[2].text
    assert book["Predictions"].probability.to_numpy() == pytest.approx(
        rows.probability.to_numpy(), nan_ok=True
    )
    for language, name, line in (("Python", "fit.py", "cutoff = 0.2\n"), ("R", "fit.R", "cutoff <- 0.2\n")):
        with zipfile.ZipFile(app.download(language)) as archive:
            assert line in archive.read(name).decode()
            assert archive.read("data.csv").count(b"\n") == 1047


def test_a_link_reopens_the_drawing_the_solver_the_cutoff_and_the_page(visit):
    app = visit(permissions=["clipboard-read", "clipboard-write"])
    app.click("Edit these points")
    app.page.mouse.click(*app.spot(0.3, 0.2))
    app.settle()
    app.click("Solvers")
    app.page.get_by_label("Solver", exact=True).select_option("newton")
    type_cutoff(app, "0.617")
    app.open_page("Cutoff")
    app.click("Export")
    points = pd.read_csv(app.download("Drawn points"))
    assert (len(points), points.age[0]) == (13, 19)
    app.click("Copy link")
    link = app.page.evaluate("navigator.clipboard.readText()")

    other = visit(link.removeprefix(f"{app.url}/"))
    assert other.counts() == app.counts()
    expect(other.page.get_by_role("combobox", name="Rule")).to_be_visible()
    other.open_page("Fit")
    other.page.reload()
    expect(other.page.get_by_label("Solver", exact=True)).to_have_value("newton")
    expect(other.page.get_by_label("Exact value")).to_have_value("0.617")
    other.click("Export")
    assert pd.read_csv(other.download("Drawn points")).equals(points)


def test_an_upload_leaves_nothing_in_the_address(app):
    assert "?scene=1." in app.page.url
    app.upload(data_path("titanic.csv"))
    app.open_page("Model")
    assert app.page.url == f"{app.url}/model?scene=upload"
    app.page.reload()
    expect(app.page.get_by_test_id("observations")).to_have_text("1309")
    assert app.page.url == f"{app.url}/model?scene=upload"


def test_a_damaged_link_gets_a_message_and_the_opening_scene(visit):
    app = visit("?scene=1.eJxtUk1v")
    expect(app.page.get_by_text("This link is damaged")).to_be_visible()
    assert app.number("observations") == 12


def test_a_download_that_is_pressed_during_a_run_arrives_with_the_latest_choices(app):
    for example, outcome in [("Titanic passengers", "survived"), ("Palmer penguins", "sex")] * 3:
        app.example(example)
        app.click("Export")
        app.page.keyboard.press("Escape")  # which starts a run
        with app.page.expect_download(timeout=20_000) as started:
            app.page.get_by_role("button", name="Save", exact=True).click()
        assert open_analysis(started.value.path()).spec.outcome == outcome
