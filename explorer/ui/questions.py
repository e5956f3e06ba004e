"""What the reader could not settle alone, and what has been settled and can be taken back."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd

from explorer.data.cells.doubts import Doubt, find_doubt
from explorer.data.columns import holds
from explorer.data.guess import numbered_groups, with_outcome, with_shape
from explorer.data.shapes import cases_in, named_shapes, shaped
from explorer.data.spec import Spec
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.text import count_text, counted, listed, quoted
from explorer.ui import state
from explorer.ui.uploads import add_missing_codes, reread, set_kind, set_missing_codes
from explorer.workspace.workspace import Answer

Ways = dict[str, Callable[[], None]]

# By kind of doubt: each button, and the reading option that it sets.
READINGS: dict[str, dict[str, dict[str, Any]]] = {
    "decimal": {
        "The point is the decimal mark": {"decimal": "."},
        "The comma is the decimal mark": {"decimal": ","},
    },
    "date": {"Day first": {"day_first": True}, "Month first": {"day_first": False}},
}
_AS_LIMITS = {"all": "Read as the limit", "some": "Read limits as numbers, the rest as missing"}
_BACK = "Take back"
_MOST_GROUPED_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Question:
    """`column` is None for one about the rows. A settled one states its answer, and its one way undoes that."""

    kind: str
    column: str | None
    text: str
    ways: Ways

    @property
    def key(self) -> tuple[str, str | None]:
        return self.kind, self.column

    @property
    def touches_model(self) -> bool:
        spec = state.scene().spec
        filtered = (rule.column for rule in spec.filters)
        return self.column in (None, spec.outcome, spec.size_column, *spec.predictors, *filtered)


def open_questions(*kinds: str) -> list[Question]:
    """Those of these kinds, or else of all. Those that touch the model come first."""
    if not state.shown_upload():
        return []
    table = state.table()
    # Each is searched only when its kind is wanted.
    by_kind = {
        "shape": _shapes(table),
        "code": _codes(table),
        "nil": _nils(table),
        "doubt": _doubts(),
        "groups": _groups(),
    }
    found = [one for kind in kinds or by_kind for one in by_kind[kind]]
    return sorted(found, key=lambda one: not one.touches_model)


def for_all_codes(questions: Iterable[Question]) -> Question | None:
    """One answer for every column that may hold a missing code, if there are several."""
    columns = [one.column for one in questions if one.kind == "code" and one.column is not None]
    if len(columns) < 2:
        return None
    suspects = state.table().suspicious_codes
    ways: Ways = {
        "Read all as missing": partial(add_missing_codes, {name: suspects[name] for name in columns}),
        "All are real values": partial(_answer, *(Answer("code", name, suspects[name]) for name in columns)),
    }
    return Question("codes", None, f"{count_text(len(columns))} columns may hold a code for no answer.", ways)


def changes_made() -> Iterator[Question]:
    """Whatever now removes rows, multiplies them or changes values, each with its reversal."""
    if not (upload := state.shown_upload()):
        return
    table, options, spec = state.table(), upload.file.options, state.scene().spec

    def change(kind: str, column: str, done: str, way: str = _BACK, **new: Any) -> Question:
        return Question(kind, column, f"{quoted(column)}: {done}.", {way: partial(reread, **new)})

    if table.set_aside:
        reasons = "; ".join(dict.fromkeys(table.set_aside.values()))
        text = f"{counted(len(table.set_aside), 'row')} set aside ({reasons})."
        yield Question("aside", None, text, {"Keep as cases": partial(reread, keep_rows=True)})
    if options.keep_rows:
        undo = partial(reread, keep_rows=False)
        yield Question("kept", None, "Summary rows and notes are kept as cases.", {_BACK: undo})
    if spec.shape:
        source = ", the file’s weight" if spec.counts and spec.counts == table.weight else ""
        yield Question("grouped", None, f"Each row is {shape_words(spec)}{source}.", {_BACK: _ungroup})
    for name, codes in options.missing_codes:
        text = f"{quoted(name)}: {listed(codes, quote=False)} read as missing."
        yield Question("declared", name, text, {_BACK: partial(set_missing_codes, name, ())})
    for name in sorted(options.limits):
        yield change(
            "limits", name, "limits read as numbers, other text as missing", limits=options.limits - {name}
        )
    for name in sorted(options.zeros):
        yield change("zeros", name, "ND or None read as 0", zeros=options.zeros - {name})
    for name in sorted(options.numeric):
        yield change("numeric", name, "text read as missing", numeric=options.numeric - {name})
    for name, cells in table.undated.items():
        text = f"{counted(cells, 'cell')} with no date read as missing"
        yield change("undated", name, text, text=options.text | {name})
    for name in table.na_columns:
        yield change(
            "na",
            name,
            "NA or “missing” read as missing",
            "Keep as a category",
            keep_na=options.keep_na | {name},
        )


def other_answers() -> Iterator[Question]:
    """The answers that left the table as it was written."""
    options = state.read_options()
    for name in sorted(options.keep_na):
        undo = partial(reread, keep_na=options.keep_na - {name})
        yield Question("na-kept", name, f"{quoted(name)}: NA or “missing” is a category.", {_BACK: undo})
    for name in state.scene().spec.categorical:
        yield Question(
            "category", name, f"{quoted(name)} is a category.", {_BACK: partial(set_kind, name, True)}
        )
    if options.day_first is not None:
        text = f"The {'day' if options.day_first else 'month'} comes first in dates."
        yield Question("order", None, text, {_BACK: partial(reread, day_first=None)})
    for answer in _answers():
        name, values = quoted(answer.column), answer.values
        text = {
            "shape": "Each row is one case.",
            "code": f"{name}: {listed(values, quote=False)} is a real value.",
            "nil": f"{name}: {listed(values)} is missing.",
            "groups": f"{name} holds amounts.",
        }[answer.question]
        undo = partial(_set_answers, [one for one in _answers() if one != answer])
        yield Question(f"{answer.question}-no", answer.column, text, {_BACK: undo})


def shape_words(spec: Spec) -> str:
    outcome, size = quoted(spec.outcome), quoted(spec.size_column)
    return {
        None: "one case",
        "trials": f"{outcome} events out of {size}",
        "non_events": f"{outcome} events beside {size}",
        "counts": f"{size} cases",
    }[spec.shape]


def _answers() -> tuple[Answer, ...]:
    return upload.answers if (upload := state.shown_upload()) else ()


def _set_answers(answers: Iterable[Answer]) -> None:
    if upload := state.shown_upload():
        latest = {(one.question, one.column): one for one in answers}
        state.step(replace(state.workspace(), upload=replace(upload, answers=tuple(latest.values()))))


def _answer(*answers: Answer) -> None:
    _set_answers((*_answers(), *answers))


def _ungroup() -> None:
    state.set_spec(with_shape(state.table().frame, state.scene().spec, None) or state.scene().spec)


def _shapes(table: Table) -> Iterator[Question]:
    spec, weight = state.scene().spec, table.weight

    def likeliest(frame: pd.DataFrame) -> tuple[Spec, int] | None:
        found = [Spec(spec.outcome, counts=weight)] if weight not in (None, spec.outcome) else []
        unitless = frame.drop(columns=list(table.reading.units.keys() - {spec.outcome}))
        found += named_shapes(unitless, spec.outcome) if len(frame) <= _MOST_GROUPED_ROWS else []
        return next(((one, cases) for one in found if (cases := cases_in(frame, one))), None)

    if spec.shape or Answer("shape") in _answers():
        return
    if not (offer := state.about_table("likeliest-shape", spec.outcome, likeliest)):
        return
    (other, cases), frame = offer, table.frame

    def group() -> None:
        new = shaped(replace(state.scene().spec, outcome=other.outcome), other.shape, other.size_column)
        state.set_spec(with_outcome(frame, new, other.outcome))

    ways: Ways = {
        f"Yes: {counted(cases, 'case')}": group,
        f"No: {counted(len(frame), 'case')}": partial(_answer, Answer("shape")),
    }
    yield Question("shape", None, f"Is each row {shape_words(other)}?", ways)


def _codes(table: Table) -> Iterator[Question]:
    suspects = table.suspicious_codes

    def count(frame: pd.DataFrame) -> dict[str, int]:
        return {name: holds(frame[name], codes).sum() for name, codes in suspects.items()}

    for name, rows in state.about_table("code-rows", None, count).items():
        if (answer := Answer("code", name, suspects[name])) not in _answers():
            ways: Ways = {
                "Read as missing": partial(add_missing_codes, {name: suspects[name]}),
                "It is a real value": partial(_answer, answer),
            }
            held = f"{listed(suspects[name], quote=False)} in {counted(rows, 'row')}"
            yield Question("code", name, f"{quoted(name)} holds {held}. Does that mean no answer?", ways)


def _nils(table: Table) -> Iterator[Question]:
    for name, words in table.nil_words.items():
        if (answer := Answer("nil", name, words)) not in _answers():
            ways: Ways = {
                "Read as 0": partial(reread, zeros=state.read_options().zeros | {name}),
                "It is missing": partial(_answer, answer),
            }
            text = f"{quoted(name)} holds {listed(words)}, so those rows are left out. Does it mean zero?"
            yield Question("nil", name, text, ways)


def _doubts() -> Iterator[Question]:
    spec = state.scene().spec
    found = state.about_table("doubts", None, lambda frame: [find_doubt(one) for _, one in frame.items()])
    for doubt in filter(None, found):
        if doubt.column not in spec.categorical and (spec.counts_events or doubt.column != spec.outcome):
            text = doubt.message.partition(" Correct the file")[0]  # the buttons say the rest
            yield Question("doubt", doubt.column, text, _ways(doubt))


def _ways(doubt: Doubt) -> Ways:
    name = doubt.column
    if doubt.kind in READINGS:
        return {label: partial(reread, **change) for label, change in READINGS[doubt.kind].items()}
    ways: Ways = {}
    if doubt.limits in _AS_LIMITS:
        ways[_AS_LIMITS[doubt.limits]] = partial(reread, limits=state.read_options().limits | {name})
    return ways | {
        "Read it as missing": partial(set_kind, name, True),
        "Treat as categories": partial(set_kind, name, False),
    }


def _groups() -> Iterator[Question]:
    with suppress(InputError):
        sample = state.model().sample
        for name, values in state.remember("numbered-groups", None, lambda: numbered_groups(sample)).items():
            if Answer("groups", name) in _answers():
                continue
            ways: Ways = {
                "Yes, make it a category": partial(set_kind, name, False),
                "No, they are amounts": partial(_answer, Answer("groups", name)),
            }
            text = f"{quoted(name)} holds only {listed(values, quote=False, most=None)}. Do they name groups?"
            yield Question("groups", name, text, ways)
