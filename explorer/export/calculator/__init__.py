"""A model as live formulas in a workbook, for colleagues who have nothing but a spreadsheet. It holds no rows."""

from typing import Any

from xlsxwriter.utility import xl_col_to_name

from explorer.export.calculator import equation
from explorer.export.calculator.fields import Field
from explorer.export.calculator.formulas import Formulas, formulas_of
from explorer.export.calculator.working import FIRST, ROW
from explorer.export.sheets import write_cell
from explorer.present.estimators import estimator_words
from explorer.present.phrases import full_event_name, sentences
from explorer.results.model import Model
from explorer.text import counted, quoted

TITLE = "Calculator"
# Counted from 1.
HEADING_ROW = 4
# A model of many terms gets fewer rows, so that its formulas stay within this many characters.
_MOST_ROWS, _FEWEST_ROWS, _CHARACTERS = 1000, 50, 3_000_000
# How far to the right a pasted table is searched for the model's headings.
_COLUMNS = 1000
_HOW = (
    "Type a case in each row, or paste many. A table that is pasted with its headings, over these, may have its "
    "columns in any order, and others among them."
)
_UNKNOWN = "The model was fitted only to the values in the list."
_PROBABILITY = '[<0.0001]0.0E+00;[>0.9999]"> 0.9999";0.0000'
_TYPED = {"category": "@", "date": "yyyy-mm-dd", "number": "General"}
_PAPER = {"bg_color": "#fffbe8", "border": 1, "border_color": "#dddddd"}


def add_calculator(book: Any, model: Model, cutoff: float) -> None:
    formulas = formulas_of(model, HEADING_ROW)
    sheet, note = book.add_worksheet(TITLE), len(formulas.row) - 1
    rows = max(_FEWEST_ROWS, min(_MOST_ROWS, _CHARACTERS // sum(map(len, formulas.row)) // 50 * 50))
    first, last = (xl_col_to_name(note + more, True) for more in (1, _COLUMNS))
    book.define_name("Cases", f"={TITLE}!{first}:{last}")
    book.define_name("Headings", f"={TITLE}!{first}${HEADING_ROW}:{last}${HEADING_ROW}")
    book.define_name("Cutoff", f"={TITLE}!$B$2")
    _introduce(book, sheet, model, cutoff, note)
    _results(book, sheet, formulas, rows)
    for at, one in enumerate(formulas.fields, 1):
        _field(book, sheet, one, note + at, rows)
        finder = f"{one.cell.replace(ROW, str(HEADING_ROW))}"
        sheet.write_array_formula(f"{finder}:{finder}", f"{{={one.finder}}}", None, at)
    sheet.freeze_panes(HEADING_ROW, note + 1)  # no probability is seen without its note
    sheet.set_selection(HEADING_ROW, note + 1, HEADING_ROW, note + 1)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(HEADING_ROW - 1)
    sheet.hide_zero()  # where a program shows a formula before it has worked it out
    _equation(book, formulas.equation)


def _introduce(book: Any, sheet: Any, model: Model, cutoff: float, note: int) -> None:
    sheet.write_string(
        0, 0, f"Probability of {quoted(full_event_name(model))}", book.add_format({"bold": True, "size": 14})
    )
    sheet.write_string(1, 0, "Cutoff")
    sheet.write_number(1, 1, cutoff, book.add_format(_PAPER | {"align": "left"}))
    sheet.data_validation(
        1, 1, 1, 1, {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": 1}
    )
    sheet.write_string(1, note, f"From here up: {quoted(model.sample.event)}")
    separated = (
        f"The outcomes were separated in those cases, so some answers rest on {estimator_words(model).whose} "
        "penalty alone."
    )
    fitted = f"The model was fitted to {counted(model.observations, 'case')}."
    told = sentences(_HOW, fitted, separated * (model.separation != "none"))
    look = book.add_format({"text_wrap": True, "valign": "top", "font_color": "#5b6270", "size": 10})
    sheet.merge_range(2, 0, 2, note, told, look)
    sheet.set_row(2, 14 * (1 + len(told) // 60))


def _results(book: Any, sheet: Any, formulas: Formulas, rows: int) -> None:
    """The working lies between the results, so that whoever copies those down copies it too."""
    note, end = len(formulas.row) - 1, HEADING_ROW + rows
    bold = {"bold": True, "align": "left", "valign": "top"}
    looks = {
        0: ("Probability", 12, bold | {"num_format": _PROBABILITY}),
        1: ("Predicted", 14, bold),
        note: ("Note", 32, {"size": 9, "font_color": "#8a5200", "text_wrap": True, "valign": "top"}),
    }
    sheet.set_column(FIRST, note - 1, None, None, {"hidden": True})
    for column, formula in enumerate(formulas.row):
        look = None
        if column in looks:
            heading, width, own = looks[column]
            sheet.set_column(column, column, width)
            sheet.write_string(HEADING_ROW - 1, column, heading, book.add_format(bold | {"bottom": 1}))
            look = book.add_format(own)
        for row in range(HEADING_ROW, end):
            sheet.write_formula(row, column, formula.replace(ROW, str(row + 1)), look, "")
    # Rounded, a probability could seem to lie on the other side of the cutoff.
    near = {"type": "formula", "criteria": f"=ABS(N(A{HEADING_ROW + 1})-$B$2)<0.0001"}
    sheet.conditional_format(
        HEADING_ROW, 0, end - 1, 0, near | {"format": book.add_format({"num_format": "0.000000000"})}
    )
    sheet.write_string(end, 0, "No formulas from here on", book.add_format(bold | {"font_color": "#b3261e"}))
    sheet.write_string(
        end, note, "For more cases, copy the three cells above, and paste them from here down.", look
    )


def _field(book: Any, sheet: Any, field: Field, column: int, rows: int) -> None:
    """A category's cells are text, so that 1-2 does not become a date, nor a level that starts with = a formula."""
    typed = book.add_format(_PAPER | {"num_format": _TYPED[field.kind], "align": "left", "valign": "top"})
    sheet.set_column(column, column, min(30, max(14, len(field.heading) + 2)), typed)
    plain = {"text_wrap": True, "num_format": "General"}
    for row in (0, 1):
        sheet.write_blank(row, column, None, book.add_format(plain))
    sheet.write_string(2, column, field.hint, book.add_format(plain | {"font_color": "#5b6270", "size": 9}))
    sheet.write_string(
        HEADING_ROW - 1, column, field.heading, book.add_format(plain | {"bold": True, "bottom": 1})
    )
    if field.choices:
        listed = {
            "validate": "list",
            "source": f"={field.choices}",
            "error_type": "warning",
            "error_message": _UNKNOWN,
        }
        sheet.data_validation(HEADING_ROW, column, HEADING_ROW + rows - 1, column, listed)


def _equation(book: Any, parts: equation.Equation) -> None:
    sheet, bold = book.add_worksheet(equation.TITLE), book.add_format({"bold": True})
    sheet.set_column(0, 0, 44)
    sheet.set_column(1, 3, 18)
    sheet.set_column(equation.NOTES, equation.NOTES, None, None, {"hidden": True})
    for row, (is_heading, cells) in enumerate(parts.rows):
        for column, cell in enumerate(cells):
            write_cell(sheet, row, column, cell, bold if is_heading else None)
    sheet.write_string(0, equation.NOTES, "Notes", bold)
    for row, note in enumerate(parts.notes, 1):
        sheet.write_string(row, equation.NOTES, note)
