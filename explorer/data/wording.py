"""Pieces of notes and messages."""

import re
from collections.abc import Sequence

import numpy as np


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: object) -> str:
    """A user's text on one line, cut short if long, in quotation marks."""
    return f"“{shortened(' '.join(str(text).split()), 60)}”"


def listed(items: Sequence[object] | np.ndarray, *, quote: bool = True, most: int | None = 5) -> str:
    """“a”, “b” and “c”; past `most`, the rest are counted."""
    words = [quoted(item) if quote else str(item) for item in items[:most]]
    if len(items) > len(words):
        words.append(f"{len(items) - len(words):,} more")
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} and {words[-1]}"


def name_words(name: object) -> str:
    """PassengerId and passenger_id both become "passenger id"."""
    return re.sub(r"[_.\s]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))).strip().lower()


def rows_named(numbers: Sequence[int] | np.ndarray) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed(numbers, quote=False)}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
