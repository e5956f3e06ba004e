"""The overview as the browser draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.data.columns import Kind, kind_of
from explorer.data.design import MAX_TERMS, Predictor
from explorer.data.spec import Spec
from explorer.present.cells import share_text
from explorer.present.model.effects import step_text
from explorer.present.overview import words
from explorer.present.overview.lines import (
    FIRTH_MARK,
    REFERENCE,
    Line,
    heading_of,
    lines_of,
    ratio_parts,
    usual_step,
)
from explorer.present.overview.schema import (
    Findings,
    OverviewLine,
    OverviewPayload,
    OverviewRow,
    RatioCell,
    Settings,
    Sketch,
)
from explorer.present.phrases import SIZE_ROLES, sentences
from explorer.results.overview.adjusted import Adjusted
from explorer.results.overview.columns import Overview, Summary
from explorer.results.overview.crude import Ratio
from explorer.results.typical_values import DATE_STEPS
from explorer.text import amount, count_text, counted, fixed, ratio_text


def overview_payload(
    frame: pd.DataFrame,
    spec: Spec,
    overview: Overview | None,
    adjusted: Adjusted | None,
    codes: Mapping[str, Sequence[str]] | None,
    editable: bool,
) -> OverviewPayload:
    """What is known so far. There is no `overview` while the outcome is unusable, and only a file has `codes`."""
    roles = {spec.outcome: "Outcome"} | (
        {spec.size_column: SIZE_ROLES[spec.shape]} if spec.shape and spec.size_column else {}
    )
    classes = words.class_names(overview, spec) if overview else ("", "")
    known = {name: overview.known(spec, name) for name in overview.columns} if overview else {}
    for name in adjusted.distributions if adjusted else ():
        if overview and adjusted and (found := known.get(name)):
            known[name] = overview.against(spec, found, adjusted.reference(name))

    def row(name: str) -> OverviewRow:
        natural, summary = kind_of(frame[name]), known.get(name)
        kind: Kind = "category" if name in spec.categorical else natural
        settings = _settings(spec, name, kind, natural, codes)
        if name in roles:
            settings |= {"unit": None, "step": None, "steps": []}
        elif summary:
            settings = _with_findings(settings, summary, spec, adjusted)
        return OverviewRow(
            column=name,
            heading=heading_of(spec, name, kind == "number"),
            role=roles.get(name, ""),
            used=name in spec.predictors,
            found=_findings(summary, spec, adjusted, classes) if summary else None,
            settings=settings if editable else None,
        )

    done = [one for one in known.values() if one]
    separated = any(one.crude and one.crude.separated for one in done)
    progress = ""
    if len(done) < len(known):
        progress = f"Summarising: {count_text(len(done))} of {count_text(len(known))}"
    elif awaited := sum(one.awaits_fit for one in done):
        progress = f"Fitting by Firth’s method: {counted(awaited, 'column')} to go"
    elif adjusted and not adjusted.is_complete:
        progress = f"Finding intervals: {len(adjusted.limits)} of {len(adjusted.ratios)}"
    sizes = [f"n = {count_text(int(size))}" for size in overview.class_sizes] if overview else ["", ""]
    thin = any(one.sketch and one.sketch.thin.any() for one in done)
    notes = [
        sentences(words.described_note(done), "In a picture, a hollow bar stands on few cases." * thin),
        words.crude_note(spec),
        words.adjusted_note(adjusted),
        words.FIRTH_NOTE * separated,
    ]
    return OverviewPayload(
        rows=[row(name) for name in dict.fromkeys([*roles, *frame.columns]) if name in frame],
        classes=list(zip(classes, sizes, strict=True)),
        share=f"Share of {classes[1]}" if overview else "",
        scope=words.training_note(overview) if overview else "",
        notes=[words.cases_note(overview, adjusted), *filter(None, notes)] if overview else [],
        fitted=f"n = {count_text(adjusted.model.observations)}" if adjusted else "",
        warning="",
        progress=progress,
        marked=bool(overview) and len(done) == len(known),
        problem=None,
    )


def _settings(
    spec: Spec, name: str, kind: Kind, natural: Kind, codes: Mapping[str, Sequence[str]] | None
) -> Settings:
    label, dated = spec.label(name), Predictor(name, name, dated=True)
    kinds = [("number", "Date" if natural == "date" else "Number"), ("category", "Category")]
    steps = [("", "Automatic"), *((repr(step), step_text(dated, step)) for step in DATE_STEPS)]
    return Settings(
        kind="category" if kind == "category" else "number",
        kinds=[] if natural == "category" and codes is None else kinds,
        name=label.name,
        unit=label.unit if kind == "number" else None,
        step=None if kind == "category" else repr(label.step).removesuffix(".0") if label.step else "",
        usual_step="",
        steps=steps if kind == "date" else [],
        reference="",
        levels=[],
        codes=None if codes is None else "; ".join(codes.get(name, ())),
        keep=None,
    )


def _with_findings(settings: Settings, summary: Summary, spec: Spec, adjusted: Adjusted | None) -> Settings:
    name = summary.predictor.column
    fitted = adjusted.distributions.get(name) if adjusted else None
    predictor = fitted.predictor if fitted else summary.predictor
    stepped = summary.kind == "number" and summary.distribution and not spec.label(name).step
    return settings | {
        "levels": [] if summary.mark == "text" else list(predictor.levels[:MAX_TERMS]),
        "reference": predictor.reference or "",
        "usual_step": amount(usual_step(summary, adjusted)) if stepped else "",
        "keep": name in spec.keep_missing if summary.missing.any() else None,
    }


def _findings(summary: Summary, spec: Spec, adjusted: Adjusted | None, classes: tuple[str, str]) -> Findings:
    lines, missing = lines_of(summary, spec, adjusted), int(summary.missing.sum())
    mark = FIRTH_MARK if summary.crude and summary.crude.separated else ""
    waiting = bool(adjusted and adjusted.model.estimator.has_inference)

    def shown(line: Line) -> OverviewLine:
        return OverviewLine(
            label=line.label,
            classes=[line.described(side) for side in (0, 1)],
            crude=_cell("…" if summary.awaits_fit else line.crude, mark, False),
            adjusted=_cell(line.adjusted, "", waiting),
        )

    def largest(ratios: list[Ratio | str]) -> float | None:
        return max((abs(one.log) for one in ratios if isinstance(one, Ratio)), default=None)

    auc = None if np.isnan(summary.auc) else summary.auc
    return Findings(
        lines=[shown(line) for line in _folded(lines)],
        sketch=_sketch(summary, lines, classes[1]),
        missing=count_text(missing),
        auc="" if auc is None else ratio_text(auc) if 0.99 < auc < 1 else fixed(auc, 2),
        mark=words.mark_of(summary, classes),
        about=words.about(summary),
        sizes={
            "missing": missing,
            "auc": auc,
            "crude": largest([line.crude for line in lines]),
            "adjusted": largest([line.adjusted for line in lines]),
        },
    )


def _folded(lines: list[Line]) -> list[Line]:
    """Two levels need only one line."""
    if len(lines) == 2:
        for base, other in (lines, lines[::-1]):
            if base.crude == REFERENCE and base.adjusted in ("", REFERENCE):
                return [replace(other, level=f"{other.level} vs {base.level}")]
    return lines


def _cell(ratio: Ratio | str, mark: str, waiting: bool) -> RatioCell:
    if isinstance(ratio, str):
        return RatioCell(value="", interval="", words=ratio)
    value, interval = ratio_parts(ratio)
    return RatioCell(value=value + mark, interval=interval or "…" * waiting, words="")


def _sketch(summary: Summary, lines: list[Line], event: str) -> Sketch | None:
    """Its top is twice the overall share unless a bin is higher, so that rare events do not all lie flat."""
    if (found := summary.sketch) is None or len(found.shares) < 2:
        return None
    shares, overall = found.shares, found.overall
    top, bars = max(shares.max(), min(1, 2 * overall)) or 1, summary.counts is not None
    told = [
        share_text(share) + f" (of only {counted(int(size), 'case')})" * bool(thin)
        for share, size, thin in zip(shares, found.sizes, found.thin, strict=True)
    ]
    if bars:
        told = [f"{line.level} {share}" for line, share in zip(lines, told, strict=False)]
    return Sketch(
        bars=bars,
        heights=(shares / top).round(3).tolist(),
        thin=found.thin.tolist(),
        level=round(float(overall / top), 3),
        words=f"Share of {event}{'' if bars else ', from the lowest values to the highest'}: {', '.join(told)}. "
        f"The dashed line is {share_text(overall)}, in all.",
    )
