"""How well a fit describes its cases, in single numbers. All are per case, so grouping rows changes none."""

import numpy as np

from explorer.numeric import Floats
from explorer.stats.estimate import Estimate
from explorer.stats.likelihood import Cases, null_log_likelihood


def brier(p: Floats, events: Floats, sizes: Floats) -> float:
    """The mean squared gap between a case's probability and its outcome."""
    return float((events @ (1 - p) ** 2 + (sizes - events) @ p**2) / sizes.sum())


def measures(cases: Cases, estimate: Estimate, p: Floats) -> dict[str, float]:
    """AIC and BIC need a maximum of the likelihood, so they are NaN under separation, and for a shrunk fit."""
    fitted, null, total = float(estimate.log_likelihood), null_log_likelihood(cases), cases.total
    events, others = cases.events, cases.sizes - cases.events
    deviance = -2 * fitted if estimate.separation == "none" and not estimate.shrunk else np.nan
    return {
        "log_likelihood": fitted,
        "null_log_likelihood": null,
        "deviance": -2 * fitted,
        "null_deviance": -2 * null,
        "aic": deviance + 2 * cases.terms,
        "bic": deviance + float(np.log(total)) * cases.terms,
        "brier": brier(p, events, cases.sizes),
        "mcfadden_r2": 1 - fitted / null,
        "nagelkerke_r2": float(np.expm1(2 * (null - fitted) / total) / np.expm1(2 * null / total)),
        "tjur_r2": float(events @ p / events.sum() - others @ p / others.sum()),
    }
