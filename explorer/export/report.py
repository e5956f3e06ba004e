"""The report: one HTML file made of the app's own pictures, sentences and tables."""

from collections.abc import Collection
from dataclasses import replace
from html import escape

import numpy as np

from explorer.data.examples import EXAMPLES
from explorer.data.reading import ReadOptions
from explorer.export.markup import (
    coefficients_html,
    equation_html,
    heading_html,
    note_html,
    sentences_html,
    table_html,
)
from explorer.export.methods import methods
from explorer.export.page import Page
from explorer.present.charts import Json, rounded_out
from explorer.present.checks import cards, run_checks
from explorer.present.checks.verdict import STATUS_WORDS
from explorer.present.cutoff.payload import report_payload
from explorer.present.fit.payload import add_surface, fit_payload
from explorer.present.fit.stage import stage_of
from explorer.present.fit.story import tell
from explorer.present.model import tables
from explorer.present.model.curves import curve_figure, curve_height, highest
from explorer.present.model.effects import effects_of, preamble
from explorer.present.model.forest import forest, forest_height
from explorer.present.model.probabilities import curve_of, marginal_changes, marginal_effect
from explorer.present.model.separation import explain_separation
from explorer.present.phrases import event_name
from explorer.results.cross_validation import Validation
from explorer.results.model import Model
from explorer.results.surface import plane_of, surface_of
from explorer.results.typical_values import TypicalValues, typical_values_of
from explorer.workspace.scene import Scene, trace_of

_MOST_EFFECTS = 30
_MOST_CURVES = 12


def report_html(
    model: Model,
    scene: Scene,
    validation: Validation | str,
    points: bool,
    read: ReadOptions,
    set_aside: Collection[str] = (),
) -> bytes:
    """Without `points`, every picture is binned and nothing names a row."""
    page = Page()
    marks = typical_values_of(model) if points else _without_extremes(typical_values_of(model))
    cause = explain_separation(model)
    cutoff = report_payload(model, scene.cutoff, scene.policy, validation, binned=not points)
    fit = _fit(model, scene, cause, np.array(cutoff["stops"]["values"]), points)
    policy = replace(scene.policy, rule=cutoff["rule"])
    sections = {
        "Methods": _prose(
            methods(model, scene.cutoff, policy, read, not isinstance(validation, str), points, set_aside),
            cause,
        )
        + _prose(scene.example and f"Data: {EXAMPLES[scene.example].credit}"),
        "Effects": _effects(page, marks),
        "The cutoff": page.picture("cutoff", cutoff),
        "How the curve was found": page.picture("fit", fit),
        "Tables": _tables(model, marks, points),
        "Checks": _checks(page, model, points),
    }
    body = "\n".join(f"<section><h2>{title}</h2>{content}</section>" for title, content in sections.items())
    return page.html(f"Logistic regression of {event_name(model)}", body)


def _without_extremes(marks: TypicalValues) -> TypicalValues:
    """A curve would otherwise run from exactly the least value in the table to exactly the greatest."""
    spreads = dict(marks.spreads)
    for name, one in spreads.items():
        if not one.discrete:
            low, high = rounded_out(one.low, one.high)
            spreads[name] = replace(one, low=low, high=high)
    return replace(marks, spreads=spreads)


def _fit(model: Model, scene: Scene, cause: str, stops: np.ndarray, points: bool) -> Json:
    stage = stage_of(model, scene.drawing if scene.source == "Draw" else None, binned=not points)
    frames = tell(model, trace_of(model, scene), cause)
    surface = surface_of(model, plane_of(model, (0, 1)), np.array([frame.beta for frame in frames]))
    payload = fit_payload(model, stage, frames, stops, counted=False, typed=scene.policy.typed)
    return add_surface(payload, model, frames, surface) | {"id": "report", "cutoff": scene.cutoff}


def _effects(page: Page, marks: TypicalValues) -> str:
    model, event = marks.model, event_name(marks.model)
    every = effects_of(marks)
    effects, curves = (
        every[:_MOST_EFFECTS],
        [curve_of(marks, name) for name in list(marks.spreads)[:_MOST_CURVES]],
    )
    limits = [model.profile.interval(one.contrast) for one in effects]
    picture = page.chart(forest(effects, limits, event), forest_height(effects)) if effects else ""
    return (
        _prose(preamble(model))
        + _beside(sentences_html(effects, limits), picture)
        + _prose("The table of coefficients holds the remaining terms." if len(every) > len(effects) else "")
        + heading_html(
            f"The probability of “{event}”", "Other predictors are held at their median or commonest value."
        )
        + _beside(
            *(
                page.chart(curve_figure(curve, event, highest(curves)), curve_height(curve))
                for curve in curves
            )
        )
    )


def _tables(model: Model, marks: TypicalValues, points: bool) -> str:
    def titled(title: str, note: str, table: tables.Shown, words: tuple[int, ...] = (0,)) -> str:
        return heading_html(title, note) + table_html(table, title, words)

    drops = tables.drops(model)
    coefficients = coefficients_html(
        model, [tables.infer(model, j) for j in range(model.cases.terms)], points
    )
    tests = tables.likelihood_ratio_table(drops, [one.test(model) for one in drops])
    averages = tables.marginal_table(
        [marginal_effect(marks, one) for one in marginal_changes(marks)[:_MOST_EFFECTS]]
    )
    return (
        heading_html("Coefficients", tables.coefficient_note(model))
        + coefficients
        + _beside(
            titled("Likelihood-ratio tests", tables.TEST_NOTE, tests),
            titled("Average marginal effects", tables.MARGINAL_NOTE, averages),
        )
        + titled("Measures of fit", tables.measure_note(model), tables.measure_table(model), (0, 2))
        + heading_html("The equation")
        + equation_html(model)
    )


def _checks(page: Page, model: Model, points: bool) -> str:
    def html(card: cards.Card) -> str:
        status = STATUS_WORDS[card.verdict.status].lower()
        picture = page.chart(card.figure, card.height) if card.figure else ""
        return heading_html(f"{card.title}: {status}", card.verdict.text) + picture + note_html(card.caption)

    checks = run_checks(model)
    return _beside(*(html(cards.card_of(model, checks, name, points)) for name in cards.TITLES))


def _prose(*sentences: str) -> str:
    text = " ".join(filter(None, sentences))
    return f'<p class="le-prose">{escape(text)}</p>' if text else ""


def _beside(*parts: str) -> str:
    return '<div class="le-beside">' + "".join(f"<div>{part}</div>" for part in parts) + "</div>"
