"""What missing predictors cost, and the fit when their rows are kept."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.stats import chi2_contingency

from explorer import InputError, fit
from explorer.cutoff.policy import CutoffPolicy
from explorer.data.spec import Filter, Spec
from explorer.data.table import ReadOptions
from explorer.export.methods import methods
from explorer.present.edits import edits
from explorer.present.missing import cost_text, difference_text
from explorer.present.model.effects import effects_of
from explorer.present.model.remedies import remedies
from explorer.present.model.scoring import score
from explorer.results.fitting import fit_spec
from explorer.results.missing import loss_to_missing
from explorer.results.separation_causes import separation_causes
from explorer.results.typical_values import typical_values_of
from explorer.stats.association import shares_differ
from explorer.workspace.scene import Scene, with_spec
from tests.cases import random_table


def patients():
    """Age is missing mostly where y is 1; site is missing in every tenth row, and y in the last."""
    frame = random_table(400, 2, seed=3)
    lacks_age = np.random.default_rng(1).random(400) < np.where(frame.y, 0.4, 0.1)
    site = pd.Series(np.array(["North", "South", "West"])[np.arange(400) % 3]).mask(frame.index % 10 == 0)
    return pd.DataFrame(
        {
            "age": (50 + 9 * frame.x0).round().mask(lacks_age),
            "site": site,
            "y": frame.y.mask(frame.index == 399),
        }
    )


FRAME = patients()
KNOWN = FRAME.dropna(subset="y")
KEPT = fit(FRAME, "y", ["age", "site"], keep_missing=["age", "site"])


def filled(frame):
    median = KNOWN.age.median()
    return frame.assign(lacks=frame.age.isna(), age=frame.age.fillna(median), site=frame.site.fillna("z"))


def test_leaving_them_out_is_the_default_and_its_cost_is_counted():
    model = fit(FRAME, "y", ["site", "age"])
    loss, lost = loss_to_missing(model), KNOWN[KNOWN.isna().any(axis=1)]
    assert model.observations == len(FRAME.dropna())
    assert (loss.rows, loss.events, loss.differs) == (len(lost), lost.y.sum(), True)
    assert cost_text(model, loss) == (
        f"Missing values cost {len(lost)} rows: age {lost.age.isna().sum()} and site 40. Some lack several."
    )
    assert f"in {lost.y.mean():.1%} of their cases, against {FRAME.dropna().y.mean():.1%}" in difference_text(
        model, loss
    )


def test_rows_missing_at_random_are_not_said_to_differ():
    model = fit(FRAME, "y", ["site"])
    assert difference_text(model, loss_to_missing(model)) == ""


def test_rows_that_a_filter_leaves_out_are_no_cost():
    spec = Spec("y", ("age", "site"), filters=(Filter("site", ("North",)),))
    loss = loss_to_missing(fit_spec(FRAME, spec))
    assert loss.lacking == {"age": KNOWN.query("site == 'North'").age.isna().sum()}


@pytest.mark.parametrize("events", range(3, 28, 3))
def test_shares_differ_by_the_n_minus_one_test(events):
    statistic = chi2_contingency([[events, 30 - events], [100, 100]], correction=False).statistic
    assert shares_differ(np.array([events, 100]), np.array([30, 200])) == (statistic * 229 / 230 > 3.8415)


def test_kept_rows_give_the_fit_and_the_predictions_of_a_table_filled_by_hand():
    theirs = smf.logit("y ~ age + lacks + site", filled(KNOWN)).fit(disp=0)
    names = {"age": "age", "age missing": "lacks[T.True]", "site[(missing)]": "site[T.z]"}
    assert (KEPT.observations, loss_to_missing(KEPT)) == (399, None)
    assert list(KEPT.coefficients.estimate[list(names)]) == pytest.approx(
        list(theirs.params[[*names.values()]])
    )
    assert list(KEPT.predict(FRAME[::-1])) == pytest.approx(list(theirs.predict(filled(FRAME[::-1]))))


def test_the_median_counts_each_case_of_a_grouped_row():
    frame = KNOWN.assign(n=1 + 5 * (KNOWN.age > 55))
    grouped = fit(frame, "y", ["age"], counts="n", keep_missing="age")
    assert grouped.design.predictor("age").filled == frame.age.repeat(frame.n).median()


def test_a_blank_is_scored_only_where_the_model_saw_blanks_and_the_note_says_so():
    new = pd.DataFrame({"age": [np.nan, 50, 50], "site": ["North", None, "East"]})
    scored = score(typical_values_of(KEPT), new)
    assert scored.probability.notna().tolist() == [True, True, False]
    assert scored.note[0].startswith("age is missing or unreadable, so this is the prediction")
    whole = fit(FRAME.dropna(), "y", ["age", "site"], keep_missing=["age", "site"])
    assert "age missing" not in whole.coefficients.index
    assert whole.predict(new).isna().all()


def test_the_words_name_the_median_and_the_rows():
    median, rows = KNOWN.age.median(), KNOWN.age.isna().sum()
    told = methods(KEPT, 0.5, CutoffPolicy(), ReadOptions(), False, False)
    assert f"Where “age” was missing ({rows} rows), it was set to its median ({median:.0f})" in told
    assert "Where “site” was missing (40 rows), it was counted as the level “(missing)”." in told
    leads = [one.lead for one in effects_of(typical_values_of(KEPT))]
    assert f"Cases with age missing, rather than at its median of {median:.0f}, have" in leads


def test_typical_values_and_knots_come_from_the_values_that_are_known():
    model = fit(FRAME, "y", ["age"], keep_missing="age", transforms={"age": "spline"})
    assert model.design.predictor("age").kind.knots == pytest.approx(
        KNOWN.age.quantile([0.05, 0.35, 0.65, 0.95]).tolist()
    )
    assert typical_values_of(model).distributions["age"].marks == pytest.approx(
        KNOWN.age.quantile([0.25, 0.75]).tolist(), abs=0.5
    )


def test_the_missing_level_can_be_merged_and_be_the_reference_until_its_rows_leave():
    spec = replace(KEPT.spec, merges=(("site", ("West", "(missing)")),), reference=(("site", "(missing)"),))
    merged = fit_spec(FRAME, spec)
    assert merged.design.predictor("site").reference == "West + (missing)"
    assert (
        fit_spec(FRAME, replace(spec, keep_missing=(), merges=())).design.predictor("site").reference
        == "North"
    )


def test_a_lone_blank_that_separates_can_be_left_out_again():
    frame = KNOWN.dropna().reset_index(drop=True)
    model = fit(frame.assign(age=frame.age.mask(frame.index == 0)), "y", ["age"], keep_missing="age")
    changes = remedies(model, separation_causes(model).found[0]).changes
    assert changes["Leave out the rows without age"].keep_missing == ()


def test_one_click_passes_over_a_stray_blank_that_would_separate_until_it_is_the_last():
    frame = KNOWN.assign(dose=np.where(KNOWN.index == 5, np.nan, KNOWN.index % 7))
    assert loss_to_missing(fit(frame, "y", ["dose", "age"])).worth_keeping == ["age"]
    assert loss_to_missing(fit(frame, "y", ["dose", "age"], keep_missing="age")).worth_keeping == ["dose"]


def test_a_predictor_that_is_unticked_returns_with_its_bend_and_its_blanks():
    spec = replace(KEPT.spec, transforms=(("age", "spline"),))
    without = with_spec(Scene("Upload", spec), replace(spec, predictors=("site",)))
    assert [one.text for one in edits(FRAME, without.spec)] == ["Kept rows that lack site"]
    assert with_spec(without, replace(without.spec, predictors=spec.predictors)).spec == spec


def test_a_column_with_no_value_cannot_be_kept():
    with pytest.raises(InputError, match="“age” is missing in every row"):
        fit(FRAME.assign(age=np.nan), "y", ["age"], keep_missing="age")
