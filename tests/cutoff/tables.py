"""Small tables with ties and grouped rows, beside the same cases one by one."""

import numpy as np
from hypothesis import strategies as st

from explorer.cutoff.counts import count

PROBABILITY = st.sampled_from([0.0, 1e-9, 0.2, 0.5, float(np.nextafter(0.5, 1)), 1.0]) | st.floats(0, 1)
_ROW = st.tuples(PROBABILITY, st.integers(0, 4), st.integers(0, 4)).filter(lambda row: row[1] + row[2])


@st.composite
def tables(draw):
    """The counts table, and each case's outcome and probability. Both classes have at least two cases."""
    rows = [(draw(PROBABILITY), 2, 0), (draw(PROBABILITY), 0, 2), *draw(st.lists(_ROW, max_size=14))]
    p, yes, no = np.array(rows).T.copy()
    cases = np.array([(y, one) for one, events, others in rows for y in [1] * events + [0] * others])
    return count(p, yes, yes + no), cases[:, 0].astype(int), cases[:, 1]


def every_cutoff(p):
    return sorted({0.0, 1.0, *p, *np.nextafter(p, 1)})


def weights(y, prevalence):
    """Case weights that sum to 1 and give the events this share."""
    share = y.mean() if prevalence is None else prevalence
    return np.where(y, share / y.sum(), (1 - share) / (1 - y).sum())
