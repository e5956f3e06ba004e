"""The built-in tables, each with a model to start from, what to notice and its credit."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.data.reading import read_table
from explorer.data.reading.limits import check_shape
from explorer.data.spec import Spec
from explorer.data.table import Table, made_table

OPENING, GENERATED = "twelve", "generated"
# Offered to someone who has no file of their own.
SAMPLE = Path(__file__).with_name("titanic.csv")
MAX_SIZE = 1_000_000


@dataclass(frozen=True)
class Example:
    title: str
    notice: str
    credit: str
    spec: Spec
    start: tuple[float, ...] | None = None


@dataclass(frozen=True)
class Recipe:
    """Two bell-shaped classes. `overlap` runs from 0 (far apart) to 1 (identical); `share` are events."""

    size: int = 200
    overlap: float = 0.7
    share: float = 0.5
    seed: int = 1


EXAMPLES = {
    OPENING: Example(
        "Twelve people: who buys?",
        "Twelve people were offered a product. How does the chance of a yes change with age?",
        "Invented data.",
        Spec("purchased", ("age",), ("Yes",), ("No",)),
        start=(-18.7, 0.32),
    ),
    "offer": Example(
        "Ten people and an offer",
        "Older people said yes more often, but one young yes and one old no keep the best curve gentle.",
        "Invented data.",
        Spec("purchased", ("age",), ("Yes",), ("No",)),
        start=(-7.44, 0.155),
    ),
    "challenger": Example(
        "Challenger O-rings",
        "Every launch below 65 °F damaged an O-ring. Challenger was launched far colder than any of these.",
        "Dalal, Fowlkes and Hoadley (1989).",
        Spec("Fail", ("Temperature",), ("yes",), ("no",)),
    ),
    "titanic": Example(
        "Titanic passengers",
        "Sex and class say much more than age. Remove them and watch the curve go flat.",
        "Encyclopedia Titanica, through the titanic3 table (Harrell, 2001).",
        Spec("survived", ("age", "sex", "passengerClass"), ("yes",), ("no",)),
    ),
    "penguins": Example(
        "Palmer penguins",
        "Neither weight nor bill depth tells the sexes apart well. Together they do.",
        "Gorman, Williams and Fraser (2014), Palmer Station LTER. CC0.",
        Spec("sex", ("body_mass_g", "bill_depth_mm"), ("male",), ("female",)),
    ),
    "admissions": Example(
        "Berkeley admissions",
        "Men were admitted more often. Add department, and the Model page shows the difference reverse.",
        "Bickel, Hammel and O’Connell (1975).",
        Spec("decision", ("gender",), ("Admitted",), ("Rejected",), counts="applicants"),
    ),
    GENERATED: Example(
        "Make a random sample",
        "Less overlap makes the curve steeper. Take new samples to see how much it varies by chance.",
        "Simulated data.",
        Spec("outcome", ("x",), ("Yes",), ("No",)),
    ),
}


@cache
def example_table(name: str) -> Table:
    """One of the stored examples. Every visitor shares it, and nothing writes to it."""
    return read_table(Path(__file__).with_name(f"{name}.csv"), separator=",", encoding="utf-8")


def generate(recipe: Recipe) -> Table:
    """Standard deviation 10 in each class, with means up to 70 apart. The same seed keeps the same noise."""
    check_shape(recipe.size, 2, "The sample", "Choose a smaller size.")
    rng = np.random.default_rng(recipe.seed)
    noise = rng.normal(size=recipe.size)
    events = rng.permutation(recipe.size) < np.clip(round(recipe.size * recipe.share), 1, recipe.size - 1)
    x = 50 + 10 * noise + (events - 0.5) * 70 * (1 - recipe.overlap)
    return made_table(
        {"x": x.round(2), "outcome": pd.Categorical.from_codes(events.astype(int), pd.Index(["No", "Yes"]))}
    )
