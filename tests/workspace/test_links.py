import base64
import json
import zlib
from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError
from explorer.cutoff.policy import CutoffPolicy
from explorer.data.drawing import Drawing, Ruler, blank
from explorer.data.examples import Recipe
from explorer.data.spec import Filter, Label, Share, Spec
from explorer.results.fitting import fit_spec
from explorer.workspace.judging import Judging, MarkerChoice
from explorer.workspace.links import from_link, to_link
from explorer.workspace.scene import Scene, drawing_scene, example_scene, table_of

EVERYTHING = Scene(
    "Example",
    Spec(
        "survived",
        ("age", "sex", "passengerClass"),
        ("yes",),
        ("no",),
        categorical=("sex",),
        interactions=(("age", "sex"),),
        reference=(("sex", "male"),),
        transforms=(("age", "log"),),
        method="firth",
        merges=(("passengerClass", ("1st", "2nd")),),
        filters=(Filter("age", low=1.0, high=70.5), Filter("sex", ("male", "female"))),
        excluded=(5, 9),
    ),
    "titanic",
    Recipe(50, 0.25, 0.1, 7),
    solver="gradient",
    learning_rate=0.3,
    start=(0.1, 0.2, 0.3, 0.4, 0.5),
    cutoff=0.3125,
    policy=CutoffPolicy("cost", 5.0, 2.0, 0.8, 0.7, 0.2, 0.01),
    lesson=4,
)
DRAWN = drawing_scene(
    Drawing(
        (Ruler("mass", 2000.0, 5.0), Ruler("depth", 12.4, 0.01)), ((0, 1000, 1), (999, 3, 0)), "sex", "m", "f"
    )
)
# Links as released. Add to these; never change one.
STORED = [
    (
        "1.eJxdU8GOozAM3W_JGVXQHdRdrqu97n2FqioKhloKMXIC007Fv48dyk61h6rJc_z8nm0eJtLMDkxjft_sOHkwhYkTONM8DM"
        "3J0aixOPOCC3QSnBg6dIk4mqY1dsgJcNOIjRHCAPzLy8mcBaGISfL05R0yFGCwOxRIEWcTDMTorFdQuQTFkICtS0hBC71WOk"
        "s4MVovgTB7LxQ0h_TvxtADQ1BTbfvUNlpxtiXaEHvi8ZXV05CDI6QrdeK3R05XTQMeYHv5n7uiNVVM8uQYOsmV5B69SNbHDx"
        "Hk5zEI0ZMfFvhS6-ndNNWhLMwVh6tpTuWhXouXpE3yntRu4qUAbC6eDBvZRqHnVQJwc37uZE5NWxc_z6si21QbkzDZgM5ogx"
        "xOoBOO-CH_tUihBdjbyTTl4VhLn6-WQS-V9lwJT0LWsX3HMGgmz343G2zekaxZhZVqLSbIZNWa9wDzfFo5fy3VfhKRC4QkyF"
        "_ptawIhcuO_CEjdSN5kSfXgW2HGtH2WA4i5sKyP1rpuxa1LFmtyhYfhYLl4U1-tS7anKjv89NKPU7k0d13M8LuKE90xBgv-d"
        "zUasV6y-MTOGZvEPJeY7or24_ti8Ee3RM5vTTwmD-ZRSaXN1KaU62qPkaSWb-t3z4BQwAhQw",
        EVERYTHING,
    ),
    (
        "1.eJxdUktOw0AMZQXHQJp1VSUIBHTNLRCqrInTWpqMI3vSD1UPyY2w86kQq7Gfv-95LkF5kIhhEz4EjmEVtMcYNpfAQ4nceU"
        "DxZHgv2FAsLBo2n6EDVQMb7Ms-fFmUlQodcIw5kHEHC9A6EKHgjoUiJMMMoFxQIBbirBNShCCZnYeUrICHXG6eYIuC2TedUi"
        "Fry9LNpR2WPTe2LAyFg_uywznWUrJJs4OnmIYGG_eu7kLXJ2cZfEakHp280re9T1W1CnxASdCHTbV-NXX2IOj2i9nobWrr0p"
        "h0lHdeKUOaZl1ChlG-WarEx7FjtbamWtA6vqyr6-qWN2k5J9ZP6-clzSrq66gxjYI4jf_XwQPm4sPMzpy3i98GW085GYlFyY"
        "Qg2bbdil1kAbWAlJvypmHbzix7ThTPC7UlpSPVbWS1mtoJQQLp_gKKefwRVM7e6H36WNRS_IMsYtbj9zpAmg7sI66-qCpnV_"
        "ju7uHn8e3-F1bl3gQ",
        DRAWN,
    ),
]


def packed(settings):
    return "1." + base64.urlsafe_b64encode(zlib.compress(json.dumps(settings).encode() + b"\0")).decode()


@pytest.mark.parametrize(("link", "scene"), STORED, ids=["format 1 example", "format 1 drawing"])
def test_stored_links_open_whole(link, scene):
    assert from_link(link) == scene
    assert from_link(to_link(scene)) == scene


