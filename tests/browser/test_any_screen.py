"""Every page on a phone, a laptop and a projector: no text is cut or overlaps, and the frame stays in reach."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import SCREENS, text_faults, touch_drag

PAGES = ("Fit", "Cutoff", "Model", "Data", "Learn")
BOX = "width: 60px; white-space: nowrap; overflow: hidden"
PLANTED = {
    f'<p style="{BOX}">Specificity at least</p>': "cut",
    f'<p style="{BOX}; text-overflow: ellipsis">Specificity at least</p>': "ellipsised",
    '<div style="height: 8px; overflow: hidden"><p style="margin: 0">Too tall</p></div>': "cut",
    '<p style="position: fixed; left: -20px">Left edge</p>': "off the screen",
    '<p style="margin: 0">Above</p><p style="margin: -14px 0">Beneath</p>': "overlapping",
    '<svg width="40"><text y="20">An axis title</text></svg>': "cut",
    '<svg><text y="20">0.05</text><text x="15" y="20">0.1</text></svg>': "overlapping",
    '<svg><text y="20">passengerCl…</text></svg>': "ellipsised",
    '<input type="text" size="2" value="1000000000">': "cut",
    '<div style="width: 3000px; height: 9px"></div>': "the page scrolls sideways",
    # These can all be read.
    '<p style="width: 60px; line-height: 1.1">Lines that <b>are set</b> close</p>': None,
    '<p style="width: 60px; white-space: nowrap; overflow: auto">A wide table that scrolls</p>': None,
    f'<p style="{BOX}; visibility: hidden">Specificity at least</p>': None,
}


def test_the_finder_finds_planted_faults_and_no_others(browser):
    with browser.new_page() as page:
        for markup, kind in PLANTED.items():
            page.set_content(markup)
            assert [fault.split(":")[0] for fault in text_faults(page)] == [kind] * bool(kind), markup


def tour(app, report):
    """Yields the name of each thing to look at, with it on the screen."""
    for name in PAGES:
        app.open_page(name)
        yield name
    for lesson in app.page.get_by_role("navigation", name="Lessons").get_by_role("button").all():
        lesson.click()
        app.settle()
        yield f"Lesson {lesson.get_attribute('aria-label')}"
    app.open_page("Fit")
    app.to_the_end()
    yield "Fit, at its end"
    with app.sidebar_open():
        app.example("Titanic passengers")
        yield "Sidebar"
    yield "Fit, Titanic"
    app.open_page("Cutoff")
    app.page.get_by_text("All metrics, explained").click()
    app.page.get_by_label("Prevalence (%)").fill("20")
    for view in ("Precision-recall", "Metrics", "Cost", "Gain", "Net benefit", "ROC"):
        app.pick("View", view)
        yield f"Cutoff, {view}"
    app.slider("Cutoff").press("End")
    app.settle()
    yield "Cutoff, with nothing flagged"
    app.open_page("Model")
    for tab in ("Effects", "Tables", "Checks", "Build", "Predict"):
        app.click(tab)
        yield f"Model, {tab}"
    app.open_page("Data")
    yield "Overview, Titanic"
    app.open_page("Model")
    app.click("Shrinkage")
    app.click("Lasso")
    yield "Model, Shrinkage"
    with app.sidebar_open():
        app.click("Export")
        expect(app.page.get_by_test_id("stPopoverBody")).to_be_in_viewport(ratio=1)
        yield "Export"
        report.write_bytes(app.download("Report").read_bytes())
        app.page.keyboard.press("Escape")
        app.click("Upload", app.sidebar)
    yield "Upload"
    app.page.goto(report.as_uri())
    app.settle()
    yield "Report"


@pytest.mark.parametrize("screen", SCREENS)
def test_no_text_is_cut_or_overlaps(visit, tmp_path, screen):
    app = visit(**SCREENS[screen])
    stops = tour(app, tmp_path / "report.html")
    faults = [f"{name}: {fault}" for name in stops for fault in text_faults(app.page)]
    assert not faults, "\n".join(faults)


def test_the_links_undo_and_save_can_be_pressed_at_every_width(app):
    links = app.page.get_by_role("navigation", name="Pages")
    undo, save, redo = (
        app.page.get_by_role("button", name=name, exact=True) for name in ("Undo", "Save", "Redo")
    )
    app.open_page("Cutoff")
    expect(links.locator("[aria-current=page]")).to_have_text("Cutoff")
    app.pick("Rule", "Best F1")
    expect(redo).to_be_hidden()
    places = undo.bounding_box(), save.bounding_box()
    app.click("Undo")
    expect(redo).to_be_visible()
    assert (undo.bounding_box(), save.bounding_box()) == places
    for width in (1366, 1060, 1024, 820, 768, 700, 390):
        app.page.set_viewport_size({"width": width, "height": 800})
        app.settle()
        app.main.evaluate("(node) => node.scrollTo(0, 300)")
        for control in (*(app.page.get_by_role("link", name=name, exact=True) for name in PAGES), redo, save):
            expect(control).to_be_in_viewport(ratio=1)
            control.click(trial=True)


def test_text_and_points_grow_on_a_projector(visit):
    app = visit("cutoff")
    parts = (".le-flagging", ".xtick text", ".scatterlayer .point", ".st-key-save p", ".st-key-status p")

    def sizes():
        heights = [app.page.locator(part).first.bounding_box()["height"] for part in parts]
        return [*heights, app.sidebar.bounding_box()["width"]]

    small = sizes()
    app.page.set_viewport_size(SCREENS["projector"]["viewport"])
    expect(app.sidebar).to_have_css("width", "420px")
    app.settle()
    assert sizes() == pytest.approx([1.4 * size for size in small], rel=0.08)


def test_a_finger_drags_the_cutoff_and_nothing_else_moves(visit):
    app = visit("cutoff", **SCREENS["phone"])
    value = app.page.get_by_label("Exact value")

    def places():
        parts = (app.page.get_by_test_id("plot"), app.slider("Cutoff"), app.page.get_by_test_id("view"))
        return [part.bounding_box() for part in parts]

    def drag(start, end):
        before, was, during = places(), value.input_value(), []
        touch_drag(app.page, start, end, midway=lambda: during.extend(places()))
        app.settle()
        assert before == during == places()
        assert value.input_value() != was

    def on_roc(alarms, sensitivity):
        corner = app.page.get_by_test_id("view").locator(".le-plotly").bounding_box()
        across, up = (0.03 + alarms) / 1.06, (0.03 + sensitivity) / 1.06
        return corner["x"] + 56 + across * (corner["width"] - 70), corner["y"] + 8 + (1 - up) * (
            corner["height"] - 46
        )

    # Mostly upwards, which is the way that would scroll.
    drag(app.spot(0.5, 0.75), app.spot(0.8, 0.2))
    drag(app.spot(0.2, 0.5), app.spot(0.06, 0.5))
    track = app.slider("Cutoff").bounding_box()
    drag(*((track["x"] + share * track["width"], track["y"] + track["height"] / 2) for share in (0.06, 0.6)))
    app.pick("Rule", "Lowest cost")
    app.page.get_by_test_id("view").scroll_into_view_if_needed()
    counts = app.counts()
    drag(on_roc(counts["fp"] / 6, counts["tp"] / 6), on_roc(0, 0.1))

    # A swipe that starts away from the cutoff scrolls, and leaves it alone.
    before, was = places(), value.input_value()
    touch_drag(app.page, on_roc(0.9, 0.8), on_roc(0.9, 0))
    app.settle()
    assert (places() != before, value.input_value()) == (True, was)


def test_a_question_above_the_page_leaves_its_controls_on_a_laptops_screen(visit):
    app = visit("cutoff", **SCREENS["laptop"])
    rows = "".join(f"{20 + i % 50 if i % 9 else 999},{int(i * 7 % 10 < i % 50 / 5)}\n" for i in range(200))
    app.upload(("coded.csv", f"age,y\n{rows}".encode()))
    expect(app.page.get_by_role("button", name="Read as missing")).to_be_visible()
    assert app.main.evaluate("(node) => node.scrollHeight - node.clientHeight") == 0


def test_the_report_prints_every_metric_at_the_sheets_width_even_from_a_phone(visit, tmp_path):
    app, report = visit(**SCREENS["phone"]), tmp_path / "report.html"
    with app.sidebar_open():
        app.click("Export")
        report.write_bytes(app.download("Report").read_bytes())
        app.page.keyboard.press("Escape")
    app.page.goto(report.as_uri())
    app.settle()
    app.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    app.page.emulate_media(media="print")
    metrics = app.page.get_by_role("table", name="All metrics")
    # Five of the six people not flagged said No, and two of the twelve are errors that cost 1 each.
    for key, value in (("npv", "83.3%"), ("cost", "0.167")):
        expect(metrics.locator(f"[data-measure={key}] .le-value")).to_have_text(value)
    expect(metrics.get_by_text("A miss costs 1 and a false alarm 1.")).to_be_visible()
    assert app.page.locator(".le-choosing .le-plotly").evaluate("(node) => node.layout.width") > 500
