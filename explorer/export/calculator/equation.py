"""The sheet that the calculator's formulas read. It holds all of the user's text, so that no formula need hold any."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from explorer.data.cells.categories import folded, tidy

TITLE = "Equation"
# The column of the sentences that notes are made of.
NOTES = 5

Cell = str | float | None


@dataclass(frozen=True)
class Part:
    """A small table on the sheet, whose first line is in row `top`, counted from 0."""

    top: int
    lines: int

    def cell(self, line: int, column: int = 1) -> str:
        return f"{TITLE}!{xl_rowcol_to_cell(self.top + line, column, True, True)}"

    def column(self, column: int) -> str:
        return f"{TITLE}!{xl_range_abs(self.top, column, self.top + self.lines - 1, column)}"


class Equation:
    """Small tables, one beneath another. Each of its `rows` is whether it is a heading, and its cells."""

    def __init__(self) -> None:
        self.rows: list[tuple[bool, Sequence[Cell]]] = []
        self.notes: list[str] = []

    def add(self, headings: Sequence[str], lines: Iterable[Sequence[Cell]]) -> Part:
        body = [(False, line) for line in lines]
        self.rows += [(True, headings), *body, (False, ())]
        return Part(len(self.rows) - len(body) - 1, len(body))

    def sentence(self, words: str) -> str:
        """The reference to a cell that holds them, as one of a note's sentences."""
        self.notes.append(f"{words}. ")
        return f"{TITLE}!{xl_rowcol_to_cell(len(self.notes), NOTES, True, True)}"

    def add_levels(self, name: str, codes: Mapping[str, int]) -> Part:
        """The spellings of a column's levels, for `code_of`. A spelling that fits two of them is neither's."""
        spellings = [tidy(one) for one in codes]
        keys, values = (
            list(map(folded, spellings)),
            pd.to_numeric(pd.Series(spellings), errors="coerce").tolist(),
        )
        same, alike, equal = Counter(spellings), Counter(keys), Counter(values)
        lines = [
            (
                one,
                code * (same[one] == 1),
                code * (alike[key] == 1),
                value if np.isfinite(value) and equal[value] == 1 else None,
            )
            for one, key, value, code in zip(spellings, keys, values, codes.values(), strict=True)
        ]
        return self.add([f"Levels of {name}", "Code", "Code in any case", "As a number"], lines)


def code_of(levels: Part, cell: str) -> str:
    """A formula for a cell's code, or 0. MATCH would not do: it takes * and ? in the user's text for wildcards."""
    spellings, codes, loose, numbers = map(levels.column, range(4))
    exact = f"SUMPRODUCT(EXACT({spellings},{cell})*{codes})"
    by_text = f"{exact},SUMPRODUCT(EXACT(LOWER({spellings}),LOWER({cell}))*{loose})"
    return f"IF(ISNUMBER({cell}),SUMPRODUCT(ISNUMBER({numbers})*({numbers}={cell})*{codes}),MAX({by_text}))"
