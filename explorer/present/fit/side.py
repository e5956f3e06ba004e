"""The charts about the climb: by step, on the surface, and solver against solver."""

from collections.abc import Sequence

import numpy as np

from explorer.present.charts import Json, axis, figure, line, markers, padded
from explorer.present.fit.story import Frame
from explorer.results.surface import Surface
from explorer.results.trace import Trace
from explorer.text import shortened

SOLVER_NAMES = {"search": "Search", "gradient": "Gradient", "newton": "Newton"}

_SMALL = {"margin": {"l": 52, "r": 8, "t": 6, "b": 36}, "font": {"size": 11}}
_HERE = {"color": "@ink", "line": {"color": "@paper", "width": 2}}


def climb_figure(frames: Sequence[Frame], top: float | None) -> Json:
    """Log-likelihood by step. `top` is the maximum, where there is one."""
    values = [frame.log_likelihood for frame in frames] + ([] if top is None else [top])
    last = max(1, frames[-1].step)
    traces = [line("climb"), markers("here", size=10, marker=_HERE)]
    if top is not None:
        traces.insert(0, line("top", [0, last], [top, top], "@good", 1.5, "dot"))
    x = axis("Step", padded(0, last, 0.04), **({"dtick": 1} if last < 6 else {}))
    return figure(
        "The climb in log-likelihood",
        traces,
        x,
        axis("", padded(min(values), max(values), 0.1), nticks=5),
        **_SMALL,
    )


def surface_figure(surface: Surface, has_top: bool) -> Json:
    hill = [
        line(
            f"contour{level}",
            contour[:, 0],
            contour[:, 1],
            "@good/0.4",
            0.7,
            fill="toself",
            fillcolor="@good/0.085",
        )
        for level, contour in enumerate(surface.contours)
    ]
    for contour in hill:
        contour["line"]["shape"] = "spline"
    peak = surface.plane.place(surface.plane.origin)
    traces = [
        *hill,
        markers(
            "peak",
            peak[:1],
            peak[1:],
            9,
            {"symbol": "x-thin" if has_top else "square-open", "line": {"width": 1.5, "color": "@ink"}},
        ),
        line("rejected", color="@muted", width=1, dash="dot"),
        line("path", width=1.6),
        markers("here", size=10, marker=_HERE),
    ]
    x, y = (
        axis(shortened(title, 29), limits, showgrid=False, nticks=5)
        for title, limits in zip(surface.plane.titles, surface.limits.tolist(), strict=True)
    )
    return figure("The likelihood surface, with the solver’s path", traces, x, y, **_SMALL)


def comparison_figure(traces: Sequence[Trace], top: float) -> Json:
    """How far below `top` each solver is, against the work that it has done; both on log scales."""
    lines = []
    for trace in traces:
        work = np.cumsum([1 + len(step.rejected) for step in trace.path.steps])
        keep = np.unique(np.geomspace(1, len(work), 200).round().astype(int) - 1)
        gaps = np.maximum(top - trace.log_likelihood, 1e-7)
        color, dash = {
            "search": ("@accent", "solid"),
            "gradient": ("@good", "dash"),
            "newton": ("@ink", "solid"),
        }[trace.solver]
        look = line(trace.solver, work[keep], color=color, dash=dash, name=SOLVER_NAMES[trace.solver])
        lines.append(look | {"y": gaps[keep].tolist(), "mode": "lines+markers", "marker": {"size": 5}})
    ticks = [lead * 10**power for power in range(5) for lead in (1, 2, 5)]
    x = axis("Likelihood evaluations so far", type="log", tickvals=ticks)
    y = axis("Log-likelihood still to gain", type="log", exponentformat="power")
    return figure("The solvers compared", lines, x, y, showlegend=True, margin={"t": 30})
