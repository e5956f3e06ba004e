"""Whatever is printed about a cutoff is read back as a person would, and the cases are counted by hand."""

import io
import math
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from explorer import InputError, fit
from explorer.cutoff.policy import RULES, CutoffPolicy
from explorer.cutoff.roc_analysis import roc_analysis
from explorer.data.spec import Label
from explorer.data.table import ReadOptions
from explorer.export.methods import methods
from explorer.export.predictions import predictions
from explorer.export.sheets import csv_bytes
from explorer.export.tables import cutoff_table
from explorer.present.cutoff.flagged import typed_cutoff
from explorer.present.cutoff.payload import report_payload, rows_payload
from explorer.present.fit.payload import fit_payload
from explorer.present.fit.stage import stage_of
from explorer.present.fit.story import tell
from explorer.results.cross_validation import TooFewCases
from explorer.results.fitting import fit_spec
from explorer.results.judged_cutoffs import scored_cases
from explorer.results.judging import Judged
from explorer.text import chance_beside, cutoff_text, probability_beside
from explorer.workspace.scene import Scene
from tests.cases import fit_all, reference_model

ROWS = 120
START = pd.Timestamp("2021-03-01")
# From draws of a standard normal to a column.
COLUMNS = {
    "tenths": lambda z: (50 + 10 * z).round(1),
    "ties": lambda z: (3 + z).round().clip(1),
    "skewed": lambda z: (0.001 + 0.02 * np.exp(2 * z)).round(3),
    "unrounded": np.exp,
    "tiny": lambda z: np.exp(z) * 1e-30,
    "huge": lambda z: np.exp(z) * 1e25,
    "offset": lambda z: (1e6 + z / 100).round(5),
    "days": lambda z: START + pd.to_timedelta((30 * z).round(), "D"),
    "minutes": lambda z: START + pd.to_timedelta((600 * z).round(), "min"),
    "milliseconds": lambda z: START + pd.to_timedelta((9e4 * z).round(), "ms"),
}
# The true log-odds, and the transform to fit.
CURVES = {
    "rising": (lambda z: 2 * z, None),
    "falling": (lambda z: -2 * z, None),
    "steep": (lambda z: 60 * z, None),
    "log": (lambda z: -2 * z, "log"),
    "hill": (lambda z: 1 - 2 * z**2, "square"),
    "valley": (lambda z: 6 * z**2 - 3, "square"),
    "wave": (lambda z: 3 * np.sin(2.5 * z), "spline"),
    "split hill": (lambda z: 99 - 200 * z**2, "spline"),
}
DATES = ("days", "minutes", "milliseconds")
every_model = pytest.mark.parametrize(
    "name",
    [(column, curve) for column in COLUMNS for curve in CURVES if column not in DATES or curve != "log"],
    ids="-".join,
)


@cache
def model_of(column, curve):
    rng = np.random.default_rng([list(COLUMNS).index(column), list(CURVES).index(curve)])
    z, (score, transform) = rng.normal(size=ROWS), CURVES[curve]
    frame = pd.DataFrame({"x": COLUMNS[column](z), "y": (rng.random(ROWS) < expit(score(z))).astype(int)})
    return fit_all(frame, positive=1, transforms=transform and {"x": transform})


