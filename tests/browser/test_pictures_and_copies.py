"""Charts are saved and opened, and tables copied and pasted."""

import io
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
from PIL import Image

from tests.browser.driver import TEN_PEOPLE
from tests.cases import REFERENCE, random_table
from tests.export.office import NO_OFFICE, converted

SVG = "{http://www.w3.org/2000/svg}"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def chart(app, testid):
    return app.page.locator(".le-chart", has=app.page.get_by_test_id(testid))


def opened(app, shown):
    """The SVG's root, and its words."""
    root = ElementTree.parse(app.save_chart(shown, "SVG")).getroot()
    return root, " ".join("".join(one.itertext()) for one in root.iter(f"{SVG}text"))


def repainted(app):
    for key in ("ArrowRight", "ArrowLeft"):
        app.slider("Cutoff").press(key)
    app.settle()
    return app.page.get_by_test_id("plot").locator("canvas").evaluate("(canvas) => canvas.toDataURL()")


def copied(app, button):
    """The clipboard's HTML, and its plain text as rows."""
    button.click()
    read = "async (kind) => (await (await navigator.clipboard.read())[0].getType(kind)).text()"
    markup, text = (app.page.evaluate(read, f"text/{kind}") for kind in ("html", "plain"))
    return markup, [line.split("\t") for line in text.splitlines()]


def test_a_png_is_the_same_on_white_at_300_dpi_whatever_the_window_and_theme(visit):
    looks = [
        {},
        {"color_scheme": "dark", "viewport": {"width": 2000, "height": 1000}, "device_scale_factor": 2},
    ]
    pictures = []
    for app in (visit(TEN_PEOPLE, **look) for look in looks):
        screen = repainted(app)
        with Image.open(app.save_chart(chart(app, "plot"), "PNG")) as image:
            assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01) and image.width == 7 * 300
            pictures.append(np.array(image.convert("RGBA")))
        assert repainted(app) == screen
    assert np.array_equal(*pictures) and (pictures[0][0] == 255).all()
    yes, no, cutoff, curve = (213, 94, 0), (0, 114, 178), (109, 63, 214), (31, 36, 48)
    for colour in (yes, no, cutoff, curve):
        assert (np.abs(pictures[0][..., :3] - np.array(colour)) < 40).all(axis=2).sum() > 1000


def test_roc_and_calibration_are_square_and_stand_alone(app):
    app.example("Titanic passengers")
    app.open_page("Cutoff")
    app.page.get_by_label("Exact value").fill("0.2")
    app.page.keyboard.press("Enter")
    app.settle()
    found = [opened(app, chart(app, "view"))]
    app.open_page("Model")
    app.click("Checks")
    found.append(
        opened(app, app.page.locator(".le-chart", has=app.page.get_by_role("img", name="Calibration")))
    )
    for root, words in found:
        axes = root.find(f".//{SVG}clipPath[@class='plotclip']/{SVG}rect")
        assert root.get("width") == root.get("height") == "5in" and axes.get("width") == axes.get("height")
        assert root.find(f".//{SVG}image") is None
        for stated in ("1,046 cases", f"{REFERENCE['titanic']['expected']['auc']:.3f}", "probability ≥ 0.20"):
            assert stated in words


def test_every_chart_can_be_saved_and_keeps_the_users_text_as_text(app):
    name = "<b>a&b\x01</b>"
    app.upload(
        (
            "odd.csv",
            random_table(80, 2).rename(columns={"x0": name, "y": "outcome"}).to_csv(index=False).encode(),
        )
    )
    app.page.get_by_role("link", name="Data", exact=True).click()
    app.page.get_by_role("button", name="Select all").click()
    app.settle()
    seen = []
    for page in ("Fit", "Cutoff", "Model"):
        app.open_page(page)
        seen += [opened(app, one)[1] for one in app.page.locator(".le-chart:visible").all()]
    assert len(seen) >= 7 and all("80 cases" in words for words in seen)
    assert sum("<b>a&b </b>" in words for words in seen) >= 3


@NO_OFFICE
def test_a_copied_table_pastes_with_its_numbers_as_numbers_and_its_text_as_text(visit, tmp_path):
    app, frame = (
        visit(permissions=CLIPBOARD),
        random_table(200, 1).rename(columns={"x0": "=1+1", "y": "outcome"}),
    )
    app.upload(
        (
            "odd.csv",
            frame.assign(**{"=1+1": -frame["=1+1"].abs()}, ages=["10-19", "1-2"] * 100)
            .to_csv(index=False)
            .encode(),
        )
    )
    app.open_page("Data")
    overview, _ = copied(app, app.page.get_by_role("button", name="Copy", exact=True))
    app.open_page("Model")
    app.click("Tables")
    table = app.page.get_by_role("table", name="Coefficients")
    shown = [row.locator("th, td").all_inner_texts() for row in table.get_by_role("row").all()]
    coefficients, plain = copied(app, app.page.get_by_role("button", name="Copy", exact=True).first)
    assert [row[2] for row in plain] == [row[2] for row in shown] and not any(
        row[0].startswith("=") for row in plain
    )

    files = [tmp_path / "overview.html", tmp_path / "coefficients.html"]
    for file, markup in zip(files, (overview, coefficients), strict=True):
        file.write_text(f'<meta charset="utf-8">{markup}', encoding="utf-8")
    pasted = converted(files, "xlsx", "--infilter=HTML (StarCalc)")
    first, second = (openpyxl.load_workbook(io.BytesIO(one.read_bytes())).active for one in pasted)
    assert not any(cell.data_type in "fd" for sheet in (first, second) for row in sheet for cell in row)
    assert "\u200b=1+1" in [cell.value for cell in first["A"]]
    assert [cell.value for cell in second["B"][1:]] == [float(row[1].replace("−", "-")) for row in shown[1:]]


def test_the_cutoff_pages_tables_are_copied_as_they_stand(visit):
    app = visit(TEN_PEOPLE, permissions=CLIPBOARD)
    app.open_page("Cutoff")
    app.slider("Cutoff").fill("20")
    app.settle()
    cells, cutoff = app.counts(), app.slider("Cutoff").get_attribute("aria-valuetext")

    def rows(name):
        return copied(app, app.page.get_by_role("table", name=name).get_by_role("button", name="Copy"))[1]

    heading, event, other, note = rows("Confusion matrix")
    assert heading[1:] == [f"Predicted {other[0]}", f"Predicted {event[0]}"] and note == [
        f"Cutoff: probability ≥ {cutoff}."
    ]
    assert list(map(int, event[1:] + other[1:])) == [cells[one] for one in ("fn", "tp", "tn", "fp")]
    metrics = pd.DataFrame(rows("Headline metrics")[:-1]).set_index(0)
    assert (
        metrics.loc["Sensitivity", 1]
        == app.page.locator("[data-measure=sensitivity] .le-value").first.inner_text()
    )
