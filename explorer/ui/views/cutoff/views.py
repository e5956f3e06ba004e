"""The views beside the main picture, with their rivals and groups."""

from explorer.cutoff.roc_analysis import RocAnalysis
from explorer.numeric import Floats
from explorer.present.cutoff.scale import scale_for
from explorer.present.cutoff.views.calibration import calibration_view
from explorer.present.cutoff.views.groups import group_view
from explorer.present.cutoff.views.linked import linked_views
from explorer.present.cutoff.views.rivals import MOST_RIVALS, PINNED, entrants, rival_words
from explorer.present.cutoff.views_schema import ViewMenus, ViewsMessage, ViewsPart
from explorer.results.judging import Judged
from explorer.results.rivals import contest
from explorer.results.subgroups import grouping_columns
from explorer.text import shortened
from explorer.ui import judging, state
from explorer.ui.views.cutoff.bar import numeric_columns


def part(judged: Judged, roc: RocAnalysis, stops: Floats) -> ViewsPart:
    scene, key = state.scene(), (roc, *stops)
    asked, group, by_group = entrants(scene), scene.judging.group, None
    found = judging.remember("rivals", asked, lambda: contest(judged, *asked), "Comparing…" * any(asked))
    if group is not None:
        by_group = judging.remember(
            "groups", (key, group), lambda: group_view(judged, group, roc, stops), "Counting by group…"
        )
    return {
        "views": judging.remember(
            "cutoff-views", (key, found), lambda: linked_views(roc, scale_for(roc.cases), stops, found)
        ),
        "rivals": rival_words(judged.scorer, found),
        "byGroup": by_group,
        "calibration": judging.remember(
            "calibration",
            None,
            lambda: calibration_view(judged, roc),
            "Checking calibration…",
        ),
        "menus": _menus(),
    }


def _menus() -> ViewMenus:
    scene = state.scene()
    (columns, pinned), marker, group = entrants(scene), scene.judging.marker, scene.judging.group

    def options(names: list[str]) -> list[tuple[str, str]]:
        return [(f":{name}", shortened(scene.spec.name_of(name), 40)) for name in dict.fromkeys(names)]

    others = [name for name in numeric_columns() if not (marker and name == marker.column)]
    return {
        "rivals": [("pinned", PINNED)] * bool(scene.pinned) + options([*others, *columns]),
        "chosen": ["pinned"] * bool(pinned) + [f":{name}" for name in columns],
        "most": MOST_RIVALS,
        "groups": [("", "Nothing"), *options(_grouping())],
        "group": "" if group is None else f":{group}",
    }


def _grouping() -> list[str]:
    scene = state.scene()
    spec, chosen = scene.spec, scene.judging.group
    names = [*state.about_table("grouping", None, grouping_columns), *spec.categorical, chosen]
    return [name for name in names if name is not None and name not in (spec.outcome, spec.size_column)]


def receive(message: ViewsMessage) -> None:
    if "rivals" in message:
        known, asked = {*numeric_columns(), *state.scene().judging.rivals}, message["rivals"][:MOST_RIVALS]
        columns = tuple(one[1:] for one in asked if one.startswith(":") and one[1:] in known)
        judging.change(rivals=columns, against_pinned="pinned" in asked)
    if "group" in message:
        column = message["group"][1:]
        judging.change(group=column if column in _grouping() else None)
