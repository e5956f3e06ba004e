from playwright.sync_api import expect

from explorer import marker
from tests.browser.test_cutoff_page import cells, drawn, enter
from tests.present.cutoff.test_markers import FRAME


def test_a_column_is_thresholded_in_its_own_units_and_direction_with_or_without_a_model(visit):
    app, found = visit("cutoff"), marker(FRAME, "ill", "hb")
    app.upload(("bloods.csv", FRAME[["troponin", "hb", "ill"]].to_csv(index=False).encode()))
    of_the_model, flagging = app.counts(), app.page.get_by_test_id("flagging")
    app.pick("Score", "hb")
    assert app.counts() == cells(found.best("youden"))
    enter(app, "Exact value", "12,5")
    expect(flagging).to_contain_text("when hb ≤ 12.5")
    assert app.counts() == cells(found.at(12.5))
    assert 12.4 < drawn(app, "plot") < 12.6
    app.slider("Cutoff").press("ArrowRight")
    assert app.counts()["fp"] >= found.at(12.5).fp and drawn(app, "plot") > 12.5
    enter(app, "Exact value", "12.5")
    app.pick("Direction", "High means ill = 1")
    app.page.reload()
    expect(flagging).to_contain_text("when hb ≥ 12.5")
    app.pick("Score", "The model")
    assert app.counts() == of_the_model
    app.pick("Score", "hb")
    expect(flagging).to_contain_text("when hb ≥ 12.5")
    app.pick("Score", "The model")
    app.sidebar.get_by_role("button", name="Clear all").click()
    expect(app.main).to_contain_text("Choose at least one predictor")
    app.pick("Score", "troponin")
    assert app.counts() == cells(marker(FRAME, "ill", "troponin").best("youden"))
