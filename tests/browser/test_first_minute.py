"""The Fit page as a newcomer meets it: the first screen, a first file, and a finger on a phone."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from explorer.data.drawing import blank
from explorer.workspace.links import to_link
from explorer.workspace.scene import drawing_scene, example_scene
from tests.browser.layout import SCREENS, touch_drag
from tests.cases import data_path

PHONE = SCREENS["phone"]
CLICKABLE = "a[href], button, input, select, textarea, summary"


def button(app, name):
    return app.page.get_by_role("button", name=name, exact=True)


def swipe(app, start, end):
    # A finger that has come to rest flings nothing.
    touch_drag(app.page, start, end, midway=lambda: app.page.wait_for_timeout(150))
    app.settle()


def height_of(app, probability):
    script = """(node, p) => { const axis = node.lastChild._fullLayout.yaxis;
        return node.getBoundingClientRect().top + axis._offset + axis.l2p(p); }"""
    return app.page.get_by_test_id("plot").evaluate(script, probability)


def test_the_first_screen_has_at_most_25_things_to_click_and_never_scrolls(visit):
    app = visit(**SCREENS["laptop"])
    assert 20 < app.page.locator(CLICKABLE).filter(visible=True).count() <= 25
    box = app.page.get_by_test_id("plot").bounding_box()
    for step in range(int(app.slider("Step").get_attribute("max")) + 1):
        app.slider("Step").fill(str(step))
        assert app.main.evaluate("(node) => node.scrollHeight <= node.clientHeight")
        assert app.page.get_by_test_id("plot").bounding_box() == box
    app.page.get_by_role("link", name="Lessons").click()
    app.page.wait_for_url("**/learn*")


def test_candidates_appear_one_by_one_and_then_the_winner_is_marked(visit):
    app = visit()
    app.page.locator(".le-about").evaluate(
        """(node) => { window.seen = [];
            const count = (what) => node.querySelectorAll(what).length;
            new MutationObserver(() => seen.push([count("li:not(.le-blank)") - 1, count(".le-won")]))
                .observe(node, { childList: true }); }"""
    )
    app.page.clock.install()
    button(app, "Play").click()
    for _ in range(20):
        app.page.clock.run_for(100)
    shown = [one for one in app.page.evaluate("seen") if one[0] > 0]
    assert shown[:5] == [[1, 0], [2, 0], [3, 0], [4, 0], [4, 1]]


def test_what_was_opened_stays_open(app):
    surface, table = app.page.get_by_test_id("surface"), app.main.get_by_role("table")
    expect(surface).to_be_hidden()
    app.click("Solvers")
    app.click("Compare solvers")
    app.example("Challenger O-rings")
    app.open_page("Data")
    app.open_page("Fit")
    app.page.reload()
    expect(surface).to_be_visible()
    expect(table).to_be_visible()
    app.settle()
    app.click("Undo")
    expect(surface).to_be_visible()
    app.click("Solvers")
    expect(surface).to_be_hidden()
    expect(table).to_be_hidden()


def test_a_link_that_chose_a_solver_shows_it(visit):
    app = visit(f"?scene={to_link(replace(example_scene(), solver='newton'))}")
    expect(app.page.get_by_label("Solver", exact=True)).to_be_visible()


def test_an_upload_plays_once_and_rests_on_the_result(app):
    story = app.page.locator(".le-story")
    app.upload(data_path("challenger.csv"))
    expect(button(app, "Pause")).to_be_visible()
    expect(story).to_contain_text("This is the top")
    app.page.reload()
    story.wait_for()
    for act in (app.settle, lambda: app.open_page("Data") or app.open_page("Fit")):
        act()
        assert "This is the top" in story.inner_text()
    app.click("Undo")
    app.click("Redo")
    assert "This is the top" in story.inner_text()


def test_under_reduced_motion_an_upload_opens_on_the_result(visit):
    app = visit(reduced_motion="reduce")
    app.upload(data_path("challenger.csv"))
    assert "This is the top" in app.page.locator(".le-story").inner_text()


def test_a_finger_drags_the_cutoff_and_the_handles_and_scrolls_elsewhere(visit):
    app = visit(**PHONE)
    plot = app.page.get_by_test_id("plot")
    box = plot.bounding_box()
    swipe(app, (200, height_of(app, 0.5)), (200, height_of(app, 0.8)))
    assert float(app.slider("Cutoff").get_attribute("aria-valuetext")) == pytest.approx(0.8, abs=0.02)
    app.click("Try it yourself")
    before, grip = (
        app.number("log-likelihood"),
        app.page.get_by_role("button", name="Steepness").bounding_box(),
    )
    swipe(app, (grip["x"] + 18, grip["y"] + 18), (grip["x"] + 18, grip["y"] - 4))
    assert app.number("log-likelihood") != before
    assert plot.bounding_box() == box
    swipe(app, (330, height_of(app, 0.1)), (330, height_of(app, 0.9)))
    assert plot.bounding_box()["y"] < box["y"]


def test_the_canvas_stays_under_the_finger(visit):
    app = visit(f"?scene={to_link(drawing_scene(blank(1)))}", **PHONE)
    plot = app.page.get_by_test_id("plot")
    still = plot.bounding_box(), height_of(app, 1)
    for x, p in ((300, 1), (130, 0), (170, 1), (240, 0)):
        app.page.touchscreen.tap(x, height_of(app, p))
        app.settle()
        assert (plot.bounding_box(), height_of(app, 1)) == still
    swipe(app, (200, height_of(app, 0)), (260, height_of(app, 1)))  # a new point follows the finger
    counts = app.counts()
    assert (counts["tp"] + counts["fn"], counts["fp"] + counts["tn"]) == (3, 2)
    assert (plot.bounding_box(), height_of(app, 1)) == still
