"""Where each of the file's rows went, in counts that add up."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from explorer.cutoff.scored_rows import ScoredRows
from explorer.export.study import Study
from explorer.present.model.blocks import INDENT, Block, Heading, Table
from explorer.present.phrases import full_event_name, sentences
from explorer.results.markers import Marker
from explorer.text import count_text, quoted


class _Step(NamedTuple):
    name: str
    rows: int
    cases: float = np.nan
    events: float = np.nan


def flow_blocks(study: Study) -> list[Block]:
    return [Heading("The flow of rows"), flow_table(study)]


def flow_table(study: Study) -> Table:
    steps = pd.DataFrame([*_to_the_fit(study), *_to_the_test(study)])
    grouped = bool((steps.cases.fillna(steps.rows) != steps.rows).any())

    def cells(row: Any) -> dict[str, str]:
        counts = {"Rows": row.rows, **({"Cases": row.cases} if grouped else {}), "Events": row.events}
        return {"Step": row.name} | {
            name: "" if np.isnan(n) else count_text(int(n)) for name, n in counts.items()
        }

    note = sentences(
        f"An event is {quoted(full_event_name(study.own))}.",
        "A row with several reasons to be left out is counted here under the first."
        * bool(study.own.sample.overlap),
    )
    return Table("The flow of rows", steps, cells, footnote=note)


def _to_the_fit(study: Study) -> Iterator[_Step]:
    own, sample = study.own, study.own.sample
    yield _Step("In the table", len(own.frame) + len(study.set_aside))
    for reason, rows in Counter(study.set_aside).items():
        yield _Step(f"{INDENT}Set aside: {reason}", rows)
    gone = np.zeros(len(own.frame), dtype=bool)
    for reason, unusable in sample.unusable.items():
        if rows := int((unusable & ~gone).sum()):
            yield _Step(f"{INDENT}Left out: {reason}", rows)
        gone |= unusable
    if len(sample.held_out):
        yield _Step(f"{INDENT}Held out for testing", len(sample.held_out))
    yield _counted("Used to fit the model" if study.model else "Used", own.scored)
    if isinstance(marker := study.judged.scorer, Marker) and marker is not own:
        yield _counted(f"Used for the cutoff of {quoted(marker.predictor.name)}", marker.scored)


def _to_the_test(study: Study) -> Iterator[_Step]:
    if not (study.test and (new := study.test.new)):
        return
    yield _Step("In the second file" if study.test.which == "file" else "In the test set", len(new.rows))
    lacking = {"score": new.unscored, "outcome": new.unknown}
    yield from (_Step(f"{INDENT}Left out: no {what}", rows) for what, rows in lacking.items() if rows)
    yield _counted("Tested on", new.scored)


def _counted(name: str, rows: ScoredRows) -> _Step:
    return _Step(name, len(rows.events), int(rows.sizes.sum()), int(rows.events.sum()))
