"""Uploading, the sidebar's choices and the Data page."""

import io
import struct

import pandas as pd
import pyreadstat
import pytest
from playwright.sync_api import expect

from explorer import fit
from tests.cases import REFERENCE, data_path, random_table

TABLE = random_table(80, 2).round(2).rename(columns={"x0": "dose", "x1": "weight", "y": "cured"})


def csv(frame, name="table.csv", **options):
    return name, frame.to_csv(index=False, **options).encode()


def final(app):
    app.to_the_end()
    return app.number("log-likelihood")


def expected(frame, predictors=("dose",), **options):
    return pytest.approx(fit(frame, "cured", predictors, **options).log_likelihood, abs=1e-6)


def test_titanic_is_guessed_then_extended_to_rs_model(app):
    app.upload(data_path("titanic.csv"))
    expect(app.sidebar).to_contain_text("1309 rows used, 0 left out")
    app.choose("Predictors", "age", "passengerClass")
    expect(app.sidebar).to_contain_text("1046 rows used, 263 left out")
    assert final(app) == pytest.approx(REFERENCE["titanic"]["expected"]["log_likelihood"], abs=1e-6)
    app.choose("Event", "no")
    app.to_the_end()
    assert app.counts() == {"tp": 520, "fp": 126, "fn": 99, "tn": 301}


def test_a_third_outcome_value_must_be_marked_before_any_fit(app):
    words = TABLE.assign(
        cured=["Unknown" if row < 7 else ["No", "Yes"][y] for row, y in enumerate(TABLE.cured)]
    )
    app.upload(csv(words))
    expect(app.main).to_contain_text("Mark the event and the non-event")
    expect(app.sidebar).to_contain_text("Unknown (7 rows)")
    for value, role in (("Yes", "Event"), ("No", "Non-event")):
        app.click(role, app.sidebar.get_by_test_id("stButtonGroup").filter(has_text=f"{value} ("))
    assert final(app) == expected(TABLE[7:])
    app.open_page("Data")
    app.click("Rows left out")
    expect(app.main).to_contain_text("7 rows: cured is marked as left out")


def test_a_failed_upload_changes_nothing_and_one_cell_changes_the_fit(app):
    app.upload(csv(TABLE))
    app.upload(("empty.csv", b"  "))
    expect(app.sidebar).to_contain_text("“empty.csv” was not loaded. The file is empty.")
    app.upload(("denied.csv", b"Session expired\nSign in again to download.\n"))
    expect(app.sidebar).to_contain_text("“denied.csv” was not loaded. The file is not a table")
    app.upload(("list.csv", b"dose\n1\n2\n"))
    expect(app.sidebar).to_contain_text("only one column")
    assert final(app) == expected(TABLE)
    edited = TABLE.copy()
    edited.loc[40, "dose"] = 3.5
    app.upload(csv(edited))
    assert final(app) == expected(edited)


def test_the_browsers_language_names_the_code_page(visit):
    app = visit(locale="pl-PL")
    app.upload(("table.csv", TABLE.rename(columns={"cured": "żyje"}).to_csv(index=False).encode("cp1250")))
    expect(app.sidebar.get_by_role("combobox", name="Outcome")).to_have_value("żyje")


def test_visitors_never_see_each_others_data(visit):
    first = visit()
    first.upload(csv(TABLE, "private.csv"))
    second = visit()
    second.click("Upload")
    expect(second.main).to_contain_text("Choose a file")
    assert "private" not in second.page.content()


def test_the_empty_page_offers_a_sample_and_says_why_a_first_file_failed(app):
    app.upload(("empty.csv", b" "))
    expect(app.main).to_contain_text("“empty.csv” was not loaded. The file is empty.")
    expect(app.page.get_by_role("table", name="What a table should look like")).to_be_visible()
    app.click("Try a sample file")
    expect(app.sidebar).to_contain_text("In use: titanic.csv")
    app.to_the_end()
    assert app.counts() == {"tp": 339, "fp": 127, "fn": 161, "tn": 682}


def test_pasted_cells(app):
    app.click("Upload")
    app.page.get_by_role("button", name="Paste cells").click()
    app.page.get_by_role("textbox", name="Cells copied").fill(
        TABLE.to_csv(index=False, sep="\t", decimal=",")
    )
    app.click("Use these cells")
    assert final(app) == expected(TABLE)


def test_a_stray_word_blocks_only_its_own_column_and_has_a_way_on(app):
    app.upload(csv(TABLE.assign(weight=TABLE.weight.astype(object).mask(TABLE.index == 4, "4o"))))
    assert final(app) == expected(TABLE)
    app.choose("Predictors", "weight")
    expect(app.main).to_contain_text("row 6 has “4o”")
    app.click("Read it as missing")
    assert final(app) == expected(TABLE.drop(4), ["dose", "weight"])


