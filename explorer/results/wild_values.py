"""A value so far from the rest of its column that floating point cannot cope, named for the user."""

import numpy as np
import pandas as pd

from explorer.data.columns import label
from explorer.data.design import Design
from explorer.data.sample import Sample
from explorer.errors import InputError
from explorer.stats.likelihood import Cases
from explorer.text import quoted

# In spreads from the centre. Two terms this large must cancel to seven digits short of all sixteen.
_TOO_FAR = 2e9


def furthest_value(frame: pd.DataFrame, sample: Sample, design: Design, cases: Cases, row: int) -> str:
    """ "“age” is 9999 in row 2", for a position among the rows in use."""
    term = design.terms[int(np.abs(cases.x[1:, row]).argmax())]
    name = min(term.bases, key=lambda basis: basis.level is not None).predictor
    value = frame[design.predictor(name).column].iloc[sample.used].iloc[row]
    return f"{quoted(name)} is {label(value)} in row {sample.row_numbers[row]}"


def refuse_wild_rows(frame: pd.DataFrame, sample: Sample, design: Design, cases: Cases) -> None:
    """One huge term in a row does no harm, but rounding swamps the score of a row with two."""
    if cases.longest > _TOO_FAR and (wild := (np.abs(cases.x) > _TOO_FAR).sum(axis=0) > 1).any():
        raise InputError(
            f"{furthest_value(frame, sample, design, cases, int(wild.argmax()))}, too far from its other values "
            "for this model to be computed in floating point. If it stands for no answer, declare it missing."
        )
