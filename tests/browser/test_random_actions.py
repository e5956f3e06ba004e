"""Seeded random use of every page. Nothing may raise, and no page may show a number of an earlier scene."""

import random
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest
from playwright.sync_api import Error

from explorer import InputError
from explorer.results.fitting import fit_spec
from explorer.workspace.links import from_link
from explorer.workspace.scene import table_of
from tests.cases import data_path

FILES = ["birthwt", "admissions", "menarche", "endometrial", "challenger", "penguins"]
PAGES = ["Fit", "Cutoff", "Model", "Data", "Learn"]
_PRESSABLE = (
    ".le-root button:not(.le-save), [role=tab], [role=radio], [data-testid=stButton] button, "
    "[data-testid=stFormSubmitButton] button, [data-testid=stCheckbox] label"
)


def act(app, rng):
    """One action, on whatever is on screen."""
    page, scope = app.page, rng.choice([app.main, app.main, app.sidebar])

    def any_of(found):
        found = found.filter(visible=True)
        return found.nth(rng.randrange(max(1, found.count())))

    kind = rng.choices(["page", "upload", "press", "pick", "slide", "point"], [3, 0.6, 8, 4, 1.5, 2])[0]
    if kind == "page":
        app.open_page(rng.choice(PAGES))
    elif kind == "upload":
        app.upload((f"{rng.random()}.csv", data_path(f"{rng.choice(FILES)}.csv").read_bytes()))
    elif kind == "press":
        any_of(scope.locator(_PRESSABLE)).click(timeout=700)
    elif kind == "pick":
        any_of(scope.locator("input[role=combobox]")).click(timeout=700)
        page.get_by_role("listbox").wait_for(timeout=700)
        any_of(page.get_by_role("listbox").get_by_role("option")).click(timeout=700)
    elif kind == "slide":
        any_of(page.get_by_role("slider")).press(rng.choice(["Home", "PageUp", "PageDown"]), timeout=700)
    else:
        place = {"x": rng.uniform(70, 230), "y": rng.uniform(40, 130) * rng.choice([1, 2.6])}
        any_of(page.locator(".le-chart-surface")).click(position=place, timeout=700)


def check(app):
    """The page against a fresh fit of the scene in its address, or for an upload against its own export."""
    page = app.page
    assert "Something went wrong" not in app.main.inner_text()
    link = parse_qs(urlsplit(page.url).query).get("scene", ["upload"])[0].removeprefix("upload")
    if link:
        scene = from_link(link)
        try:
            model = fit_spec(table_of(scene).frame, scene.spec)
        except InputError:
            assert not page.get_by_test_id("observations").count()
            return
        errors = [getattr(model.cutoffs().at(scene.cutoff), cell) for cell in ("fp", "fn")]
        if page.get_by_test_id("observations").count():
            assert app.number("observations") == model.observations
    if not page.get_by_test_id("tp").count() or not page.get_by_test_id("observations").count():
        return
    if urlsplit(page.url).path == "/":
        if not app.slider("Step").is_visible():
            return
        app.to_the_end()
        if not any(
            word in page.locator(".le-story").inner_text() for word in ("No other curve", "Firth’s curve.")
        ):
            return
    if not link:
        app.click("Export")
        rows = pd.read_csv(app.download("Predictions"))
        page.keyboard.press("Escape")
        cases = rows.get("cases_misclassified", pd.Series(1, rows.index))
        errors = [cases[rows.error == kind].sum() for kind in ("false positive", "false negative")]
    assert [app.number("fp"), app.number("fn")] == errors


def wander(app, seed, steps):
    rng = random.Random(seed)
    for _ in range(steps):
        try:
            act(app, rng)
        except Error:
            continue  # nothing of that kind is on screen, or it is disabled
        finally:
            app.settle()
            app.page.keyboard.press("Escape")
        app.page.wait_for_timeout(150)
        app.settle()
        check(app)


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use(app, seed):
    wander(app, seed, 35)
