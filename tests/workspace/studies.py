"""An invented study, and an analysis of it that uses every kind of choice."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.cutoff.policy import CutoffPolicy
from explorer.data.spec import Filter
from explorer.workspace.scene import with_spec
from explorer.workspace.uploads import with_file, with_kind, with_reading
from explorer.workspace.workspace import Answer, File, Workspace

_rng = np.random.default_rng(5)
STUDY = pd.DataFrame(
    {
        "age": _rng.integers(20, 80, 120),
        "dose": _rng.uniform(1, 9, 120).round(2),
        "site": _rng.choice(["North", "South", "East", "West"], 120),
        "stage": _rng.integers(1, 4, 120),
    }
)
STUDY["cured"] = np.where(_rng.logistic(size=120) < 0.4 * STUDY.dose - 0.04 * STUDY.age, "Yes", "No")
STUDY.loc[[3, 50], "age"] = 999


def csv(frame, name="study.csv", **options):
    return File(name, content=frame.to_csv(index=False, **options).encode())


def edited(loaded, **fields):
    scene = loaded.workspace.scene
    return replace(
        loaded, workspace=replace(loaded.workspace, scene=with_spec(scene, replace(scene.spec, **fields)))
    )


def analysed(file=None):
    loaded = with_file(Workspace(), None, file or csv(STUDY))
    loaded = with_reading(loaded.workspace, loaded.table, missing_codes=(("age", ("999",)),))
    loaded = replace(with_kind(loaded.workspace, loaded.table, "stage", numeric=False), table=loaded.table)
    loaded = edited(loaded, predictors=("age", "site"), positive=("No",), negative=("Yes",))
    pinned = loaded.workspace.scene.spec
    loaded = edited(
        loaded,
        predictors=("age", "dose", "site", "stage"),
        interactions=(("age", "dose"),),
        transforms=(("dose", "log"),),
        reference=(("site", "South"), ("stage", "2")),
        merges=(("site", ("East", "West")),),
        filters=(Filter("age", low=22.0),),
        excluded=(7, 30),
    )
    workspace = loaded.workspace
    scene = replace(
        workspace.scene, pinned=pinned, cutoff=0.35, policy=CutoffPolicy(miss_cost=4.0), solver="gradient"
    )
    upload = replace(workspace.upload, answers=(Answer("groups", "dose"),))
    return replace(loaded, workspace=replace(workspace, scene=scene, upload=upload))
