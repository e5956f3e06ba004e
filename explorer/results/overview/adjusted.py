"""Each predictor's odds ratios within the model, where one number for each is the whole truth."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from explorer.data.columns import MISSING_LEVEL
from explorer.results.effects import OddsRatio, odds_ratios
from explorer.results.inference import Limits
from explorer.results.model import Model
from explorer.results.overview.crude import Ratio
from explorer.results.typical_values import Distribution, typical_values_of

# A column, and its level. A number's slope is under None, and the indicator of its blanks under `MISSING_LEVEL`.
Key = tuple[str, str | None]


@dataclass(frozen=True, eq=False)
class Adjusted:
    """By column. One that is bent or has `partners` has no `ratios`, as they differ from place to place.

    `limits` fills as `find_limits` runs.
    """

    model: Model
    distributions: dict[str, Distribution]
    partners: dict[str, list[str]]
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


def adjusted_of(model: Model) -> Adjusted:
    typical, ratios = typical_values_of(model), dict[Key, OddsRatio]()
    for ratio in odds_ratios(typical):
        one = model.design.predictor(ratio.change.predictor)
        if not (ratio.where or one.is_bent):
            level = one.levels[int(ratio.change.after)] if one.levels else None
            ratios[one.column, MISSING_LEVEL if one.is_indicator else level] = ratio
    own = [one for one in model.design.predictors if not one.is_indicator]
    return Adjusted(
        model,
        {one.column: typical.distributions[one.name] for one in own},
        {one.column: typical.partners(one.name) for one in own},
        ratios,
    )
