"""Random runs of the workspace's transitions, against a plain list of what came before."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from explorer import InputError
from explorer.data.drawing import blank
from explorer.data.guess import with_outcome
from explorer.data.spec import Filter
from explorer.results.fitting import fit_spec
from explorer.workspace import edits, history, uploads
from explorer.workspace.history import History
from explorer.workspace.links import from_link, to_link
from explorer.workspace.saved import from_saved, to_saved
from explorer.workspace.scene import (
    can_draw,
    drawing_scene,
    example_scene,
    on_canvas,
    table_of,
    with_cutoff,
    with_spec,
)
from explorer.workspace.workspace import Course, File, Upload, Workspace, showing, with_source
from tests.workspace.studies import STUDY, csv

FILES = [
    csv(STUDY),
    csv(STUDY[::-1].drop(columns="dose")),
    csv(STUDY.rename(columns=str.upper), sep=";"),
    csv(STUDY.assign(stage=STUDY.site, site=STUDY.stage)),
    csv(STUDY.set_axis(list("abcde"), axis=1)),
    File("empty.csv", content=b" "),
]


def transitions(rng, workspace):
    """By name, those that the page would offer now."""
    scene, spec = workspace.scene, workspace.scene.spec
    uploaded = workspace.upload and workspace.upload.read()

    def shown(**fields):
        return showing(workspace, replace(scene, **fields))

    def modelled(spec):
        return showing(workspace, with_spec(scene, spec))

    found = {
        "source": lambda: with_source(workspace, rng.choice(["Example", "Upload", "Upload", "Draw"])),
        "example": lambda: showing(workspace, example_scene(rng.choice(["titanic", "challenger"]))),
        "file": lambda: uploads.with_file(workspace, uploaded, rng.choice(FILES)).workspace,
    }
    if scene.source == "Draw":
        points = [(rng.randrange(1000), rng.randrange(1000), rng.randrange(2)) for _ in range(9)]
        return found | {"draw": lambda: shown(drawing=scene.drawing.with_points(points))}
    if not (table := uploaded if scene.source == "Upload" else table_of(scene)):
        return found
    frame = table.frame
    name, other = rng.sample(list(frame.columns), 2)
    values = sorted({str(value) for value in frame[name].dropna()})[:3]
    found |= {
        "outcome": lambda: modelled(with_outcome(frame, spec, name)),
        "predictors": lambda: modelled(replace(spec, predictors=(name, other))),
        "interaction": lambda: modelled(replace(spec, interactions=((name, other),))),
        "bend": lambda: modelled(replace(spec, transforms=((name, "square"),))),
        "merge": lambda: modelled(edits.merging(spec, name, values[:2])),
        "filter": lambda: modelled(edits.filtering(spec, Filter(name, tuple(values)))),
        "reference": lambda: modelled(edits.with_reference(spec, name, values[-1])),
        "leave out": lambda: modelled(edits.excluding(spec, [rng.randrange(2, 20)])),
        "kind": lambda: uploads.with_kind(workspace, table, name, numeric=False).workspace,
        "pin": lambda: shown(pinned=spec),
        "cutoff": lambda: showing(workspace, with_cutoff(scene, rng.random())),
    }
    if scene.source == "Example":
        return found | {"copy": lambda: copied(workspace, frame)}
    return found | {
        "codes": lambda: (
            uploads.with_reading(workspace, table, missing_codes=((name, (values[0],)),)).workspace
        ),
        "header": lambda: uploads.with_reading(workspace, table, header_row=rng.choice([0, 1, 1])).workspace,
        "afresh": lambda: uploads.afresh(workspace, uploads.layout_only(workspace.upload.file)).workspace,
    }


def copied(workspace, frame):
    model = fit_spec(frame, workspace.scene.spec)
    if not can_draw(model):
        return workspace
    drawn = on_canvas(workspace.scene, model)
    assert drawn.cutoff == workspace.scene.cutoff
    return showing(workspace, drawn)


def check(workspace):
    """Whatever can be reached can be saved or linked, and opens whole."""
    opened, _ = from_saved(to_saved(workspace, None))
    assert replace(opened, upload=opened.upload and replace(opened.upload, record=None)) == workspace
    if link := to_link(workspace.scene):
        assert from_link(link) == workspace.scene
    slots = [one.slot for one in (workspace.scene, *workspace.parked)]
    assert len(set(slots)) == len(slots)


def test_any_run_of_changes_can_be_undone_redone_saved_and_linked():
    made = Counter()
    for seed in range(8):
        rng, now, seen, place = random.Random(seed), History(), [Workspace()], 0
        for _ in range(45):
            if (luck := rng.random()) < 0.1:
                now, place = now.undone(), max(0, place - 1)
            elif luck < 0.15:
                now, place = now.redone(), min(len(seen) - 1, place + 1)
            else:
                name, transition = rng.choice(list(transitions(rng, now.present).items()))
                try:
                    new = transition()
                except InputError:
                    made["refused"] += 1
                    continue
                if new != now.present:
                    made[name] += 1
                    seen, place = [*seen[: place + 1], new], place + 1
                    check(new)
                now = now.after(new)
            assert now.present == seen[place]
        assert [*now.past[::-1], now.present, *now.future] == seen
    assert len(made) == 20, made


def test_a_stroke_is_one_step_and_a_new_change_ends_redo():
    def drawn(count):
        return Workspace(drawing_scene(blank(1).with_points([(1, 1, 1)] * count)))

    now = History().after(drawn(1), "a").after(drawn(2), "a").after(drawn(3), "b")
    assert now.past == (drawn(2), Workspace())
    assert now.undone().after(drawn(4), "a") == History(drawn(4), (drawn(2), Workspace()), (), "a")


def test_the_drawings_that_undo_keeps_share_their_points():
    before = blank(1).with_points([[300, 400, 1]])
    assert before.with_points([[5, 5, 0], [300, 400, 1]]).points[1] is before.points[0]


def test_undo_leaves_ticks_alone():
    ticks = Course(frozenset({(1, 0)}))
    now = History().after(with_source(Workspace(), "Draw")).throughout(lambda one: replace(one, course=ticks))
    assert now.undone().present == Workspace(course=ticks)


@pytest.mark.parametrize(
    ("size", "steps"), [(10, 8), (history.MOST_BYTES // 3 - 20_000, 4), (2 * history.MOST_BYTES, 1)]
)
def test_undo_holds_few_large_files_but_always_the_last(size, steps):
    now = History()
    for number in range(8):
        now = now.after(Workspace(upload=Upload(File(f"{number}.csv", content=bytes(size)))))
    assert len(now.past) == steps
