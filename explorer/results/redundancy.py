"""Terms that were left out of a fit, and the ties to the other terms that made them redundant."""

from dataclasses import dataclass

import numpy as np

from explorer.data.design import Design, Term, Values
from explorer.numeric import Floats, Mask
from explorer.stats.influence import regress_on_terms
from explorer.stats.likelihood import Cases
from explorer.stats.scaling import Scaling


@dataclass(frozen=True)
class Omission:
    """Left out as `constant`, or else as redundant. A category with one level has no `term`."""

    name: str
    constant: bool
    term: Term | None = None


@dataclass(frozen=True, eq=False)
class Tie:
    """A term that equals `mix` @ x, to within `slack`, in every row fitted. `sources` are the predictors in the mix.

    The data cannot say what happens in a case that breaks the tie, as with levels that never occur together.
    """

    term: Term
    mix: Floats
    slack: float
    sources: tuple[str, ...]

    def broken(self, values: Values, x: Floats, between: bool = False) -> Mask:
        """By case; or `between` successive cases, whose difference is known if both break it alike."""
        if not set(self.term.predictors) <= set(values):
            return np.zeros(x.shape[1] - between, dtype=bool)
        gaps, rounding = self.term.of(values) - self.mix @ x, 1e-9 * (np.abs(self.mix) @ np.abs(x))
        if between:
            gaps, rounding = np.diff(gaps), rounding[1:] + rounding[:-1]
        return np.abs(gaps) > self.slack + rounding


def omissions(asked: Design, kept: tuple[int, ...], values: Values) -> tuple[Omission, ...]:
    found = [Omission(one.name, constant=True) for one in asked.predictors if len(one.levels) == 1]
    for position in sorted(set(range(len(asked.terms))) - set(kept)):
        term = asked.terms[position]
        column = term.of(values)
        found.append(Omission(term.name, bool((column == column[0]).all()), term))
    return tuple(found)


def ties_of(
    omitted: tuple[Omission, ...], values: Values, design: Design, scaling: Scaling, cases: Cases
) -> tuple[Tie, ...]:
    if not (terms := [one.term for one in omitted if one.term]):
        return ()
    columns = np.array([term.of(values) for term in terms], dtype=float)
    means = columns.mean(axis=1)
    columns -= means[:, None]
    spreads, ties = np.array([term.of(values).std() for term in design.terms]), []
    # A constant needs no regression, and is all that a shrunk fit omits, whose own terms may be collinear.
    varies = np.ptp(columns, axis=1).any()
    mixes = regress_on_terms(cases, columns)[0] if varies else np.zeros((len(terms), cases.terms))
    for term, column, mean, mix in zip(terms, columns, means, mixes, strict=True):
        # A millionth of the term's own spread is rounding, and so is whatever the fitted rows differ by.
        least = 1e-6 * column.std()
        slack = least + 2 * np.abs(column - mix @ cases.x).max()
        needed = (np.abs(scaling.user(mix)[1:]) * spreads > least) & (np.ptp(column) > 0)
        sources = (name for j in np.flatnonzero(needed) for name in design.terms[j].predictors)
        mix[0] += mean
        ties.append(Tie(term, mix, float(slack), tuple(dict.fromkeys(sources))))
    return tuple(ties)
