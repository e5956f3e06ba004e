"""The columns that a case is typed into, and the formulas that read each one as `predict` reads a new row's."""

from dataclasses import dataclass, field

from explorer.data.cells.categories import folded
from explorer.data.cells.missing import IN_TEXT
from explorer.data.columns import DAYS_A_YEAR, MISSING_LEVEL, Kind, kind_of
from explorer.data.design import LARGEST, Predictor
from explorer.data.filters import outside_reason
from explorer.data.reasons import missing
from explorer.data.spec import Filter
from explorer.export.calculator.equation import Equation, Part, code_of
from explorer.export.calculator.working import ROW, Working
from explorer.present.edits import filter_text
from explorer.present.model.scoring import lacking_text, outside_text, range_text
from explorer.present.new_cases import reason_text
from explorer.results.model import Model
from explorer.results.prediction import Reason, case_filters
from explorer.results.typical_values import TypicalValues

# A sheet counts days from the end of 1899.
_DAY_OF_1970 = 25_569
# A sheet keeps 15 digits, so a limit is moved out by this share, and a value on it stays within.
_SLACK = 1e-14


@dataclass
class Field:
    """A column of the calculator, and the working that reads it.

    cell     holds what was typed. In the row of headings, its column has the `finder` of the field's own
    values   by predictor: the cell with its value, or a level's code. One that is unusable holds a sentence instead
    checked  the cell that holds any such sentence
    choices  the range that its list shows
    """

    heading: str
    kind: Kind
    hint: str
    cell: str
    finder: str
    checked: str = ""
    choices: str = ""
    values: dict[str, str] = field(default_factory=dict)
    cautions: list[str] = field(default_factory=list)


