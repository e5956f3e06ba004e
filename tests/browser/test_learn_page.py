"""Each lesson, driven as a reader would."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.layout import SCREENS, text_faults, touch_drag

LESSONS = (
    "Odds",
    "Line to S-curve",
    "Likelihood",
    "Margins and outliers",
    "The cutoff",
    "Reading the fit",
    "Too much freedom",
)


@pytest.fixture
def learn(visit):
    return visit("learn")


def grip(app, name):
    return app.page.get_by_role("button", name=re.compile(f"^{name}: drag"))


def centre(handle):
    box = handle.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pull(app, name, across, down=0):
    x, y = centre(grip(app, name))
    app.drag((x, y), (x + across, y + down))


def text(app, testid):
    return " ".join(" ".join(app.page.get_by_test_id(testid).all_inner_texts()).split())


def numbers(words):
    return [float(one.replace("−", "-")) for one in re.findall(r"−?\d+\.\d+", words)]


def solved(app):
    return "You did it" in text(app, "task")


def lesson_data(app, name):
    app.click(name, app.page.get_by_role("group", name="Data for the lesson"))


def test_odds(learn):
    assert "5 : 3 = 1.667" in text(learn, "tile")
    before = centre(grip(learn, "Log-odds"))[0]
    pull(learn, "Odds", 160)
    probability, odds, log_odds = (
        grip(learn, name).inner_text() for name in ("Probability", "Odds", "Log-odds")
    )
    assert float(odds) == pytest.approx(float(probability) / (1 - float(probability)), abs=1e-3)
    assert float(log_odds) > 1
    assert centre(grip(learn, "Log-odds"))[0] > before + 30

    learn.click("Reset")
    learn.page.get_by_role("button", name="One win fewer").click(click_count=4)
    learn.settle()
    assert not solved(learn)
    learn.click("One more loss")
    assert "1 ÷ 5 = 0.2" in text(learn, "tile")
    assert solved(learn)
    learn.click("Next: Line to S-curve")
    assert text(learn, "formula").startswith("y = mx + c")


def test_a_marker_moves_by_keyboard_past_a_wide_gap_between_stops(learn):
    pull(learn, "Odds", 330)
    before = float(grip(learn, "Odds").inner_text())
    for _ in range(12):
        grip(learn, "Odds").press("ArrowRight")
    learn.settle()
    assert float(grip(learn, "Odds").inner_text()) > before


def test_from_line_to_s_curve(learn):
    learn.click("Line to S-curve")
    learn.click("2 Yes or no")
    expect(learn.page.get_by_test_id("plot")).to_contain_text("9 of 87 = 0.10")
    learn.click("3 Probability")
    assert "That is possible" in text(learn, "reading")
    pull(learn, "Probe", -200)
    assert numbers(text(learn, "reading"))[0] < 0
    learn.click("4 Odds")
    assert "impossible" in text(learn, "reading")
    assert not solved(learn)
    learn.click("5 Log-odds")
    log_odds, probability = numbers(text(learn, "reading"))
    assert log_odds < -3
    assert 0 < probability < 0.05
    assert solved(learn)


def test_likelihood(learn):
    learn.click("Likelihood")
    assert text(learn, "factors").endswith("× (1 − 0.96) 0.000199")
    learn.page.get_by_text("(1 − 0.58)").hover()
    expect(learn.page.locator(".le-lit")).to_contain_text("0.58")
    learn.click("Keep mine as the rival")
    assert not solved(learn)
    pull(learn, "Steepness", 0, 58)
    mine, kept, best = numbers(text(learn, "rivals"))[::3]
    assert (kept, best) == (0.000199, 0.00247)
    assert 0.002 < mine <= best
    assert solved(learn)
    learn.click("10,000")
    assert "Best curve 0 −6003.74 0.600" in text(learn, "rivals")


def test_margins_and_outliers(learn):
    learn.click("Margins and outliers")
    upright = numbers(text(learn, "caption"))[::2]
    pull(learn, "Turn", -110)
    assert all(new > old for old, new in zip(upright, numbers(text(learn, "caption"))[::2], strict=True))
    pull(learn, "Outlier", -480, 20)
    margin, squashed, logged = numbers(text(learn, "caption"))[1::2]
    assert margin < -4
    assert (squashed, logged) == pytest.approx((0, margin), abs=0.03)

    def moved():
        return numbers(text(learn, "tile"))[2::3]

    learn.click("2 Drag an outlier")
    pull(learn, "Outlier", 260)
    assert moved()[0] > 5
    assert moved()[1] == 0
    assert not solved(learn)
    pull(learn, "Outlier", -560)
    assert moved()[1] > 5
    assert solved(learn)


def test_the_plane_keeps_one_scale_on_both_axes(learn):
    learn.click("Margins and outliers")
    for width, height in ((1366, 768), (1920, 800), (820, 1100)):
        learn.page.set_viewport_size({"width": width, "height": height})
        learn.settle()
        box = (
            learn.page.get_by_test_id("plot")
            .locator(".plotly, .le-plotly")
            .first.evaluate("(plot) => plot._fullLayout._size")
        )
        assert box["w"] / box["h"] == pytest.approx(6 / 2.55, rel=0.01)


def test_the_cutoff(learn):
    learn.click("The cutoff")
    low, high, _ = numbers(text(learn, "caption"))
    assert high - low < 0.15
    pull(learn, "Pull No", -90)
    low, high, _ = numbers(text(learn, "caption"))
    assert high - low > 0.5
    assert not solved(learn)
    pull(learn, "Pull Yes", 200)
    assert "No best curve exists" in text(learn, "reading")
    assert solved(learn)


def test_reading_the_fit(learn):
    learn.click("Reading the fit")
    assert "× 2.259 0.150 × 2.259 = 0.339" in text(learn, "tile")
    _, y = centre(grip(learn, "Case"))
    pull(learn, "Case", 95)
    assert "as much as it ever can" in text(learn, "reading")
    assert centre(grip(learn, "Case"))[1] < y - 30  # it climbs with the curve
    pull(learn, "Case", 400)
    assert "× 2.259" in text(learn, "tile")
    assert "+1.6 points" in text(learn, "tile")
    learn.click("2 Add a predictor")
    plot = learn.page.get_by_test_id("plot")
    expect(plot).to_contain_text("30%")
    pull(learn, "Add department", 100)
    assert "0.90" not in text(learn, "tile")
    assert not solved(learn)
    pull(learn, "Add department", 400)
    assert "reverses: 1.84 becomes 0.90" in text(learn, "reading")
    expect(plot).to_contain_text("82%")
    expect(plot).not_to_contain_text("30%")
    assert solved(learn)


def test_too_much_freedom(learn):
    learn.click("Too much freedom")
    for _ in range(3):
        grip(learn, "Terms").press("ArrowRight")
    learn.settle()
    assert "do best with 4 terms" in text(learn, "reading")
    modest = numbers(text(learn, "caption"))
    pull(learn, "Terms", 420)
    free = numbers(text(learn, "caption"))
    assert free[0] > modest[0] > modest[1] > free[1]
    learn.click("3 Add a penalty")
    assert numbers(text(learn, "caption")) == free
    pull(learn, "Penalty", 290)
    assert "No other suits them better" in text(learn, "reading")
    assert not solved(learn)
    learn.click("2 Draw again")
    for _ in range(3):
        learn.click("New sample")
    assert "In 4 of 4 samples" in text(learn, "reading")
    assert solved(learn)


def test_each_lesson_leads_to_its_page_and_to_the_next_lesson(learn):
    ways = learn.page.get_by_test_id("ways-on")
    learn.page.evaluate("window.neverReloaded = true")
    for number, path in enumerate(("model", "", "", "model", "cutoff", "model", "model"), 1):
        ways.get_by_role("link").click()
        expect(ways).to_have_count(0)
        learn.settle()
        assert urlsplit(learn.page.url).path == f"/{path}"
        expect(learn.sidebar).to_contain_text("12 rows used")
        learn.open_page("Learn")
        if number < len(LESSONS):
            learn.click(f"Next: {LESSONS[number]}")
    expect(ways.get_by_role("button")).to_have_count(0)
    assert learn.page.evaluate("window.neverReloaded")


def every_step(app):
    for name in LESSONS:
        app.click(name)
        for step in app.page.get_by_role("group", name="Step").get_by_role("button").all() or [None]:
            if step:
                step.click()
                app.settle()
            yield name


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (1280, 800), (1920, 1080)])
def test_every_lesson_fits_the_screen(visit, width, height):
    app = visit("learn", viewport={"width": width, "height": height})
    spare = "(one) => [one.scrollHeight - one.clientHeight, one.scrollWidth - one.clientWidth]"
    for name in every_step(app):
        for part in (app.main, *app.page.locator(".le-lesson-idea, .le-lesson-factors").all()):
            assert part.evaluate(spare) == [0, 0], name
        expect(app.page.get_by_test_id("task")).to_be_in_viewport(ratio=1)
        assert text_faults(app.page, ".le-lesson") == [], name
    bar = app.page.locator(".le-lesson-bar")
    assert bar.bounding_box()["height"] < 1.2 * bar.get_by_role("button").first.bounding_box()["height"]


def test_every_handle_follows_a_finger_and_nothing_else_moves(visit):
    app, dragged = visit("learn", **SCREENS["phone"]), 0
    plot = app.page.get_by_test_id("plot")
    for name in every_step(app):
        assert text_faults(app.page, ".le-lesson") == [], name
        for handle in app.page.get_by_role("button", name=re.compile(": drag")).all():
            handle.evaluate("(one) => one.scrollIntoView({ block: 'center' })")
            box, (x, y), boxes = plot.bounding_box(), centre(handle), []
            across = 45 if x < 200 else -45

            def look(boxes=boxes):
                app.settle()
                boxes.append(plot.bounding_box())

            touch_drag(app.page, (x, y), (x + across, y + 35), steps=3, midway=look)
            look()
            assert boxes == [box, box], name
            assert (centre(handle)[0] - x) * across > 0, name
            dragged += 1
    assert dragged == 19
    app.click("Odds")
    app.click("Next: Line to S-curve")
    expect(app.page.get_by_role("navigation", name="Lessons")).to_be_in_viewport(ratio=1)


def test_the_sidebar_describes_the_data_only_while_they_are_in_use(learn):
    def described():
        words = learn.sidebar.inner_text()
        assert ("rows used" in words) != ("its own example" in words)
        return "rows used" in words

    learn.click("Likelihood")
    assert not described()
    lesson_data(learn, "My data")
    assert described()
    learn.click("Odds")
    assert not described()
    learn.click("Next: Line to S-curve")
    assert described()
    lesson_data(learn, "Example")
    assert not described()


def test_a_step_that_the_data_do_not_suit_says_so_until_they_do(learn):
    learn.click("Reading the fit")
    learn.click("2 Add a predictor")
    lesson_data(learn, "My data")
    assert "Showing the example, not your data This step needs two predictors" in text(learn, "task")
    learn.example("Berkeley admissions")
    assert "Showing the example, not your data This lesson needs" in text(learn, "task")
    learn.choose("Predictors", "department")
    pull(learn, "Add department", 500)
    assert "On your data" in text(learn, "task")
    assert "1.84 becomes 0.90" in text(learn, "reading")


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (1366, 650)])
def test_the_factors_stay_in_view_as_they_gain_digits(learn, width, height):
    learn.page.set_viewport_size({"width": width, "height": height})
    learn.click("Likelihood")
    factors = learn.page.get_by_test_id("factors")
    for across in (0, -30, -30):
        pull(learn, "Steepness", across)
        assert factors.evaluate("(one) => one.scrollWidth - one.clientWidth") == 0
    assert max(len(str(one)) for one in numbers(text(learn, "factors"))) > 6


def test_the_users_data_follow_the_sidebar_and_are_left_as_they_were(learn):
    learn.open_page("Fit")
    learn.example("Titanic passengers")
    learn.to_the_end()
    before = learn.number("log-likelihood"), learn.counts()
    learn.open_page("Learn")
    learn.click("Line to S-curve")
    lesson_data(learn, "My data")
    learn.click("2 Yes or no")
    expect(learn.page.get_by_test_id("plot")).to_contain_text("292 of 388 = 0.75")
    for *clicks, handle in (
        ("Likelihood", "Midpoint"),
        ("Margins and outliers", "2 Drag an outlier", "Outlier"),
        ("Reading the fit", "Case"),
        ("The cutoff", "Pull yes"),
    ):
        for name in clicks:
            learn.click(name)
        shown = learn.main.inner_text()
        pull(learn, handle, 60)
        assert "On your data" in text(learn, "task")
        assert learn.main.inner_text() != shown
    learn.open_page("Fit")
    learn.to_the_end()
    assert (learn.number("log-likelihood"), learn.counts()) == before

    learn.open_page("Learn")
    learn.example("Challenger O-rings")
    expect(learn.page.get_by_role("heading", name="Does the cutoff matter?")).to_be_visible()
    expect(learn.page.get_by_test_id("plot")).to_contain_text("Temperature")


def test_with_no_model_a_lesson_says_why_and_shows_its_example(learn):
    learn.click("Likelihood")
    lesson_data(learn, "My data")
    learn.click("Draw", learn.sidebar)
    assert "Showing the example, not your data Your data have no model yet" in text(learn, "task")
    assert text(learn, "factors").endswith("0.000199")
    learn.click("Upload", learn.sidebar)
    expect(learn.main.locator("input[type=file]")).to_be_attached()
    learn.click("Back to the lesson’s example")
    assert "Try this" in text(learn, "task")


def test_names_from_a_file_stay_text(learn):
    name = "<b>a</b>**%{x}"
    rows = "".join(f"{x * 7 % 5},{'<i>yes' if x % 3 else 'no'}\n" for x in range(20))
    learn.click("Line to S-curve")
    lesson_data(learn, "My data")
    learn.upload(("names.csv", f"{name},y\n{rows}".encode()))
    learn.choose("Event", "<i>yes")
    learn.click("3 Probability")
    assert name in text(learn, "reading")
    expect(learn.page.get_by_test_id("plot")).to_contain_text(name)
    expect(learn.page.get_by_test_id("plot")).to_contain_text("Probability of <i>yes")


def test_the_address_reopens_the_lesson(learn):
    learn.click("Likelihood")
    learn.page.reload()
    expect(learn.page.get_by_role("heading", name="Which curve is best?")).to_be_visible()
