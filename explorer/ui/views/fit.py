"""The Fit page: why this curve and no other?"""

from dataclasses import dataclass
from uuid import uuid4

import numpy as np
import pandas as pd
import streamlit as st

from explorer.cutoff.stops import slider_stops
from explorer.data.drawing import GRID, MAX_POINTS, Drawing
from explorer.export.markup import table_html
from explorer.present.charts import Json
from explorer.present.fit.attempts import attempt, shortfall
from explorer.present.fit.dots import SPREAD
from explorer.present.fit.payload import add_surface, empty_canvas_payload, fit_payload
from explorer.present.fit.side import SOLVER_NAMES, comparison_figure
from explorer.present.fit.stage import Stage, stage_of
from explorer.present.fit.story import Frame, reported_frame, tell
from explorer.results.handles import can_try, through_handles
from explorer.results.model import Model
from explorer.results.surface import Surface, plane_of, surface_of
from explorer.results.trace import Trace, solvers_for
from explorer.ui import state
from explorer.ui.component import chart, mount
from explorer.ui.sidebar import separation_cause
from explorer.workspace.scene import chosen_solver, trace_of

_RATES = [["", "Safe"], *([rate, str(rate)] for rate in (0.1, 0.3, 1, 3, 10, 15, 30))]
_ENDINGS = {
    "arrived": "At the top",
    "cap": "Stopped at its cap",
    "stuck": "Stuck",
    "separated": "No top exists",
}


@dataclass
class _Desk:
    """What is being tried on this page. It belongs to one model, and goes when that does."""

    pair: tuple[int, int] = (0, 1)
    hand: Json | None = None


def show() -> None:
    scene = state.scene()
    drawing = scene.drawing if scene.source == "Draw" else None
    live = st.session_state.pop("mid_stroke", False)
    if drawing and (advice := drawing.advice()):
        payload = empty_canvas_payload(drawing, advice) | {"id": "empty"}
    elif not state.model().design.terms:
        st.info("Nothing is left to fit a curve to. Choose a predictor that varies.")
        return
    else:
        payload = _payload(state.model(), live) | {
            "cutoff": scene.cutoff,
            "subject": scene.example or scene.source,
        }
    if drawing:
        payload |= {"canvas": _canvas(drawing), "live": live}
    mount("fit", payload, "fit", _receive)
    if st.session_state.pop("compare", False):
        _compare()


def _receive(message: Json) -> None:
    if "cutoff" in message:
        state.set_cutoff(message["cutoff"])
    if "solver" in message:
        state.change(solver=message["solver"])
    if "rate" in message:
        state.change(learning_rate=message["rate"])
    if "points" in message and state.scene().source == "Draw":
        state.change(drawing=state.scene().drawing.with_points(message["points"]), start=None)
    st.session_state.mid_stroke = message.get("live", False)
    st.session_state.compare = message.get("compare", False)
    if message.keys() & {"pair", "hand", "place"}:
        _steer(state.model(), _desk(), message)
    if message.get("live") is False:
        st.rerun()  # the stroke is over, so the sidebar catches up


def _steer(model: Model, desk: _Desk, message: Json) -> None:
    desk.pair = tuple(message.get("pair", desk.pair))
    desk.hand = message.get("hand", desk.hand)
    if "place" in message:
        beta = plane_of(model, desk.pair).beta(np.array(message["place"], dtype=float))
    elif message.get("carryOn") and desk.hand:
        beta = through_handles(model, desk.hand["handles"])
    else:
        return
    desk.hand = None
    state.change(start=tuple(model.scaling.user(beta).tolist()))


def _desk() -> _Desk:
    return state.remember("desk", None, _Desk)


def _payload(model: Model, live: bool) -> Json:
    scene, desk = state.scene(), _desk()
    stage = state.remember(
        "stage", None, lambda: stage_of(model, scene.drawing if scene.source == "Draw" else None)
    )
    stops = state.with_cutoff("fit", state.remember("stops", None, lambda: slider_stops(model.counts)))
    typed = scene.policy.typed
    controls = {
        "solvers": [[name, SOLVER_NAMES[name]] for name in solvers_for(model)],
        "solver": chosen_solver(model, scene),
        "rates": _RATES,
        "rate": scene.learning_rate,
        "canTry": can_try(model),
        "falls": bool(model.estimate.beta[1] < 0),
    }
    if live:  # only the fit itself, so that the curve keeps up with the pointer
        return (
            fit_payload(model, stage, [reported_frame(model)], stops, typed=typed)
            | controls
            | {"id": uuid4().hex}
        )

    trace = _trace(model, chosen_solver(model, scene))
    story, frames = state.remember(
        "story", trace, lambda: (uuid4().hex, tell(model, trace, separation_cause()))
    )
    visited = np.array([frame.beta for frame in frames])
    surface = state.remember(
        "surface", (story, desk.pair), lambda: surface_of(model, plane_of(model, desk.pair), visited)
    )
    if desk.hand:
        return _by_hand(model, stage, stops, surface, desk.hand) | controls
    payload = state.remember(
        "payload",
        (story, *stops, typed),
        lambda: fit_payload(model, stage, frames, stops, typed=typed),
        "Counting at every step…",
    )
    return add_surface(payload, model, frames, surface) | controls | {"id": story}


def _by_hand(model: Model, stage: Stage, stops: np.ndarray, surface: Surface, hand: Json) -> Json:
    def frame_for(handles: list[list[float]]) -> Frame:
        return attempt(model, through_handles(model, handles))

    frames = [frame_for(hand["handles"])]
    pins = state.remember("pins", hand["pins"], lambda: [frame_for(handles) for handles in hand["pins"]])
    return add_surface(fit_payload(model, stage, frames, stops), model, frames, surface) | {
        "id": "hand",
        "hand": hand,
        "pins": [pin.beta.tolist() for pin in pins],
        "pinTexts": [shortfall(model, pin) for pin in pins],
        "pinPlaces": [surface.plane.place(pin.beta).tolist() for pin in pins],
    }


def _trace(model: Model, solver: str) -> Trace:
    scene = state.scene()
    settings = (scene.start, scene.learning_rate if solver == "gradient" else None)
    return state.remember(
        f"trace-{solver}", settings, lambda: trace_of(model, scene, solver), "Running the solver…"
    )


def _canvas(drawing: Drawing) -> Json:
    rulers = [[ruler.low, ruler.high] for ruler in drawing.rulers]
    return {"points": drawing.points, "rulers": rulers, "grid": GRID, "most": MAX_POINTS, "spread": SPREAD}


@st.dialog("The solvers, from the same start", width="medium")
def _compare() -> None:
    model = state.model()
    traces = [_trace(model, solver) for solver in solvers_for(model)]
    top = 0.0 if model.separation == "complete" else max(trace.log_likelihood.max() for trace in traces)
    chart(comparison_figure(traces, top), "comparison", 300)
    rows = [
        (
            SOLVER_NAMES[one.solver],
            _ENDINGS[one.stop],
            f"{len(one.log_likelihood) - 1:,}",
            f"{one.evaluations:,}",
        )
        for one in traces
    ]
    table = pd.DataFrame(rows, columns=["Solver", "Ended", "Steps", "Likelihood evaluations"])
    st.html(table_html(table, "The solvers compared", words=(0, 1)))
    st.caption(
        "Search only compares likelihoods. Gradient also feels which way is uphill. Newton feels how the hill "
        "bends too, so each evaluation costs more and far fewer are needed."
        + (
            ""
            if len(traces) == 3
            else " Search is not offered with more than two coefficients beside the intercept."
        )
    )
