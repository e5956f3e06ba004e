from playwright.sync_api import expect


def test_the_cost_of_missing_values_is_said_and_one_click_keeps_their_rows(app):
    app.example("Titanic passengers")
    expect(app.sidebar).to_contain_text("263 lack age, and differ in outcome.")
    app.click("Keep these rows")
    assert app.number("observations") == 1309
    app.open_page("Model")
    expect(app.main).to_contain_text("Cases with age missing, rather than at its median of 28, have")
    app.click("Predict")
    known = app.page.get_by_test_id("prediction").inner_text()
    app.choose("age missing", "yes")
    expect(app.page.get_by_test_id("prediction")).not_to_have_text(known)
    app.open_page("Data")
    app.click("Rows left out")
    app.click("Leave them out")
    expect(app.main).to_contain_text("“yes” in 27.8% of their cases, against 40.8% of those used")
    assert app.number("observations") == 1046


def test_effects_can_be_listed_from_the_largest_down(app):
    app.example("Titanic passengers")
    app.open_page("Model")
    first = app.main.get_by_role("listitem").first
    expect(first).to_contain_text("rise of 10 in age")
    app.main.get_by_text("Largest first").click()
    expect(first).to_contain_text("sex “male”")
    expect(app.main.get_by_role("listitem").nth(3)).to_contain_text("rise of 10 in age")
