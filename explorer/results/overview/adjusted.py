"""Each predictor's odds ratios within the model, and its test."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from explorer.data.columns import MISSING_LEVEL
from explorer.results.effects import Change, OddsRatio, odds_ratio_of, odds_ratios
from explorer.results.inference import Hypothesis, Limits
from explorer.results.model import Model
from explorer.results.overview.crude import Ratio
from explorer.results.typical_values import Distribution, typical_values_of

# A column, and its level. A number's slope is under None, and the indicator of its blanks under `MISSING_LEVEL`.
# A curve's comparisons are numbered from 0.
Key = tuple[str, str | int | None]


@dataclass(frozen=True, eq=False)
class Adjusted:
    """By column. A term that the lasso has dropped neither bends a predictor nor gives it a partner.

    partners  those that it interacts with. It then has no `ratios`, as they differ from place to place
    curves    for a number that is bent, the comparisons that the Model page makes
    blanks    for a number whose blanks are kept, the value that they are compared with, and its median
    limits    fills as `find_limits` runs
    """

    model: Model
    distributions: dict[str, Distribution]
    partners: dict[str, list[str]]
    curves: dict[str, list[Change]]
    blanks: dict[str, tuple[float, float]]
    ratios: dict[Key, OddsRatio]
    limits: dict[Key, Limits] = field(default_factory=dict)

    @property
    def is_complete(self) -> bool:
        return not self.model.estimator.has_inference or len(self.limits) == len(self.ratios)

    def find_limits(self) -> Iterator[Key]:
        for key, ratio in self.ratios.items() if self.model.estimator.has_inference else ():
            self.limits[key] = self.model.profile.interval(ratio.contrast)
            yield key

    def ratio(self, key: Key) -> Ratio | None:
        """As on the Model page: for a number, over its step."""
        return Ratio(self.ratios[key].log_ratio, self.limits.get(key)) if key in self.ratios else None

    def reference(self, column: str) -> str | None:
        return self.distributions[column].predictor.reference if column in self.distributions else None

    def p_value(self, column: str) -> float:
        """Of the likelihood-ratio test of all its terms, with its interactions. An indicator of its blanks stays."""
        if column not in self.distributions:
            return float("nan")
        name, groups = self.distributions[column].predictor.name, self.model.design.groups()
        terms = [term for names, own in groups.items() if name in names for term in own]
        return Hypothesis((name,), terms).test(self.model).p_value


def adjusted_of(model: Model) -> Adjusted:
    typical, design, dropped = typical_values_of(model), model.design, set(model.dropped_terms)
    own = [one for one in design.predictors if not one.is_indicator]
    partners, curves = {one.column: list[str]() for one in own}, dict[str, list[Change]]()
    for term in (term for term in design.terms if term.name not in dropped):
        for one in map(design.predictor, term.predictors):
            if one.is_bent and term.predictors == (one.name,) and term.name != one.name:
                curves[one.column] = []
            for other in term.predictors:
                if other != one.name and other not in partners[one.column]:
                    partners[one.column].append(other)

    ratios = dict[Key, OddsRatio]()
    for ratio in odds_ratios(typical):
        one = design.predictor(ratio.change.predictor)
        if one.is_indicator:
            ratios[one.column, MISSING_LEVEL] = ratio
        elif partners[one.column]:
            continue
        elif one.column not in curves:
            ratios[one.column, one.levels[int(ratio.change.after)] if one.levels else None] = ratio
        elif ratio.change not in curves[one.column]:
            ratios[one.column, len(curves[one.column])] = ratio
            curves[one.column].append(ratio.change)

    blanks = {}
    for one in model.sample.predictors:
        if (median := one.filled) is None:
            continue
        blanks[one.column] = median, median
        found, indicator = typical.distributions.get(one.name), model.sample.indicator_of(one)
        # A number with two values is told as two levels, of which the lower is the reference.
        if found and found.binary and not one.step and not partners[one.column]:
            blanks[one.column] = found.low, median
            ratios.pop((one.column, MISSING_LEVEL), None)
            if indicator and indicator.name in typical.distributions:
                moves = Change(indicator.name, "level", 0, 1), Change(one.name, "values", found.low, median)
                if against_low := odds_ratio_of(typical, moves[0], {}, moves[1]):
                    ratios[one.column, MISSING_LEVEL] = against_low
    distributions = {one.column: typical.distributions[one.name] for one in own}
    return Adjusted(model, distributions, partners, curves, blanks, ratios)
