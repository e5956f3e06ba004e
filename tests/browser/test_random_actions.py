"""Seeded random use of every page. Nothing may raise, and no page may show a number of an earlier scene."""

import random
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest
from playwright.sync_api import TimeoutError as NotReached

from explorer import InputError
from explorer.results.fitting import fit_spec
from explorer.workspace.links import from_link
from explorer.workspace.scene import table_of
from tests.cases import data_path

FILES = ["birthwt", "admissions", "menarche", "endometrial", "challenger", "penguins"]
PAGES = ["Fit", "Cutoff", "Model", "Data", "Learn"]
KINDS = {"page": 5, "upload": 2, "press": 12, "pick": 6, "slide": 3, "point": 4, "undo": 3}
_PATIENCE = 3000
_PRESSABLE = (
    ".le-root button:not(.le-save *), [role=tab], [role=radio], [data-testid=stButton] button, "
    "[data-testid=stFormSubmitButton] button, [data-testid=stCheckbox] label"
)


class NoSuchControl(Exception):
    """Nothing of that kind is on screen."""


def act(app, rng, kind):
    """One action, on whatever is on screen."""
    page, scope = app.page, rng.choice([app.main, app.main, app.sidebar])

    def any_of(found):
        found = found.filter(visible=True)
        if not (enabled := found.evaluate_all("all => all.flatMap((one, at) => one.disabled ? [] : [at])")):
            raise NoSuchControl
        return found.nth(rng.choice(enabled))

    if kind == "page":
        app.open_page(rng.choice(PAGES))
    elif kind == "upload":
        app.upload((f"{rng.random()}.csv", data_path(f"{rng.choice(FILES)}.csv").read_bytes()))
    elif kind == "press":
        any_of(scope.locator(_PRESSABLE)).click(timeout=_PATIENCE)
    elif kind == "pick":
        any_of(scope.locator("input[role=combobox]")).click(timeout=_PATIENCE)
        page.get_by_role("listbox").wait_for(timeout=_PATIENCE)
        any_of(page.get_by_role("listbox").get_by_role("option")).click(timeout=_PATIENCE)
    elif kind == "slide":
        any_of(page.get_by_role("slider")).press(
            rng.choice(["Home", "PageUp", "PageDown"]), timeout=_PATIENCE
        )
    elif kind == "undo":
        any_of(page.get_by_role("button", name="Undo")).click(timeout=_PATIENCE)
    else:
        place = {"x": rng.uniform(70, 230), "y": rng.uniform(40, 130)}
        any_of(page.locator(".le-chart-surface")).click(position=place, timeout=_PATIENCE)


def check(app):
    """The page against a fresh fit of the scene in its address, or for an upload against its own export.

    Returns whether there were counts to compare.
    """
    page = app.page
    assert "Something went wrong" not in app.main.inner_text()
    link = parse_qs(urlsplit(page.url).query).get("scene", ["upload"])[0].removeprefix("upload")
    if link:
        scene = from_link(link)
        try:
            model = fit_spec(table_of(scene).frame, scene.spec)
        except InputError:
            assert not page.get_by_test_id("observations").count()
            return False
        errors = [getattr(model.cutoffs().at(scene.cutoff), cell) for cell in ("fp", "fn")]
        if page.get_by_test_id("observations").count():
            assert app.number("observations") == model.observations
    if not page.get_by_test_id("tp").count() or not page.get_by_test_id("observations").count():
        return False
    if urlsplit(page.url).path == "/":
        if not app.slider("Step").is_visible():
            return False
        app.to_the_end()
        if not any(
            word in page.locator(".le-story").inner_text() for word in ("No other curve", "Firth’s curve.")
        ):
            return False
    if not link:
        app.click("Export")
        rows = pd.read_csv(app.download("Predictions"))
        page.keyboard.press("Escape")
        cases = rows.get("cases_misclassified", pd.Series(1, rows.index))
        errors = [cases[rows.error == kind].sum() for kind in ("false positive", "false negative")]
    assert [app.number("fp"), app.number("fn")] == errors
    return True


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use(app, seed):
    rng, done, blocked, compared, scenes = random.Random(seed), Counter(), 0, 0, set()
    kinds = list(Counter(KINDS).elements())
    rng.shuffle(kinds)
    for kind in kinds:
        try:
            act(app, rng, kind)
            done[kind] += 1
        except NoSuchControl:
            app.open_page(rng.choice(PAGES[:2]))
        except NotReached:  # another control lies over it
            blocked += 1
        app.settle()
        app.page.keyboard.press("Escape")
        app.page.wait_for_timeout(150)
        app.settle()
        compared += check(app)
        scenes.add(app.sidebar.inner_text() + app.page.url)
    assert done.keys() == KINDS.keys(), done
    assert (done.total() >= 27, blocked <= 3, compared >= 8, len(scenes) >= 10) == (True,) * 4
