"""Rivals, groups and calibration: asked for on the page, and kept in Undo and the report."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.layout import text_faults
from tests.browser.test_exports import open_report
from tests.cases import random_table

WARD = "<b>east</b> %{x}"


def test_they_are_asked_for_follow_the_slider_and_reach_the_report(app, tmp_path):
    frame = random_table(600, 2, strength=2)
    ward = np.where(frame.index % 3, "west", WARD)
    frame = frame.assign(risk=1 / (1 + np.exp(3 + frame.x0 + (ward == WARD))), ward=ward)
    app.upload(("lab.csv", frame.to_csv(index=False).encode()))
    app.open_page("Cutoff")
    app.pick("Score", "risk")
    app.pick("Rivals", "x1")
    app.pick("Rivals", "x0")
    app.pick("Rivals", "Remove x1")
    legend = app.page.get_by_test_id("view").locator(".legendtext")
    expect(legend).to_have_text(["risk", "Low x0"])
    expect(app.main).to_contain_text("x0 has an AUC of")
    app.click("Undo")
    expect(legend).to_have_count(3)
    assert text_faults(app.page) == []

    app.click("See their calibration")
    expect(app.page.get_by_test_id("calibration")).to_be_visible()
    verdict = f"average {frame.risk.mean():.1%}, and {frame.y.mean():.1%} were"
    expect(app.page.get_by_text(verdict)).to_be_visible()

    app.pick("View", "By group")
    app.pick("Split by", "ward")
    app.slider("Cutoff").fill("60")
    cutoff = float(app.page.get_by_label("Exact value").input_value())
    caught = frame.risk[(frame.ward == WARD) & (frame.y == 1)] >= cutoff
    table = app.page.get_by_role("table", name="Metrics by group")
    row = table.get_by_role("row").filter(has_text=WARD)
    expect(row.locator("td > div").first).to_have_text(f"{caught.sum()} of {len(caught)}")
    app.settle()
    assert text_faults(app.page) == []

    app.click("Export")
    open_report(app, tmp_path)
    app.slider("Cutoff").fill("30")
    by_ward = table.locator("td:nth-child(2) > div").all_inner_texts()
    assert sum(int(text.split()[0]) for text in by_ward) == app.counts()["tp"] > 0
    expect(app.page.get_by_text("x0 has an AUC of")).to_be_visible()
