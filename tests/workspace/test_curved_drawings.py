"""The canvas's curved boundary takes the terms that the points call for, and keeps to them."""

from dataclasses import replace

import numpy as np
import pytest

from explorer import open_analysis
from explorer.data.drawing import blank
from explorer.results.fitting import fit_spec
from explorer.workspace.edits import bending
from explorer.workspace.links import from_link, to_link
from explorer.workspace.saved import to_saved
from explorer.workspace.scene import drawing_scene, table_of, with_curve, with_points, with_spec
from explorer.workspace.workspace import Workspace


def drawn(shape, count):
    rng, event = np.random.default_rng(0), np.arange(count) % 2
    angle, side = rng.uniform(0, 2 * np.pi, count), rng.choice([-1, 1], count)
    across, up = {
        "ring": np.where(event, 100, 330) * np.array([np.cos(angle), np.sin(angle)]),
        "corners": 230 * np.array([side, side * (2 * event - 1)]),
        "moons": [240 * (event - 0.5 + np.cos(angle / 2)), (1 - 2 * event) * (300 * np.sin(angle / 2) - 50)],
        "hill": [300 * side * (1 - event), 0 * side],
        "wave": [200 * (event + side) - 100, 0 * side],
    }[shape] + rng.normal(500, 15, (2, count))
    drawing = blank(1 if shape in ("hill", "wave") else 2)
    return drawing_scene(drawing.with_points(zip(across, up, event, strict=True)))


def model_of(scene):
    return fit_spec(table_of(scene).frame, scene.spec)


def wrong(scene):
    counts = model_of(scene).cutoffs().at(0.5)
    return counts.fp + counts.fn


@pytest.mark.parametrize(
    ("shape", "count", "terms"),
    [
        ("ring", 24, 5),
        ("ring", 400, 5),
        ("corners", 12, 4),
        ("moons", 80, 7),
        ("hill", 9, 3),
        ("wave", 40, 4),
    ],
)
def test_each_shape_is_fitted_with_the_fewest_terms(shape, count, terms):
    straight = drawn(shape, count)
    curved = with_curve(straight, True)
    assert wrong(straight) > wrong(curved) == 0
    assert model_of(curved).cases.terms == terms
    assert with_curve(curved, False) == straight


def test_a_few_points_at_random_get_few_terms():
    for seed in range(20):
        points = np.random.default_rng(seed).integers(0, [1000, 1000, 2], (16, 3))
        assert model_of(with_curve(drawing_scene(blank(2).with_points(points)), True)).cases.terms <= 5


def test_the_terms_follow_new_points_through_an_empty_canvas():
    scene, corners = with_curve(drawn("ring", 40), True), drawn("corners", 30)
    for count in range(31):
        scene = with_points(scene, corners.drawing.points[:count])
    assert scene == with_curve(corners, True)


def test_terms_that_were_chosen_by_hand_stay():
    scene = with_curve(drawn("ring", 40), True)
    scene = with_spec(scene, bending(scene.spec, "x1"))
    assert with_points(scene, drawn("corners", 30).drawing.points).spec == scene.spec
    assert dict(scene.spec.transforms) == {"x1": "spline", "x2": "square"}


def test_a_link_and_a_saved_file_keep_the_splines_and_the_control():
    scene = replace(with_curve(drawn("moons", 80), True), cutoff=0.4)
    assert from_link(to_link(scene)) == scene
    reopened = open_analysis(to_saved(Workspace(scene), None))
    assert reopened.coefficients.equals(model_of(scene).coefficients)
    assert "x2''" in reopened.coefficients.index
