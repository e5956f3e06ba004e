"""The Tables tab: coefficients, tests and measures of fit. The quick numbers come first, and the rest fill in."""

import streamlit as st

from explorer.export.markup import coefficients_html, table_html
from explorer.present.model import tables
from explorer.results.model import Model
from explorer.ui import state
from explorer.ui.views.model.parts import heading
from explorer.ui.work import gather, so_far


def show(model: Model) -> None:
    firth = model.method == "firth"
    heading("Coefficients, by Firth’s method" if firth else "Coefficients", tables.coefficient_note(model))
    above = st.container()
    left, right = st.columns([2, 3], gap="large")
    with left:
        heading(
            f"{'Penalised l' if firth else 'L'}ikelihood-ratio tests",
            tables.TEST_NOTE,
        )
    coefficients, tests, dropped = above.empty(), left.empty(), tables.drops(model)

    def draw() -> None:
        coefficients.html(coefficients_html(model, so_far("inferences")))
        tests.html(
            table_html(tables.likelihood_ratio_table(dropped, so_far("drops")), "Likelihood-ratio tests")
        )

    draw()
    with right:
        heading("Measures of fit", tables.measure_note(model))
        measures = state.remember("measures", None, lambda: tables.measure_table(model))
        st.html(table_html(measures, "Measures of fit", words=(0, 2)))
    with above:
        gather(
            "inferences",
            range(model.cases.terms),
            lambda j: tables.infer(model, j),
            "Finding intervals",
            draw,
        )
    with left:
        gather("drops", dropped, lambda one: one.test(model), "Testing", draw)
