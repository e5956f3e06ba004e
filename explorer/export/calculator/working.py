"""The hidden cells of a case's row. In a formula, ROW stands for the number of that row."""

from collections.abc import Sequence

from xlsxwriter.utility import xl_col_to_name

ROW = "§"
# The working comes after the probability and the class.
FIRST = 2
# A formula may have 8,192 characters.
_LONGEST = 7000


class Working:
    def __init__(self) -> None:
        self.formulas: list[str] = []
        self.used = self.add("COUNTA(INDEX(Cases,ROW(),0))>0")

    def add(self, formula: str, only_if: str = "") -> str:
        """The reference to a new cell, which is empty unless the cell `only_if` is true."""
        cell = self.next
        self.formulas.append(f'IF({only_if},{formula},"")' if only_if else formula)
        return cell

    @property
    def next(self) -> str:
        return f"{xl_col_to_name(FIRST + len(self.formulas))}{ROW}"

    def joined(self, parts: Sequence[str], sign: str, only_if: str) -> str:
        """The reference to their sum, or with "&" to their text, worked out in as many cells as that takes."""
        runs: list[str] = []
        for part in parts:
            if runs and len(runs[-1]) + len(part) < _LONGEST:
                runs[-1] += sign + part
            else:
                runs.append(part)
        cells = [self.add(run, only_if) for run in runs or ['""']]
        return cells[0] if len(cells) == 1 else self.joined(cells, sign, only_if)
