"""What is done with one table, and what must hold. A step may refuse with an InputError, and with nothing else."""

import io
import json
import re
import warnings
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.metrics import roc_auc_score

from explorer import open_analysis, read_table
from explorer.data.columns import kind_of
from explorer.data.flaws import could_predict
from explorer.data.outcome import listed_values
from explorer.data.spec import Share
from explorer.data.table import ReadOptions
from explorer.export import sheets, tables
from explorer.export.manuscript import manuscript
from explorer.export.report import report_html
from explorer.export.scripts import LANGUAGES, script_zip
from explorer.export.study import Study
from explorer.export.word import word_bytes
from explorer.present.checks import check_table
from explorer.present.overview.tables import paper_tables
from explorer.results.first_model import guess_spec
from explorer.results.fitting import fit_spec
from explorer.results.judging import held_out_cases
from explorer.results.prediction import predict
from explorer.results.scoring import read_new_rows
from explorer.workspace.saved import to_saved
from explorer.workspace.scene import Scene
from explorer.workspace.uploads import with_file
from explorer.workspace.workspace import File, Workspace
from tests.present.cutoff.test_printed_is_counted import by_hand

MOST_PREDICTORS = 8
SUMMARY = re.compile("total|sum|mean|average|median|all", re.IGNORECASE)


class Journey:
    def __init__(self, frame):
        self.frame, self.content = frame, frame.to_csv(index=False).encode()
        self.table = self.spec = None
        self.models = {}

    def steps(self):
        """Each is offered once those that it needs have been taken."""
        yield "reading", self.read
        if self.table is None:
            return
        yield "guess", self.guess
        if self.spec is None:
            return
        specs = self.specs()
        # Every export of every model would take hours, so each table exports one, by the lot of its size.
        exported = list(specs)[len(self.content) % len(specs)]
        for name, spec in specs.items():
            yield f"{name}: fit", partial(self.fit, name, spec)
            if (model := self.models.get(name)) is None or not model.design.terms:
                continue
            yield f"{name}: cutoffs", partial(self.cutoffs, model)
            yield f"{name}: scoring", partial(self.score, model)
            yield f"{name}: checks", partial(check_table, model)
            if name == exported:
                yield from ((f"{name}: {file}", make) for file, make in self.exports(name, model).items())
        if model := self.models.get("guessed"):
            yield "overview", partial(self.overview, model)
            yield "saving", self.save

    def read(self):
        self.table = table = read_table(self.content)
        filled = self.frame.dropna(how="all")
        assert len(table.frame) + len(table.set_aside) >= len(filled), "rows are lost"
        for row, why in table.set_aside.items():
            cells = self.frame.iloc[row - 2]
            assert cells.isna().all() or SUMMARY.search(" ".join(map(str, cells))), (
                f"row {row} is taken for {why}"
            )

    def guess(self):
        """Where the guessed outcome has over two values, its commonest is marked as the event."""
        spec = guess_spec(self.table)
        if not (spec.positive or spec.counts_events):
            rows = listed_values(self.table.frame[spec.outcome])
            commonest = sorted(rows, key=rows.get, reverse=True)
            spec = replace(spec, positive=tuple(commonest[:1]), negative=tuple(commonest[1:]))
        self.spec = spec

    def specs(self):
        frame, spec = self.table.frame, self.spec
        others = [name for name in frame if name not in (spec.outcome, spec.size_column)]
        names = tuple(name for name in others if could_predict(frame[name], spec.shape is not None))[
            :MOST_PREDICTORS
        ]
        numbers = [name for name in names if kind_of(frame[name]) != "category"]
        several = replace(spec, predictors=names)
        bends = tuple(zip(numbers, ("spline", "square"), strict=False))
        return {
            "guessed": spec,
            **({"spline": replace(spec, predictors=(numbers[0],), transforms=bends[:1])} if numbers else {}),
            "several": several,
            "bent": replace(
                several,
                predictors=names[:4],
                transforms=tuple(one for one in bends if one[0] in names[:4]),
                interactions=(names[:2],) if len(names) > 1 else (),
                keep_missing=names[:4],
                holdout=Share(0.3),
            ),
            **{method: replace(several, method=method) for method in ("firth", "lasso", "ridge")},
        }

    def fit(self, name, spec):
        model = self.models[name] = fit_spec(self.table.frame, spec)
        sample = model.sample
        assert len(sample.events) + len(sample.held_out) + sample.reasons().count() == len(model.frame)
        if model.method == "mle" and not model.estimate.ill_conditioned:
            agrees_with_statsmodels(model)

    def cutoffs(self, model):
        """Every printed cutoff and rule in words is read back, and each rule is held against every other cutoff."""
        page = Study(model, Scene("Upload", model.spec)).cutoff_page(binned=False)
        json.dumps(page, allow_nan=False)
        p, events = model.probabilities, model.cases.events
        others = model.cases.sizes - events
        for stop, text in enumerate(page["stops"]["texts"]):
            flagged = p >= float(text)
            assert (events[flagged].sum(), others[flagged].sum()) == (
                page["cells"]["tp"][stop],
                page["cells"]["fp"][stop],
            )
            if page["units"] and page["units"]["kind"] == "number" and not model.design.predictors[0].unit:
                (name, x), words = next(iter(model.sample.values.items())), page["who"][stop]
                assert (by_hand(re.sub(f"^{re.escape(name)} ", "x ", words), x)[0] == flagged).all(), (
                    f"at {text}: {words}"
                )
        sums = pd.DataFrame({"tp": events, "fp": others}).groupby(p).sum()[::-1].cumsum()
        sums.loc[2] = 0
        for rule, merit in MERITS.items():
            tp, fp = (page["cells"][cell][page["rules"][rule]["stop"]] for cell in ("tp", "fp"))
            reachable = sums if p.max() < 1 else sums[:-1]
            best = merit(reachable.tp, reachable.fp, events.sum(), others.sum()).max()
            assert merit(tp, fp, events.sum(), others.sum()) >= best - 1e-9, rule
        auc = roc_auc_score(np.repeat([1, 0], len(p)), np.tile(p, 2), sample_weight=np.append(events, others))
        assert abs(float(page["measures"]["auc"]["values"][0]) - auc) < 5.1e-4

    def score(self, model):
        """The same file, as new rows, gets the probabilities that were fitted."""
        new = read_new_rows(model, self.content, "new.csv", self.table.reading, ReadOptions()).frame
        scored = pd.Series(predict(model, new).probabilities, new.index)[model.sample.row_numbers]
        np.testing.assert_allclose(scored, model.probabilities, atol=1e-9)
        if model.spec.holdout:
            assert len(held_out_cases(model).rows) == len(model.sample.held_out)

    def exports(self, name, model):
        study = Study(model, Scene("Upload", model.spec))
        files = tables.makers(study, self.table)

        def predictions():
            assert len(pd.read_csv(io.BytesIO(sheets.csv_bytes(files["Predictions"]())), dtype=str)) == len(
                model.frame
            )

        made = {
            "predictions": predictions,
            "Word": lambda: word_bytes(study.title, manuscript(study)),
            "report": partial(report_html, study, points=name == "guessed"),
            "scripts": lambda: [script_zip(model, 0.5, language) for language in LANGUAGES],
        }
        rest = {title: make for title, make in files.items() if title != "Predictions"}
        return made | {"workbook": partial(tables.workbook, study, rest), "steps": files["Solver steps"]}

    def overview(self, model):
        for table in paper_tables(model, every_column=True):
            assert table.text.notna().all(axis=None)

    def save(self):
        loaded = with_file(Workspace(), None, File("table.csv", content=self.content))
        workspace = replace(loaded.workspace, scene=replace(loaded.workspace.scene, spec=self.spec))
        opened = open_analysis(to_saved(workspace, loaded.table))
        np.testing.assert_array_equal(opened.probabilities, self.models["guessed"].probabilities)


