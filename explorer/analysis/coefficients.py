"""Each coefficient in the user's units, with its standard error and its one p-value."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.special import ndtr

from explorer.analysis.wild import furthest_value
from explorer.data.wording import listed
from explorer.model.certainty import certain_rows
from explorer.model.profile import Z95, ChiSquare

if TYPE_CHECKING:
    from explorer.analysis.model import Model

_HEADINGS = pd.Index(["estimate", "std_error", "z", "p_value"])


class Coefficients:
    """By position, the intercept first. An error that floating point cannot give is NaN, and so is its z.

    A term's p-value is Wald's, as in R's summary, wherever that agrees with its profile interval about 5%.
    Elsewhere, and throughout Firth's fit, it is from the likelihood-ratio test that the interval inverts.
    """

    def __init__(self, model: Model) -> None:
        self._model, contrasts = model, model.scaling.to_user
        self._certain_rows = certain_rows(model.cases, model.estimate, contrasts)
        self._tests: dict[int, ChiSquare] = {}
        self.estimates = model.scaling.user(model.estimate.beta)
        self.errors = model.estimate.errors(contrasts)
        self.errors[list(self._certain_rows)] = np.nan
        self.z = self.estimates / self.errors

    def likelihood_ratio(self, position: int) -> ChiSquare | None:
        """The test that gives this term's p-value, or None where Wald's does."""
        if self._surely_wald[position]:
            return None
        if position not in self._tests:
            self._tests[position] = self._model.profile.test(self._model.scaling.to_user[[position]])
        test, z = self._tests[position], abs(self.z[position])
        agrees = z > Z95 if test.statistic > Z95**2 else z <= Z95
        return None if agrees and self._model.method == "mle" else test

    def p_value(self, position: int) -> float:
        test = self.likelihood_ratio(position)
        return test.p_value if test else float(2 * ndtr(-abs(self.z[position])))

    def table(self) -> pd.DataFrame:
        p_values = [self.p_value(position) for position in range(len(self.z))]
        table = np.column_stack([self.estimates, self.errors, self.z, p_values])
        terms = pd.Index(self._model.design.names, name="term")
        return pd.DataFrame(table, terms, _HEADINGS.copy(), copy=False)

    @cached_property
    def notes(self) -> list[str]:
        return [*self._silence_notes(), *self._certainty_notes()]

    def _silence_notes(self) -> list[str]:
        model = self._model
        terms = zip(model.design.names[1:], model.scaling.to_user[1:], strict=True)
        if not (silent := [name for name, contrast in terms if model.is_silent_on(contrast)]):
            return []
        return [
            f"The data say nothing about {listed(silent)}, since other terms can set those cases apart. "
            "The figures for such a term come from Firth’s penalty alone, and no effect is stated for it."
        ]

    def _certainty_notes(self) -> list[str]:
        """A sentence for each row that costs some terms their standard errors."""
        model, rows = self._model, self._certain_rows
        return [
            f"No standard error can be computed for {listed([model.design.names[j] for j in rows if rows[j] == row])}"
            f", since {furthest_value(model.frame, model.sample, model.design, model.cases, row)}, a case that the "
            "curve fits with certainty. Many estimates then fit equally well: go by the interval, and check that value."
            for row in dict.fromkeys(rows.values())
        ]

    @cached_property
    def _surely_wald(self) -> np.ndarray:
        """Where bounds on the likelihood-ratio statistic already put it on the same side as Wald's."""
        if self._model.method == "firth":
            return np.zeros(len(self.z), dtype=bool)
        least, most = self._model.profile.bounds(self.z)
        return (least > Z95**2) | (most < Z95**2)
