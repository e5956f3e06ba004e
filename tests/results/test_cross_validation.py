import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, roc_curve

from explorer import fit
from explorer.cutoff.policy import CutoffPolicy
from explorer.present.phrases import too_few_text
from explorer.results.cross_validation import cross_validate, validate_rules
from explorer.stats.folds import FOLDS, split
from tests.cases import fit_all, random_table, reference_model


def test_noise_flatters_itself_but_not_when_cross_validated():
    models = [fit_all(random_table(100, 20, seed, strength=0)) for seed in range(20)]
    assert np.mean([model.cutoffs().auc for model in models]) > 0.72
    validations = [cross_validate(model) for model in models]
    assert np.mean([one.auc for one in validations]) == pytest.approx(0.5, abs=0.04)
    js = []
    for model, validation in zip(models, validations, strict=True):
        (tp,), (fp,) = validate_rules(model, validation, [CutoffPolicy("youden")])
        js.append(tp / model.counts.positives - fp / model.counts.negatives)
    assert np.mean(js) == pytest.approx(0, abs=0.06)


def test_the_model_and_the_cutoff_come_from_the_training_folds_alone():
    frame = random_table(303, 3, strength=2)
    model, x, y = fit_all(frame), frame.drop(columns="y").to_numpy(), frame["y"].to_numpy()
    held_p, aucs, flagged = [], [], np.zeros(2)
    for training, held in split(model.cases):
        fitted = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
        p = fitted.fit(x[training.rows], y[training.rows]).predict_proba(x)[:, 1]
        alarms, caught, thresholds = roc_curve(y[training.rows], p[training.rows], drop_intermediate=False)
        best = np.argmax(np.round(caught - alarms, 12))
        outcomes = y[held.rows][p[held.rows] >= thresholds[best : best + 2].mean()]
        flagged += [outcomes.sum(), (1 - outcomes).sum()]
        held_p.append(p[held.rows])
        aucs.append(roc_auc_score(y[held.rows], p[held.rows]))
    validation = cross_validate(model)
    assert validation.scored.scores == pytest.approx(np.concatenate(held_p), abs=1e-7)
    assert validation.auc == pytest.approx(np.mean(aucs))
    assert validate_rules(model, validation, [CutoffPolicy("youden")]).ravel().tolist() == flagged.tolist()


@pytest.mark.parametrize("name", ["birthwt", "menarche", "admissions"])
def test_every_case_is_held_out_once_and_each_fold_has_its_share_of_both_classes(name):
    cases = reference_model(name).cases

    def kinds(part):
        sizes = 1 if part.trials is None else part.trials
        return np.array([np.bincount(part.rows, n, cases.rows) for n in (part.events, sizes - part.events)])

    whole, folds = np.array([cases.events, cases.sizes - cases.events]), list(split(cases))
    assert (sum(kinds(held) for _, held in folds) == whole).all()
    for training, held in folds:
        assert (kinds(training) + kinds(held) == whole).all()
        assert (np.abs(kinds(held).sum(axis=1) - whole.sum(axis=1) / FOLDS) < 1).all()


@pytest.mark.parametrize("size", [100, 10**9])
def test_two_grouped_rows_are_enough_because_cases_are_split(size):
    frame = pd.DataFrame({"dose": [0, 1], "ill": [size, 3 * size], "n": [4 * size] * 2})
    assert cross_validate(fit(frame, "ill", ["dose"], trials="n")).auc == pytest.approx(0.75, abs=0.01)


def test_models_on_the_same_rows_get_the_same_folds_every_time():
    frame = random_table(80, 2)
    one, other = (split(fit(frame, "y", [name]).cases) for name in ("x0", "x1"))
    assert [held.rows.tolist() for _, held in one] == [held.rows.tolist() for _, held in other]


def test_a_fold_that_separates_uses_firths_fit():
    frame = pd.DataFrame({"x": np.arange(40.0), "y": [0] * 5 + [1] + [0] * 14 + [1] * 20})
    model = fit_all(frame)
    assert model.method == "mle"
    refits = [fit_all(frame.iloc[training.rows]) for training, _ in split(model.cases)]
    assert [refit.method for refit in refits].count("firth") == 1
    expected = [refit.coefficients["estimate"] for refit in refits]
    assert model.scaling.user(cross_validate(model).betas) == pytest.approx(np.array(expected), rel=1e-5)


@pytest.mark.parametrize("lone", ["a", "z"], ids=["the reference", "another level"])
def test_a_level_that_a_training_fold_lacks_is_scored_as_a_level_that_it_has(lone):
    frame = random_table(60, 1).assign(group=[lone] + ["m"] * 59)
    model = fit_all(frame)
    fold, training = next((k, part) for k, (part, held) in enumerate(split(model.cases)) if 0 in held.rows)
    expected = fit(frame.iloc[training.rows], "y", ["x0"]).predict(frame)
    assert model.probabilities_at(cross_validate(model).betas[fold]) == pytest.approx(expected.to_numpy())


def test_too_few_events_is_a_reason_not_a_number():
    assert too_few_text(cross_validate(reference_model("challenger"))) == (
        "Too few cases to cross-validate: it takes 10 of each outcome, and “yes” has 7."
    )
