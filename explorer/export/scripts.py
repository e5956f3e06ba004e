"""A script that repeats the fit and the cutoff in Python or R, zipped with the cleaned tables that it reads.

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

from explorer.cutoff.scored_rows import ScoredRows
from explorer.data.design import Values
from explorer.data.terms import Basis
from explorer.export.sheets import csv_bytes, defused
from explorer.results.judging import Judged, Scorer, tested
from explorer.results.model import Model
from explorer.results.prediction import encode

_TEMPLATES = Path(__file__).with_name("templates")
_FIT_IMPORTS = "import numpy as np\nimport statsmodels.api as sm\nfrom scipy.special import expit\n"


@dataclass(frozen=True)
class _Language:
    """`column` is a pattern for one of the table's, and `pattern` names the field of a Basis that holds its own.

    `probabilities` and a marker's `values` are expressions for those of the test rows.
    """

    suffix: str
    literal: Callable[[str], str]
    column: str
    pattern: str
    ones: str
    kinds: tuple[str, str]
    probabilities: str
    values: str

    def template(self, name: str) -> Template:
        return Template((_TEMPLATES / f"{name}.{self.suffix}.txt").read_text(encoding="utf-8"))


def _r_literal(text: str) -> str:
    return '"' + re.sub(r"[^ !#-\[\]-~]", lambda found: f"\\U{{{ord(found[0]) or 32:x}}}", text) + '"'


LANGUAGES = {
    "Python": _Language(
        "py",
        ascii,
        "data[{}]",
        "python",
        "np.ones(len(data))",
        ("float", "str"),
        "expit(design(test) @ coefficients + 1e-9)",
        'test["value"]',
    ),
    "R": _Language(
        "R",
        _r_literal,
        "data[[{}]]",
        "r",
        "rep(1, nrow(data))",
        ('"numeric"', '"character"'),
        "plogis(drop(design(test) %*% coefficients) + 1e-9)",
        'test[["value"]]',
    ),
}


def script_zip(own: Scorer, cutoff: float, language: str, judged: Judged | None = None) -> bytes:
    """`own` is the model, or the marker if there is none. The `cutoff` is a score of what is `judged`."""
    words, judged = LANGUAGES[language], judged or Judged(own)
    scorer, parts, tables = judged.scorer, [], {}
    if isinstance(own, Model):
        parts.append(_fit(own, words))
        tables["data"] = _cleaned(own, own.scored, own.sample.values)
    if isinstance(scorer, Model):
        parts.append(words.template("cutoff").substitute(cutoff=repr(float(cutoff))))
        flagged = f"{words.probabilities} >= cutoff"
    else:
        sign, value = "<=" if scorer.lower else ">=", repr(float(scorer.sign * cutoff + 0.0))
        name = words.literal(scorer.predictor.heading)
        parts.append(words.template("marker").substitute(name=name, sign=sign, cutoff=value))
        tables["marker"], flagged = _rows_of(Judged(scorer)), f"{words.values} {sign} cutoff"
    if test := tested(judged):
        parts.append(words.template("test").substitute(flagged=flagged))
        tables["test"] = _rows_of(test)
    script = words.template("script").substitute(
        packages="pandas" + " statsmodels" * isinstance(own, Model),
        imports=_FIT_IMPORTS * isinstance(own, Model),
        event=words.literal(f"{own.spec.name_of(own.spec.outcome)} = {own.sample.event}"),
        parts="\n".join(parts),
    )
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(f"fit.{words.suffix}", script)
        for name, table in tables.items():
            archive.writestr(f"{name}.csv", csv_bytes(table))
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


def _outcomes(rows: ScoredRows) -> pd.DataFrame:
    return pd.DataFrame({"events": rows.events.astype(np.int64), "trials": rows.sizes.astype(np.int64)})


def _rows_of(judged: Judged) -> pd.DataFrame:
    scorer, rows = judged.scorer, judged.rows
    if isinstance(scorer, Model):
        return _cleaned(
            scorer, rows, encode(scorer, judged.frame.iloc[rows.positions], scorer.design.predictors)[0]
        )
    return _outcomes(rows).assign(value=scorer.sign * rows.scores + 0.0)


def _cleaned(model: Model, rows: ScoredRows, values: Values) -> pd.DataFrame:
    """The columns that the fit used, with the outcome as events out of trials."""
    columns = {}
    for predictor, heading in zip(model.design.predictors, _headings(model).values(), strict=True):
        own, levels = values[predictor.name], pd.Index(predictor.levels)
        columns[heading] = pd.Categorical.from_codes(own, levels) if predictor.levels else own
    return pd.concat([_outcomes(rows), pd.DataFrame(columns)], axis=1)


def _fit(model: Model, words: _Language) -> str:
    headings, levels = _headings(model), {one.name: defused(one.levels) for one in model.design.predictors}

    def expression(basis: Basis) -> str:
        column = words.column.format(words.literal(headings[basis.predictor]))
        level = "" if basis.level is None else words.literal(levels[basis.predictor][basis.level])
        return getattr(basis, words.pattern).format(x=column, level=level)

    terms = [words.ones, *(" * ".join(map(expression, term.bases)) for term in model.design.terms)]
    kinds = [words.kinds[0]] * 2 + [words.kinds[bool(one.levels)] for one in model.design.predictors]
    functions = {one.kind.script for one in model.design.predictors}
    start = ", ".join(f"{value:.17g}" for value in model.by_term.estimates)
    fit = words.template("shrunk" if model.shrunk else model.method)
    return words.template("model").substitute(
        headings=", ".join(map(words.literal, ["events", "trials", *headings.values()])),
        kinds=", ".join(kinds),
        names=",\n    ".join(map(words.literal, model.design.names)),
        terms=",\n        ".join(terms),
        functions="".join(words.template(name).template + "\n" for name in sorted(filter(None, functions))),
        fit=fit.substitute(
            unrelated=words.template("unrelated").template,
            start=start,
            penalty=model.penalty,
            alpha=int(model.method == "lasso"),
        ).rstrip(),
    )
