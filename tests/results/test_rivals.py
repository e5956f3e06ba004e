from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from statsmodels.api import Logit, add_constant

from explorer.data.spec import Filter, Share, Spec
from explorer.results.fitting import fit_spec
from explorer.results.judging import Judged, held_out_cases, new_cases
from explorer.results.markers import marker_of
from explorer.results.rivals import contest
from tests.cases import random_table

FRAME = random_table(400, 3, strength=2).assign(late=np.arange(400) // 300)
SPEC = Spec("y", ("x0", "x1"))
SPLIT = replace(SPEC, holdout=Filter("late", low=1))


def test_all_are_judged_on_the_rows_that_all_share():
    frame = FRAME.assign(
        x0=FRAME.x0.where(FRAME.index >= 10),
        x2=FRAME.x2.where(FRAME.index % 7 > 0),
        other=FRAME.x1.where(FRAME.index < 350),
    )
    found = contest(Judged(fit_spec(frame, SPEC)), ["other"], Spec("y", ("x2",)))
    shared = frame.dropna()
    assert found.left_out == 390 - len(shared)
    for rival, name in zip(found.rivals, ("x2", "other"), strict=True):
        auc = roc_auc_score(shared.y, shared[name])
        assert rival.scored.positions.tolist() == found.scored.positions.tolist() == shared.index.tolist()
        assert rival.comparison.other_auc == pytest.approx(max(auc, 1 - auc))


@pytest.mark.parametrize("pinned_with", [None, Share(0.5)])
def test_the_pinned_model_sees_the_current_training_rows_alone(pinned_with):
    model = fit_spec(FRAME, SPLIT)
    found = contest(
        Judged(model, "test", held_out_cases(model)), [], Spec("y", ("x0", "x2"), holdout=pinned_with)
    )
    x = add_constant(FRAME[["x0", "x2"]])
    expected = Logit(FRAME.y[:300], x[:300]).fit(disp=0).predict(x[300:])
    assert found.rivals[0].scored.scores == pytest.approx(expected.to_numpy())
    assert found.rivals[0].unsound is None


def test_a_columns_direction_is_not_turned_to_suit_the_test_rows():
    frame = FRAME.assign(fickle=np.where(FRAME.late, 100 * FRAME.y, 0.1 * (FRAME.x0 - 9 * FRAME.y)))
    model = fit_spec(frame, SPLIT)
    for judged in (held_out_cases(model), new_cases(model, frame[300:])):
        (rival,) = contest(Judged(model, "test", judged), ["fickle"], None).rivals
        assert (rival.scorer.lower, rival.comparison.other_auc, rival.comparison.cases) == (True, 0, 100)


def test_the_test_is_unsound_wherever_a_model_is_judged_on_its_own_rows():
    def unsound(scorer, columns, *pinned):
        found = contest(Judged(scorer), columns, Spec("y", pinned) if pinned else None)
        return [rival.unsound for rival in found.rivals]

    model, marker = fit_spec(FRAME, SPEC), marker_of(FRAME, SPEC, "x0")
    assert unsound(model, ["x0", "x2"], "x0") == ["nested", "predictor", "column"]
    assert unsound(model, [], "x2", "x1", "x0") == ["nested"]
    assert unsound(model, [], "x0", "x2") == ["both fitted"]
    assert unsound(marker, ["x1"], "x0", "x2") == ["predictor", None]


def test_a_rival_that_cannot_take_part_is_named_and_spoils_no_other():
    frame = FRAME.assign(word="a", early=FRAME.x2.where(FRAME.late == 0))
    model = fit_spec(frame, SPLIT)
    found = contest(
        Judged(model, "test", held_out_cases(model)), ["word", "early", "x2"], Spec("late", ("x0",))
    )
    assert [one.column for one in found.absent] == [None, "word", "early"]
    assert [rival.comparison.cases for rival in found.rivals] == [100]
    lacking = contest(Judged(model, "file", new_cases(model, frame.drop(columns="x2"))), ["x2"], None)
    assert ([one.column for one in lacking.absent], lacking.rivals) == (["x2"], ())