def test_a_full_drawing_fits_exactly():
    points = np.random.default_rng(0).integers(0, [1001, 1001, 2], (2000, 3))
    scene = drawing_scene(blank(2).with_points(points))
    assert len(to_link(scene)) < 9000
    assert from_link(to_link(scene)) == scene


def test_an_example_of_counts_has_a_link():
    assert from_link(to_link(example_scene("admissions"))) == example_scene("admissions")


def test_an_upload_has_no_link():
    assert to_link(Scene("Upload", Spec("secret"))) is None


@given(st.integers(0, len(STORED[1][0]) - 3))
def test_a_link_that_is_cut_short_is_refused(length):
    with pytest.raises(InputError, match="damaged"):
        from_link(STORED[1][0][:length])


@pytest.mark.parametrize(
    "change",
    [
        {"source": "Upload"},
        {"example": "../secret"},
        {"cutoff": 2},
        {"cutoff": "0.5"},
        {"lesson": 9},
        {"spec": {"outcome": "nothing"}},
        {"spec": {"outcome": "purchased", "counts": "age"}},
        {"recipe": {"size": 10**9}},
        {"policy": {"rule": "magic"}},
        {"drawing": {"rulers": []}},
        {"unknown": 1},
    ],
)
def test_values_out_of_range_are_refused(change):
    settings = asdict(example_scene())
    assert from_link(packed(settings)) == example_scene()
    with pytest.raises(InputError, match="damaged"):
        from_link(packed(settings | change))


def test_newer_and_oversized_links_say_so():
    with pytest.raises(InputError, match="newer"):
        from_link("2.abc")
    with pytest.raises(InputError, match="too long"):
        from_link("1." + "a" * 13_000)
    with pytest.raises(InputError, match="damaged"):
        from_link(packed(asdict(replace(example_scene(), solver="x" * 200_000))))


def test_a_filter_keeps_blanks_only_if_its_link_says_so():
    spec = {"outcome": "survived", "predictors": ["sex"]}
    settings = {"source": "Example", "example": "titanic"}
    for said, rows in (({}, 892), ({"blank": True}, 892 + 263)):
        filters = [{"column": "age", "levels": None, "low": 18, "high": None} | said]
        scene = from_link(packed(settings | {"spec": spec | {"filters": filters}}))
        assert from_link(to_link(scene)) == scene
        assert fit_spec(table_of(scene).frame, scene.spec).observations == rows


def test_a_stored_link_with_labels_shrinkage_a_marker_and_a_test_set_opens_whole():
    link = (
        "1.eJxtVMuO2zAM7LfoHATOFouiuRVFr70XwcJgZNrLriwJkpyNG_jfS0qWkz5ONinRnBkOfVPRTUGjOqpvVxi9QbVT0aNWx5tyU9"
        "JulLM4hQtdsONDH7AjnVyI6nhSMOQCvMoJxIh2wPDV8Jt64YyLlLhObs6YUxYHqCnrJKMh4eACaTCc5ATZhAF0ImdjyaRAYPjdTs"
        "ZwgZts2qKAPQa0QqFcBRt7F0Yp3fB5QxbVC5-PmF5dx5QEo1OSCAOufXoy3HoN8KrN1DHnHFlnW7zgQ-M3RN-OFCPZoUrBFw2cUb"
        "CebgzUTKPlXgWFhazllxxMlhIHMwL3Y4QJvTo-75uFP_HqTMfaywjiKwQuavZPzyKzoPm4sLBowaS5QlnDNkxGOjiLbUS1CIcy06"
        "NKlMCSViKYJo_54_SLn09Ns1PugsGAl06fdveuW9MDf6wL8J653pQ0CoXkykoMYNy7FDWVTrM_LNkFlGUTGe-Wqm8MUmTlzA8UJT"
        "ahOfNdBqTZewKhZwsgw4jOMNhK3bCAllG1gW1UkzFBSJtdpuT6fmXjnSE9Vwr1ikyx1S5yzUHgg4EwPibY19nJJJo3-89lR6gn_Z"
        "Cpoh3yklzAFFeWFmn2QkKCRVCz-dgZcpWsrSc8erCdwc1jfLgK54GY86nZHfLKRKxpi_fNOM9tmWkKE7LYPhFTG2v8c-qGdYAjhD"
        "cR8R-T8gwlXwootj64M5zJZJ55BLs_pKvqHp72z0tBFsVuyNrxTbrkxd22AwZgSqmtrEufIbjJy28m_0fe3flsNhJekHb_26cVas"
        "HxN9T151AWYna8yFY9eoEXbVk-_AYyzKqZ"
    )
    assert from_link(link) == replace(
        example_scene("titanic"),
        spec=replace(
            example_scene("titanic").spec,
            transforms=(("age", "spline"),),
            method="lasso",
            penalty_rule="one_se",
            keep_missing=("age",),
            labels=(Label("age", "Age", "years", 5.0),),
            holdout=Share(0.25, 3),
        ),
        by_size=True,
        optimism=True,
        judging=Judging(
            MarkerChoice("age", True, False, None, 12.5),
            "test",
            ("age",),
            True,
            "sex",
            True,
            (MarkerChoice("age"),),
        ),
    )
