"""Why no best fit exists, in words."""

from collections.abc import Sequence

import numpy as np

from explorer.numeric import Mask
from explorer.present.phrases import full_event_name, level_text, value_text
from explorer.results.levels import level_codes
from explorer.results.model import Model
from explorer.results.separation_causes import SeparationCause, SeparationCauses, separation_causes
from explorer.text import count_text, counted, listed, quoted


def explain_separation(model: Model, causes: SeparationCauses | None = None) -> str:
    """A sentence per cause, with the rows that it concerns."""
    causes = causes or separation_causes(model)
    more = f"Other predictors do the same to {counted(causes.unexplained, 'more row')}."
    return " ".join([*(cause_text(model, one) for one in causes.found), *[more] * bool(causes.unexplained)])


def cause_text(model: Model, cause: SeparationCause) -> str:
    if cause.cells:
        told = [_cell_text(model, cause.predictors, cell) for cell in cause.cells]
        others = int((cause.rows & ~np.any(cause.cells, axis=0)).sum())
        return " ".join(told + [f"Other levels set apart {counted(others, 'more row')}."] * bool(others))
    names, sample, rows = cause.predictors, model.sample, model.cases.rows
    splits = f"{listed(names)} {'splits' if len(names) == 1 else 'together split'}"
    opening = f"{splits} {quoted(sample.event)} from {quoted(sample.non_event)}"
    if model.separation == "complete":
        return f"{opening} perfectly, in all {counted(rows, 'row')}."
    ties = np.unique(sample.values[names[0]][~cause.rows])
    where = f": all but those where it is {value_text(model.design.predictor(names[0]), ties[0])}" * (
        len(names) == len(ties) == 1
    )
    return f"{opening} in {count_text(int(cause.rows.sum()))} of the {counted(rows, 'row')}{where}."


def _cell_text(model: Model, names: Sequence[str], cell: Mask) -> str:
    first, count = int(cell.argmax()), int(cell.sum())

    def level(name: str) -> str:
        text = level_text(model, name, int(np.asarray(level_codes(model, name))[first]))
        return f"{name} {quoted(text) if model.design.predictor(name).levels else text}"

    where, event = (
        listed([level(name) for name in names], quote=False),
        f"the event ({full_event_name(model)})",
    )
    cases = int(model.cases.sizes[cell].sum())
    who = (
        f"{count_text(count)} rows"
        if cases == count
        else f"{count_text(cases)} cases, in {counted(count, 'row')},"
    )
    if cases == 1:
        return f"The one row with {where} {'has' if model.cases.events[first] else 'does not have'} {event}."
    if model.cases.events[first]:
        return f"{'Both rows' if who == '2 rows' else f'All {who}'} with {where} have {event}."
    return f"{'Neither' if who == '2 rows' else 'None'} of the {who} with {where} has {event}."
