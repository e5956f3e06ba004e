"""What the climb shows and says, against sums done here."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from scipy.special import expit

from explorer import fit
from explorer.data.examples import EXAMPLES, example_table
from explorer.present.findings import add_equations, meaning
from explorer.present.fit.payload import fit_payload
from explorer.present.fit.stage import stage_of, with_shares
from explorer.present.fit.story import VISIBLE, tell
from explorer.workspace.scene import chosen_solver, example_scene
from tests.cases import fit_all, random_table, reference_model


def climb(name, solver="search"):
    """An example's frames as sent, and by frame the chance that it gives to each row's outcome."""
    frame = example_table(name).frame
    model = fit(frame, "purchased", ["age"])
    frames = tell(model, model.trace(solver, EXAMPLES[name].start))
    shown = add_equations(fit_payload(model, stage_of(model), frames, np.array([0.5])), model, frames)

    def chances(weights):
        intercept, slope = model.scaling.user(np.array(weights))
        p = expit(intercept + slope * frame.age.to_numpy())
        return np.where(frame.purchased == "Yes", p, 1 - p)

    return shown["frames"], chances, model


def test_the_opening_goes_from_one_confident_miss_to_fewer_errors():
    frames, chances, model = climb("twelve")
    errors = [one["fp"][0] + one["fn"][0] for one in frames]
    assert errors == sorted(errors, reverse=True) and (errors[0], errors[-1]) == (4, 2)
    *rest, worst = np.sort(-np.log(chances(frames[0]["weights"])))
    assert worst > sum(rest)
    assert (
        "“Yes” at age 38 a chance of only 0.14%, and that miss costs more than all" in frames[0]["sentence"]
    )
    assert frames[-1]["equation"].replace("\u00a0", " ") == "log-odds of “Yes” = −7.277 + 0.1630 × age"
    assert meaning(model) == f"Each rise of 10 in age goes with {np.exp(1.6301):.2f} times the odds of “Yes”."


@pytest.mark.parametrize("name", ["twelve", "offer"])
@pytest.mark.parametrize("solver", ["search", "gradient", "newton"])
def test_every_step_can_be_seen_and_its_numbers_are_true(name, solver):
    frames, chances, _ = climb(name, solver)
    for before, now in pairwise(frames):
        new = chances(now["weights"])
        assert np.abs(new - chances(before["weights"])).max() > VISIBLE
        costs = sorted(float(text or 0) for text in now["costs"]["texts"])
        assert costs == pytest.approx(np.sort(-np.log(new)), abs=0.05)
        for row in now["trial"]["rows"][1:] if "trial" in now else ():
            if "×" not in row["text"] and now["trial"]["measure"] == "likelihood":
                assert float(row["text"]) == pytest.approx(chances(row["weights"]).prod(), rel=0.005)
            assert row["kept"] == (row["weights"] == now["weights"])
        old = chances((frames[0] if now["reported"] else before)["weights"])
        saved = np.log(new / old)
        told = re.search(
            r"(\d+) of the \d+ stems grew, which costs ([\d.]+), .*? saves? ([\d.]+\d)", now["sentence"]
        )
        assert bool(told) == (2 * (saved < 0).sum() > len(saved))
        if told:
            won = saved.max() if "alone" in now["sentence"] else saved[saved > 0].sum()
            expected = [(saved < 0).sum(), -saved[saved < 0].sum(), won]
            assert list(map(float, told.groups())) == pytest.approx(expected, abs=0.05)


def test_the_ten_people_are_won_by_one_miss_while_most_stems_grow():
    last = climb("offer")[0][-1]["sentence"]
    assert "7 of the 10 stems grew, which costs 1.7, but the “Yes” at age 26 alone saves 2.1" in last


def test_shares_are_those_of_equal_bins():
    frame = random_table(1200, 1)
    model = fit_all(frame)
    bins = with_shares(model, stage_of(model)).shares
    ordered = frame.assign(event=model.cases.events).sort_values("x0")
    assert bins.shares == pytest.approx(ordered.event.to_numpy().reshape(12, -1).mean(axis=1))
    assert bins.places == pytest.approx(ordered.x0.to_numpy().reshape(12, -1).mean(axis=1))
    assert with_shares(model, stage_of(model, binned=True)).shares is None


def test_shares_count_the_cases_of_grouped_rows():
    model = fit(
        example_table("admissions").frame, "decision", ["gender"], positive="Admitted", counts="applicants"
    )
    assert with_shares(model, stage_of(model)).shares.shares == pytest.approx([557 / 1835, 1198 / 2691])


def test_a_binned_climb_names_no_point():
    model = reference_model("challenger")
    shown = fit_payload(model, stage_of(model, binned=True), tell(model, model.trace()), np.array([0.5]))
    assert not any("costs" in one or "Temperature" in one["sentence"] for one in shown["frames"])


def test_newton_is_the_default_where_search_would_be_slow():
    scene, small, large = example_scene(), fit_all(random_table(900, 2)), fit_all(random_table(260_000, 2))
    assert [chosen_solver(model, scene) for model in (small, large)] == ["search", "newton"]
    assert chosen_solver(large, replace(scene, solver="search")) == "search"
