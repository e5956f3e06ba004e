"""The Shrinkage tab, as a visitor uses it."""

from playwright.sync_api import expect


def test_the_penalty_is_dragged_chosen_and_undone(visit):
    app = visit("model")
    app.example("Titanic passengers")
    app.click("Shrinkage")
    app.click("Lasso")
    box, terms = app.main.get_by_label("Exact penalty"), app.main.get_by_role("list", name="Terms at this")
    app.click("One standard error")
    expect(app.sidebar).to_contain_text("Lasso, one-standard-error penalty")
    chosen = box.input_value()

    mouse = app.page.mouse
    mouse.move(*app.spot(0.4, 0.5, "held-out"))
    mouse.down()
    mouse.move(*app.spot(0.99, 0.5, "held-out"), steps=8)
    expect(terms.get_by_text("out", exact=True)).to_have_count(4)
    expect(app.sidebar).to_contain_text("one-standard-error")
    mouse.up()
    expect(app.sidebar).to_contain_text(f"Lasso, penalty {box.input_value()}")
    app.click("Effects")
    expect(app.main).to_contain_text("every term has dropped out")
    for tab in ("Tables", "Checks", "Predict"):
        app.click(tab)
        expect(app.main.get_by_test_id("stException")).to_have_count(0)
        expect(app.main).not_to_contain_text("95%")

    app.click("Shrinkage")
    app.click("Undo")
    expect(box).to_have_value(chosen)
    expect(app.main.get_by_role("button", name="One standard error")).to_have_attribute(
        "aria-pressed", "true"
    )
    app.open_page("Fit")
    app.to_the_end()
    expect(app.main).to_contain_text("This is the top of the penalised log-likelihood")
    app.open_page("Cutoff")
    expect(app.main).to_contain_text("5 folds, each choosing its penalty")
