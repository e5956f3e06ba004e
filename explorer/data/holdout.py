"""Which rows are kept from the fit, to test it on."""

import numpy as np
import pandas as pd

from explorer.data.columns import column
from explorer.data.filters import passes
from explorer.data.outcome import Outcome
from explorer.data.spec import Filter, Holdout
from explorer.numeric import Mask

HELD_OUT = "the row is held out for testing"


def held_out_rows(frame: pd.DataFrame, holdout: Holdout, outcome: Outcome) -> Mask:
    """A share is drawn from the rows with an event and those without in turn.

    It depends on no predictor or filter, so every model of an outcome is tested on the same rows.
    """
    if isinstance(holdout, Filter):
        return passes(column(frame, holdout.column), holdout)
    known = ~np.any([np.zeros(len(frame), dtype=bool), *outcome.unusable.values()], axis=0)
    order, held = np.random.default_rng(holdout.seed).permutation(len(frame)), np.zeros_like(known)
    for side in (known & (outcome.events > 0), known & (outcome.events == 0)):
        rows = order[side[order]]
        held[rows[: round(holdout.share * len(rows))]] = True
    return held
