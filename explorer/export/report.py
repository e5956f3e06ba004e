"""The report: one HTML file made of the app's own pictures, sentences and tables."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from explorer.data.examples import EXAMPLES
from explorer.data.table import ReadOptions
from explorer.export.methods import methods
from explorer.export.page import page_html
from explorer.present.charts import rounded_out
from explorer.present.checks.cards import check_blocks
from explorer.present.cutoff.payload import report_payload
from explorer.present.findings import add_equations, meaning
from explorer.present.fit.payload import add_surface, fit_payload
from explorer.present.fit.schema import FitPayload
from explorer.present.fit.stage import stage_of, with_shares
from explorer.present.fit.story import tell
from explorer.present.model.blocks import Block, Heading, Interactive, Prose
from explorer.present.model.sections import effect_blocks, printed_table_blocks
from explorer.present.model.separation import explain_separation
from explorer.present.overview.tables import paper_tables
from explorer.present.phrases import full_event_name, sentences
from explorer.results.cross_validation import TooFewCases, Validation
from explorer.results.judging import Judged
from explorer.results.model import Model
from explorer.results.surface import plane_of, surface_of
from explorer.results.typical_values import TypicalValues, typical_values_of
from explorer.workspace.scene import Scene, trace_of


def report_html(
    model: Model,
    scene: Scene,
    validation: Validation | TooFewCases,
    points: bool,
    read: ReadOptions,
    set_aside: Collection[str] = (),
) -> bytes:
    """Without `points`, every picture is binned and nothing names a row."""
    typical = typical_values_of(model) if points else _without_extremes(typical_values_of(model))
    cause = explain_separation(model)
    cutoff = report_payload(Judged(model), scene, validation, binned=not points)
    fit = _fit(model, scene, cause, np.array(cutoff["stops"]["values"]), points)
    policy = replace(scene.policy, rule=cutoff["rule"])
    done = methods(model, scene.cutoff, policy, read, isinstance(validation, Validation), points, set_aside)
    credit = scene.example and f"Data: {EXAMPLES[scene.example].credit}"
    sections: dict[str, list[Block]] = {
        "Methods": [Prose(sentences(done, cause), "paragraph"), Prose(credit, "paragraph")],
        "The cases, and their odds ratios": _paper_blocks(model, points),
        "Effects": effect_blocks(typical, scene.by_size, printed=True),
        "The cutoff": [Interactive("cutoff", cutoff)],
        "How the curve was found": [Interactive("fit", fit)],
        "Tables": printed_table_blocks(typical, points),
        "Checks": check_blocks(model, points),
    }
    return page_html(f"Logistic regression of {full_event_name(model)}", sections)


def _paper_blocks(model: Model, points: bool) -> list[Block]:
    first, second = paper_tables(model, every_column=False, discreet=not points)
    return [
        *(Heading("Table 1. The predictors, by outcome"), first),
        *(Heading(f"Table 2. Odds ratios for “{full_event_name(model)}”"), second),
    ]


def _without_extremes(typical: TypicalValues) -> TypicalValues:
    """A curve would otherwise run from exactly the least value in the table to exactly the greatest."""
    distributions = dict(typical.distributions)
    for name, one in distributions.items():
        if not one.discrete:
            low, high = rounded_out(one.low, one.high)
            distributions[name] = replace(one, low=low, high=high)
    return replace(typical, distributions=distributions)


def _fit(model: Model, scene: Scene, cause: str, stops: np.ndarray, points: bool) -> FitPayload:
    stage = stage_of(model, scene.drawing if scene.source == "Draw" else None, binned=not points)
    stage = with_shares(model, stage)
    frames = tell(model, trace_of(model, scene), cause)
    surface = surface_of(model, plane_of(model, (0, 1)), np.array([frame.beta for frame in frames]))
    payload = fit_payload(model, stage, frames, stops, counted=False, typed=scene.policy.typed)
    payload = add_surface(add_equations(payload, model, frames), model, frames, surface)
    return payload | {
        "id": "report",
        "cutoff": scene.cutoff,
        "meaning": meaning(model),
        "panels": ["solvers"],
    }
