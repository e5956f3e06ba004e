"""Separation names the fewest predictors or levels behind it, counts their rows, and offers ways on that work."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from explorer import fit
from explorer.present.model.effects import effects_of
from explorer.present.model.remedies import remedies
from explorer.present.model.scoring import score
from explorer.present.model.separation import explain_separation
from explorer.results.effects import marginal_changes, marginal_effect
from explorer.results.fitting import fit_spec
from explorer.results.separation_causes import separation_causes
from explorer.results.typical_values import typical_values_of
from explorer.workspace.scene import Scene, with_spec
from tests.cases import fit_all, random_table, reference_model

FRAME = random_table(400, 4)


def ways_on(model):
    """Each way's label, and the separation that is left after it."""
    found = remedies(model, separation_causes(model).found[0])
    specs = found.changes | {f"Merge with {level}": spec for level, spec in found.merges.items()}
    scene = Scene("Upload", model.spec)
    return {
        label: fit_spec(model.frame, with_spec(scene, spec).spec).separation for label, spec in specs.items()
    }


def test_a_column_of_noughts_and_ones():
    model = reference_model("endometrial")
    assert explain_separation(model) == "All 13 rows with NV 1 have the event (HG = 1)."
    assert ways_on(model) == {"Filter out NV “1”": "none", "Remove NV": "none"}


def test_a_rare_level():
    rows = FRAME.index[FRAME.y == 0][:3]
    model = fit_all(FRAME.assign(site=np.where(FRAME.index.isin(rows), "A", ["B", "C"] * 200)))
    assert explain_separation(model) == "None of the 3 rows with site “A” has the event (y = 1)."
    labels = ["Filter out site “A”", "Leave out rows {}, {} and {}".format(*rows), "Remove site"]
    assert ways_on(model) == dict.fromkeys([*labels, "Merge with B", "Merge with C"], "none")


def test_two_of_thirty_predictors_whose_levels_are_nearly_nested():
    frame = random_table(600, 28).assign(unit=list("AB") * 300, role=["clerk", "clerk", "boss", "boss"] * 150)
    frame.loc[frame.index[frame.y == 0][:11], ["unit", "role"]] = "C", "boss"
    frame.loc[frame.index[-20:], ["unit", "role"]] = "C", "adviser"
    model = fit_all(frame)
    assert (
        explain_separation(model)
        == "None of the 11 rows with unit “C” and role “boss” has the event (y = 1)."
    )
    assert set(ways_on(model).values()) == {"none"}


def test_each_of_two_causes_is_told():
    frame = reference_model("endometrial").frame
    model = fit(frame.assign(site=["b"] + ["a"] * 78), "HG", ["NV", "PI", "site"])
    assert set(explain_separation(model).split(". ")) == {
        "All 13 rows with NV 1 have the event (HG = 1)",
        "The one row with site “b” does not have the event (HG = 1).",
    }


def test_perfectly_is_kept_for_complete_separation_and_no_bystander_is_blamed():
    frame = FRAME.assign(y=FRAME.x1 > FRAME.x3, site=["A"] + ["B"] * 399)
    told = "“x1” and “x3” together split “True” from “False” perfectly, in all 400 rows."
    assert explain_separation(fit_all(frame)) == told
    tied = fit_all(pd.DataFrame({"x": [1, 2, 3, 3, 4, 5], "y": [0, 0, 0, 1, 1, 1]}))
    assert (
        explain_separation(tied) == "“x” splits “1” from “0” in 4 of the 6 rows: all but those where it is 3."
    )


def test_an_interaction_with_a_pure_cell_can_be_removed():
    frame = pd.DataFrame({"a": list("ppqq"), "b": list("rsrs"), "y": [3, 5, 4, 9], "n": 9})
    model = fit(frame, "y", ["a", "b"], trials="n", interactions=[("a", "b")])
    assert explain_separation(model) == "All 9 cases, in 1 row, with a “q” and b “s” have the event (y)."
    assert ways_on(model)["Remove the interaction of a and b"] == "none"


@pytest.mark.parametrize("seed", range(8))
def test_no_smaller_set_of_predictors_separates(seed):
    frame = random_table(14, 6, seed, strength=30)
    names = separation_causes(fit_all(frame)).found[0].predictors
    assert fit(frame, "y", names).separation == "complete"
    for fewer in combinations(frame.columns[:6], len(names) - 1):
        assert fit(frame, "y", fewer).separation != "complete"


def test_an_effect_that_comes_from_the_penalty_alone_is_not_stated():
    """Nobody untreated lived, and every miner was untreated, so nothing shows what mining does."""
    frame = pd.DataFrame(
        [
            ("yes", "clerk", 9, 60),
            ("yes", "farmer", 30, 200),
            ("no", "farmer", 400, 400),
            ("no", "miner", 6, 6),
        ],
        columns=["treated", "job", "died", "n"],
    )
    model = fit(frame, "died", ["treated", "job"], trials="n")
    marks = typical_values_of(model)
    assert model.notes[0].startswith("The data say nothing about “job[miner]”,")
    assert [one.change for one in effects_of(marks)] == [
        "treated: yes against no",
        "job: farmer against clerk",
    ]
    assert np.isnan(marginal_effect(marks, marginal_changes(marks)[-1]).value)
    new = pd.DataFrame({"treated": ["yes", "no", "yes"], "job": ["miner", "miner", "clerk"]})
    assert score(marks, new)["note"].str.contains("penalty alone").tolist() == [True, False, False]
