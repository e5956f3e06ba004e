"""Changes to a model by point and click. None alters another choice, so removing one restores the model."""

from collections.abc import Iterable
from dataclasses import replace

from explorer.data.columns import levels
from explorer.data.filters import passes
from explorer.data.spec import Filter, Label, Spec
from explorer.errors import InputError
from explorer.results.model import Model


def members(spec: Spec, name: str, level: str) -> tuple[str, ...]:
    """The file's own values that a level of the model stands for."""
    return next(
        (group for owner, group in spec.merges if (owner, " + ".join(group)) == (name, level)), (level,)
    )


def merging(spec: Spec, name: str, chosen: list[str]) -> Spec:
    """The model with these levels as one. A level that is itself a merge brings its members along."""
    group = tuple(one for level in chosen for one in members(spec, name, level))
    others = tuple(merge for merge in spec.merges if merge[0] != name or not set(merge[1]) & set(group))
    return replace(spec, merges=(*others, (name, group)))


def filtering(spec: Spec, rule: Filter) -> Spec:
    """The model with this as its column's one filter."""
    others = tuple(one for one in spec.filters if one.column != rule.column)
    return replace(spec, filters=(*others, rule))


def excluding(spec: Spec, rows: list[int]) -> Spec:
    return replace(spec, excluded=tuple(sorted({*spec.excluded, *rows})))


def bending(spec: Spec, column: str) -> Spec:
    """The model with a spline in this number, in place of any other bend."""
    return replace(
        spec, transforms=(*(one for one in spec.transforms if one[0] != column), (column, "spline"))
    )


def keeping_missing(spec: Spec, columns: Iterable[str]) -> Spec:
    return replace(spec, keep_missing=tuple(dict.fromkeys([*spec.keep_missing, *columns])))


def dropping_missing(spec: Spec, column: str) -> Spec:
    return replace(spec, keep_missing=tuple(one for one in spec.keep_missing if one != column))


def with_label(spec: Spec, label: Label, columns: Iterable[str]) -> Spec:
    """Raises InputError for a name that another of the table's `columns` has or goes by."""
    name, unit = (" ".join(text.split()) for text in (label.name, label.unit))
    label = replace(label, name="" if name == label.column else name, unit=unit)
    if any(label.name in (one, spec.name_of(one)) for one in columns if one != label.column):
        raise InputError(f"Another column is already called “{name}”.")
    others = tuple(one for one in spec.labels if one.column != label.column)
    return replace(spec, labels=others if label == Label(label.column) else (*others, label))


def without_level(model: Model, name: str, level: str) -> Spec:
    """The model with this level filtered out, beside any that already are. Blanks stay as they were."""
    spec, gone, series = model.spec, members(model.spec, name, level), model.frame[name]
    earlier = next((one for one in spec.filters if one.column == name), None)
    kept = levels(series[passes(series, earlier)] if earlier else series).counts()
    rule = Filter(name, tuple(one for one in kept if one not in gone), blank=earlier is None or earlier.blank)
    return filtering(spec, rule)


def with_reference(spec: Spec, name: str, level: str) -> Spec:
    """A merged level is held as one of the file's own values, which outlasts the merge."""
    return replace(
        spec, reference=tuple((dict(spec.reference) | {name: members(spec, name, level)[0]}).items())
    )
