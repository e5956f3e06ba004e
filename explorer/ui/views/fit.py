"""The Fit page: why this curve and no other?"""

from dataclasses import replace
from functools import partial
from uuid import uuid4

import numpy as np
import streamlit as st

from explorer.cutoff.stops import slider_stops
from explorer.errors import InputError
from explorer.export.markup import table_html
from explorer.present.findings import add_equations, meaning
from explorer.present.fit.attempts import attempt, shortfall
from explorer.present.fit.payload import add_surface, canvas_payload, empty_canvas_payload, fit_payload
from explorer.present.fit.schema import FitMessage, FitPayload, Pin
from explorer.present.fit.solvers import RATES, SOLVER_NAMES, solvers_caption, solvers_figure, solvers_table
from explorer.present.fit.stage import stage_of, with_shares
from explorer.present.fit.story import Frame, reported_frame, tell
from explorer.results.handles import can_try, through_handles
from explorer.results.model import Model
from explorer.results.surface import plane_of, surface_of
from explorer.results.trace import Trace, solvers_for
from explorer.ui import model_results, state
from explorer.ui.component import chart, mount
from explorer.workspace.scene import (
    MOST_PINS,
    Panel,
    chosen_solver,
    open_panels,
    suited,
    trace_of,
    usual_start,
    with_curve,
    with_points,
)
from explorer.workspace.workspace import Workspace


def show() -> None:
    scene = state.scene()
    panels = _panels()
    drawing = scene.drawing if scene.source == "Draw" else None
    live = st.session_state.pop("mid_stroke", False)
    if drawing and (advice := drawing.advice() or _refusal()):
        payload = empty_canvas_payload(drawing, advice)
    elif not state.model().design.terms:
        st.info("Nothing is left to fit a curve to. Choose a predictor that varies.")
        return
    else:
        payload = _with_controls(_payload(state.model(), live, panels), state.model())
    if drawing:
        payload |= {"canvas": canvas_payload(drawing, scene.spec), "live": live}
    mount("fit", payload | {"panels": list(panels)}, "fit", _receive, FitMessage)
    if "comparison" in panels and payload["frames"] and not live:
        _compare()


def _refusal() -> str:
    """Why a drawing has no fit, such as too few points to choose a penalty. The canvas must stay, to mend that."""
    try:
        state.model()
    except InputError as error:
        return str(error)
    return ""


def _panels() -> tuple[Panel, ...]:
    """What was opened stays open for another example or file, whose scene starts with no say on it."""
    if state.scene().panels is None and (kept := st.session_state.get("panels")):
        state.adjust(panels=kept)
    st.session_state.panels = state.scene().panels
    return open_panels(state.scene())


def _with_panels(panels: tuple[Panel, ...], workspace: Workspace) -> Workspace:
    scene, *parked = (replace(one, panels=panels) for one in (workspace.scene, *workspace.parked))
    return replace(workspace, scene=scene, parked=tuple(parked))


def _receive(message: FitMessage) -> None:
    if "cutoff" in message:
        state.set_cutoff(message["cutoff"])
    if "solver" in message:
        state.change(solver=message["solver"])
    if "rate" in message:
        state.change(learning_rate=message["rate"])
    if state.scene().source == "Draw":
        _draw(message)
    st.session_state.mid_stroke = message.get("live", False)
    if "panels" in message:
        state.for_good(partial(_with_panels, tuple(message["panels"])))
    if message.get("reset"):
        state.change(start=usual_start(state.scene()))
    if "pair" in message or "hand" in message or "place" in message:
        _steer(state.model(), message)
    if message.get("live") is False:
        st.rerun()  # the stroke is over, so the sidebar catches up


def _draw(message: FitMessage) -> None:
    if "points" in message:
        drawn = with_points(state.scene(), message["points"])
        state.step(replace(state.workspace(), scene=drawn), message.get("stroke"))
    if "curved" in message:
        state.set_scene(with_curve(state.scene(), message["curved"]))
    elif message.get("live") is False and state.scene().drawing.curved:
        settled = with_curve(state.scene(), True)
        state.adjust(spec=settled.spec, start=settled.start)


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
    if upload := state.shown_upload():
        payload = payload | {"upload": str(hash(upload.file.content))}
    return payload | {
        "moved": scene.start not in (None, usual_start(scene)),
        "cutoff": scene.cutoff,
        "subject": scene.example or scene.source,
        "solvers": [(name, SOLVER_NAMES[name]) for name in solvers_for(model)],
        "solver": chosen_solver(model, scene),
        "rates": RATES,
        "rate": scene.learning_rate,
        "canTry": can_try(model),
        "falls": bool(model.estimate.beta[1] < 0),
    }


def _payload(model: Model, live: bool, panels: tuple[Panel, ...]) -> FitPayload:
    scene = suited(state.scene(), model)
    drawing = scene.drawing if scene.source == "Draw" else None
    stage = state.remember("stage", None, lambda: with_shares(model, stage_of(model, drawing)))
    stops = state.with_cutoff(
        "fit", state.remember("stops", None, lambda: slider_stops(model.counts)), scene.cutoff
    )

    said = state.remember("meaning", None, lambda: meaning(model), "" if drawing else "Reading the fit…")

    def counted(frames: list[Frame]) -> FitPayload:
        payload = fit_payload(model, stage, frames, stops, typed=scene.policy.typed)
        return add_equations(payload, model, frames) | {"meaning": said}

    tried = state.remember(
        "pins", scene.pins, lambda: [attempt(model, through_handles(model, one)) for one in scene.pins]
    )
    pins = [Pin(weights=frame.beta.tolist(), text=shortfall(model, frame)) for frame in tried]
    if live:  # only the fit itself, so that the curve keeps up with the pointer
        return counted([reported_frame(model)]) | {"id": uuid4().hex, "pins": pins}

    trace = _trace(model, chosen_solver(model, scene))
    story, climb = state.remember(
        "story",
        trace,
        lambda: (uuid4().hex, tell(model, trace, model_results.separation_cause(), bool(drawing))),
    )
    if scene.handles:
        frames = [attempt(model, through_handles(model, scene.handles))]
        payload = counted(frames) | {"id": "hand", "hand": scene.handles}
    else:
        frames, key = climb, (story, *stops, scene.policy.typed)
        payload = state.remember("payload", key, partial(counted, frames), "Counting at every step…")
        payload = payload | {"id": story}
    if "solvers" in panels:
        visited = np.array([frame.beta for frame in climb])
        surface = state.remember(
            "surface", (story, scene.pair), lambda: surface_of(model, plane_of(model, scene.pair), visited)
        )
        for pin, frame in zip(pins, tried, strict=True):
            pin["place"] = surface.plane.place(frame.beta).tolist()
        payload = add_surface(payload, model, frames, surface)
    return payload | {"pins": pins}


def _trace(model: Model, solver: str) -> Trace:
    scene = state.scene()
    settings = (scene.start, scene.learning_rate if solver == "gradient" else None)
    return state.remember(
        f"trace-{solver}", settings, lambda: trace_of(model, scene, solver), "Running the solver…"
    )


def _compare() -> None:
    model = state.model()
    traces = [_trace(model, solver) for solver in solvers_for(model)]
    with st.container(key="comparison-panel", border=True):
        st.markdown("**The solvers, from the same start**")
        left, right = st.columns(2)
        with left:
            chart(solvers_figure(model, traces), "comparison", 300)
        right.html(table_html(solvers_table(traces), "The solvers compared", words=(0, 1)))
        right.caption(solvers_caption(traces))
