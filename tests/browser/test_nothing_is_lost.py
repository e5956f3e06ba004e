"""Undo, reloads, lost connections, corrected files and saved analyses, as a visitor meets them."""

import re
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from explorer import fit, open_analysis
from explorer.workspace.links import from_link
from explorer.workspace.saved import from_saved
from tests.browser.driver import STREAMLIT, serve
from tests.workspace.studies import STUDY

CLEAN = STUDY[STUDY.age < 999]


def csv(frame, name="study.csv"):
    return name, frame.to_csv(index=False).encode()


def shown(app):
    """The numbers and choices that identify an analysis, on the Cutoff page."""
    predictors = app.sidebar.get_by_test_id("stMultiSelect").inner_text()
    cutoff = app.page.get_by_label("Exact value").input_value()
    return app.counts(), cutoff, predictors, app.number("observations")


def analyse(app):
    app.upload(csv(STUDY))
    app.choose("Predictors", "age")
    app.click("Read as missing")
    app.choose("Predictors", "site")
    app.choose("Event", "No")
    app.open_page("Cutoff")
    app.pick("Rule", "Best Youden’s J")
    best = vars(fit(CLEAN, "cured", ["age", "dose", "site"], positive="No").cutoffs().best("youden"))
    assert app.counts() | {"cutoff": best["cutoff"]} == best
    return shown(app)


def reload(app):
    app.page.reload()
    app.page.get_by_role("button", name="Save", exact=True).wait_for()
    app.settle()


def test_undo_goes_back_through_rule_model_reading_and_file_and_redo_returns(app):
    expect(app.page.get_by_role("button", name="Undo")).to_be_disabled()
    final = analyse(app)
    app.click("Undo")
    expect(app.page.get_by_text("Undid the change of cutoff.")).to_be_visible()
    assert shown(app)[1] == "0.50"
    app.click("Undo")
    expect(app.sidebar.get_by_role("combobox", name="Event")).to_have_value("Yes")
    app.page.get_by_role("button", name="Undo").dblclick()
    app.settle()
    assert ("site" in shown(app)[2], app.number("observations")) == (False, 118)
    app.page.keyboard.press("Control+z")
    expect(app.main).to_contain_text("“age” holds 999")
    for _ in range(2):
        app.click("Undo")
    expect(app.main).to_contain_text("Choose a file")
    for _ in range(6):
        app.click("Redo")
    assert shown(app) == final


def test_a_double_click_answers_one_question_and_undo_asks_it_again(app):
    app.upload(csv(STUDY.assign(dose=STUDY.dose.mask(STUDY.index < 3, 999))))
    app.choose("Predictors", "age")
    box = app.page.get_by_role("button", name="It is a real value").bounding_box()
    app.page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(app.main).to_contain_text("“dose” holds 999")
    box = app.page.get_by_role("button", name="It is a real value").bounding_box()
    app.page.mouse.move(box["x"] + 9, box["y"] + 9)
    app.page.mouse.down(click_count=2)
    app.page.mouse.up(click_count=2)
    app.settle()
    expect(app.main).to_contain_text("“dose” holds 999")
    app.click("Undo")
    expect(app.main).to_contain_text("“age” holds 999")


def test_a_reload_keeps_the_upload_and_undo_for_that_tab_alone(app):
    final = analyse(app)
    reload(app)
    assert (shown(app), app.page.url) == (final, f"{app.url}/cutoff?scene=upload")
    app.click("Undo")
    assert shown(app)[1] == "0.50"
    other = app.context.new_page()
    other.goto(app.page.url)
    expect(other.get_by_text("This tab has none")).to_be_visible()
    assert "study.csv" not in other.content()


def test_a_link_opens_over_an_upload_without_costing_it(app):
    app.example("Challenger O-rings")
    link = app.page.url
    final = analyse(app)
    app.page.goto(link)
    expect(app.page.get_by_test_id("observations")).to_have_text("23")
    app.settle()
    app.open_page("Cutoff")
    app.click("Upload")
    assert shown(app) == final


