"""The player, the cutoff and fitting by hand, held against Python."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit

from explorer import fit, read_table
from tests.cases import REFERENCE, data_path, reference_model

BEST = -6.003739
START = [-7.44, 0.155]


@pytest.fixture(scope="module")
def offer():
    return fit(read_table(data_path("offer.csv")).frame, "purchased", ["age"])


def trace_of(app, uid, testid="plot"):
    """The points of one of a chart's traces, once Plotly has caught up."""
    app.page.wait_for_timeout(120)
    script = "(node, uid) => node.lastChild.data.filter((t) => t.uid === uid).map((t) => [t.x, t.y])[0]"
    return [np.array(values, dtype=float) for values in app.page.get_by_test_id(testid).evaluate(script, uid)]


def story(app):
    return app.page.locator(".le-story")


def solvers(app):
    app.click("Solvers")
    return app.page.get_by_label("Solver", exact=True)


def test_the_first_screen_needs_no_choice_and_no_scrolling(app):
    assert app.number("observations") == 10
    assert app.counts() == {"tp": 4, "fp": 2, "fn": 1, "tn": 3}
    expect(app.page.locator(".le-product")).to_contain_text(
        re.compile(r"0\.03 × 0\.54 .* × \(1 − 0\.96\) = 0\.000199")
    )
    assert app.main.evaluate("(node) => node.scrollHeight <= node.clientHeight")


def test_play_climbs_through_every_step_to_the_maximum(app, offer):
    solvers(app)
    app.page.get_by_label("Speed").select_option("4")
    app.page.get_by_test_id("log-likelihood").evaluate(
        """(node) => { window.seen = [node.textContent];
            new MutationObserver(() => seen.push(node.textContent)).observe(node, { childList: true }); }"""
    )
    app.click("Play")
    expect(story(app)).to_contain_text("This is the top")
    seen = [float(text) for text in app.page.evaluate("seen")]
    steps = offer.trace("search", START).log_likelihood
    assert len(seen) > 4
    assert seen[:-1] == pytest.approx(steps[: len(seen) - 1], abs=1.1e-6)
    assert seen[-1] == BEST


def test_every_step_draws_pythons_curve_and_counts_at_any_cutoff(app, offer):
    age, yes = offer.frame.age, offer.frame.purchased == "Yes"
    for step, (intercept, slope) in enumerate(offer.trace("search", START).coefficients.to_numpy()[:6]):
        app.slider("Step").fill(str(step))
        app.slider("Cutoff").fill(str(25 + 6 * step))
        cutoff = float(app.page.get_by_label("Exact value").input_value())
        flagged = expit(intercept + slope * age) >= cutoff
        assert list(app.counts().values()) == [
            (a & b).sum() for a in (flagged, ~flagged) for b in (yes, ~yes)
        ]
        boundary = (np.log(cutoff / (1 - cutoff)) - intercept) / slope
        expect(app.page.locator(".le-boundary")).to_contain_text(f"age ≥ {boundary:.1f}")
        x, y = trace_of(app, "curve")
        assert y == pytest.approx(expit(intercept + slope * x), abs=1e-4)
        assert np.isfinite(trace_of(app, "rejected")[0]).any() == (step > 0)


def test_the_cutoff_moves_during_play_without_restarting_it(app):
    app.click("Play")
    expect(story(app)).to_contain_text("Step 1.")
    app.slider("Cutoff").press("Home")
    assert app.counts() == {"tp": 5, "fp": 5, "fn": 0, "tn": 0}
    app.page.get_by_label("Exact value").fill("0,4321")
    app.page.keyboard.press("Enter")
    expect(app.slider("Cutoff")).to_have_attribute("aria-valuetext", "0.4321")
    assert int(app.slider("Step").input_value()) >= 1
    app.click("Pause")
    paused = app.slider("Step").input_value()
    app.page.wait_for_timeout(3200)
    assert app.slider("Step").input_value() == paused


def test_the_keyboard_steps_and_plays(visit):
    app = visit(reduced_motion="reduce")
    play = app.page.get_by_role("button", name="Play")
    for key, step in (("ArrowRight", "1"), ("ArrowRight", "2"), ("ArrowLeft", "1")):
        play.press(key)
        expect(app.slider("Step")).to_have_value(step)
    app.slider("Step").press(" ")
    expect(app.page.get_by_role("button", name="Pause")).to_be_visible()


def test_a_factor_and_its_point_light_each_other(app):
    picture = "(node) => node.querySelector('canvas').toDataURL()"
    unlit = app.page.get_by_test_id("plot").evaluate(picture)
    app.page.locator(".le-factor").first.hover()
    assert app.page.get_by_test_id("plot").evaluate(picture) != unlit
    box = app.page.get_by_test_id("plot").bounding_box()
    across = 62 + (26 - 15.25) / 60.5 * (box["width"] - 74)  # the yes at age 26
    app.page.mouse.move(box["x"] + across, box["y"] + 30 + 0.105 / 1.625 * (box["height"] - 74))
    expect(app.page.locator(".le-lit")).to_have_text("0.03")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Challenger O-rings", "challenger"),
        ("Palmer penguins", "penguins-sex"),
        ("Titanic passengers", "titanic"),
    ],
)
def test_each_example_ends_on_rs_numbers(app, title, name):
    app.example(title)
    app.to_the_end()
    expected = REFERENCE[name]["expected"]
    assert app.number("log-likelihood") == pytest.approx(expected["log_likelihood"], abs=1e-6)
    assert app.counts() | {"cutoff": 0.5} == expected["confusion"][1]
    if name == "penguins-sex":
        intercept, mass, depth = reference_model(name).coefficients.estimate
        colour_at = """(node, [x, y]) => {
            const { xaxis, yaxis } = node.lastChild._fullLayout;
            const [px, py] = [xaxis._offset + xaxis.l2p(x), yaxis._offset + yaxis.l2p(y)];
            return [...node.firstChild.getContext("2d").getImageData(px, py, 1, 1).data];
        }"""
        for x in (2900, 4400, 5600):  # the boundary is drawn where Python's probability is a half
            colour = app.page.get_by_test_id("plot").evaluate(colour_at, [x, -(intercept + mass * x) / depth])
            assert colour == pytest.approx([109, 63, 214, 255], abs=30)


