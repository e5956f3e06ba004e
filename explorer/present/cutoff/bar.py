"""The choices above the picture: what is thresholded, how it is read, and on which cases."""

from collections.abc import Sequence

from explorer.data.sample import short_event_name
from explorer.present.cutoff.schema import Bar, Reading
from explorer.results.judging import CaseSet
from explorer.results.markers import Marker, could_be_probabilities
from explorer.text import shortened
from explorer.workspace.scene import Scene

_LONGEST = 20


def bar_of(
    scene: Scene, numbers: Sequence[str], marker: Marker | None, cases: CaseSet, file: str | None
) -> Bar:
    """`numbers` are the columns on offer, and `file` names the second file if there is one."""
    spec, chosen = scene.spec, scene.judging.marker
    columns = dict.fromkeys([*numbers, *([chosen.column] if chosen else [])])
    sets = {"training": "Training rows" if spec.holdout or file else "All rows"}
    sets |= {"test": "Test rows"} if spec.holdout else {}
    sets |= {"file": shortened(file, _LONGEST)} if file else {}
    return {
        "scores": [("", "The model"), *((f":{name}", spec.name_of(name)) for name in columns)],
        "score": f":{chosen.column}" if chosen else "",
        "readings": list(_readings(marker).items()) if marker else [],
        "reading": _reading(marker) if marker else "",
        "case_sets": [*sets.items(), ("choose", "Change the test set…" if len(sets) > 1 else "A test set…")],
        "cases": cases,
    }


def _reading(marker: Marker) -> Reading:
    return "probability" if marker.is_probability else "lower" if marker.lower else "higher"


def _readings(marker: Marker) -> dict[Reading, str]:
    event = shortened(short_event_name(marker.spec, marker.sample), _LONGEST)
    readings: dict[Reading, str] = {"higher": f"High means {event}", "lower": f"Low means {event}"}
    values = marker.sign * marker.scored.counts.scores[[0, -1]]
    if could_be_probabilities(values / 100):
        readings["probability"] = (
            f"{'Probability' if could_be_probabilities(values) else '% chance'} of {event}"
        )
    return readings
