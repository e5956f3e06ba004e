from playwright.sync_api import expect

from explorer.workspace.links import to_link
from tests.workspace.test_curved_drawings import drawn

YES, NO = 0.15, 0.62
MIXED = [(0.2, NO), (0.35, YES), (0.5, NO), (0.8, YES), (0.9, YES)]


def click_at(app, places):
    for place in places:
        app.page.mouse.click(*app.spot(*place))
    app.settle()


def test_an_empty_canvas_says_what_to_add_until_it_can_fit(app):
    app.click("Draw")
    advice = app.page.locator(".le-advice")
    expect(advice).to_contain_text("Click near the top")
    click_at(app, [(0.7, YES)])
    expect(advice).to_contain_text("Now add a “No”")
    click_at(app, [(0.7, NO)])
    expect(advice).to_contain_text("further left or right")
    app.click("Undo")
    click_at(app, [(0.3, NO)])
    expect(app.page.locator(".le-story")).to_contain_text("No best curve exists")
    assert app.counts() == {"tp": 1, "fp": 0, "fn": 0, "tn": 1}


def test_move_spray_erase_undo_and_clear(app):
    app.click("Draw")
    click_at(app, MIXED)
    assert app.number("observations") == 5
    fitted = app.number("log-likelihood")

    app.click("Move")
    app.page.mouse.move(*app.spot(0.35, 0.12))
    app.page.mouse.down()
    app.page.mouse.move(*app.spot(0.12, 0.12), steps=6)
    expect(app.page.get_by_test_id("log-likelihood")).not_to_have_text(f"{fitted:.6f}")  # before the release
    app.page.mouse.up()
    app.settle()
    assert app.number("log-likelihood") < fitted
    app.click("Undo")
    assert app.number("log-likelihood") == fitted

    app.click("Spray")
    app.drag(app.spot(0.2, NO), app.spot(0.6, NO), steps=40)
    sprayed = app.number("observations")
    assert sprayed > 7
    app.click("Erase")
    app.drag(app.spot(0.7, 0.12), app.spot(0.97, 0.12), steps=20)
    assert app.number("observations") == sprayed - 2
    app.click("Clear")
    expect(app.page.locator(".le-advice")).to_contain_text("Click near the top")
    app.click("Undo")
    assert app.number("observations") == sprayed - 2


def test_two_predictors_by_touch_and_nothing_is_lost_by_looking_elsewhere(visit):
    app = visit(has_touch=True, viewport={"width": 1024, "height": 768})
    app.click("Draw")
    click_at(app, MIXED)
    app.click("Two")
    for name, places in (("Yes", [(0.3, 0.3), (0.7, 0.7), (0.4, 0.4)]), ("No", [(0.3, 0.7), (0.7, 0.3)])):
        app.click(name)
        for place in places:
            app.page.touchscreen.tap(*app.spot(*place))
    app.page.touchscreen.tap(*app.spot(0.5, 0.2))
    app.settle()
    counts = app.counts()
    assert (counts["tp"] + counts["fn"], counts["fp"] + counts["tn"]) == (3, 3)
    app.open_page("Data")
    app.click("Example")
    app.open_page("Fit")
    app.click("Draw")
    assert app.counts() == counts
    app.click("One")
    assert app.number("observations") == 5


# How many times the boundary's colour is met along the middle row and the middle column of the picture.
CROSSINGS = """(plot) => {
    const canvas = plot.querySelector("canvas"), { width, height } = canvas, context = canvas.getContext("2d");
    return [[0, height / 2, width, 1], [width / 2, 0, 1, height]].map((line) => {
        const { data } = context.getImageData(...line.map(Math.round));
        const on = (at) => data[at + 3] > 200 && data[at + 2] > data[at] && data[at + 1] < data[at] - 20;
        return data.filter((_, at) => at % 4 === 0 && on(at) && !on(at - 4)).length;
    });
}"""


def test_one_control_closes_the_boundary_round_a_ring_and_outlasts_clear(visit):
    app = visit(f"?scene={to_link(drawn('ring', 60))}")
    curved = app.page.get_by_role("button", name="Curved")
    assert app.counts()["tp"] < 30
    app.click("Curved")
    assert app.counts() == {"tp": 30, "fp": 0, "fn": 0, "tn": 30}
    assert app.page.get_by_test_id("plot").evaluate(CROSSINGS) == [2, 2]
    app.click("Undo")
    expect(curved).to_have_attribute("aria-pressed", "false")
    app.click("Curved")
    app.click("Clear")
    for name, places in (("Yes", [(0.3, 0.3), (0.7, 0.7)]), ("No", [(0.3, 0.7), (0.7, 0.3)])):
        app.click(name)
        click_at(app, places)
    expect(curved).to_have_attribute("aria-pressed", "true")
    assert app.counts() == {"tp": 2, "fp": 0, "fn": 0, "tn": 2}


def test_an_example_is_copied_to_the_canvas_exactly(app):
    app.example("Palmer penguins")
    app.to_the_end()
    original = app.number("log-likelihood")
    app.click("Edit these points")
    assert app.number("log-likelihood") == original
    click_at(app, [(0.2, 0.7)])
    assert app.number("observations") == 334


def test_copying_an_example_asks_before_it_replaces_a_drawing(app):
    app.click("Draw")
    click_at(app, MIXED)
    app.click("Example")
    app.page.get_by_role("button", name="Edit these points").click()
    expect(app.page.get_by_text("already holds your drawing")).to_be_visible()
    app.page.keyboard.press("Escape")
    app.click("Draw")
    assert app.number("observations") == 5


def test_a_reload_keeps_the_drawing_that_is_out_of_sight(app):
    app.click("Draw")
    click_at(app, MIXED)
    app.click("Example")
    app.page.reload()
    expect(app.page.get_by_test_id("observations")).to_have_text("10")
    app.settle()
    app.click("Draw")
    assert app.number("observations") == 5


def test_a_new_point_shows_the_fit_whatever_the_learning_rate(app):
    app.click("Edit these points")
    app.click("Solvers")
    app.page.get_by_label("Solver", exact=True).select_option("gradient")
    app.page.get_by_label("Learning rate").select_option("30")
    app.settle()
    click_at(app, [(0.5, NO)])
    expect(app.slider("Step")).to_be_enabled()
    expect(app.page.locator(".le-story")).to_contain_text("This is the top")


def test_points_are_added_and_undone_by_keyboard(app):
    app.click("Draw")
    pen = app.page.get_by_role("button", name="Pen")
    for key in (
        "Shift+ArrowUp",
        "Enter",
        "Shift+ArrowDown",
        "Shift+ArrowDown",
        "Shift+ArrowLeft",
        "Enter",
        "Enter",
    ):
        pen.press(key)
    app.settle()
    assert app.counts() == {"tp": 1, "fp": 0, "fn": 0, "tn": 2}
    pen.press("Control+z")
    expect(app.page.get_by_test_id("tn")).to_have_text("1")
