"""The Fit page: why this curve and no other?"""

from dataclasses import replace
from functools import partial
from uuid import uuid4

import numpy as np
import streamlit as st

from explorer.cutoff.stops import slider_stops
from explorer.export.markup import table_html
from explorer.present.fit.attempts import attempt, shortfall
from explorer.present.fit.payload import add_surface, canvas_payload, empty_canvas_payload, fit_payload
from explorer.present.fit.schema import FitMessage, FitPayload, Pin
from explorer.present.fit.solvers import RATES, SOLVER_NAMES, solvers_caption, solvers_figure, solvers_table
from explorer.present.fit.stage import stage_of
from explorer.present.fit.story import reported_frame, tell
from explorer.results.handles import can_try, through_handles
from explorer.results.model import Model
from explorer.results.surface import Surface, plane_of, surface_of
from explorer.results.trace import Trace, solvers_for
from explorer.ui import state
from explorer.ui.component import chart, mount
from explorer.ui.sidebar import separation_cause
from explorer.workspace.scene import MOST_PINS, Handles, chosen_solver, suited, trace_of


def show() -> None:
    scene = state.scene()
    drawing = scene.drawing if scene.source == "Draw" else None
    live = st.session_state.pop("mid_stroke", False)
    if drawing and (advice := drawing.advice()):
        payload = empty_canvas_payload(drawing, advice)
    elif not state.model().design.terms:
        st.info("Nothing is left to fit a curve to. Choose a predictor that varies.")
        return
    else:
        payload = _with_controls(_payload(state.model(), live), state.model())
    if drawing:
        payload |= {"canvas": canvas_payload(drawing), "live": live}
    mount("fit", payload, "fit", _receive, FitMessage)
    if st.session_state.pop("compare", False):
        _compare()


def _receive(message: FitMessage) -> None:
    if "cutoff" in message:
        state.set_cutoff(message["cutoff"])
    if "solver" in message:
        state.change(solver=message["solver"])
    if "rate" in message:
        state.change(learning_rate=message["rate"])
    if "points" in message and state.scene().source == "Draw":
        drawn = replace(
            state.scene(), drawing=state.scene().drawing.with_points(message["points"]), start=None
        )
        state.step(replace(state.workspace(), scene=drawn), message.get("stroke"))
    st.session_state.mid_stroke = message.get("live", False)
    st.session_state.compare = message.get("compare", False)
    if "pair" in message or "hand" in message or "place" in message:
        _steer(state.model(), message)
    if message.get("live") is False:
        st.rerun()  # the stroke is over, so the sidebar catches up


def _steer(model: Model, message: FitMessage) -> None:
    if "pair" in message:
        state.adjust(pair=tuple(message["pair"]))
    if "hand" in message:
        state.adjust(handles=message["hand"])
    if pin := message.get("pin"):
        state.change(pins=(*state.scene().pins, pin)[-MOST_PINS:])
    scene = suited(state.scene(), model)
    if "place" in message:
        beta = plane_of(model, scene.pair).beta(np.array(message["place"], dtype=float))
    elif message.get("carryOn") and scene.handles:
        beta = through_handles(model, scene.handles)
    else:
        return
    state.change(handles=None, start=tuple(model.scaling.user(beta).tolist()))


def _with_controls(payload: FitPayload, model: Model) -> FitPayload:
    scene = state.scene()
    return payload | {
        "cutoff": scene.cutoff,
        "subject": scene.example or scene.source,
        "solvers": [(name, SOLVER_NAMES[name]) for name in solvers_for(model)],
        "solver": chosen_solver(model, scene),
        "rates": RATES,
        "rate": scene.learning_rate,
        "canTry": can_try(model),
        "falls": bool(model.estimate.beta[1] < 0),
    }


def _payload(model: Model, live: bool) -> FitPayload:
    scene = suited(state.scene(), model)
    stage = state.remember(
        "stage", None, lambda: stage_of(model, scene.drawing if scene.source == "Draw" else None)
    )
    stops = state.with_cutoff("fit", state.remember("stops", None, lambda: slider_stops(model.counts)))
    typed = scene.policy.typed
    if live:  # only the fit itself, so that the curve keeps up with the pointer
        return fit_payload(model, stage, [reported_frame(model)], stops, typed=typed) | {"id": uuid4().hex}

    trace = _trace(model, chosen_solver(model, scene))
    story, frames = state.remember(
        "story", trace, lambda: (uuid4().hex, tell(model, trace, separation_cause()))
    )
    visited = np.array([frame.beta for frame in frames])
    surface = state.remember(
        "surface", (story, scene.pair), lambda: surface_of(model, plane_of(model, scene.pair), visited)
    )
    if scene.handles:
        frames = [attempt(model, through_handles(model, scene.handles))]
        pins = state.remember(
            "pins", (scene.pins, scene.pair), lambda: [_pin(model, surface, one) for one in scene.pins]
        )
        payload = fit_payload(model, stage, frames, stops) | {
            "id": "hand",
            "hand": scene.handles,
            "pins": pins,
        }
    else:
        counted = partial(fit_payload, model, stage, frames, stops, typed=typed)
        payload = state.remember("payload", (story, *stops, typed), counted, "Counting at every step…") | {
            "id": story
        }
    return add_surface(payload, model, frames, surface)


def _pin(model: Model, surface: Surface, handles: Handles) -> Pin:
    frame = attempt(model, through_handles(model, handles))
    return Pin(
        weights=frame.beta.tolist(),
        text=shortfall(model, frame),
        place=surface.plane.place(frame.beta).tolist(),
    )


def _trace(model: Model, solver: str) -> Trace:
    scene = state.scene()
    settings = (scene.start, scene.learning_rate if solver == "gradient" else None)
    return state.remember(
        f"trace-{solver}", settings, lambda: trace_of(model, scene, solver), "Running the solver…"
    )


@st.dialog("The solvers, from the same start", width="medium")
def _compare() -> None:
    model = state.model()
    traces = [_trace(model, solver) for solver in solvers_for(model)]
    chart(solvers_figure(model, traces), "comparison", 300)
    st.html(table_html(solvers_table(traces), "The solvers compared", words=(0, 1)))
    st.caption(solvers_caption(traces))
