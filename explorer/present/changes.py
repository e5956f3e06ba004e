"""What a change did to the workspace, in words: for Undo, and for choices that moved to another table."""

from dataclasses import fields

from explorer.text import count_text, listed, quoted, rows_named
from explorer.workspace.carrying import Lost
from explorer.workspace.uploads import Loaded
from explorer.workspace.workspace import Workspace

_MOST_LOST = 6
# By field of a Scene, a Spec or a Judging. A change is named by the first that differs.
_CHANGES = {
    "source": "change of source",
    "example": "change of example",
    "recipe": "change of sample",
    "drawing": "change to the drawing",
    **dict.fromkeys(("trials", "non_events", "counts"), "change of what a row is"),
    "outcome": "change of outcome",
    **dict.fromkeys(("positive", "negative"), "change of event"),
    "predictors": "change of predictors",
    "categorical": "change of a column’s kind",
    "interactions": "change of interactions",
    "transforms": "change of a bend",
    "merges": "change of merged levels",
    "filters": "change of filters",
    "excluded": "change of rows left out",
    "reference": "change of reference level",
    "keep_missing": "change to how missing values are kept",
    "labels": "change of a column’s name, unit or step",
    "method": "change of method",
    **dict.fromkeys(("penalty", "penalty_rule"), "change of penalty"),
    "holdout": "change of test set",
    "pinned": "change of pinned model",
    "case": "change to the typed case",
    "by_size": "change to the order of effects",
    "optimism": "correction for optimism",
    "marker": "change of score or its cutoff",
    "cases": "change of the cases judged",
    **dict.fromkeys(("rivals", "against_pinned"), "change of rivals"),
    "group": "change of groups",
    "wobble": "resampling",
    "pins": "pinned attempt",
    **dict.fromkeys(("solver", "learning_rate", "start"), "change to the solver"),
    **dict.fromkeys(("policy", "cutoff"), "change of cutoff"),
}


def change_text(one: Workspace, other: Workspace) -> str:
    """Such as "change of predictors"."""
    if [file.content for file in one.files] != [file.content for file in other.files]:
        return "change of file" if one.upload != other.upload else "change of second file"
    if one.upload != other.upload:
        return "change to how the file is read"
    pairs = zip(*((at.scene, at.scene.spec, at.scene.judging) for at in (one, other)), strict=True)
    changed = {
        part.name for a, b in pairs for part in fields(a) if getattr(a, part.name) != getattr(b, part.name)
    }
    return next((text for name, text in _CHANGES.items() if name in changed), "last change")


def carried_text(loaded: Loaded) -> str:
    gone = [one.column for one in loaded.lost if one.choice == "column"]
    told = [f"It has no column {listed(gone)}."] * bool(gone)
    told += [_lost_text(loaded, one) for one in loaded.lost if one.choice != "column"]
    if len(told) > _MOST_LOST:
        told[_MOST_LOST:] = [f"And {count_text(len(told) - _MOST_LOST)} more."]
    upload = loaded.workspace.upload
    if not (loaded.news and upload):
        return " ".join(told)
    several = loaded.table and len(loaded.table.reading.sheets or ()) > 1
    sheet = f"sheet {quoted(loaded.table.reading.sheet)} of " if loaded.table and several else ""
    if loaded.news == "unlike":
        ending = (
            "It is unlike the last table, so the model starts afresh. Undo brings the last analysis back."
        )
    else:
        ending = "Your other choices carry over." if told else "All your choices carry over."
    return " ".join([f"Now using {sheet}{quoted(upload.file.name)}.", *told, ending])


def _lost_text(loaded: Loaded, lost: Lost) -> str:
    name, values, event = quoted(lost.column), listed(lost.values), loaded.workspace.scene.spec.positive
    return {
        "kind": f"{name} is now a {''.join(lost.values)}.",
        "outcome": f"{name} no longer holds {values}"
        + (f", and the event is {listed(event)}." if event else "."),
        "reference": f"{values} is no longer the reference level of {name}.",
        "merge": f"{values} of {name} are no longer merged.",
        "filter": f"The filter on {name} no longer applies.",
        "holdout": f"{name} no longer gives a test set, so no rows are held out.",
        "transform": f"{name} is no longer bent, as it is not a number.",
        "rows": f"No row here has the values of {rows_named(lost.values)}, so you no longer leave that out.",  # type: ignore[arg-type]
        "case": f"The typed case’s {name} is no longer {values}.",
        "sheet": f"It has no sheet {name} with your columns: check the sheet on the Data page.",
        "other sheet": f"Your choices on sheet {name} no longer apply.",
        "pinned": "The pinned model no longer applies.",
    }[lost.choice]
