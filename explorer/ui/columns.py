"""Changing how one column is read: its kind, and its codes for missing."""

import re
from collections.abc import Iterable, Mapping

from explorer.data.columns import kind_of
from explorer.ui import state
from explorer.ui.uploads import reread
from explorer.workspace.scene import without_edits


def missing_codes(column: str) -> tuple[str, ...]:
    upload = state.upload()
    return dict(upload.options.missing_codes).get(column, ()) if upload else ()


def set_missing_codes(column: str, typed: Iterable[str]) -> None:
    _declare({column: [code for entry in typed for code in split_codes(entry)]})


def add_missing_codes(codes: Mapping[str, Iterable[str]]) -> None:
    _declare({column: [*missing_codes(column), *more] for column, more in codes.items()})


def split_codes(entry: str) -> list[str]:
    """Several numbers typed at once are several codes. 99,9 is one number, and words may hold commas."""
    parts = re.split(r"\s*;\s*|,?\s+|,(?=-)|(?<=\d\d),(?=\d\d)", entry.strip(" ,;"))
    return parts if all(re.fullmatch(r"-?\d[\d.,]*", part) for part in parts) else [entry]


def _declare(codes: Mapping[str, list[str]]) -> None:
    declared = dict(state.read_options().missing_codes)
    declared |= {column: tuple(dict.fromkeys(values)) for column, values in codes.items()}
    reread(*codes, missing_codes=tuple((name, values) for name, values in declared.items() if values))


def set_kind(column: str, numeric: bool) -> None:
    """Numbers become codes in the model alone, unless their text says more. Text is read again as numbers."""
    if upload := state.shown_upload():
        options, is_text = upload.options, kind_of(upload.table.frame[column]) == "category"
        if numeric and column in options.text:
            reread(column, text=options.text - {column})
        elif numeric and is_text:
            reread(column, numeric=options.numeric | {column})
        elif not numeric and column in options.numeric | options.limits:
            reread(column, numeric=options.numeric - {column}, limits=options.limits - {column})
        elif not numeric and column in upload.table.written:
            reread(column, text=options.text | {column})
    others = tuple(name for name in state.scene().spec.categorical if name != column)
    state.change_spec(
        **vars(without_edits(state.scene().spec, column))
        | {"categorical": others if numeric else (*others, column)}
    )
