"""The report: one HTML file made of the app's own pictures, sentences and tables."""

from dataclasses import replace

import numpy as np

from explorer.export.flow import flow_blocks
from explorer.export.page import page_html
from explorer.export.study import Study, paper_blocks
from explorer.present.charts import rounded_out
from explorer.present.checks.cards import check_blocks
from explorer.present.checks.optimism import optimism_blocks
from explorer.present.cutoff.schema import CutoffPayload
from explorer.present.findings import add_equations, meaning
from explorer.present.fit.payload import add_surface, fit_payload
from explorer.present.fit.schema import FitPayload
from explorer.present.fit.stage import stage_of, with_shares
from explorer.present.fit.story import tell
from explorer.present.model.blocks import Block, Heading, Interactive, Prose
from explorer.present.model.scoring import performance_table
from explorer.present.model.sections import effect_blocks, printed_table_blocks
from explorer.results.model import Model
from explorer.results.surface import plane_of, surface_of
from explorer.results.typical_values import TypicalValues, typical_values_of
from explorer.text import quoted
from explorer.workspace.scene import Scene, trace_of


def report_html(study: Study, points: bool) -> bytes:
    """Without `points`, every picture is binned and nothing names a row."""
    model, scene, page = study.model, study.scene, study.cutoff_page(binned=not points)
    told, thresholded = (
        [*study.methods(page, points), *flow_blocks(study)],
        _cutoff_blocks(study, page),
    )
    if not model:
        return page_html(study.title, {"Methods": told, "The cutoff": thresholded})
    typical = typical_values_of(model) if points else _without_extremes(typical_values_of(model))
    stops = np.array(page["stops"]["values"]) if study.judged.scorer is model else None
    sections: dict[str, list[Block]] = {
        "Methods": told,
        "The cases, and their odds ratios": paper_blocks(model, discreet=not points),
        "Effects": effect_blocks(typical, scene.by_size, printed=True),
        "The cutoff": thresholded,
        "How the curve was found": [
            Interactive("fit", _fit(model, scene, study.separation_cause, stops, points))
        ],
        "Tables": printed_table_blocks(typical, points),
        "Checks": [
            *check_blocks(model, scene.cutoff, points),
            *(optimism_blocks(model, study.optimism) if study.optimism else []),
        ],
    }
    return page_html(study.title, sections)


def _cutoff_blocks(study: Study, payload: CutoffPayload) -> list[Block]:
    """A test set is reported even where the picture is of the training rows."""
    judged, scorer, test = study.judged, study.judged.scorer, study.test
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