def test_an_ambiguous_decimal_mark_is_asked_about(app):
    frame = TABLE.assign(weight=1 + TABLE.weight.abs() + 0.001, dose=(TABLE.dose * 10).round().astype(int))
    app.upload(csv(frame, sep=";", float_format="%.3f"))
    app.choose("Predictors", "weight")
    app.click("The point is the decimal mark")
    assert final(app) == expected(frame, ["dose", "weight"])


def test_the_data_page_declares_codes_keeps_na_and_sets_kinds(app):
    frame = TABLE.assign(
        dose=TABLE.dose.mask(TABLE.index < 3, 999), weight=TABLE.index % 3, site=["NA", "EU"] * 40
    )
    app.upload(csv(frame))
    app.choose("Predictors", "weight", "site")
    app.open_page("Data")
    assert app.number("observations") == 40
    app.click("Read as missing")
    app.click("Keep as a category")
    assert app.number("observations") == 77
    app.click("weight", app.main)
    app.click("Category")
    app.main.get_by_role("combobox", name="Reference level").select_option("2")
    app.settle()
    app.open_page("Fit")
    assert final(app) == expected(frame[3:], ["dose", "weight", "site"], categorical=["weight"])
    app.click("Solvers")
    expect(app.page.get_by_label("Up", exact=True).locator("option")).to_have_text(
        ["dose", "weight[0]", "weight[1]", "site[NA]"]
    )


def test_the_sheet_and_header_row_can_be_changed(app):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        TABLE.to_excel(writer, sheet_name="All", index=False)
        TABLE[:30].to_excel(writer, sheet_name="Some", index=False)
        TABLE[:20].drop(columns="weight").to_excel(writer, sheet_name="Other", index=False)
    app.upload(("book.xlsx", book.getvalue()))
    app.choose("Predictors", "weight")
    app.open_page("Data")
    app.click("How it was read")
    app.choose("Sheet", "Other")
    expect(app.sidebar).not_to_contain_text("weight")
    app.choose("Sheet", "All")
    expect(app.sidebar).to_contain_text("weight")
    app.choose("Sheet", "Some")
    assert app.number("observations") == 30
    expect(app.sidebar).to_contain_text("weight")
    app.page.get_by_role("spinbutton", name="Header row").fill("11")
    app.page.keyboard.press("Enter")
    expect(app.main).to_contain_text("20 rows")


@pytest.mark.parametrize("name", ["menarche", "admissions"])
def test_grouped_tables_give_the_expanded_tables_results(app, name):
    app.upload(data_path(f"{name}.csv"))
    if name == "admissions":
        app.choose("Event", "Admitted")
        app.choose("Predictors", "Gender")
    answers = REFERENCE[name]["expected"]
    assert final(app) == pytest.approx(answers["log_likelihood"], abs=1e-4)
    assert app.counts() | {"cutoff": 0.5} == answers["confusion"][1]
    app.open_page("Data")
    assert app.number("observations") == answers["observations"]
    app.click("How it was read")
    app.choose("Each row is", f"One case ({24 if name == 'admissions' else 25} cases)")
    if name == "admissions":
        assert app.number("observations") == 24
    else:
        expect(app.sidebar.get_by_test_id("observations")).to_have_count(0)
        app.open_page("Fit")
        expect(app.main).to_contain_text("is a measurement")


def test_a_suspect_code_is_raised_on_any_page_and_a_rule_outlives_the_fix(app):
    frame = TABLE.assign(dose=TABLE.dose.mask(TABLE.index < 3, 999))
    app.upload(csv(frame))
    app.open_page("Cutoff")
    expect(app.main).to_contain_text("“dose” holds 999")
    app.pick("Rule", "Best Youden’s J")
    app.click("Read as missing")
    expect(app.main).not_to_contain_text("holds 999")
    best = vars(fit(TABLE[3:], "cured", ["dose"]).cutoffs().best("youden"))
    assert app.counts() | {"cutoff": best["cutoff"]} == best
    app.upload(csv(frame, "again.csv"))
    app.click("Start afresh")
    app.click("It is a real value")
    expect(app.main).not_to_contain_text("holds 999")
    assert app.number("observations") == 80


def test_identifiers_are_exported_as_written_and_can_become_categories(app):
    codes = TABLE.assign(ward=["01.10", "01.1"] * 40, mrn=[f"{row:07}" for row in range(80)])
    app.upload(csv(codes))
    app.click("Export")
    saved = pd.read_csv(app.download("Predictions"), dtype=str)
    assert saved[["ward", "mrn"]].equals(codes[["ward", "mrn"]])
    app.page.keyboard.press("Escape")
    app.open_page("Data")
    app.click("ward", app.main)
    app.click("Category")
    app.choose("Predictors", "ward")
    app.open_page("Model")
    expect(app.main).to_contain_text("ward “01.10” rather than “01.1”")


