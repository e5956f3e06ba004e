"""The resampled cutoffs and the model's optimism, as a visitor uses them."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.layout import text_faults
from tests.cases import reference_model


def finding(page):
    words = page.get_by_test_id("wobble").locator(".le-finding")
    expect(words).to_be_visible()
    return words.inner_text()


def pile(app):
    return app.page.get_by_test_id("plot").locator("canvas").evaluate("(canvas) => canvas.toDataURL()")


def test_the_cutoffs_pile_up_follow_the_rule_and_reach_the_link_and_the_report(visit, tmp_path):
    app, model = visit("cutoff"), reference_model("titanic")
    app.example("Titanic passengers")
    bare, counts = pile(app), app.counts()
    app.click("Resample")
    expect(app.page.get_by_role("progressbar", name="Resamples")).to_be_visible()
    assert "Youden" in finding(app.page)
    assert pile(app) != bare and app.counts() == counts
    app.page.emulate_media(reduced_motion="reduce")
    app.pick("Rule", "Best F1")
    assert app.page.get_by_role("progressbar", name="Resamples").is_hidden()
    said, found = finding(app.page), model.cutoffs().bootstrap("f1")
    ends = re.search(r"best F1 was from (\S+) to (\S+)\. ", said).groups()
    assert list(map(float, ends)) == pytest.approx([found.low, found.high], abs=0.01)
    assert f"{found.specificity:.1%} specificity" in said
    assert text_faults(app.page) == []
    assert finding(visit(app.page.url.removeprefix(f"{app.url}/")).page) == said

    app.click("Export")
    report = app.context.new_page()
    report.goto(shutil.copy(app.download("Report"), tmp_path / "report.html").as_uri())
    assert finding(report) == said
    expect(report.locator("main")).to_contain_text(f"{model.validate()['auc']:.3f}")
    app.page.keyboard.press("Escape")
    app.click("Resample")
    expect(app.page.get_by_test_id("wobble")).to_be_hidden()


def test_optimism_is_among_the_checks(visit):
    app = visit("model")
    app.example("Titanic passengers")
    app.click("Checks")
    app.main.get_by_text("Optimism", exact=True).click()
    found = reference_model("titanic").validate()
    expect(app.main.get_by_role("row", name="Calibration slope")).to_contain_text(
        f"{found['calibration_slope']:.2f}"
    )
    expect(app.main).to_contain_text("refitted to 200 resamples")
