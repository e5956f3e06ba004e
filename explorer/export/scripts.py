"""A script that repeats the fit in Python or R, zipped with the cleaned table that it reads.

The user's names and values reach a script only as escaped string literals, and no formula is built from them.
"""

import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from string import Template

import numpy as np
import pandas as pd

from explorer.data.terms import Basis
from explorer.export.sheets import csv_bytes, defused
from explorer.results.model import Model

_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class _Language:
    """`column` is a pattern for one of the table's, and `pattern` names the field of a Basis that holds its own."""

    suffix: str
    literal: Callable[[str], str]
    column: str
    pattern: str
    ones: str
    kinds: tuple[str, str]


def _r_literal(text: str) -> str:
    return '"' + re.sub(r"[^ !#-\[\]-~]", lambda found: f"\\U{{{ord(found[0]) or 32:x}}}", text) + '"'


LANGUAGES = {
    "Python": _Language("py", ascii, "data[{}]", "python", "np.ones(len(data))", ("float", "str")),
    "R": _Language("R", _r_literal, "data[[{}]]", "r", "rep(1, nrow(data))", ('"numeric"', '"character"')),
}


def script_zip(model: Model, cutoff: float, language: str) -> bytes:
    words = LANGUAGES[language]
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(f"fit.{words.suffix}", _script(model, cutoff, words))
        archive.writestr("data.csv", csv_bytes(_cleaned(model)))
    return sink.getvalue()


def _headings(model: Model) -> dict[str, str]:
    """A plain, distinct heading in the cleaned table for each predictor."""
    taken, headings = {"events", "trials"}, {}
    for predictor in model.design.predictors:
        heading = re.sub(r"[^A-Za-z0-9]+", "_", predictor.name).strip("_") or "x"
        while heading in taken:
            heading += "_"
        taken.add(heading)
        headings[predictor.name] = heading
    return headings


def _cleaned(model: Model) -> pd.DataFrame:
    """The rows and columns that the fit used, with the outcome as events out of trials."""
    columns: dict[str, object] = {
        "events": model.cases.events.astype(np.int64),
        "trials": model.cases.sizes.astype(np.int64),
    }
    for predictor, heading in zip(model.design.predictors, _headings(model).values(), strict=True):
        values = model.sample.values[predictor.name]
        columns[heading] = (
            pd.Categorical.from_codes(values, pd.Index(predictor.levels)) if predictor.levels else values
        )
    return pd.DataFrame(columns)


def _script(model: Model, cutoff: float, words: _Language) -> str:
    headings, levels = _headings(model), {one.name: defused(one.levels) for one in model.design.predictors}

    def expression(basis: Basis) -> str:
        column = words.column.format(words.literal(headings[basis.predictor]))
        level = "" if basis.level is None else words.literal(levels[basis.predictor][basis.level])
        return getattr(basis, words.pattern).format(x=column, level=level)

    def template(name: str) -> str:
        return (_TEMPLATES / f"{name}.{words.suffix}.txt").read_text(encoding="utf-8")

    terms = [words.ones, *(" * ".join(map(expression, term.bases)) for term in model.design.terms)]
    kinds = [words.kinds[0]] * 2 + [words.kinds[bool(one.levels)] for one in model.design.predictors]
    functions = {one.kind.script for one in model.design.predictors}
    start = ", ".join(f"{value:.17g}" for value in model.by_term.estimates)
    fit = Template(template("shrunk" if model.shrunk else model.method))
    return Template(template("script")).substitute(
        headings=", ".join(map(words.literal, ["events", "trials", *headings.values()])),
        kinds=", ".join(kinds),
        event=words.literal(f"{model.outcome_name} = {model.sample.event}"),
        names=",\n    ".join(map(words.literal, model.design.names)),
        terms=",\n    ".join(terms),
        functions="".join(template(name) + "\n" for name in sorted(filter(None, functions))),
        fit=fit.substitute(start=start, penalty=model.penalty, alpha=int(model.method == "lasso")).rstrip(),
        cutoff=repr(float(cutoff)),
    )
