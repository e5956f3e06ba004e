"""A column as the lines of a table: one for each level, or one for a number and for each stretch of its curve."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.data.columns import MISSING_LEVEL, as_date
from explorer.data.design import Predictor
from explorer.data.spec import Spec
from explorer.numeric import Floats
from explorer.present.cells import odds_ratio_texts, quartile_texts, share_text
from explorer.present.model.effects import step_text
from explorer.present.phrases import value_text
from explorer.results.effects import Change
from explorer.results.overview.adjusted import Adjusted
from explorer.results.overview.columns import Summary
from explorer.results.overview.crude import Ratio
from explorer.text import count_text, listed, whole_percent

REFERENCE = "reference"
FIRTH_MARK = "†"
_DROPPED = "shrunk to 1"
_UNKNOWN = "not estimable"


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

    @property
    def label(self) -> str:
        return ", ".join(filter(None, (self.level, self.per)))

    def described(self, side: int) -> tuple[str, str]:
        """n and %, or the median and the quartiles."""
        if self.counts is not None:
            count, among = int(self.counts[side]), 0 if self.among is None else self.among[side]
            return count_text(count), share_text(count / among) if among else ""
        if self.quartiles is None or np.isnan(self.quartiles[side]).any():
            return "", ""
        if self.dated:
            low, median, high = (str(as_date(one, int)) for one in self.quartiles[side])
            return median, f"{low} to {high}"
        known = [line for line in self.quartiles if not np.isnan(line).any()]
        low, median, high = quartile_texts(np.array(known))[min(side, len(known) - 1)]
        return median, f"{low} to {high}" if low.startswith("−") else f"{low}–{high}"


def ratio_parts(ratio: Ratio | str) -> tuple[str, str]:
    """The odds ratio and its interval."""
    if isinstance(ratio, str):
        return ratio, ""
    value, *limits = odds_ratio_texts(ratio.log, ratio.limits or ())
    return value, "–".join(limits)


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
    if partners := adjusted.partners.get(name):
        lines = _in_words(lines, f"depends on {listed(partners, quote=False, most=2)}")
    elif name in adjusted.curves and not _is_one_step(summary, spec):
        fitted = adjusted.distributions[name].predictor
        lines = _in_words(lines, f"curved ({fitted.kind.noun})")
        for at, change in enumerate(adjusted.curves[name]):
            lines.append(Line(_compared(fitted, change), adjusted=_adjusted(adjusted, name, at)))
    return lines + _blanks(summary, spec, adjusted)


def _in_words(lines: list[Line], words: str) -> list[Line]:
    return [replace(line, adjusted=words * (at == 0)) for at, line in enumerate(lines)]


def _is_one_step(summary: Summary, spec: Spec) -> bool:
    """Whether a number is told as two levels, the higher against the lower. No curve shows between them."""
    return (
        summary.kind != "category" and summary.distinct == 2 and not spec.label(summary.predictor.column).step
    )


def _compared(predictor: Predictor, change: Change) -> str:
    if change.form == "ratio":
        return "per doubling" if change.by == 2 else f"per {whole_percent(change.by - 1)} rise"
    return f"{value_text(predictor, change.after)} vs {value_text(predictor, change.before)}"


def _blanks(summary: Summary, spec: Spec, adjusted: Adjusted) -> list[Line]:
    """The line of those that the model keeps. It is against the row's reference, or else says against what."""
    name, own = summary.predictor.column, summary.distribution
    fitted = adjusted.distributions[name].predictor.levels if name in adjusted.distributions else ()
    if name not in adjusted.blanks and MISSING_LEVEL not in set(fitted) - set(summary.predictor.levels):
        return []
    line = Line(MISSING_LEVEL, adjusted=_adjusted(adjusted, name, MISSING_LEVEL), counts=summary.missing)
    varies = bool(adjusted.partners.get(name))
    if fitted:
        return [replace(line, adjusted="") if varies else line]
    base, median = adjusted.blanks[name]
    if own and _is_one_step(summary, spec):
        return [line if base == own.low else replace(line, adjusted="" if varies else _UNKNOWN)]
    value = value_text(replace(summary.predictor, unit=spec.label(name).unit), base)
    return [replace(line, level=f"{MISSING_LEVEL} vs {'median ' * (base == median)}{value}")]


def _adjusted(adjusted: Adjusted | None, name: str, level: str | int | None) -> Ratio | str:
    if not adjusted or name not in adjusted.model.spec.predictors:
        return ""
    if level is not None and level == adjusted.reference(name):
        return REFERENCE
    ratio = adjusted.ratio((name, level))
    if ratio and adjusted.model.estimator.shrinks and abs(ratio.log) < 1e-12:
        return _DROPPED
    return ratio or _UNKNOWN


def _levels(summary: Summary, spec: Spec, adjusted: Adjusted | None) -> list[Line]:
    predictor, ratios = summary.predictor, summary.crude.ratios if summary.crude else {}
    assert summary.counts is not None
    return [
        Line(
            level,
            crude=ratios.get(level, REFERENCE) if ratios else "",
            adjusted=_adjusted(adjusted, predictor.column, level),
            counts=counts,
            among=summary.counts.sum(axis=1),
        )
        for level, counts in zip(predictor.levels, summary.counts.T, strict=True)
    ]


def _number(summary: Summary, spec: Spec, adjusted: Adjusted | None) -> list[Line]:
    name, own = summary.predictor.column, summary.distribution
    label = spec.label(name)
    predictor = replace(summary.predictor, unit=label.unit)
    step = label.step or usual_step(summary, adjusted)
    crude = summary.crude.ratios[None].times(step) if summary.crude else ""
    curved = bool(adjusted and name in adjusted.curves)
    inside = _adjusted(adjusted, name, 0 if curved else None)
    if adjusted and isinstance(inside, Ratio) and not curved:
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
