"""The Effects tab: sentences and pictures."""

import streamlit as st

from explorer.export.markup import equation_html, sentences_html, table_html
from explorer.present.model.curves import curve_figure, curve_height, highest
from explorer.present.model.effects import effects_of, preamble
from explorer.present.model.forest import forest, forest_height
from explorer.present.model.probabilities import MOST_LEVELS, curve_of, marginal_changes, marginal_effect
from explorer.present.model.tables import MARGINAL_NOTE, date_note, marginal_table
from explorer.present.phrases import event_name
from explorer.results.model import Model
from explorer.ui import state
from explorer.ui.component import chart
from explorer.ui.views.model.parts import heading, paged, typical_values
from explorer.ui.widgets import plain
from explorer.ui.work import gather, so_far


def show(model: Model) -> None:
    firth = " (Firth’s estimates)" if model.method == "firth" else ""
    heading(f"What goes with “{event_name(model)}”?{firth}", preamble(model))
    effects = state.remember("effects", None, lambda: effects_of(typical_values(model)))
    start, shown = paged(effects, 20, "Effects")
    words, picture = st.columns([5, 6], gap="medium")
    sentences = words.empty()

    def write() -> None:
        sentences.html(sentences_html(shown, so_far("effect-limits", start)))

    write()
    if silent := set(typical_values(model).spreads) - {one.change.predictor for one in effects}:
        words.caption(
            plain(f"No effect is given for {', '.join(sorted(silent))}: the data cannot show it on its own.")
        )
    curves = st.container()
    averages, formula = st.columns(2, gap="large")
    with formula:
        _equation(model)
    with curves:
        _curves(model)
    with picture:
        limits = gather(
            "effect-limits",
            shown,
            lambda one: model.profile.interval(one.contrast),
            "Finding intervals",
            write,
            start,
        )
        if shown:
            chart(forest(shown, limits, event_name(model)), "forest", forest_height(shown))
    with averages:
        _averages(model)


def _curves(model: Model) -> None:
    marks = typical_values(model)
    heading(f"The probability of “{event_name(model)}”", "Bands and bars are 95% confidence intervals.")
    curves = [curve_of(marks, name) for name in paged(list(marks.spreads), 6, "Predictors")[1]]
    across, top = 2 if len(curves) in (1, 2, 4) else 3, highest(curves)
    for first in range(0, len(curves), across):
        for position, (place, curve) in enumerate(
            zip(st.columns(across), curves[first:], strict=False), first
        ):
            with place:
                chart(curve_figure(curve, event_name(model), top), f"curve-{position}", curve_height(curve))
                if len(marks.spreads[curve.predictor].marks) > MOST_LEVELS:
                    st.caption(f"The {MOST_LEVELS} commonest levels.")
                if curve.held and len(marks.spreads) <= 4:
                    st.caption(plain(f"With {curve.held}."))
    if len(marks.spreads) > 4:
        st.caption("In each picture the other predictors are held at their median or commonest value.")


def _averages(model: Model) -> None:
    heading("Average marginal effects", MARGINAL_NOTE)
    marks = typical_values(model)
    found = gather("marginals", marginal_changes(marks), lambda one: marginal_effect(marks, one), "Averaging")
    st.html(table_html(marginal_table(found), "Average marginal effects"))


def _equation(model: Model) -> None:
    levels = "A term such as name[level] is 1 for a case at that level, and otherwise 0."
    has_levels = any(one.levels for one in model.design.predictors)
    heading("The equation", f"{levels if has_levels else ''} {date_note(model)}".strip())
    st.html(equation_html(model))
