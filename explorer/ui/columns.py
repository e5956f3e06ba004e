"""Changing how one column is read: its kind, and its codes for missing."""

from collections.abc import Iterable

from explorer.analysis.scene import without_edits
from explorer.data.columns import kind_of
from explorer.ui import state
from explorer.ui.uploads import reread


def missing_codes(column: str) -> tuple[str, ...]:
    upload = state.upload()
    return dict(upload.options.missing_codes).get(column, ()) if upload else ()


def set_missing_codes(column: str, codes: Iterable[str]) -> None:
    if upload := state.upload():
        declared = dict(upload.options.missing_codes) | {column: tuple(codes)}
        reread(column, missing_codes=tuple((name, values) for name, values in declared.items() if values))


def set_kind(column: str, numeric: bool) -> None:
    """Numbers become codes in the model alone, unless their text says more. Text is read again as numbers."""
    if upload := state.shown_upload():
        options, is_text = upload.options, kind_of(upload.table.frame[column]) == "category"
        if numeric and column in options.text:
            reread(column, text=options.text - {column})
        elif numeric and is_text:
            reread(column, numeric=options.numeric | {column})
        elif not numeric and column in options.numeric:
            reread(column, numeric=options.numeric - {column})
        elif not numeric and column in upload.table.written:
            reread(column, text=options.text | {column})
    others = tuple(name for name in state.scene().spec.categorical if name != column)
    state.change_spec(
        **vars(without_edits(state.scene().spec, column))
        | {"categorical": others if numeric else (*others, column)}
    )
