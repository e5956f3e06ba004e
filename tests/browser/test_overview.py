"""From a wide file to a model, on the Data page alone."""

import pandas as pd
from playwright.sync_api import expect

from tests.cases import data_path

BIRTHS = pd.read_csv(data_path("birthwt.csv"))


def open_overview(app, frame):
    app.upload(("births.csv", frame.rename(columns={"low": "outcome"}).to_csv(index=False).encode()))
    app.open_page("Data")


def columns(app, where=""):
    return app.main.locator(f"tbody{where}").evaluate_all("all => all.map((one) => one.dataset.column)")


def row(app, column):
    return app.main.locator(f'[data-column="{column}"]')


def test_sorting_searching_and_quick_ticks(app):
    open_overview(app, BIRTHS.assign(id=BIRTHS.index))
    app.click("AUC alone")
    assert columns(app)[:4] == ["outcome", "bwt", "id", "lwt"]
    expect(row(app, "bwt")).to_contain_text("Gives the outcome away")
    app.click("Select all")
    assert set(columns(app, ":has(:checked)")) == set(BIRTHS) - {"low", "bwt"}
    app.click("Select none")
    expect(row(app, "lwt")).to_contain_text("0.87 (0.76–0.97)")
    # All within one frame, so that none can have been answered.
    app.main.evaluate(
        """(main) => ["age", "lwt", "ht", "smoke", "age"].forEach((name) =>
            main.querySelector(`[data-column="${name}"] input`).click())"""
    )
    app.settle()
    assert app.sidebar.get_by_test_id("stMultiSelect").inner_text().split()[1:] == ["lwt", "ht", "smoke"]
    app.click("Undo")
    app.click("Undo")
    assert columns(app, ":has(:checked)") == []
    app.main.get_by_role("searchbox").fill("WT")
    assert columns(app) == ["bwt", "lwt"]


def test_a_rows_settings_reach_the_model_and_the_exports(app):
    open_overview(app, BIRTHS[["low", "lwt", "age"]].assign(lwt=BIRTHS.lwt.mask(BIRTHS.index < 9)))
    app.click("Select all")
    app.click("lwt", app.main)

    def enter(**typed):
        for label, text in typed.items():
            row(app, "lwt").get_by_role("textbox", name=label).fill(text)
        app.page.keyboard.press("Enter")
        app.settle()

    enter(name="age")
    expect(row(app, "lwt")).to_contain_text("Another column is already called “age”")
    enter(per="-1")
    expect(row(app, "lwt")).to_contain_text("A step is a number above zero")
    enter(name="Weight", unit="lb", per="25", codes="120; 130")
    expect(app.sidebar.get_by_test_id("stMultiSelect")).to_contain_text("Weight")
    assert app.number("observations") == (~BIRTHS.lwt[9:].isin([120, 130])).sum()
    app.main.get_by_label("Keep rows that lack it").check()
    expect(app.page.get_by_test_id("observations")).to_have_text("189")
    app.settle()
    adjusted = row(app, "lwt").locator(".le-adjusted").first.inner_text()
    app.click("Export")
    exported = pd.read_csv(app.download("Table 2")).iloc[0].tolist()
    assert [*exported[:2], exported[4]] == ["Weight (lb)", "per 25 lb", adjusted]
    app.page.keyboard.press("Escape")
    app.open_page("Model")
    expect(app.main).to_contain_text("Each rise of 25 lb in Weight")