# From the true and false positives, and the sizes of the classes.
MERITS = {
    "youden": lambda tp, fp, yes, no: tp / yes - fp / no,
    "f1": lambda tp, fp, yes, no: 2 * tp / (tp + fp + yes),
    "accuracy": lambda tp, fp, yes, no: tp - fp,
    "cost": lambda tp, fp, yes, no: tp - fp,
    "sensitivity": lambda tp, fp, yes, no: -fp - no * (tp < 0.9 * yes - 1e-9),
    "specificity": lambda tp, fp, yes, no: tp - yes * (fp > 0.1 * no + 1e-9),
    "top": lambda tp, fp, yes, no: (tp + fp) * (1 - 2 * (tp + fp > 0.1 * (yes + no) + 1e-9)),
}


def agrees_with_statsmodels(model):
    """It gets the user's own columns, centred and made unrelated, since a date and its square are too much for it."""
    x = np.column_stack([np.ones(model.cases.rows), *model.design.columns(model.sample.values)]).astype(float)
    z, triangle = np.linalg.qr(x - np.append(0, x.mean(axis=0)[1:]))
    outcome = np.column_stack([model.cases.events, model.cases.sizes - model.cases.events])
    with warnings.catch_warnings(action="ignore"):
        peer = sm.GLM(outcome, z, sm.families.Binomial()).fit(tol=1e-12, maxiter=300, wls_method="qr")
        fitted, covariance = peer.mu, peer.cov_params()
    np.testing.assert_allclose(model.probabilities, fitted, atol=1e-5)
    back, ours = np.linalg.inv(triangle)[1:], model.coefficients[1:]
    np.testing.assert_allclose((ours.estimate - back @ peer.params) / ours.std_error, 0, atol=1e-4)
    errors = np.linalg.norm(back @ np.linalg.cholesky(covariance), axis=1)
    np.testing.assert_allclose(ours.std_error, errors, rtol=1e-3)