def outages(app):
    """A context in which the visitor's connection is down."""
    sockets, offline = [], []

    def relay(socket):
        return socket.close() if offline else sockets.extend([socket, socket.connect_to_server()])

    @contextmanager
    def outage():
        offline.append(True)
        for socket in sockets:
            socket.close()
        yield
        offline.clear()
        expect(app.page.locator('[data-test-connection-state="CONNECTED"]')).to_be_attached(timeout=60_000)
        app.page.wait_for_timeout(500)
        app.settle()

    app.page.route_web_socket(re.compile("stream"), relay)
    reload(app)
    return outage


def test_a_choice_made_while_the_connection_is_down_arrives(app):
    outage = outages(app)
    app.open_page("Cutoff")
    with outage():
        app.page.get_by_role("combobox", name="Rule").select_option("f1", force=True)
        app.page.wait_for_timeout(500)
    assert from_link(app.page.url.partition("scene=")[2]).policy.rule == "f1"


def test_a_connection_that_is_lost_for_longer_than_streamlit_waits(visit):
    with serve(*STREAMLIT, "--server.disconnectedSessionTTL=7") as server:
        app = visit(url=server.url)
        outage = outages(app)
        final = analyse(app)
        with outage():
            app.page.wait_for_timeout(8000)
        assert shown(app) == final
        app.click("Undo")
        assert shown(app)[1] == "0.50"
        assert "Traceback" not in server.log
        app.close()


def test_a_corrected_file_keeps_the_analysis_until_it_is_started_afresh(app):
    analyse(app)
    corrected = STUDY.drop(columns="site")[10:]
    app.upload(csv(corrected, "corrected.csv"))
    expect(app.main).to_contain_text("It has no column “site”. Your other choices carry over.")
    model = fit(corrected[corrected.age < 999], "cured", ["age", "dose"], positive="No")
    best = vars(model.cutoffs().best("youden"))
    assert app.counts() | {"cutoff": best["cutoff"]} == best
    carried = shown(app)
    app.click("Start afresh")
    assert (shown(app)[1], app.number("observations")) == ("0.50", 110)
    app.click("Undo")
    assert shown(app) == carried


def test_a_refused_setting_says_so_changes_nothing_and_can_be_dismissed(app):
    app.upload(csv(CLEAN))
    app.open_page("Data")
    app.click("How it was read")
    app.choose("Separator", "Semicolon")
    expect(app.main).to_contain_text("That setting was not applied")
    expect(app.page.get_by_role("combobox", name="Separator")).to_have_value("Comma")
    assert app.number("observations") == 118
    app.click("Dismiss")
    expect(app.page.locator("body")).not_to_contain_text(re.compile("not applied|not loaded"))


def test_save_holds_a_value_that_was_typed_just_before_the_click(app):
    app.open_page("Cutoff")
    app.page.get_by_label("Exact value").fill("0.2")
    assert from_saved(app.download("Save").read_bytes())[0].scene.cutoff == 0.2


def test_a_saved_analysis_opens_by_upload_by_command_and_in_python(visit, tmp_path):
    app = visit()
    final = analyse(app)
    app.open_page("Model")
    app.click("Build")
    app.click("Pin this model")
    path = tmp_path / "study.logit"
    path.write_bytes(app.download("Save").read_bytes())
    expect(app.page.get_by_text("contains all the data in “study.csv”")).to_be_visible()
    own = fit(CLEAN, "cured", ["age", "dose", "site"], positive="No")
    assert open_analysis(path).log_likelihood == pytest.approx(own.log_likelihood, abs=1e-9)

    other = visit("cutoff")
    other.upload(path)
    assert shown(other) == final
    other.upload(("cut.logit", path.read_bytes()[:-30]))
    expect(other.sidebar).to_contain_text("“cut.logit” was not loaded. It is damaged")
    assert shown(other) == final
    other.open_page("Model")
    other.click("Build")
    expect(other.main).to_contain_text("Pinned.")

    command = (sys.executable, "-c", "from explorer.cli import main; main()", path, "--no-browser")
    with serve(*command, "--port", "{port}") as server:
        offered = visit("cutoff", url=server.url)
        assert shown(offered) == final
        offered.close()
