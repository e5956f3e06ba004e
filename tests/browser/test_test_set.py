"""Choosing a test set, and taking away what the page then shows."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.cases import random_table

STUDY = random_table(200, 1, strength=8).assign(day=pd.date_range("2023-01-01", periods=200))
LATER = random_table(60, 1, seed=3)


def pick_in_dialog(app, label, option):
    app.page.get_by_role("combobox", name=label).click()
    app.page.get_by_role("listbox").get_by_role("option", name=option, exact=True).click()
    app.settle()


def events_and_cases(app):
    counts = app.counts()
    return counts["tp"] + counts["fn"], sum(counts.values())


def test_a_split_is_previewed_applied_in_one_step_and_exported(app):
    app.upload(("study.csv", STUDY.to_csv(index=False).encode()))
    app.open_page("Cutoff")
    dialog, cases = app.page.get_by_role("dialog"), app.page.get_by_role("combobox", name="Cases", exact=True)
    app.pick("Cases", "A test set…")
    app.click("New draw")
    expect(dialog).to_contain_text("seed 1")
    app.page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    expect(cases).to_have_value("training")

    app.pick("Cases", "A test set…")
    app.click("By column")
    pick_in_dialog(app, "Column", "x0")
    dialog.get_by_role("spinbutton").fill("99")
    dialog.get_by_role("spinbutton").press("Enter")
    expect(dialog).to_contain_text("it has no rows")
    expect(dialog.get_by_role("button", name="Use this test set")).to_be_disabled()
    pick_in_dialog(app, "Column", "day")
    events = STUDY.y[139:].sum()
    expect(dialog.get_by_role("row").last).to_contain_text(f"Test61{events} (")
    app.click("Use this test set")
    expect(app.sidebar).to_contain_text("139 rows used, 61 held out, 0 left out")
    assert events_and_cases(app) == (events, 61)

    app.click("Export")
    rows = pd.read_csv(app.download("Predictions"))
    assert rows["set"].tolist() == ["training"] * 139 + ["test"] * 61
    assert (rows.error[139:] == "false positive").sum() == app.counts()["fp"]
    app.page.keyboard.press("Escape")
    app.click("Undo")
    expect(app.sidebar).to_contain_text("200 rows used, 0 left out")
    expect(cases).to_have_value("training")


def test_a_column_with_no_model_is_tested_on_a_second_file_and_reported(app, tmp_path):
    app.upload(("study.csv", STUDY.drop(columns="day").to_csv(index=False).encode()))
    app.open_page("Cutoff")
    app.pick("Score", "x0")
    app.sidebar.get_by_role("combobox", name="Predictors").press("Backspace")
    app.page.keyboard.press("Escape")
    expect(app.page.get_by_test_id("observations")).to_have_count(0)
    app.pick("Cases", "A test set…")
    app.click("Second file")
    dialog = app.page.get_by_role("dialog")
    content = LATER.to_csv(index=False).encode()
    dialog.locator("input[type=file]").set_input_files(
        {"name": "later.csv", "mimeType": "text/csv", "buffer": content}
    )
    expect(dialog.get_by_role("row").last).to_contain_text("Test60")
    app.click("Use this test set")
    assert events_and_cases(app) == (LATER.y.sum(), 60)

    shown = app.counts()
    app.click("Export")
    cutoffs = pd.read_csv(app.download("Cutoffs"))
    chosen = cutoffs[cutoffs.chosen].iloc[0]
    flagged = (np.less_equal if "≤" in chosen.event_when else np.greater_equal)(LATER.x0, chosen.cutoff)
    assert (
        (chosen.tp, chosen.fp)
        == (shown["tp"], shown["fp"])
        == (LATER.y[flagged].sum(), (1 - LATER.y[flagged]).sum())
    )
    report = tmp_path / "report.html"
    report.write_bytes(app.download("Report").read_bytes())
    app.page.goto(report.as_uri())
    expect(app.page.get_by_role("heading", name="x0 as a marker of y = 1")).to_be_visible()
    assert app.counts() == shown