def test_a_large_learning_rate_is_shown_to_overshoot(app):
    solvers(app).select_option("gradient")
    app.page.get_by_label("Learning rate").select_option("30")
    app.settle()
    app.slider("Step").fill("2")
    expect(story(app)).to_contain_text("Overshot")
    app.to_the_end()
    expect(story(app)).to_contain_text("Stopped at its cap of 5,000 steps")
    assert int(app.slider("Step").get_attribute("max")) < 60


def test_the_generator_separates_and_ends_on_firths_curve(app):
    app.example("Make a random sample")
    app.to_the_end()
    first = app.number("log-likelihood")
    app.click("New sample")
    app.to_the_end()
    assert app.number("log-likelihood") != first
    app.sidebar.get_by_role("slider", name="Overlap").press("Home")
    expect(app.sidebar).to_contain_text("No best curve exists (complete separation). “x” splits")
    app.settle()
    app.to_the_end()
    expect(story(app)).to_contain_text("Firth’s curve.")


def test_fitting_by_hand_then_letting_the_solver_carry_on(app):
    app.click("Try it yourself")
    rough = app.number("log-likelihood")
    app.click("Pin this attempt")
    box = app.page.get_by_role("button", name="Midpoint").bounding_box()
    app.drag((box["x"] + 18, box["y"] + 18), app.spot(0.55, 0.5))
    better = app.number("log-likelihood")
    assert rough < better < BEST
    x, y = trace_of(app, "curve")
    slope, intercept = np.polyfit(x, np.log(y / (1 - y)), 1)
    p = expit(intercept + slope * np.array([26, 49, 64, 67, 73, 18, 27, 34, 50, 69]))
    assert np.log([*p[:5], *(1 - p[5:])]).sum() == pytest.approx(better, abs=1e-3)
    expect(app.page.get_by_label("Pinned attempts")).to_contain_text(
        f"{np.exp(rough - BEST):.0%} of the best"
    )
    app.click("Let the solver carry on")
    app.slider("Step").press("Home")
    assert app.number("log-likelihood") == pytest.approx(better, abs=1e-6)
    app.to_the_end()
    assert app.number("log-likelihood") == BEST
    expect(app.page.get_by_label("Pinned attempts")).to_contain_text("of the best")
    assert np.isfinite(trace_of(app, "pins")[0]).any()


def test_with_two_predictors_the_handles_hold_the_boundary(app):
    app.example("Palmer penguins")
    app.click("Try it yourself")
    before = app.number("log-likelihood")
    for _ in range(4):
        app.page.get_by_role("button", name="Line").first.press("Shift+ArrowRight")
    app.settle()
    assert app.number("log-likelihood") > before


def test_clicking_the_surface_starts_from_there(app):
    solvers(app)
    app.page.mouse.click(*app.spot(0.8, 0.7, "surface"))
    expect(app.page.get_by_role("button", name="Pause")).to_be_visible()
    app.slider("Step").press("Home")
    (across,), (up,) = trace_of(app, "here", "surface")
    assert across > 0.5
    assert up < 0.03
    app.click("Reset the start")
    assert app.number("log-likelihood") == pytest.approx(np.log(0.000199), abs=0.003)
    expect(app.page.get_by_role("button", name="Reset the start")).to_be_hidden()


def test_solvers_are_compared_from_the_same_start(app, offer):
    solvers(app)
    app.click("Compare solvers")
    for solver in ("search", "gradient", "newton"):
        trace = offer.trace(solver, START)
        cells = app.main.get_by_role("row", name=solver).get_by_role("cell")
        steps = len(trace.log_likelihood) - 1
        expect(cells).to_have_text([solver.capitalize(), "At the top", str(steps), str(trace.evaluations)])


def test_a_new_climb_clears_the_old_curves(app):
    drawn = app.page.get_by_test_id("plot").locator(".traceband .js-line[d*='L']")
    app.to_the_end()
    expect(drawn.first).to_be_attached()
    app.click("Try it yourself")
    expect(drawn).to_have_count(0)


def test_after_one_whole_climb_a_change_shows_its_fit_at_once(app):
    app.example("Titanic passengers")
    app.to_the_end()
    app.choose("Event", "no")
    expect(story(app)).to_contain_text("This is the top")


def test_a_second_predictor_leaves_no_curve_behind(app):
    curve = """() => document.querySelector("[data-testid=plot] .js-plotly-plot, .js-plotly-plot[data-testid=plot]")
        .data.find((one) => one.uid === "curve").x.filter(Number.isFinite).length"""
    app.example("Berkeley admissions")
    assert app.page.evaluate(curve) > 0
    app.choose("Predictors", "department")
    assert app.page.evaluate(curve) == 0
