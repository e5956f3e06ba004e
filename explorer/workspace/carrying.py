"""Choices made on one table, carried to another by the names of its columns and levels."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

import pandas as pd

from explorer.data.cells.categories import folded
from explorer.data.cells.doubts import find_doubt
from explorer.data.columns import kind_of, levels, numbers
from explorer.data.guess import with_outcome
from explorer.data.matching import headings_for
from explorer.data.shapes import shaped
from explorer.data.spec import Filter, Holdout, Label, Spec
from explorer.workspace.judging import among
from explorer.workspace.scene import Scene, with_spec

Choice = Literal[
    "column",
    "kind",
    "outcome",
    "reference",
    "merge",
    "filter",
    "holdout",
    "transform",
    "rows",
    "pinned",
    "case",
    "sheet",
    "other sheet",
]


@dataclass(frozen=True)
class Lost:
    """A choice that the new table cannot take, with the `values` that it named."""

    choice: Choice
    column: str = ""
    values: tuple[str, ...] = ()


def carried(
    scene: Scene, old: pd.DataFrame, new: pd.DataFrame, same_rows: bool, guess: Spec | None = None
) -> tuple[Scene, tuple[Lost, ...]]:
    """`same_rows` says that row numbers mean what they did. `guess` stands in for columns that are gone."""
    mover = _Mover(old, new, same_rows)
    spec, pinned = mover.spec(scene.spec, guess or scene.spec), None
    if scene.pinned:
        # Part of a pinned model would be another model.
        trial = _Mover(old, new, same_rows)
        pinned = trial.spec(replace(scene.pinned, holdout=None), guess or scene.pinned)
        pinned = replace(pinned, holdout=spec.holdout)
        if any(one.choice != "kind" for one in trial.lost):
            pinned, mover.lost = None, [*mover.lost, Lost("pinned")]
    case = mover.case(scene)
    mover.lost += [Lost("column", name) for name in scene.judging.columns if name not in mover.names]
    scene = replace(scene, judging=among(scene.judging, mover.names))
    return replace(with_spec(scene, spec), pinned=pinned, start=None, case=case), tuple(
        dict.fromkeys(mover.lost)
    )


@dataclass
class _Mover:
    old: pd.DataFrame
    new: pd.DataFrame
    same_rows: bool
    lost: list[Lost] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.names = headings_for(self.old.columns, self.new.columns)

    def spec(self, spec: Spec, guess: Spec) -> Spec:
        names = self.names
        self.lost += [Lost("column", name) for name in spec.columns if name not in names]
        self.lost += [
            Lost("kind", names[name], (kind_of(self.new[names[name]]),))
            for name in spec.predictors
            if name in names and name not in spec.categorical and self._changed_kind(name)
        ]
        categorical = tuple(names[name] for name in spec.categorical if name in names)
        moved = replace(
            self._outcome(spec, guess),
            predictors=tuple(names[name] for name in spec.predictors if name in names),
            categorical=categorical,
            interactions=tuple((names[a], names[b]) for a, b in spec.interactions if {a, b} <= names.keys()),
            transforms=tuple(
                (names[name], kind)
                for name, kind in spec.transforms
                if name in names and self._holds(self._is_number(name, spec), Lost("transform", name))
            ),
            reference=tuple(
                (names[name], found[0])
                for name, level in spec.reference
                if (found := self._group(spec, "reference", name, (level,), least=1))
            ),
            merges=tuple(
                (names[name], found)
                for name, group in spec.merges
                if (found := self._group(spec, "merge", name, group, least=2))
            ),
            keep_missing=tuple(names[name] for name in spec.keep_missing if name in names),
            labels=tuple(filter(None, map(self._label, spec.labels))),
            filters=tuple(filter(None, map(self._filter, spec.filters))),
            holdout=self._holdout(spec.holdout),
            excluded=spec.excluded if self.same_rows else self._rows(spec),
        )
        return (
            moved if moved.predictors or not spec.predictors else replace(moved, predictors=guess.predictors)
        )

    def case(self, scene: Scene) -> tuple[tuple[str, str | float], ...]:
        kept, merged = list[tuple[str, str | float]](), [" + ".join(group) for _, group in scene.spec.merges]
        for name, value in (one for one in scene.case if one[0] in self.names):
            found = (
                self._levels(name, [value]) if isinstance(value, str) and value not in merged else (value,)
            )
            if self._holds(found, Lost("case", name, (str(value),))):
                kept.append((self.names[name], found[0]))
        return tuple(kept)

    def _holds(self, condition: object, otherwise: Lost) -> bool:
        self.lost += [] if condition else [otherwise]
        return bool(condition)

    def _changed_kind(self, name: str) -> bool:
        before, now = self.old[name], self.new[self.names[name]]
        return kind_of(before) != kind_of(now) and not find_doubt(before) and not find_doubt(now)

    def _is_number(self, name: str, spec: Spec | None = None) -> bool:
        """Numbers with a stray word count, so that their choices wait for that question to be answered."""
        series = self.new[self.names[name]]
        coded = spec is not None and name in spec.categorical
        return not coded and (kind_of(series) != "category" or find_doubt(series) is not None)

    def _outcome(self, spec: Spec, guess: Spec) -> Spec:
        if spec.outcome not in self.names or (spec.counts_events and spec.size_column not in self.names):
            return replace(guess, method=spec.method, penalty_rule=spec.penalty_rule)
        size = self.names.get(spec.size_column or "")
        positive, negative = (self._levels(spec.outcome, side) for side in (spec.positive, spec.negative))
        moved = replace(spec, outcome=self.names[spec.outcome], positive=positive, negative=negative)
        moved = with_outcome(self.new, shaped(moved, spec.shape if size else None, size), moved.outcome)
        sides = (spec.positive, positive), (spec.negative, negative)
        gone = tuple(value for before, found in sides if not found for value in before)
        self._holds(not gone, Lost("outcome", spec.outcome, gone))
        return moved

    def _group(
        self, spec: Spec, choice: Choice, name: str, group: tuple[str, ...], least: int
    ) -> tuple[str, ...]:
        """The levels of a category, if at least so many of them remain."""
        if name not in self.names:
            return ()
        is_category = name in spec.categorical or kind_of(self.new[self.names[name]]) == "category"
        found = self._levels(name, group) if is_category else ()
        return found if self._holds(len(found) >= least, Lost(choice, name, group)) else ()

    def _label(self, label: Label) -> Label | None:
        """A name gives way to a column that now has it as its heading."""
        if (column := self.names.get(label.column)) is None:
            return None
        return replace(label, column=column, name="" if label.name in self.new else label.name)

    def _holdout(self, holdout: Holdout | None) -> Holdout | None:
        if not isinstance(holdout, Filter):
            return holdout
        self._holds(holdout.column in self.names, Lost("holdout", holdout.column))
        return self._filter(holdout, "holdout")

    def _filter(self, rule: Filter, choice: Choice = "filter") -> Filter | None:
        if rule.column not in self.names:
            return None
        kept = None if rule.levels is None else self._levels(rule.column, rule.levels)
        if kept is None:
            applies = self._is_number(rule.column) and not self._changed_kind(rule.column)
        else:
            applies = bool(kept or not rule.levels)
        moved = replace(rule, column=self.names[rule.column], levels=kept)
        return moved if self._holds(applies, Lost(choice, rule.column)) else None

    def _levels(self, name: str, wanted: Iterable[str]) -> tuple[str, ...]:
        """Those that remain, as they are now spelt: "Yes" may have become "yes", and "1.0" may be "1"."""
        if not (wanted := list(wanted)):
            return ()
        present = levels(self.new[self.names[name]]).with_missing_level().counts()
        alike = dict[object, list[str]]()
        if absent := [one for one in wanted if one not in present]:
            for one in present:
                alike.setdefault(_meaning(one), []).append(one)
        found = (alike.get(_meaning(one), []) if one in absent else [one] for one in wanted)
        return tuple(dict.fromkeys(one[0] for one in found if len(one) == 1))

    def _rows(self, spec: Spec) -> tuple[int, ...]:
        """Rows are known by their values, since adding or sorting rows changes their numbers.

        One that has changed is still known if it kept its number, and its values in the model's own columns.
        """
        if not spec.excluded:
            return ()
        before, now = self._fingerprints(spec.excluded, self.names)
        found, missing = list[int](), list[int]()
        for mark, group in before.groupby(before).groups.items():
            twins = now.index[now == mark]
            # Of identical rows, it makes no difference which are left out.
            chosen = [*twins.intersection(group), *twins.difference(group)][: len(group)]
            found, missing = found + chosen, missing + list(group[len(chosen) :])
        before, now = self._fingerprints(missing, self.names.keys() & {spec.outcome, *spec.predictors})
        found += [row for row in missing if now.get(row) == before[row]]
        missing = sorted(row for row in missing if now.get(row) != before[row])
        self._holds(not missing, Lost("rows", values=tuple(map(str, missing))))
        return tuple(sorted(set(map(int, found))))

    def _fingerprints(self, rows: Iterable[int], names: Iterable[str]) -> tuple[pd.Series, pd.Series]:
        """A hash of these columns for these old rows, and for every new row."""
        alike = [name for name in names if kind_of(self.old[name]) == kind_of(self.new[self.names[name]])]
        return _hashed(self.old[alike].filter(list(rows), axis="index")), _hashed(
            self.new[[self.names[name] for name in alike]]
        )


def _meaning(level: str) -> object:
    try:
        return float(level.replace(",", "."))
    except ValueError:
        return folded(level)


def _hashed(frame: pd.DataFrame) -> pd.Series:
    columns = (one for _, one in frame.items())
    cells = [one.astype("str").str.lower() if kind_of(one) == "category" else numbers(one) for one in columns]
    return pd.util.hash_pandas_object(pd.DataFrame(dict(enumerate([0, *cells])), frame.index), index=False)
