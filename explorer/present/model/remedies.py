"""The changes to a model that would end one cause of separation."""

from dataclasses import dataclass, replace

from explorer.data.columns import label
from explorer.data.spec import Spec
from explorer.results.model import Model
from explorer.results.separation_causes import SeparationCause
from explorer.text import counted, rows_named
from explorer.workspace.edits import excluding, merging, without_level

_MOST_REMOVED = 3
_MOST_NAMED, _MOST_LEFT_OUT = 5, 200


@dataclass(frozen=True)
class Remedies:
    """`changes` are by their button's label. `merges` are by the level that `level` would join."""

    changes: dict[str, Spec]
    level: str
    merges: dict[str, Spec]


def remedies(model: Model, cause: SeparationCause) -> Remedies:
    spec, names, level = model.spec, cause.predictors, ""
    changes: dict[str, Spec] = {}
    merges: dict[str, Spec] = {}
    rows = model.sample.row_numbers[cause.cells[0]].tolist() if cause.cells else []
    one_level = len(names) == 1 and bool(cause.cells)
    if one_level:
        predictor, first = model.design.predictor(names[0]), int(cause.cells[0].argmax())
        if predictor.levels:
            level = predictor.levels[model.sample.values[predictor.name][first]]
        else:
            level = label(model.frame[predictor.name].iloc[model.sample.used].iloc[first])
        if len(predictor.levels) > 2:
            others = (one for one in predictor.levels if one != level)
            merges = {one: merging(spec, predictor.name, [one, level]) for one in others}
        changes[f"Filter out {predictor.name} “{level}”"] = without_level(model, predictor.name, level)
    # Leaving out the rows that a measurement decides would throw away the very cases that it predicts.
    if cause.cells and len(rows) <= (_MOST_NAMED if one_level else _MOST_LEFT_OUT):
        which = rows_named(rows) if len(rows) <= _MOST_NAMED else f"these {counted(len(rows), 'row')}"
        changes[f"Leave out {which}"] = excluding(spec, rows)
    for pair in [pair for pair in spec.interactions if set(pair) <= set(names)][:_MOST_REMOVED]:
        rest = tuple(one for one in spec.interactions if one != pair)
        changes[f"Remove the interaction of {pair[0]} and {pair[1]}"] = replace(spec, interactions=rest)
    for name in names[:_MOST_REMOVED] if len(spec.predictors) > 1 else ():
        others_kept = tuple(one for one in spec.predictors if one != name)
        changes[f"Remove {name}"] = replace(spec, predictors=others_kept)
    return Remedies(changes, level, merges)
