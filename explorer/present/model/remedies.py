"""The changes to a model that would end one cause of separation."""

from dataclasses import dataclass, replace

from explorer.data.columns import MISSING_LEVEL, label
from explorer.data.spec import Spec
from explorer.results.model import Model
from explorer.results.separation_causes import SeparationCause
from explorer.text import counted, rows_named
from explorer.workspace.edits import dropping_missing, excluding, merging, without_level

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
    columns = model.design.columns_of(names)
    changes: dict[str, Spec] = {}
    merges: dict[str, Spec] = {}
    rows = model.sample.row_numbers[cause.cells[0]].tolist() if cause.cells else []
    one_level = len(names) == 1 and bool(cause.cells)
    if one_level:
        predictor, first = model.design.predictor(names[0]), int(cause.cells[0].argmax())
        column = predictor.column
        if predictor.levels:
            level = predictor.levels[model.sample.values[predictor.name][first]]
        else:
            level = label(model.frame[column].iloc[model.sample.used].iloc[first])
        if len(predictor.levels) > 2:
            others = (one for one in predictor.levels if one != level)
            merges = {one: merging(spec, column, [one, level]) for one in others}
        if level == ("yes" if predictor.is_indicator else MISSING_LEVEL) and column in spec.keep_missing:
            changes[f"Leave out the rows without {spec.name_of(column)}"] = dropping_missing(spec, column)
        elif not predictor.is_indicator and predictor.filled is None:
            changes[f"Filter out {predictor.name} “{level}”"] = without_level(model, column, level)
    # Leaving out the rows that a measurement decides would throw away the very cases that it predicts.
    if cause.cells and len(rows) <= (_MOST_NAMED if one_level else _MOST_LEFT_OUT):
        which = rows_named(rows) if len(rows) <= _MOST_NAMED else f"these {counted(len(rows), 'row')}"
        changes[f"Leave out {which}"] = excluding(spec, rows)
    for pair in [pair for pair in spec.interactions if set(pair) <= set(columns)][:_MOST_REMOVED]:
        rest = tuple(one for one in spec.interactions if one != pair)
        both = " and ".join(map(spec.name_of, pair))
        changes[f"Remove the interaction of {both}"] = replace(spec, interactions=rest)
    for name in columns[:_MOST_REMOVED] if len(spec.predictors) > 1 else ():
        others_kept = tuple(one for one in spec.predictors if one != name)
        changes[f"Remove {spec.name_of(name)}"] = replace(spec, predictors=others_kept)
    return Remedies(changes, level, merges)
