"""Which of an outcome's two values is the event, going by its words and codes."""

import re

import pandas as pd

from explorer.data.columns import kind_of
from explorer.text import name_words

_YES = re.compile(r"1|y|t|j|yes|true|ja|oui|s[iíì]|sim|tak|ano|да|kyllä|evet|igen|是|はい|wahr|vrai|checked")
_NO = re.compile(
    r"0|-1|n|f|no|false|nein|nee|nej|nei|non|n[aã]o|nie|ne|нет|ei|hayır|nem|否|いいえ|falsch|faux|unchecked"
)
_NEGATED = re.compile(r"\b(no|not|non|never|without|kein\w*|nicht|sans|sin)\b|n['’]t\b|\w[- ]free$")
_EVENT = re.compile(
    r"\b(yes|pos|positi\w+|present|case|event|malignant|abnormal|dead|died|dies|death|deceased|expired|killed|fatal"
    r"|sick|ill|disease\w*|infected|relapse\w*|recurr\w+|default\w*|churn\w*|fraud\w*|spam|success\w*|pass(ed)?"
    r"|admitted|accepted|approved|won|win|cured|improved|high|hi|correct)\b|^[>≥]|^\+$"
)
_NON_EVENT = re.compile(
    r"\b(neg|negati\w+|absent|none|controls?|benign|normal|healthy|alive|living|lived|surviv\w+|censored"
    r"|discharged|rejected|denied|ham|live|placebo)\b|^[<≤]|^-$"
)


def is_yes_no(values: list[str]) -> bool:
    """Whether just one value says yes and just one says no, in any of the commoner languages."""
    return all(sum(bool(side.fullmatch(one.casefold())) for one in values) == 1 for side in (_YES, _NO))


def likely_event(series: pd.Series, rows: dict[str, int]) -> str:
    """Of the two values in `rows`: the one that the words name, else the higher code, else the rarer."""
    first, second = rows
    if kind_of(series) == "number":
        return second
    lead = _promise(second, first) - _promise(first, second)
    if lead:
        return second if lead > 0 else first
    is_coded = isinstance(series.dtype, pd.CategoricalDtype) and series.cat.ordered
    are_numbered = first[:1].isdigit() and second[:1].isdigit()
    return second if is_coded or are_numbered or rows[second] <= rows[first] else first


def _promise(value: str, other: str) -> int:
    words = name_words(value)
    if _NO.fullmatch(words) and _YES.fullmatch(name_words(other)):
        return -3
    if _NEGATED.search(words):
        return -3
    if _NON_EVENT.search(words):
        return -2
    if re.fullmatch(rf"(un|in|im|non|dis)-?{re.escape(name_words(other))}", words):
        return -1
    return int(bool(_EVENT.search(words)))