class Fields:
    """One for each column that the probability depends on, and an optional one for each other that is filtered."""

    def __init__(
        self, typical: TypicalValues, equation: Equation, working: Working, heading_row: int
    ) -> None:
        self._typical, self._equation, self._working, self._heading_row = (
            typical,
            equation,
            working,
            heading_row,
        )
        self._model: Model = typical.model
        self._blanks = equation.add(["Read as missing"], [[one] for one in sorted(IN_TEXT - {""})]).column(0)
        needed = self._model.design.columns_of(self._model.remaining_predictors)
        filtered = [rule.column for rule in case_filters(self._model.spec)]
        self.all = [self._field(column, column in needed) for column in dict.fromkeys([*needed, *filtered])]

    def _field(self, column: str, needed: bool) -> Field:
        model, working = self._model, self._working
        own = [one for one in model.sample.predictors if one.column == column and needed]
        rules = [rule for rule in case_filters(model.spec) if rule.column == column]
        name = model.spec.name_of(column)
        heading = own[0].heading if own else name
        heading += f" [{column}]" * (heading != column and heading in model.frame)
        found = self._located(
            heading, column, "category" if own and own[0].levels else kind_of(model.frame[column])
        )
        if not own:
            found.hint = f"Optional. {'. '.join(filter_text(model.frame, rule, name) for rule in rules)}"
            allowed = f"OR({self._is_blank(found)},{self._passes(found, name, rules)})"
            found.checked = working.add(f"IF({allowed},0,{self._said(outside_reason(name))})", working.used)
            return found
        read = self._level(found, own[0]) if own[0].levels else self._number(found, own[0], rules)
        absent = self._said(f"no column is headed “{heading}”")
        found.checked = working.add(f'IF({self._place(found.cell)}="",{absent},{read})', working.used)
        found.values[own[0].name] = found.checked
        for indicator in own[1:]:
            found.values[indicator.name] = f"(2-ISNUMBER({found.cell}))"
            found.cautions.append(f'IF(ISNUMBER({found.cell}),"",{self._said(lacking_text(name))})')
        return found

    def _located(self, heading: str, column: str, kind: Kind) -> Field:
        """It is found by its heading or the file's, so that a table can be pasted with its columns in any order."""
        spec, frame = self._model.spec, self._model.frame
        taken = {folded(name) for one in frame.columns if one != column for name in (one, spec.name_of(one))}
        own = list(dict.fromkeys([heading, column, spec.name_of(column)]))
        names = self._equation.add(["Headings"], [[one] for one in own])
        cells = {one: names.cell(line, 0) for line, one in enumerate(own)}
        tests = [f"EXACT(Headings,{cells[one]})" for one in dict.fromkeys([heading, column])]
        tests += [
            f"EXACT(LOWER(TRIM(Headings)),LOWER(TRIM({cells[one]})))"
            for one in own
            if folded(one) not in taken
        ]
        finder = "".join(f"IFERROR(MATCH(TRUE,{test},0)," for test in tests) + '""' + ")" * len(tests)
        # By INDEX, since a plain reference would follow a cell that is cut and pasted to another case.
        typed = f"INDEX(Cases,ROW(),{self._place(self._working.next)})"
        text = f'TRIM(SUBSTITUTE({typed},"\u00a0"," "))'
        if kind == "number":  # only as this computer would write it, since 1,500 means other things elsewhere
            text = f'IFERROR(IF(VALUE({typed})&""={text},VALUE({typed}),{text}),{text})'
        cell = self._working.add(f'IFERROR(IF(ISNUMBER({typed}),{typed},{text}),"")', self._working.used)
        return Field(heading, kind, "", cell, finder)

    def _place(self, cell: str) -> str:
        return cell.replace(ROW, f"${self._heading_row}")

    def _said(self, words: str) -> str:
        return self._equation.sentence(words)

    def _is_blank(self, found: Field) -> str:
        return f'OR({found.cell}="",SUMPRODUCT(--EXACT({self._blanks},LOWER({found.cell})))>0)'

    def _level(self, found: Field, predictor: Predictor) -> str:
        codes = {level: code for code, level in enumerate(predictor.levels, 1)}
        codes |= {one: codes[level] for one, level in predictor.merged if level in codes}
        levels = self._listed(found, predictor.name, codes)
        code = self._working.add(code_of(levels, found.cell), self._working.used)
        found.hint = "Pick one" + ", or leave blank" * (MISSING_LEVEL in codes)
        if MISSING_LEVEL in codes:
            found.cautions.append(f'IF({code}>0,"",{self._said(lacking_text(predictor.name))})')
        blank = codes.get(MISSING_LEVEL) or self._said(missing(predictor.name))
        unseen = self._said(reason_text(self._model, Reason("unseen", (predictor.name,))))
        return f"IF({code}>0,{code},IF({self._is_blank(found)},{blank},{unseen}))"

    def _listed(self, found: Field, name: str, codes: dict[str, int]) -> Part:
        levels = self._equation.add_levels(name, codes)
        found.choices = levels.column(0)
        return levels

    def _number(self, found: Field, predictor: Predictor, rules: list[Filter]) -> str:
        name, x, kind = predictor.name, self._in_units(found), predictor.kind
        wanted = "a date" if predictor.dated else f"a number {kind.domain}".strip()
        unusable = self._said(f"{name} is not {wanted}")
        spread = self._typical.distributions.get(name)
        # A year that is typed alone would be read as a day before 1909.
        no_year = f"ABS({found.cell}-2000)>1000" if predictor.dated and spread and spread.low > 1909 else ""
        usable = ",".join(filter(None, [f"ABS({x})<{LARGEST}", kind.sheet_allows.format(x=x), no_year]))
        value = f"IF(AND({usable}),{x},{unusable})"
        if rules:
            value = f"IF({self._passes(found, name, rules)},{value},{self._said(outside_reason(name))})"
        blank = self._said(missing(name)) if predictor.filled is None else repr(predictor.filled)
        if spread and spread.binary and not predictor.dated:
            found.choices = self._equation.add([f"Values of {name}"], [[spread.low], [spread.high]]).column(0)
        if spread:
            found.hint = range_text(spread, "or" if spread.binary else "to") + ", or blank" * (
                predictor.filled is not None
            )
            inside = self._within(x, spread.low, spread.high)
            found.cautions.append(
                f'IF(ISNUMBER({found.cell}),IF({inside},"",{self._said(outside_text(spread))}),"")'
            )
        return f"IF(ISNUMBER({found.cell}),{value},IF({self._is_blank(found)},{blank},{unusable}))"

    def _in_units(self, found: Field) -> str:
        return f"(1970+({found.cell}-{_DAY_OF_1970})/{DAYS_A_YEAR})" if found.kind == "date" else found.cell

    def _within(self, x: str, low: float | None, high: float | None) -> str:
        ends = [(">=", low, -1), ("<=", high, 1)]
        tests = [f"{x}{sign}{end + way * _SLACK * abs(end)!r}" for sign, end, way in ends if end is not None]
        return f"AND({','.join(tests) or 'TRUE'})"

    def _passes(self, found: Field, name: str, rules: list[Filter]) -> str:
        def passes(rule: Filter) -> str:
            if rule.levels is None:
                return f"IF(ISNUMBER({found.cell}),{self._within(self._in_units(found), rule.low, rule.high)},FALSE)"
            return (
                f"{code_of(self._listed(found, name, dict.fromkeys(rule.levels or [''], 1)), found.cell)}>0"
            )

        return f"AND({','.join(map(passes, rules))})"
