"""What a list of results is made of. The Model page, the report and the exported tables each render these.

All text is plain.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from explorer.present.charts import Json

# Sets a table's line in beneath the one that it is part of.
INDENT = "\u2003"


@dataclass(frozen=True)
class Heading:
    title: str
    note: str = ""


@dataclass(frozen=True)
class Prose:
    """Nothing is shown for an empty one."""

    text: str
    role: Literal["paragraph", "caption", "info", "warning"] = "caption"


@dataclass(frozen=True)
class Sentences:
    """Each is its opening, the size of its effect and any doubt about it."""

    parts: Sequence[tuple[str, str, str]]


@dataclass(frozen=True)
class Equation:
    log_odds: str


@dataclass(frozen=True, eq=False)
class Table:
    """`cells` writes a row of `numbers` as text, by heading. The columns at the positions in `words` hold no number."""

    name: str
    numbers: pd.DataFrame
    cells: Callable[[Any], dict[str, str]]
    words: tuple[int, ...] = (0,)
    footnote: str = ""

    @property
    def text(self) -> pd.DataFrame:
        return pd.DataFrame([self.cells(row) for row in self.numbers.itertuples()])


@dataclass(frozen=True)
class Figure:
    drawn: Json
    height: int


@dataclass(frozen=True)
class Interactive:
    """A moving picture: one of the modules in `web/`."""

    module: str
    payload: object


@dataclass(frozen=True)
class Beside:
    """Lists side by side, where there is room. Without `widths`, they are tiles that fill rows."""

    parts: "Sequence[Sequence[Block]]"
    widths: tuple[int, ...] = ()
    gap: Literal["medium", "large"] = "large"


@dataclass(frozen=True)
class Paged:
    """A list too long to show at once: a screen has `size` of its items at a time, and paper the first `printed`."""

    noun: str
    items: Sequence[Any]
    size: int
    printed: int
    blocks: "Callable[[Sequence[Any]], Sequence[Block]]"


@dataclass(frozen=True, eq=False)
class Work:
    """A slow result for each item. `name` tells it from the model's other work, and `doing` labels its progress."""

    name: str
    items: Sequence[Any]
    result: Callable[[Any], Any]
    doing: str

    def results(self) -> list[Any]:
        return [self.result(item) for item in self.items]


@dataclass(frozen=True)
class Slow:
    """A block made from the results of `work`. An `interim` one can be made from the first few, too."""

    work: Work
    block: "Callable[[list[Any]], Block]"
    interim: bool = False


Block = Heading | Prose | Sentences | Equation | Table | Figure | Interactive | Beside | Paged | Slow