def test_numbered_groups_are_offered_as_a_category(app):
    app.upload(csv(pd.read_csv(data_path("birthwt.csv")).drop(columns="ptl")))
    app.choose("Predictors", "race")
    app.open_page("Model")
    app.click("Yes, make it a category")
    expect(app.main).to_contain_text("race “3” rather than “1”")
    expect(app.main).not_to_contain_text("Do they name groups?")


def test_codes_are_answered_at_once_and_taken_back_one_by_one(app):
    coded = TABLE.assign(
        dose=TABLE.dose.mask(TABLE.index < 3, 999),
        weight=TABLE.weight.mask(TABLE.index == 5, 999),
        cured=TABLE.cured.mask(TABLE.index == 9, 999),
    )
    app.upload(csv(coded))
    app.click("All 3 questions")
    app.click("Read all as missing")
    expect(app.sidebar).to_contain_text("76 rows used, 4 left out")
    assert final(app) == expected(TABLE[3:].drop(9))
    app.click("Take back", app.sidebar)
    expect(app.main).to_contain_text("“dose” holds 999 in 3 rows")
    app.click("It is a real value")
    app.open_page("Data")
    app.main.get_by_text("3 settled").click()
    app.main.get_by_role("button", name="Take back").last.click()
    expect(app.main).to_contain_text("“dose” holds 999 in 3 rows")


def test_limits_summary_rows_and_a_possible_count_are_each_one_click(app):
    frame = TABLE.assign(
        n=TABLE.index % 4 + 1, weight=TABLE.weight.astype(object).mask(TABLE.index == 4, "<0.3")
    )
    name, content = csv(frame)
    app.upload((name, content + b"Mean,,,2.5\n"))
    expect(app.sidebar).to_contain_text("80 rows used, 1 left out")
    app.click("Yes: 200 cases")
    assert app.number("observations") == 200
    app.click("Take back", app.sidebar)
    app.choose("Predictors", "weight")
    app.click("Read as the limit")
    read = TABLE.assign(weight=TABLE.weight.mask(TABLE.index == 4, 0.3))
    assert final(app) == expected(read, ["dose", "weight"])
    app.click("Keep as cases", app.sidebar)
    expect(app.sidebar).to_contain_text("kept as cases")


def test_not_detected_is_asked_about_and_can_be_zero(app):
    marker = [f"{value:.2f}" if value > 0.5 else "ND" for value in TABLE.dose.abs()]
    app.upload(csv(pd.DataFrame({"marker": marker, "cured": TABLE.cured})))
    assert app.number("observations") == 80 - marker.count("ND") < 70
    app.click("Read as 0")
    zeroed = TABLE.assign(dose=TABLE.dose.abs().where(TABLE.dose.abs() > 0.5, 0))
    assert final(app) == pytest.approx(fit(zeroed, "cured", ["dose"]).log_likelihood, abs=1e-6)
    app.click("Export")
    assert "In “marker”, we read ND and None as 0." in app.download("Report").read_text()
    app.page.keyboard.press("Escape")
    app.click("Take back", app.sidebar)
    assert app.number("observations") == 80 - marker.count("ND")


@pytest.mark.parametrize(("last", "cases"), [(40, 100), (40.5, 4)])
def test_spsss_weight_is_applied_if_it_counts_cases(app, tmp_path, last, cases):
    frame = pd.DataFrame({"smoker": [0.0, 0, 1, 1], "outcome": [1.0, 0, 0, 1], "w": [10.0, 30, 20, last]})
    pyreadstat.write_sav(frame, tmp_path / "w.sav")
    content = (tmp_path / "w.sav").read_bytes()
    app.upload(("w.sav", content[:76] + struct.pack("i", 3) + content[80:]))
    assert app.number("observations") == cases
    expect(app.sidebar).to_contain_text("the file’s weight" if cases == 100 else "That weight is not applied")


def test_a_click_that_overtakes_an_upload_costs_neither(app):
    app.upload(("first.csv", random_table(50, 2).to_csv(index=False).encode()))
    content = random_table(200_000, 10).round(5).to_csv(index=False).encode()
    with app.page.expect_response(lambda answer: answer.request.method == "PUT"):
        file = {"name": "second.csv", "mimeType": "text/csv", "buffer": content}
        app.page.locator(".st-key-another-file input[type=file]").set_input_files(file)
    app.click("Example")
    app.click("Upload", app.sidebar.get_by_test_id("stButtonGroup").first)
    expect(app.page.get_by_test_id("observations")).to_have_text("200000")
