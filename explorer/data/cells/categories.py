"""Text as categories: the spellings of one category are merged, and the spellings of missing removed."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import missing
from explorer.data.cells.arrays import mask

# With more distinct values a column holds names or free text, and no model can use it.
_MOST_CATEGORIES = 20_000
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


@dataclass(frozen=True, eq=False)
class Categories:
    values: pd.api.extensions.ExtensionArray
    merged: dict[str, list[str]]
    """By category, its other spellings."""
    markers: list[str]
    """The spellings that were read as missing, blanks aside."""


def tidy(text: str) -> str:
    """One form for text that looks the same: composed accents, single spaces, nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def folded(text: object) -> str:
    """One form for the spellings that differ only in case or spaces."""
    return tidy(str(text)).casefold()


def parse(distinct: pa.Array, codes: np.ndarray, *, keep_na: bool) -> Categories:
    """The column whose cells are `distinct[codes]`."""
    absent = missing.IN_TEXT - missing.NA_WORDS if keep_na else missing.IN_TEXT
    if len(distinct) > _MOST_CATEGORIES:
        cells = pc.utf8_trim_whitespace(distinct)
        is_absent = mask(pc.is_in(pc.utf8_lower(cells), pa.array(sorted(absent))))
        values = pd.array(pc.if_else(is_absent, None, cells).take(codes), dtype="str")
        return Categories(values, {}, sorted(set(cells.filter(is_absent).to_pylist()) - {""}))

    written = distinct.to_pylist()
    texts = [tidy(text) for text in written]
    if any(text.startswith("+") and not text.strip("+") for text in texts):
        absent -= missing.DASHES  # Beside "+", a dash is a negative test.
    present = [text for text in texts if text.lower() not in absent]
    # AA, Aa and aa are three genotypes.
    fold = str if all(re.fullmatch(r"(?i)([a-z])\1", text) for text in present) else str.casefold

    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for raw, text, count in zip(written, texts, np.bincount(codes).tolist(), strict=True):
        if text.lower() not in absent:
            # A cell with stray spaces was typed carelessly, so it has no say in the category's name.
            spellings[fold(text)][text] += count if raw == text else 0
    names = {
        key: max(counts, key=lambda text: (counts[text], text.istitle())) for key, counts in spellings.items()
    }
    levels = sorted(names.values())
    places = {fold(level): place for place, level in enumerate(levels)}
    recoded = np.array([places.get(fold(text), -1) for text in texts], np.int16)
    others = {name: sorted(set(spellings[key]) - {name}) for key, name in names.items()}
    return Categories(
        pd.Categorical.from_codes(recoded[codes], categories=pd.Index(levels, dtype="str")),
        {name: texts for name, texts in others.items() if texts},
        sorted({text for text in texts if text and text.lower() in absent}),
    )


def by_spelling(texts: Iterable[str]) -> dict[str, str]:
    """The texts by their folded spelling, less those that share one."""
    groups: dict[str, list[str]] = {}
    for text in texts:
        groups.setdefault(folded(text), []).append(text)
    return {key: group[0] for key, group in groups.items() if len(group) == 1}