def read(text):
    if re.match(r"\d{4}-", text):
        return np.datetime64(text.replace(" ", "T"), "us")
    return float(text.replace(" × 10", "e").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")))


def by_hand(words, x):
    """Which of `x` the words flag, and the values that they name."""
    if words in ("every case", "no case"):
        return np.full(len(x), words == "every case"), []
    rule = words.removeprefix("x ").removesuffix(" (beyond the data)").removesuffix(" (within the data)")
    chosen, ends = np.zeros(len(x), dtype=bool), []
    for part in rule.split(" or "):
        if part.startswith("from "):
            low, high = named = [read(text) for text in part.removeprefix("from ").split(" to ")]
            chosen |= (low <= x) & (x <= high)
        else:
            named = [read(part[2:])]
            chosen |= {"≥": x >= named[0], "≤": x <= named[0]}[part[0]]
        ends += named
    assert ends == sorted(ends)
    assert words.endswith("(beyond the data)") != any(x.min() <= end <= x.max() for end in ends)
    return chosen, ends


@pytest.mark.parametrize("options", [{}, {"method": "firth"}, {"method": "ridge", "penalty": 0.1}])
@pytest.mark.parametrize("transform", [None, "square", "spline"])
def test_a_column_that_tells_exactly_nothing_ranks_no_case(transform, options):
    years, places = np.divmod(np.arange(26 * 125), 125)
    events = places < (62 if options.get("method") == "firth" else 4)  # Firth's curve is flat only at a half
    frame = pd.DataFrame({"x": 1960 + years, "y": events.astype(int)})[places < 124]
    model = fit_all(frame, transforms=transform and {"x": transform}, **options)
    assert len(set(model.probabilities)) == 1 and model.cutoffs().auc == 0.5
    payload, _ = page(model)
    for words, tp in zip(payload["who"], payload["cells"]["tp"], strict=True):
        assert words == ("every case" if tp else "no case")


def hits(model, chosen):
    return int(model.cases.events[chosen].sum()), int((model.cases.sizes - model.cases.events)[chosen].sum())


def page(model, cutoff=0.5, binned=False, **settings):
    payload = report_payload(
        Judged(model),
        Scene("Upload", model.spec, cutoff=cutoff, policy=CutoffPolicy(**settings)),
        TooFewCases(3, "1"),
        binned,
    )
    return payload, payload["stops"]["values"].index(cutoff)


@every_model
@pytest.mark.parametrize("binned", [False, True], ids=["points", "binned"])
def test_every_stop_of_the_cutoff_page(name, binned):
    model = model_of(*name)
    (payload, _), x = page(model, binned=binned), model.frame["x"].to_numpy()
    values, rows = np.unique(x, return_counts=True)
    for stop, (text, words) in enumerate(zip(payload["stops"]["texts"], payload["who"], strict=True)):
        chosen, ends = by_hand(words, x)
        assert (chosen == (model.probabilities >= float(text))).all(), (text, words)
        assert hits(model, chosen) == (payload["cells"]["tp"][stop], payload["cells"]["fp"][stop])
        assert [read(entry) for entry in payload["units"]["places"][stop]] == ends
        if binned and name[0] != "days":
            assert not any(end in values[rows < 5] for end in ends)


@every_model
def test_every_stop_at_every_step_of_the_fit_page(name):
    model = model_of(*name)
    frames, x = tell(model, model.trace())[:8], model.frame["x"].to_numpy()
    payload = fit_payload(
        model, stage_of(model), frames, roc_analysis(scored_cases(Judged(model)), CutoffPolicy()).stops[::3]
    )
    for frame, shown in zip(frames, payload["frames"], strict=True):
        p = model.probabilities_at(frame.beta)
        for stop, text in enumerate(payload["stops"]["texts"]):
            chosen, _ = by_hand(shown["boundaryTexts"][stop], x)
            assert (chosen == (p >= float(text))).all(), (text, shown["boundaryTexts"][stop])
            assert hits(model, chosen) == (shown["tp"][stop], shown["fp"][stop])


@every_model
def test_the_methods_state_each_rules_own_counts(name):
    model = model_of(*name)
    for rule, cutoff in roc_analysis(scored_cases(Judged(model)), CutoffPolicy()).optima.items():
        text = methods(model, cutoff, CutoffPolicy(rule), ReadOptions(), validated=False, name_rows=False)
        stated, words = re.search(r"at least (\S+), that is, for (.*?); this cutoff", text).groups()
        best = model.cutoffs().best(rule)
        assert hits(model, model.probabilities >= float(stated)) == (best.tp, best.fp)
        assert hits(model, by_hand(words, model.frame["x"].to_numpy())[0]) == (best.tp, best.fp)


@every_model
def test_the_good_ranges_printed_ends_are_good(name):
    model = model_of(*name)
    verdict, y = page(model)[0]["verdict"], model.cases.events == 1

    def j(cutoff):
        return (model.probabilities[y] >= cutoff).mean() - (model.probabilities[~y] >= cutoff).mean()

    low, high = map(float, re.search(r"from (\S+) to (\S+) do", verdict).groups())
    assert low < high
    assert min(j(low), j(high)) >= max(map(j, model.probabilities)) - 0.02 - 1e-12


@every_model
def test_a_typed_value_is_shown_as_typed_and_flags_the_cases_on_it(name):
    model = model_of(*name)
    x = model.frame["x"].to_numpy()
    for value in x[np.argsort(np.abs(model.probabilities - 0.5))[[0, 3]]]:
        cutoff, typed = typed_cutoff(model, str(value) if name[0] in DATES else value)
        payload, stop = page(model, cutoff, typed=typed)
        chosen, ends = by_hand(payload["who"][stop], x)
        assert value in ends
        assert (chosen == (model.probabilities >= float(payload["stops"]["texts"][stop]))).all()
        on_fit = fit_payload(
            model, stage_of(model), tell(model, model.trace())[-1:], np.array([cutoff]), typed=typed
        )
        assert on_fit["frames"][0]["boundaryTexts"] == [payload["who"][stop]]


def wavy(**options):
    """With a value missing in every sixth row."""
    frame = model_of("tenths", "wave").frame
    frame = frame.assign(x=frame.x.where(np.arange(ROWS) % 6 > 0))
    return fit_all(frame, positive=1, **{"transforms": {"x": "spline"}, **options})


@pytest.mark.parametrize("transforms", [None, {"x": "spline"}])
def test_the_rule_says_what_becomes_of_missing_values(transforms):
    model = wavy(keep_missing=["x"], transforms=transforms)
    payload, x, endings = page(model)[0], model.frame["x"].to_numpy(), set()
    for cutoff, words in zip(payload["stops"]["values"], payload["who"], strict=True):
        rule, ending = re.fullmatch(
            r"(.*?)(, or missing|, but not if missing| unless x is missing|)", words
        ).groups()
        chosen = np.full(
            ROWS, {", or missing": True, "": rule == "every case"}.get(ending, rule == "no case")
        )
        chosen[~np.isnan(x)] = by_hand(rule, x[~np.isnan(x)])[0]
        assert (chosen == (model.probabilities >= cutoff)).all(), words
        endings.add(ending)
    assert {", or missing", ", but not if missing"} <= endings
    cutoff, typed = typed_cutoff(model, 47.125)
    payload, stop = page(model, cutoff, typed=typed)
    assert "47.125" in payload["who"][stop]


@pytest.mark.parametrize("penalty", [0.002, 0.01, 0.03, 10])
def test_a_curve_that_the_lasso_has_flattened_in_part_or_whole(penalty):
    model = wavy(method="lasso", penalty=penalty)
    payload, _ = page(model, float(model.probabilities.min()))
    for cutoff, words in zip(payload["stops"]["values"], payload["who"], strict=True):
        assert (by_hand(words, model.sample.values["x"])[0] == (model.probabilities >= cutoff)).all(), words
    assert (set(payload["who"]) == {"every case", "no case"}) == (penalty == 10)


def test_a_splines_ranges_are_in_the_users_name_and_unit_and_end_with_the_data():
    titanic = reference_model("titanic")
    bent = {
        "predictors": ("age",),
        "transforms": (("age", "spline"),),
        "labels": (Label("age", "Age", "years"),),
    }
    model = fit_spec(titanic.frame, replace(titanic.spec, **bent))

    def who(cutoff, typed=None):
        payload, stop = page(model, cutoff, typed=typed)
        return payload["who"][stop]

    assert who(0.39) == "Age ≤ 18.1 years or from 30.8 to 56.2 years"
    assert who(0.25) == "every case"
    assert who(*typed_cutoff(model, 120)) == "Age ≤ 120.0 years (beyond the data)"
    younger = fit_spec(titanic.frame[titanic.frame["age"].between(0, 50)], model.spec)
    assert any(words.endswith("years (within the data)") for words in page(younger)[0]["who"])


def test_without_points_only_the_fitted_curve_has_a_boundary():
    model = model_of("tenths", "rising")
    cutoff_page, _ = page(model, binned=True)
    stage, stops = stage_of(model, binned=True), np.array(cutoff_page["stops"]["values"])
    *climb, top = fit_payload(model, stage, tell(model, model.trace()), stops, counted=False)["frames"]
    assert top["boundaryTexts"] == cutoff_page["who"]
    assert climb and not any("boundaryTexts" in frame for frame in climb)


def test_the_exported_tables_count_as_their_printed_cutoffs_do():
    model = model_of("skewed", "steep")
    cutoff = roc_analysis(scored_cases(Judged(model)), CutoffPolicy()).optima["sensitivity"]
    tables = (
        cutoff_table(Judged(model), cutoff, CutoffPolicy()),
        predictions(Judged(model), cutoff, model.frame),
    )
    lines, rows = (pd.read_csv(io.BytesIO(csv_bytes(one))) for one in tables)
    for line in lines.itertuples():
        assert hits(model, rows["probability"].to_numpy() >= line.cutoff) == (line.tp, line.fp)


def test_digits_are_added_only_where_a_case_needs_them():
    x = np.array([0.007, 0.008, 0.008, 0.009, 0.009, 0.01, 0.5, 1, 2, 3, 4, 5])
    model = fit_all(pd.DataFrame({"x": x, "y": [0, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1]}))
    payload, _ = page(model, sensitivity=1)
    assert payload["who"][payload["rules"]["sensitivity"]["stop"]] == "x ≥ 0.009"
    assert re.fullmatch(r"x ≥ \d\.\d\d", payload["who"][payload["stops"]["values"].index(0.6)])


def test_a_value_that_no_probability_can_mark_is_refused():
    model = model_of("skewed", "steep")
    assert (model.probabilities == 1).sum() > 2
    with pytest.raises(InputError, match="The curve is flat where x is"):
        typed_cutoff(model, model.frame["x"].max())


def test_a_share_never_seems_to_meet_a_target_that_it_misses():
    x = np.arange(6000.0)
    model = fit_all(pd.DataFrame({"x": x, "y": (x >= 2000) ^ (x % 9 == 0)}))
    events = np.sort(model.probabilities[model.cases.events == 1])[::-1]
    short = math.ceil(0.9 * len(events)) - 1
    assert f"{short / len(events):.1%}" == "90.0%"
    payload, stop = page(model, events[short - 1])
    assert float(payload["measures"]["sensitivity"]["values"][stop][:-1]) < 90
    assert "just under 90 are caught" in payload["sentences"][stop]
    payload, stop = page(model, events[short])
    assert ", 90 are caught" in payload["sentences"][stop]


def test_a_target_out_of_reach_is_not_claimed():
    frame = model_of("skewed", "steep").frame
    model = fit(frame, "y", ["x"], positive=1)
    phrases = {rule: one["phrase"] for rule, one in page(model, share=0.01)[0]["rules"].items()}
    assert [rule for rule in RULES if "no cutoff does" in phrases[rule]] == ["top"]


def test_a_few_cases_are_given_as_they_were_counted():
    payload, stop = page(reference_model("challenger"))
    assert re.fullmatch(
        r"Of the 7 cases .*, 4 are caught; of the 4 flagged, 4 are .*", payload["sentences"][stop]
    )


@pytest.mark.parametrize("cutoff", [0.5, 0.31416, 1e-6, 3.3e-12, 1 - 1e-6, 1 - 1e-13])
@pytest.mark.parametrize("by", [-1e-3, -1e-7, 0, 1e-7, 1e-3])
def test_a_cases_probability_is_printed_on_its_side_of_the_cutoff(cutoff, by):
    p = cutoff + by * min(cutoff, 1 - cutoff)
    assert float(cutoff_text(cutoff)) == cutoff
    assert (read(probability_beside(p, cutoff)) >= cutoff) == (p >= cutoff)
    text = chance_beside(p, cutoff)
    assert (read(f"{text[:-1]}e-2" if text.endswith("%") else text) >= cutoff) == (p >= cutoff)


def test_a_cells_rows_are_printed_on_their_side_of_the_cutoff():
    model = reference_model("birthwt")
    p = next(p for p in model.probabilities[model.cases.events == 1] if round(p, 4) > p)
    missed = dict(rows_payload(Judged(model), round(p, 4), "fn", model.frame)["columns"])["Probability"]
    assert max(map(float, missed)) < round(p, 4)


def grouped(size):
    frame = pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": np.array([1, 3, 4, 8, 9]) * size, "n": 10 * size})
    return fit(frame, "y", ["x"], trials="n")


SMALL = {
    "challenger": lambda: reference_model("challenger"),
    "grouped": lambda: grouped(1),
    "large groups": lambda: grouped(1000),
    "separated": lambda: fit_all(pd.DataFrame({"x": [1, 2, 3, 4, 50], "y": [0, 0, 1, 1, 1]})),
}


def logarithm(text):
    """Of a factor or the total, with any power."""
    base, power = re.fullmatch(r"(.*?(?: × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+\)?)?)([⁰¹²³⁴⁵⁶⁷⁸⁹]*)", text).groups()
    times = read(power or "1")
    if base.startswith("exp"):
        return times * read(base[4:-1])
    return times * math.log(1 - read(base[5:-1]) if base.startswith("(1 − ") else read(base.strip("()")))


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("start", [(0, 0), (30, -0.1), (-900, 3), (9, 0)])
def test_the_factors_multiply_to_the_likelihood(name, start):
    model = SMALL[name]()
    frames = tell(model, model.trace("search", start))
    for shown in fit_payload(model, stage_of(model), frames, np.array([0.5]))["frames"]:
        product = shown["product"]
        found, total = sum(logarithm(text) for _, text, _ in product["factors"]), logarithm(product["total"])
        if product["total"].startswith("exp"):
            assert found == pytest.approx(total, abs=0.071)
            assert (product["equals"] == "=") == (round(found, 1) == total)
        else:
            assert found == pytest.approx(total, abs=0.026)
            assert (product["equals"] == "=") == (float(f"{math.exp(found):.3g}") == read(product["total"]))
