"""The solvers by name, and side by side."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from explorer.present.captions import captioned, model_caption
from explorer.present.charts import Json, axis, figure, line
from explorer.results.model import Model
from explorer.results.trace import Trace
from explorer.text import count_text

SOLVER_NAMES = {"search": "Search", "gradient": "Gradient", "newton": "Newton"}
RATES = [("", "Safe"), *((rate, rate) for rate in ("0.1", "0.3", "1", "3", "10", "15", "30"))]

_LOOKS = {"search": ("@accent", "solid"), "gradient": ("@good", "dash"), "newton": ("@ink", "solid")}
_ENDINGS = {
    "arrived": "At the top",
    "cap": "Stopped at its cap",
    "stuck": "Stuck",
    "separated": "No top exists",
}


def solvers_figure(model: Model, traces: Sequence[Trace]) -> Json:
    """How far below the top each solver is, against the work that it has done; both on log scales."""
    top = 0.0 if model.separation == "complete" else max(trace.objective.max() for trace in traces)
    lines = []
    for trace in traces:
        work = np.cumsum([1 + len(step.rejected) for step in trace.path.steps])
        keep = np.unique(np.geomspace(1, len(work), 200).round().astype(int) - 1)
        gaps = np.maximum(top - trace.objective, 1e-7)
        color, dash = _LOOKS[trace.solver]
        look = line(trace.solver, work[keep], color=color, dash=dash, name=SOLVER_NAMES[trace.solver])
        lines.append(look | {"y": gaps[keep].tolist(), "mode": "lines+markers", "marker": {"size": 5}})
    ticks = [lead * 10**power for power in range(5) for lead in (1, 2, 5)]
    x = axis("Likelihood evaluations so far", type="log", tickvals=ticks)
    y = axis(
        f"{'Penalised log' if model.shrunk else 'Log'}-likelihood still to gain",
        type="log",
        exponentformat="power",
    )
    drawn = figure("The solvers compared", lines, x, y, showlegend=True, margin={"t": 30})
    return captioned(drawn, model_caption(model))


def solvers_table(traces: Sequence[Trace]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Solver": [SOLVER_NAMES[one.solver] for one in traces],
            "Ended": [_ENDINGS[one.stop] for one in traces],
            "Steps": [f"{count_text(len(one.log_likelihood) - 1)}" for one in traces],
            "Likelihood evaluations": [f"{count_text(one.evaluations)}" for one in traces],
        }
    )


def solvers_caption(traces: Sequence[Trace]) -> str:
    return (
        "Search only compares likelihoods. Gradient also feels which way is uphill. Newton feels how the hill "
        "bends too, so each evaluation costs more and far fewer are needed."
    ) + " Search is not offered with more than two coefficients beside the intercept." * (len(traces) < 3)
