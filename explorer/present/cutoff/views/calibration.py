"""The calibration of probabilities that were not fitted to the judged cases, in words and a picture."""

import numpy as np

from explorer.cutoff.metrics import wilson
from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.present.calibration_chart import FEWEST_UNNAMED, calibration_figure
from explorer.present.captions import captioned
from explorer.present.cutoff.measures import scored_caption
from explorer.present.cutoff.views_schema import CalibrationView
from explorer.present.phrases import sentences
from explorer.results.calibration import Estimated, JudgedCalibration, calibration_of
from explorer.results.judging import Judged
from explorer.results.markers import Marker
from explorer.stats.profile import ChiSquare
from explorer.text import beside, chance, count_text, counted, number, percent, quoted

# It hardly matters if the mean is off by this in log-odds, the slope by this, or a group's log-odds by twice this.
_SLIGHT = 0.1
# With fewer cases of either outcome, only a large fault can be seen (Vergouwe and others, 2005).
_AMPLE = 100
# The groups are the third test, for a misfit that neither the level nor the slope shows.
_GROUPS_ALPHA, _FEWEST_EXPECTED = 0.005, 5


def calibration_view(judged: Judged, roc: RocAnalysis) -> CalibrationView | None:
    """None for raw scores, and for a model on its own rows, where its level and slope are right by construction."""
    if not judged.certainty or not (judged.new or isinstance(judged.scorer, Marker)):
        return None
    found = calibration_of(judged.as_probabilities)
    faulty, verdict = calibration_verdict(found, roc.cases.short_event_name)
    drawn = captioned(calibration_figure(found.groups), scored_caption(roc))
    drawn["layout"] |= {
        "font": {"size": 11.5},
        "showlegend": False,
        "margin": {"l": 56, "r": 14, "t": 8, "b": 38},
    }
    drawn["layout"]["yaxis"]["title"] = {"text": "Share seen"}
    shown = not roc.binned or found.groups.sizes.min() >= FEWEST_UNNAMED
    whose = quoted(judged.scorer.predictor.name) if isinstance(judged.scorer, Marker) else "the model"
    guide = "Each dot is a group of cases, and should lie near the dashed line." if shown else ""
    return {
        "figure": drawn if shown else None,
        "verdict": verdict,
        "caption": sentences(guide, calibration_figures(found)),
        "alert": f"The probabilities of {whose} are {_bias(found) or 'off'}." if faulty else "",
    }


def calibration_verdict(found: JudgedCalibration, event: str) -> tuple[bool, str]:
    """Whether they have a fault, and the words for it."""
    mean = percent(found.predicted) if found.predicted in (0, 1) else chance(found.predicted)
    level = f"The probabilities average {mean}, and {percent(found.observed)} were {quoted(event)}"
    bias, spread = _bias(found), _spread(found.slope)
    faults = sentences(spread, "" if bias or spread else _misfit(found), _refuted(found))
    if bias or faults:
        return True, sentences(f"{level}: they are {bias}." if bias else f"{level}.", faults)
    if any(one and one.excludes(ideal) for one, ideal in ((found.intercept, 0), (found.slope, 1))):
        return False, f"{level}. They are off by too little to matter."
    few = min(found.events, found.cases - found.events) < _AMPLE
    return False, f"{level}. No clear sign of a fault{', though so few cases show only large ones' * few}."


def estimate_texts(one: Estimated, ideal: int) -> list[str]:
    """The value and its limits, which keep to their own sides of the `ideal`."""
    return [beside(each, ideal) for each in (round(one.value, 2), one.low, one.high)]


def calibration_figures(found: JudgedCalibration) -> str:
    def stated(one: Estimated | None, ideal: int) -> str:
        if one is None:
            return "undefined"
        value, low, high = estimate_texts(one, ideal)
        return f"{value} (95%: {low} to {high}; ideal {ideal})"

    without = f", without the {counted(found.certain, 'case')} at exactly 0 or 1" if found.certain else ""
    return (
        f"Slope {stated(found.slope, 1)} and intercept {stated(found.intercept, 0)}{without}. "
        f"Brier score {number(found.brier)}, against {number(found.blind_brier)} for giving every case "
        f"{percent(found.observed)}; lower is better."
    )


def _bias(found: JudgedCalibration) -> str:
    """Such as "4.0 times too low". The intercept is the keener test, but it leaves the certain cases out."""
    predicted, observed, intercept = found.predicted, found.observed, found.intercept
    if intercept and not found.certain:
        clear = intercept.excludes(0)
    else:
        low, high = wilson(np.array([found.events]), found.cases)
        clear = not low[0] <= predicted <= high[0]
    if not clear or abs(predicted - observed) <= _SLIGHT * observed * (1 - observed):
        return ""
    less, more = sorted((predicted, observed))
    times = f"{number(more / less, 2)} times " if 1.5 * less <= more < 1e4 * less else ""
    return f"{times}too {'low' if predicted < observed else 'high'}"


def _spread(slope: Estimated | None) -> str:
    if slope is None or not slope.excludes(1) or abs(slope.value - 1) <= _SLIGHT:
        return ""
    if slope.high < 0:
        return "They run backwards: the higher the probability, the rarer the event."
    if slope.value < 1:
        return "They are too extreme: low and high ones lie further apart than the outcomes do."
    return "They are too timid: low and high ones lie closer together than the outcomes do."


def _misfit(found: JudgedCalibration) -> str:
    """Nothing was fitted, so Pearson's statistic has a degree of freedom for each group."""
    groups = found.groups
    groups = groups.take(
        np.flatnonzero(np.minimum(groups.expected, groups.sizes - groups.expected) >= _FEWEST_EXPECTED)
    )
    if not ChiSquare(float((groups.residuals**2).sum()), len(groups.sizes)).p_value < _GROUPS_ALPHA:
        return ""
    gaps = np.abs(groups.log_odds(groups.observed)[0] - groups.log_odds(groups.expected)[0])
    worst = int(np.argmax(np.abs(groups.residuals) * (gaps > 2 * _SLIGHT)))
    if gaps[worst] <= 2 * _SLIGHT:
        return ""
    return (
        f"But in one group of {count_text(int(groups.sizes[worst]))} they average {chance(groups.places[worst])}, "
        f"and {percent(groups.observed[worst] / groups.sizes[worst])} were."
    )


def _refuted(found: JudgedCalibration) -> str:
    if not found.refuted:
        return ""
    return f"{counted(found.refuted, 'case')} with a probability of exactly 0 or 1 had the other outcome."
