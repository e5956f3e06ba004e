"""The report: one HTML file made of the app's own pictures, sentences and tables."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from explorer.data.examples import EXAMPLES
from explorer.data.table import ReadOptions
from explorer.export.cutoff_methods import further_methods
from explorer.export.methods import methods
from explorer.export.page import page_html
from explorer.present.charts import rounded_out
from explorer.present.checks.cards import check_blocks
from explorer.present.cutoff.payload import report_payload, validated_model
from explorer.present.cutoff.schema import CutoffPayload
from explorer.present.findings import add_equations, meaning
from explorer.present.fit.payload import add_surface, fit_payload
from explorer.present.fit.schema import FitPayload
from explorer.present.fit.stage import stage_of, with_shares
from explorer.present.fit.story import tell
from explorer.present.model.blocks import Block, Heading, Interactive, Prose
from explorer.present.model.scoring import performance_table
from explorer.present.model.sections import effect_blocks, printed_table_blocks
from explorer.present.model.separation import explain_separation
from explorer.present.overview.tables import paper_tables
from explorer.present.phrases import full_event_name, sentences
from explorer.results.cross_validation import TooFewCases, Validation
from explorer.results.judging import Judged, Scorer, tested
from explorer.results.model import Model
from explorer.results.surface import plane_of, surface_of
from explorer.results.typical_values import TypicalValues, typical_values_of
from explorer.text import quoted
from explorer.workspace.scene import Scene, threshold_of, trace_of


def report_html(
    own: Scorer,
    scene: Scene,
    validation: Validation | TooFewCases | None,
    points: bool,
    read: ReadOptions,
    set_aside: Collection[str] = (),
    judged: Judged | None = None,
) -> bytes:
    """`own` is the model, or the marker if there is none. `judged` is what the Cutoff page shows, if not that.

    Without `points`, every picture is binned and nothing names a row.
    """
    judged = judged or Judged(own)
    cutoff = report_payload(judged, scene, validation, binned=not points)
    policy = replace(threshold_of(scene, judged.scorer)[1], rule=cutoff["rule"])
    validated = isinstance(validation, Validation) and validated_model(judged) is not None
    further = further_methods(own, judged, scene, cutoff)
    done = methods(own, cutoff["cutoff"], policy, read, validated, points, set_aside, judged, further)
    cause = explain_separation(own) if isinstance(own, Model) else ""
    credit = scene.example and f"Data: {EXAMPLES[scene.example].credit}"
    told: list[Block] = [Prose(sentences(done, cause), "paragraph"), Prose(credit, "paragraph")]
    thresholded = _cutoff_blocks(judged, cutoff)
    if not isinstance(own, Model):
        title = f"{own.predictor.name} as a marker of {full_event_name(own)}"
        return page_html(title, {"Methods": told, "The cutoff": thresholded})
    typical = typical_values_of(own) if points else _without_extremes(typical_values_of(own))
    stops = np.array(cutoff["stops"]["values"]) if judged.scorer is own else None
    sections: dict[str, list[Block]] = {
        "Methods": told,
        "The cases, and their odds ratios": _paper_blocks(own, points),
        "Effects": effect_blocks(typical, scene.by_size, printed=True),
        "The cutoff": thresholded,
        "How the curve was found": [Interactive("fit", _fit(own, scene, cause, stops, points))],
        "Tables": printed_table_blocks(typical, points),
        "Checks": check_blocks(own, points, scene.optimism),
    }
    return page_html(f"Logistic regression of {full_event_name(own)}", sections)


def _cutoff_blocks(judged: Judged, payload: CutoffPayload) -> list[Block]:
    """A test set is reported even where the picture is of the training rows."""
    scorer, test = judged.scorer, tested(judged)
    what = "The model" if isinstance(scorer, Model) else f"{quoted(scorer.predictor.name)} as it is"
    rows = {"training": "the training rows", "test": "the test rows", "file": "the second file"}[judged.which]
    told = f"{what}, on {rows}." if test else f"{what}, with no fit." * (not isinstance(scorer, Model))
    blocks: list[Block] = [Prose(told, "paragraph"), Interactive("cutoff", payload)]
    if test and test.new and not judged.new:
        heading = Heading(
            "On the test rows", "At the cutoff that the methods describe, and their own prevalence."
        )
        blocks += [heading, performance_table(test.new, payload["cutoff"])]
    return blocks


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


def _fit(model: Model, scene: Scene, cause: str, stops: np.ndarray | None, points: bool) -> FitPayload:
    """It follows the report's slider through its `stops`. Without them, it keeps to the model's own cutoff."""
    stage = stage_of(model, scene.drawing if scene.source == "Draw" else None, binned=not points)
    stage = with_shares(model, stage)
    frames = tell(model, trace_of(model, scene), cause)
    surface = surface_of(model, plane_of(model, (0, 1)), np.array([frame.beta for frame in frames]))
    payload = fit_payload(
        model,
        stage,
        frames,
        np.array([scene.cutoff]) if stops is None else stops,
        counted=False,
        typed=scene.policy.typed,
    )
    payload = add_surface(add_equations(payload, model, frames), model, frames, surface)
    return payload | {
        "id": "report",
        "cutoff": scene.cutoff,
        "meaning": meaning(model),
        "panels": ["solvers"],
    }
