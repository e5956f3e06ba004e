"""A column as the lines of a table: one for each level, or one for a number."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.data.columns import MISSING_LEVEL, as_date
from explorer.data.design import Predictor
from explorer.data.spec import Spec
from explorer.numeric import Floats
from explorer.present.model.effects import step_text
from explorer.present.phrases import value_text
from explorer.results.overview.adjusted import Adjusted
from explorer.results.overview.columns import Summary
from explorer.results.overview.crude import Ratio
from explorer.text import amount, count_text, decimals_for, listed, odds_ratio_text, percent

REFERENCE = "reference"
FIRTH_MARK = "†"
_DROPPED = "shrunk to 1"


@dataclass(frozen=True, eq=False)
class Line:
    """`level` is empty for a number, whose ratios are `per` a step. Words stand where there is no ratio.

    counts     of the non-events and the events, out of `among`
    quartiles  (2, 3)
    """

    level: str = ""
    per: str = ""
    crude: Ratio | str = ""
    adjusted: Ratio | str = ""
    counts: Floats | None = None
    among: Floats | None = None
    quartiles: Floats | None = None
    dated: bool = False

    def described(self, side: int) -> tuple[str, str]:
        """n and %, or the median and the quartiles."""
        if self.counts is not None:
            count, among = int(self.counts[side]), 0 if self.among is None else self.among[side]
            return count_text(count), percent(count / among) if among else ""
        if self.quartiles is None or np.isnan(self.quartiles[side]).any():
            return "", ""
        if self.dated:
            low, median, high = (str(as_date(one, int)) for one in self.quartiles[side])
            return median, f"{low} to {high}"
        spread = np.nanmax(self.quartiles) - np.nanmin(self.quartiles)
        decimals = decimals_for(float(spread)) if spread else 15
        low, median, high = (amount(round(float(one), decimals)) for one in self.quartiles[side])
        return median, f"{low} to {high}" if low.startswith("−") else f"{low}–{high}"


def ratio_parts(ratio: Ratio | str) -> tuple[str, str]:
    """The odds ratio and its interval."""
    if isinstance(ratio, str):
        return ratio, ""
    return odds_ratio_text(ratio.log), "–".join(map(odds_ratio_text, ratio.limits or ()))


def heading_of(spec: Spec, name: str, is_number: bool) -> str:
    return Predictor(spec.name_of(name), name, unit=spec.label(name).unit * is_number).heading


def usual_step(summary: Summary, adjusted: Adjusted | None) -> float:
    """The Model page's, so that the two ratios can be compared; failing that, the column's own."""
    own = summary.distribution
    fitted = adjusted.distributions.get(summary.predictor.column) if adjusted else None
    assert own is not None
    if own.binary:
        return own.high - own.low
    return fitted.step if fitted and not fitted.binary else own.step


def lines_of(summary: Summary, spec: Spec, adjusted: Adjusted | None) -> list[Line]:
    name = summary.predictor.column
    if summary.distribution is None:
        inside = "see the coefficients" if adjusted and name in adjusted.distributions else ""
        return [Line(adjusted=inside)]
    lines = (_levels if summary.kind == "category" else _number)(summary, spec, adjusted)
    if not adjusted or name not in adjusted.model.spec.predictors:
        return lines
    fitted = adjusted.distributions[name].predictor if name in adjusted.distributions else None
    if fitted and (partners := adjusted.partners[name]):
        words = f"depends on {listed(partners, quote=False, most=2)}"
    elif fitted and fitted.is_bent:
        words = f"curved ({fitted.kind.noun})"
    else:
        words = ""
    if words:
        lines = [replace(line, adjusted=words * (at == 0)) for at, line in enumerate(lines)]
    if fitted and (
        fitted.filled is not None or MISSING_LEVEL in set(fitted.levels) - set(summary.predictor.levels)
    ):
        kept = "" if words and fitted.levels else _adjusted(adjusted, name, MISSING_LEVEL)
        lines.append(Line(MISSING_LEVEL, adjusted=kept, counts=summary.missing))
    return lines


def _adjusted(adjusted: Adjusted | None, name: str, level: str | None) -> Ratio | str:
    if not adjusted or name not in adjusted.model.spec.predictors:
        return ""
    fitted = adjusted.distributions.get(name)
    if fitted and level is not None and level == fitted.predictor.reference:
        return REFERENCE
    ratio = adjusted.ratio((name, level))
    if ratio and adjusted.model.estimator.shrinks and abs(ratio.log) < 1e-12:
        return _DROPPED
    return ratio or "not estimable"


def _levels(summary: Summary, spec: Spec, adjusted: Adjusted | None) -> list[Line]:
    predictor, ratios = summary.predictor, summary.crude.ratios if summary.crude else {}
    assert summary.counts is not None
    return [
        Line(
            level,
            crude=ratios.get(level, REFERENCE) if ratios else "",
            adjusted=_adjusted(adjusted, predictor.column, level),
            counts=counts,
            among=summary.filled,
        )
        for level, counts in zip(predictor.levels, summary.counts.T, strict=True)
    ]


def _number(summary: Summary, spec: Spec, adjusted: Adjusted | None) -> list[Line]:
    name, own = summary.predictor.column, summary.distribution
    label = spec.label(name)
    predictor = replace(summary.predictor, unit=label.unit)
    step = label.step or usual_step(summary, adjusted)
    crude = summary.crude.ratios[None].times(step) if summary.crude else ""
    inside = _adjusted(adjusted, name, None)
    if adjusted and isinstance(inside, Ratio):
        change = adjusted.ratios[name, None].change
        inside = inside.times(step / (change.by if change.form == "step" else change.after - change.before))
    per = (
        f"per {step_text(predictor, step)}"
        if summary.distinct > 1 and (label.step or summary.distinct > 2)
        else ""
    )
    if summary.counts is None:
        return [Line("", per, crude, inside, quartiles=summary.quartiles, dated=predictor.dated)]
    assert own is not None
    high = Line(value_text(predictor, own.high), per, crude, inside, summary.counts[:, -1], summary.filled)
    if summary.distinct == 1:
        return [high]
    first = [
        REFERENCE if (isinstance(one, Ratio) or one == _DROPPED) and not per else ""
        for one in (crude, inside)
    ]
    return [
        Line(value_text(predictor, own.low), "", first[0], first[1], summary.counts[:, 0], summary.filled),
        high,
    ]
