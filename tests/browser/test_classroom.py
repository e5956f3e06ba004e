"""A course: behind the manual's nginx under a sub-path, and over plain HTTP by Streamlit's own settings."""

import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer import open_analysis
from explorer.data.drawing import GRID, MAX_POINTS, blank
from explorer.workspace.links import to_link
from explorer.workspace.scene import drawing_scene
from tests.browser.driver import NAME, STREAMLIT, free_port, serve
from tests.browser.proxy import nginx
from tests.cases import data_path, random_table

COMMAND = (sys.executable, "-c", "from explorer.cli import main; main()", "--no-browser", "--port={port}")
PLAIN = (*STREAMLIT, f"--browser.serverAddress={NAME}", "--server.baseUrlPath=a/b", "--", "--max-visitors=1")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """The public address, and the code that the command printed."""
    port = free_port()
    url = f"https://{NAME}:{port}/logit"
    with (
        serve(*COMMAND, data_path("titanic.csv"), f"--url={url}", "--max-upload=2") as running,
        nginx(tmp_path_factory.mktemp("nginx"), port, running.url) as log,
    ):
        printed = running.log.partition("Logit Explorer is at ")[2].split()[0]
        assert "The file is offered to all visitors" in running.log
        assert printed.startswith(f"{url}/?code=")
        yield url, printed.partition("=")[2]
        assert "Traceback" not in running.log
        assert log.read_text() == ""


@pytest.fixture
def attend(visit, course):
    """Opens a link, or else the printed address, in a browser of its own."""
    url, code = course

    def open_link(link=f"{url}/?code={code}"):
        return visit(link.removeprefix(f"{url}/"), url, ignore_https_errors=True)

    return open_link


def copied(app):
    """By pasting, since a page on plain HTTP cannot read the clipboard."""
    app.click("Copy link")
    expect(app.page.get_by_text("Copied.")).to_be_visible()
    notes = app.context.new_page()
    notes.set_content("<textarea></textarea>")
    notes.locator("textarea").press("ControlOrMeta+v")
    link = notes.locator("textarea").input_value()
    notes.close()
    return link


def enter(page, code):
    page.get_by_label("Class code").fill(code)
    page.get_by_role("button", name="Open").click()


def csv(rows):
    return "mine.csv", random_table(rows, 5).round(4).to_csv(index=False).encode()


def test_a_link_on_the_offered_file_opens_its_page_model_and_cutoff(attend, course):
    teacher = attend()
    teacher.choose("Predictors", "age")
    teacher.open_page("Cutoff")
    teacher.pick("Rule", "Best Youden’s J")
    teacher.click("Export")
    link = copied(teacher)
    assert link.startswith("{}/cutoff?code={}&scene=".format(*course))

    student = attend(link)
    assert (student.counts(), student.number("observations")) == (teacher.counts(), 1046)
    for name in ("Model", "Data", "Fit"):
        student.open_page(name)
        expect(student.main.locator(".js-plotly-plot, .le-root table, .le-root svg").first).to_be_visible()
    assert student.page.url == link.replace("/cutoff?", "/?")


def test_homework_is_set_by_a_link_and_handed_in_as_a_file(attend):
    teacher = attend()
    teacher.open_page("Learn")
    teacher.page.get_by_role("button", name="One win fewer").click(click_count=4)
    teacher.click("One more loss")
    expect(teacher.page.get_by_test_id("task")).to_contain_text("You did it")
    student = attend(copied(teacher))
    idle = student.download("Save")
    student.page.get_by_role("button", name="One win fewer").click(click_count=4)
    student.click("One more loss")
    student.open_page("Fit")
    student.click("Draw")
    for place in [(0.2, 0.62), (0.35, 0.15), (0.5, 0.62), (0.8, 0.15), (0.9, 0.15)]:
        student.page.mouse.click(*student.spot(*place))
    student.settle()
    student.click("Try it yourself")
    student.click("Pin this attempt")
    attempts = student.page.get_by_label("Pinned attempts").inner_text()

    for file, is_done in ((idle, False), (student.download("Save"), True)):
        teacher.open_page("Fit")
        teacher.upload(("analysis.logit", file.read_bytes()))
        if is_done:
            assert teacher.number("observations") == 5
            assert teacher.page.get_by_label("Pinned attempts").inner_text() == attempts
        teacher.open_page("Learn")
        assert ("You did it" in teacher.page.get_by_test_id("task").inner_text()) == is_done


