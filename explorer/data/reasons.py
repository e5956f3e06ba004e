"""Why rows are left out of a fit or get no prediction. One row may have several reasons."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from explorer.data.design import Predictor
from explorer.numeric import Mask
from explorer.text import count_text, counted


@dataclass(frozen=True)
class LeftOut:
    """`rows` have this reason, and `alone` of them no other. `predictor` is the one that they lack, if any."""

    reason: str
    rows: int
    alone: int
    predictor: Predictor | None

    @property
    def text(self) -> str:
        stated = f"{counted(self.rows, 'row')}: {self.reason}."
        if self.predictor is None:
            return stated
        returning = count_text(self.alone) if self.alone else "none"
        return f"{stated} Without {self.predictor.name}, {returning} would return."


def missing(name: str) -> str:
    return f"{name} is missing"


def overlap_words(rows: int) -> str:
    return f"{counted(rows, 'row has', 'rows have')} more than one reason"


def joined(reasons: Mapping[str, Mask], rows: int) -> "pd.Categorical[str]":
    """Each row's reasons as one text, "" for none. Each combination is written once, however many rows have it."""
    found = {reason: flags for reason, flags in reasons.items() if flags.any()}
    codes = np.zeros(rows, dtype=np.int64)
    if not found:
        return pd.Categorical.from_codes(codes, pd.Index([""]))
    for place, flags in enumerate(found.values(), 1):
        codes = 2 * codes + flags
        if place % 30 == 0 or place == len(found):  # before the bits run out
            codes = pd.factorize(codes)[0]
    example = np.empty(codes.max() + 1, dtype=np.intp)
    example[codes] = np.arange(rows)
    parts = [pc.if_else(flags[example], f"; {reason}", "") for reason, flags in found.items()]
    texts = pc.utf8_slice_codeunits(pc.binary_join_element_wise(*parts, ""), 2)
    return pd.Categorical.from_codes(codes, pd.Index(texts.to_pandas()))
