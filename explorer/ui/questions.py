"""What the reader could not settle alone, and what has been settled and can be taken back."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd

from explorer.data.cells.doubts import Doubt, find_doubt
from explorer.data.columns import kind_of
from explorer.data.guess import numbered_groups, with_outcome, with_shape
from explorer.data.shapes import cases_in, named_shapes, shaped
from explorer.data.spec import Spec
from explorer.errors import InputError
from explorer.text import counted, listed, quoted
from explorer.ui import state
from explorer.ui.columns import add_missing_codes, set_kind, set_missing_codes
from explorer.ui.uploads import reread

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
    if not (upload := state.shown_upload()):
        return []
    # Each is searched only when its kind is wanted.
    by_kind = {
        "shape": _shapes(upload),
        "code": _codes(upload),
        "nil": _nils(upload),
        "doubt": _doubts(),
        "groups": _groups(),
    }
    found = [one for kind in kinds or by_kind for one in by_kind[kind] if one.key not in state.dismissed()]
    return sorted(found, key=lambda one: not one.touches_model)


def for_all_codes(questions: Iterable[Question]) -> Question | None:
    """One answer for every column that may hold a missing code, if there are several."""
    columns = [one.column for one in questions if one.kind == "code" and one.column is not None]
    if len(columns) < 2:
        return None
    suspects = state.table().suspicious_codes
    ways: Ways = {
        "Read all as missing": partial(add_missing_codes, {name: suspects[name] for name in columns}),
        "All are real values": partial(_dismiss_codes, {name: suspects[name] for name in columns}),
    }
    return Question("codes", None, f"{len(columns):,} columns may hold a code for no answer.", ways)


def changes_made() -> Iterator[Question]:
    """Whatever now removes rows, multiplies them or changes values, each with its reversal."""
    if not (upload := state.shown_upload()):
        return
    table, options, spec = upload.table, upload.options, state.scene().spec

    def change(kind: str, column: str, done: str, way: str = "Undo", **new: Any) -> Question:
        return Question(kind, column, f"{quoted(column)}: {done}.", {way: partial(reread, column, **new)})

    if table.set_aside:
        reasons = "; ".join(dict.fromkeys(table.set_aside.values()))
        text = f"{counted(len(table.set_aside), 'row')} set aside ({reasons})."
        yield Question("aside", None, text, {"Keep as cases": partial(reread, keep_rows=True)})
    if options.keep_rows:
        undo = partial(reread, keep_rows=False)
        yield Question("kept", None, "Summary rows and notes are kept as cases.", {"Undo": undo})
    if spec.shape:
        source = ", the file’s weight" if spec.counts and spec.counts == table.weight else ""
        yield Question("grouped", None, f"Each row is {shape_words(spec)}{source}.", {"Undo": _ungroup})
    for name, codes in options.missing_codes:
        text = f"{quoted(name)}: {listed(codes, quote=False)} read as missing."
        yield Question("declared", name, text, {"Undo": partial(set_missing_codes, name, ())})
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
    upload = state.upload()
    assert upload is not None
    options = upload.options
    for name in sorted(options.keep_na):
        undo = partial(reread, name, keep_na=options.keep_na - {name})
        yield Question("na-kept", name, f"{quoted(name)}: NA or “missing” is a category.", {"Undo": undo})
    for name in state.scene().spec.categorical:
        yield Question(
            "category", name, f"{quoted(name)} is a category.", {"Undo": partial(_uncategorise, name)}
        )
    if options.day_first is not None:
        text = f"The {'day' if options.day_first else 'month'} comes first in dates."
        yield Question("order", None, text, {"Undo": partial(reread, day_first=None)})
    for (kind, column), text in state.dismissed().items():
        yield Question(f"{kind}-no", column, text, {"Undo": partial(_ask_again, kind, column)})


def shape_words(spec: Spec) -> str:
    outcome, size = quoted(spec.outcome), quoted(spec.size_column)
    return {
        None: "one case",
        "trials": f"{outcome} events out of {size}",
        "non_events": f"{outcome} events beside {size}",
        "counts": f"{size} cases",
    }[spec.shape]


def _dismiss(kind: str, column: str | None, answer: str) -> None:
    state.dismissed()[kind, column] = answer


def _dismiss_codes(suspects: dict[str, tuple[str, ...]]) -> None:
    for name, codes in suspects.items():
        _dismiss("code", name, f"{quoted(name)}: {listed(codes, quote=False)} is a real value.")


def _ask_again(kind: str, column: str | None) -> None:
    state.dismissed().pop((kind, column), None)


def _uncategorise(name: str) -> None:
    state.change_spec(categorical=tuple(one for one in state.scene().spec.categorical if one != name))


def _ungroup() -> None:
    state.set_spec(with_shape(state.table().frame, state.scene().spec, None) or state.scene().spec)


def _shapes(upload: state.Upload) -> Iterator[Question]:
    spec, weight = state.scene().spec, upload.table.weight

    def likeliest(frame: pd.DataFrame) -> tuple[Spec, int] | None:
        found = [Spec(spec.outcome, counts=weight)] if weight not in (None, spec.outcome) else []
        unitless = frame.drop(columns=list(upload.table.reading.units.keys() - {spec.outcome}))
        found += named_shapes(unitless, spec.outcome) if len(frame) <= _MOST_GROUPED_ROWS else []
        return next(((one, cases) for one in found if (cases := cases_in(frame, one))), None)

    if spec.shape or not (offer := state.about_table("likeliest-shape", spec.outcome, likeliest)):
        return
    (other, cases), frame = offer, upload.table.frame

    def group() -> None:
        new = shaped(replace(state.scene().spec, outcome=other.outcome), other.shape, other.size_column)
        state.set_spec(with_outcome(frame, new, other.outcome))

    ways: Ways = {
        f"Yes: {counted(cases, 'case')}": group,
        f"No: {counted(len(frame), 'case')}": partial(_dismiss, "shape", None, "Each row is one case."),
    }
    yield Question("shape", None, f"Is each row {shape_words(other)}?", ways)


def _codes(upload: state.Upload) -> Iterator[Question]:
    suspects = upload.table.suspicious_codes

    def count(frame: pd.DataFrame) -> dict[str, int]:
        return {
            name: frame[name].isin(list(map(float if kind_of(frame[name]) == "number" else str, codes))).sum()
            for name, codes in suspects.items()
        }

    for name, rows in state.about_table("code-rows", None, count).items():
        codes = {name: suspects[name]}
        ways: Ways = {
            "Read as missing": partial(add_missing_codes, codes),
            "It is a real value": partial(_dismiss_codes, codes),
        }
        held = f"{listed(suspects[name], quote=False)} in {counted(rows, 'row')}"
        yield Question("code", name, f"{quoted(name)} holds {held}. Does that mean no answer?", ways)


def _nils(upload: state.Upload) -> Iterator[Question]:
    for name, words in upload.table.nil_words.items():
        ways: Ways = {
            "Read as 0": partial(reread, name, zeros=upload.options.zeros | {name}),
            "It is missing": partial(_dismiss, "nil", name, f"{quoted(name)}: {listed(words)} is missing."),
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
        return {label: partial(reread, name, **change) for label, change in READINGS[doubt.kind].items()}
    ways: Ways = {}
    if doubt.limits in _AS_LIMITS:
        ways[_AS_LIMITS[doubt.limits]] = partial(reread, name, limits=state.read_options().limits | {name})
    return ways | {
        "Read it as missing": partial(set_kind, name, True),
        "Treat as categories": partial(set_kind, name, False),
    }


def _groups() -> Iterator[Question]:
    with suppress(InputError):
        sample = state.model().sample
        for name, values in state.remember("numbered-groups", None, lambda: numbered_groups(sample)).items():
            ways: Ways = {
                "Yes, make it a category": partial(set_kind, name, False),
                "No, they are amounts": partial(_dismiss, "groups", name, f"{quoted(name)} holds amounts."),
            }
            text = f"{quoted(name)} holds only {listed(values, quote=False, most=None)}. Do they name groups?"
            yield Question("groups", name, text, ways)