def test_an_older_link_asks_for_the_code_and_then_opens_whole(browser, course):
    url, code = course
    points = np.random.default_rng(0).integers(0, [GRID, GRID, 2], (MAX_POINTS, 3))
    scene = replace(drawing_scene(blank(2).with_points(points)), cutoff=0.37)
    with browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        page.goto(f"{url}/cutoff/?scene={to_link(scene)}")
        assert len(page.url) > 8192  # what nginx takes unless told otherwise
        enter(page, "guess")
        expect(page.get_by_role("alert")).to_contain_text("That code is wrong")
        enter(page, code.lower().replace("-", " "))
        expect(page.get_by_label("Exact value")).to_have_value("0.37")
        expect(page.get_by_test_id("observations")).to_have_text(str(MAX_POINTS))
        page = context.new_page()
        page.goto(url)
        expect(page.get_by_test_id("observations")).to_have_text("1309")


def test_an_upload_stays_its_visitors_own_and_within_the_limits(attend, browser):
    app = attend()
    app.upload(csv(30_000))  # past nginx's usual limit of 1 MB
    assert app.number("observations") == 30_000
    with app.page.expect_download() as started:
        app.click("Save")
    assert zipfile.ZipFile(started.value.path()).read("data/mine.csv") == csv(30_000)[1]
    with browser.new_context(ignore_https_errors=True) as stranger:
        assert stranger.new_page().goto(started.value.url).status == 401

    app.upload(("long.csv", b"a,b\n" + b"1,0\n" * 51_000))
    expect(app.sidebar).to_contain_text("more than this server’s limit of 50,000 rows")
    box = app.sidebar.get_by_test_id("stFileUploader")
    box.locator("input").set_input_files(
        {"name": "big.csv", "mimeType": "text/csv", "buffer": bytes(2_200_000)}
    )
    expect(box.get_by_test_id("stFileChip")).to_be_visible()
    assert "The limit is 2 MB" in box.evaluate("(box) => getComputedStyle(box, '::after').content").replace(
        '" "', ""
    )
    app.page.reload()
    expect(app.page.get_by_test_id("observations")).to_have_text("30000")

    # The share of memory is the browser's, however many tabs it opens.
    refusals = []
    for _ in range(3):
        app.page = app.context.new_page()
        app.sidebar = app.page.get_by_test_id("stSidebar")
        app.page.goto(app.url)
        app.upload(csv(45_000))
        refusals.append("50 MB of memory for each visitor" in app.page.locator("body").inner_text())
    assert (refusals[0], refusals[-1]) == (False, True)


def test_plain_http_a_full_server_and_a_restart_with_another_code(visit, browser):
    port = free_port()
    url = f"http://{NAME}:{port}/a/b"
    with browser.new_context() as late:
        with serve(*PLAIN, "--code=maple-2718", port=port) as running:
            teacher = visit("learn?code=maple-2718", url)
            assert teacher.page.evaluate("navigator.clipboard") is None
            teacher.click("Next: Line to S-curve")
            link = copied(teacher)
            assert link.startswith(f"{url}/learn?code=maple-2718&scene=")

            page = late.new_page()
            page.goto(link)
            expect(page.get_by_role("heading", name="Logit Explorer is full")).to_be_visible()
            teacher.page.reload()
            task = teacher.page.get_by_test_id("task").inner_text()
            teacher.close()
            expect(page.get_by_test_id("task")).to_have_text(task, use_inner_text=True)
            assert "Traceback" not in running.log
        with serve(*PLAIN, "--code=birch-3141", port=port):
            enter(page, "birch-3141")
            expect(page.get_by_test_id("task")).to_have_text(task, use_inner_text=True)
            page.get_by_role("link", name="Model", exact=True).click()
            page.get_by_role("tab", name="Tables").wait_for()
            page.evaluate("window.stale = true")
        with serve(*PLAIN, "--code=birch-3141", port=port):  # the same code: the page must not sit there dead
            page.wait_for_function("() => !window.stale")
            with page.expect_download() as started:
                page.get_by_role("button", name="Save", exact=True).click()
            assert open_analysis(started.value.path()).observations == 12
