"""What the Cutoff page thresholds, on which cases, and what it shows beside that."""

from dataclasses import dataclass, replace

from explorer.cutoff.policy import CutoffPolicy, Rule
from explorer.cutoff.rounding import rounded_optimum
from explorer.results.judging import CaseSet
from explorer.results.markers import Marker


@dataclass(frozen=True)
class MarkerChoice:
    """A column to threshold as it is. `lower` and `is_probability` are None while they are guessed.

    Its cutoff comes from its `rule`, or is the `cutoff` in the column's own units if it has none.
    """

    column: str
    lower: bool | None = None
    is_probability: bool | None = None
    rule: Rule | None = "youden"
    cutoff: float = 0.0


@dataclass(frozen=True)
class Judging:
    """`marker` is None for the model, which keeps its own cutoff and rule meanwhile.

    rivals  columns to compare it with, and the pinned model too if `against_pinned`
    group   the column that the counts are split by
    wobble  whether the rule's cutoff is shown over resamples
    parked  the other columns that were thresholded, as they were left
    """

    marker: MarkerChoice | None = None
    cases: CaseSet = "training"
    rivals: tuple[str, ...] = ()
    against_pinned: bool = False
    group: str | None = None
    wobble: bool = False
    parked: tuple[MarkerChoice, ...] = ()

    @property
    def columns(self) -> tuple[str, ...]:
        named = [self.marker.column if self.marker else None, self.group, *self.rivals]
        return tuple(name for name in named if name is not None)


def with_score(judging: Judging, column: str | None) -> Judging:
    """A column as it was left, or the model for None."""
    known = [*filter(None, [judging.marker]), *judging.parked]
    found = [one for one in known if one.column == column]
    marker = None if column is None else next(iter(found), MarkerChoice(column))
    return replace(judging, marker=marker, parked=tuple(one for one in known if one not in found))


def among(judging: Judging, names: dict[str, str]) -> Judging:
    """With each column under its name in `names`, and without those that have none."""
    marker = judging.marker
    return replace(
        judging,
        marker=replace(marker, column=names[marker.column]) if marker and marker.column in names else None,
        rivals=tuple(names[name] for name in judging.rivals if name in names),
        group=names.get(judging.group or ""),
    )


def marker_threshold(
    marker: Marker, choice: MarkerChoice, policy: CutoffPolicy
) -> tuple[float, CutoffPolicy]:
    """Its cutoff as a score, and the `policy` with its rule."""
    policy, counts = replace(policy, rule=choice.rule, typed=None), marker.scored.counts
    if choice.rule:
        return rounded_optimum(counts, policy), policy
    score = marker.sign * choice.cutoff + 0.0
    return score if counts.raw else min(1.0, max(0.0, score)), policy
