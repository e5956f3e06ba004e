"""What a paper needs of the analysis, as TRIPOD lists it. Nothing here names a row or gives its values."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.flaws import MOST_LEVELS
from explorer.export.flow import flow_blocks
from explorer.export.performance import performance_table, rule_text, stop_of
from explorer.export.study import Study, paper_blocks
from explorer.present.calibration_chart import calibration_figure
from explorer.present.captions import captioned
from explorer.present.cells import aligned
from explorer.present.charts import Json, markers
from explorer.present.checks import optimism, run_checks
from explorer.present.checks.cards import TITLES, card_of
from explorer.present.cutoff.schema import CutoffPayload
from explorer.present.cutoff.views_schema import GroupShares, GroupView
from explorer.present.estimators import estimator_words
from explorer.present.model.blocks import Block, Figure, Heading, Prose, Table
from explorer.present.model.effects import with_limits
from explorer.present.model.forest import forest
from explorer.present.model.sections import equation_blocks, units_note
from explorer.present.model.tables import coefficient_table, likelihood_ratio_table, odds_ratio_table
from explorer.present.overview.tables import judged_table
from explorer.present.phrases import full_event_name, sentences
from explorer.results.calibration import calibration_of
from explorer.results.cross_validation import Validation
from explorer.results.inference import hypotheses, infer
from explorer.results.judging import Judged
from explorer.results.model import Model
from explorer.text import counted, number, quoted, ratio_text

_MOST_FORESTS = 4
# In log-odds. A coefficient has two digits of the change that would move some case's by this much.
_FELT = 0.02
# In pixels.
_SQUARE, _TALLEST = 420, 760
_LEFT_TO_THE_AUTHORS = (
    "For the authors. TRIPOD also asks for what the table cannot tell: the study’s design, setting and dates; who "
    "was eligible; how the outcome and the predictors were measured, and whether blindly; how the sample’s size was "
    "arrived at; and how the predictors were chosen. No validation here allows for having chosen them on these data."
)

# A table or a figure, and its title.
_Exhibit = tuple[str, Table | Figure]


def manuscript(study: Study) -> dict[str, list[Block]]:
    """By section. A paper leads with its test cases, whichever are on show."""
    study = study.on_test_cases()
    model, page = study.model, study.cutoff_page(binned=False)
    first = paper_blocks(model, discreet=True) if model else []
    ratios, forests = _effects(model) if model else ([], [])
    tables = [
        *_cases(study),
        *ratios,
        *(_tests(model) if model else []),
        *_performance(study, page),
        *([_full_model(model)] if model else []),
    ]
    return {
        "Methods": [
            *study.methods(page, name_rows=False),
            Prose(_LEFT_TO_THE_AUTHORS),
            *(_cautions(model, study.scene.cutoff) if model else []),
        ],
        "Results": [*_findings(study, page), *flow_blocks(study)],
        "Tables": [
            *first,
            *_numbered("Table", tables, 1 + sum(isinstance(one, Table) for one in first)),
            *(equation_blocks(model) if model else []),
        ],
        "Figures": _numbered("Figure", [*forests, *_curves(study, page)], 1),
    }


def _numbered(noun: str, exhibits: list[_Exhibit], first: int) -> list[Block]:
    numbered = enumerate(exhibits, first)
    return [block for at, (title, one) in numbered for block in (Heading(f"{noun} {at}. {title}"), one)]


def _findings(study: Study, page: CutoffPayload) -> list[Block]:
    def measured(key: str) -> str:
        at, one = 0 if key == "auc" else stop_of(page), page["measures"][key]
        return f"{one['values'][at]} (95% interval: {one['remarks'][at]})"

    rows, model = study.judged.rows, study.model
    whose = {"training": "", "test": " of the test set", "file": " of the second file"}[study.judged.which]
    scorer = study.judged.scorer
    told = sentences(
        _size(model) if model else "",
        f"In the {counted(int(rows.sizes.sum()), 'case')}{whose}, the AUC of "
        f"{'the model' if isinstance(scorer, Model) else quoted(scorer.predictor.name)} was {measured('auc')}.",
        f"Cross-validated, it was {ratio_text(held.auc)}."
        if isinstance(held := study.validation, Validation)
        else "",
        f"At the cutoff ({rule_text(page)}), sensitivity was {measured('sensitivity')} and specificity "
        f"{measured('specificity')}.",
    )
    rivals, end = page["rivals"], page["wobble"]["end"] if "wobble" in page else None
    more = [
        f"Calibration: {page['calibration']['verdict']}" if page["calibration"] else "",
        sentences(*map(" ".join, rivals["verdicts"]), rivals["warning"]) if rivals else "",
        sentences(end["finding"], end["caveat"]) if end else "",
    ]
    return [Prose(text, "paragraph") for text in (told, *more)]


def _size(model: Model) -> str:
    (rarer, name), terms = model.rarer_class, len(model.design.terms)
    return (
        f"The model was fitted to {counted(model.observations, 'case')}, {model.class_sizes[0]:,} of them with "
        f"{quoted(full_event_name(model))}. It has {counted(terms, 'term')} beside the intercept, which is "
        f"{number(rarer / terms, 2)} cases of the rarer outcome ({quoted(name)}) per term."
    )


def _cases(study: Study) -> Iterator[_Exhibit]:
    if not study.model:
        yield "The marker, by outcome", judged_table(Judged(study.own))
    if study.test:
        yield "The test cases, by outcome", judged_table(study.test)


def _effects(model: Model) -> tuple[list[_Exhibit], list[_Exhibit]]:
    """A table of any odds ratios that Table 2 has no place for, and the forest plots."""
    (effects, limits), event = with_limits(model), quoted(full_event_name(model))
    tables: list[_Exhibit] = []
    if any(one.where for one in effects) or any(
        len(one.levels) > MOST_LEVELS for one in model.design.predictors
    ):
        ratios = odds_ratio_table(model, effects, limits)
        tables.append((f"Every adjusted odds ratio for {event}", ratios))
    if not effects:
        return tables, []
    parts = math.ceil(forest(effects, limits, model, paged=True).height / _TALLEST)
    starts = range(0, len(effects), math.ceil(len(effects) / parts))[:_MOST_FORESTS]

    def part(first: int) -> _Exhibit:
        some = slice(first, min(first + starts.step, len(effects)))
        which = f" ({first + 1} to {some.stop} of {len(effects)})" * (parts > 1)
        adjusted = "Adjusted odds ratios" if len(model.design.predictors) > 1 else "Odds ratios"
        return f"{adjusted} for {event}{which}", forest(effects[some], limits[some], model, paged=True)

    return tables, list(map(part, starts))


def _full_model(model: Model) -> _Exhibit:
    """A line's numbers share their decimals: three, or as many as show its error and give the model's probabilities."""
    whole = coefficient_table(model, [infer(model, j) for j in range(model.cases.terms)], name_rows=False)
    largest = [1, *(np.abs(term.of(model.sample.values).astype(float)).max() for term in model.design.terms)]

    def cells(row: Any) -> dict[str, str]:
        felt = _FELT / largest[row.Index]
        if not model.estimator.has_inference:
            (estimate,) = aligned([row.estimate], min(felt, abs(row.estimate)))
            return {"Term": row.term, "Estimate": estimate if row.estimate else "0 (dropped)"}
        estimate, error, low, high = aligned(
            [row.estimate, row.std_error, row.low, row.high], min(felt, row.std_error)
        )
        shown = {
            "Term": row.term,
            "Estimate": estimate,
            "Standard error": error,
            "95% interval": f"{low} to {high}",
        }
        return shown | {"p": whole.cells(row)["p"]}

    note = sentences(units_note(model), estimator_words(model).methods, whole.footnote)
    return "The full model", replace(whole, cells=cells, footnote=note)


def _tests(model: Model) -> Iterator[_Exhibit]:
    """Those that Table 2 lacks."""
    tested = [one for one in hypotheses(model) if one.bend or len(one.predictors) == 2]
    if tested and model.estimator.has_inference:
        table = likelihood_ratio_table(model, tested, [one.test(model) for one in tested])
        kind = "Penalised likelihood" if model.estimator.penalised else "Likelihood"
        yield f"{kind}-ratio tests of the curves and interactions", table


def _cautions(model: Model, cutoff: float) -> Iterator[Block]:
    checks = run_checks(model)
    for card in (card_of(model, checks, name, cutoff, points=False) for name in TITLES):
        if card.verdict.status == "look":
            yield Prose(f"For the authors, from the check of {card.title.lower()}. {card.verdict.text}")


def _performance(study: Study, page: CutoffPayload) -> Iterator[_Exhibit]:
    yield f"Performance at the cutoff ({rule_text(page)})", performance_table(study, page)
    if (model := study.model) and (found := study.optimism):
        table = replace(optimism.optimism_table(found), footnote=optimism.method(model, found))
        yield "The model’s performance, corrected for optimism", table
    if (groups := page["byGroup"]) and groups["groups"]:
        yield f"Performance at the cutoff, by {groups['column']}", _by_group(groups, stop_of(page))


def _by_group(view: GroupView, stop: int) -> Table:
    def cell(shares: GroupShares) -> str:
        value, interval, count = shares["values"][stop], shares["intervals"][stop], shares["counts"][stop]
        return f"{value} ({interval}); {count}" if interval else value

    rows = [
        {view["column"]: name} | dict(zip(view["headings"], map(cell, shares), strict=True))
        for name, shares in view["groups"]
    ]
    note = sentences(view["note"], view["sentences"][stop])
    return Table("By group", pd.DataFrame(index=range(len(rows))), lambda row: rows[row.Index], footnote=note)


def _curves(study: Study, page: CutoffPayload) -> Iterator[_Exhibit]:
    roc, stop, cutoff = page["views"][0], stop_of(page), f"Cutoff: {rule_text(page)}"
    knob = markers("cutoff", roc["x"][stop : stop + 1], [roc["ys"][0][stop] or 0], 10, {"color": "@accent"})
    marked: Json = roc["figure"] | {"data": [*roc["figure"]["data"], knob]}
    yield "The ROC curve", Figure(captioned(marked, f"{cutoff}, at the dot."), _SQUARE)
    if study.judged.certainty:
        drawn = calibration_figure(calibration_of(study.judged.as_probabilities).groups)
        key = "Each dot is a group of cases, with its 95% interval."
        yield "Calibration", Figure(captioned(drawn, *page["picture"]["caption"], f"{cutoff}.", key), _SQUARE)
