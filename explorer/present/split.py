"""What a choice of test set would give, before it is applied."""

from typing import Any

import pandas as pd

from explorer.data.sample import Sampled, short_event_name
from explorer.data.spec import Filter, Share
from explorer.present.model.blocks import Table
from explorer.present.new_cases import unjudged_text
from explorer.present.phrases import sentences
from explorer.results.split import Split
from explorer.text import count_text, counted, percent, shortened

# With fewer cases of an outcome, a share of them has a 95% interval some 35 points wide.
_FEW = 30


def split_table(own: Sampled, split: Split) -> Table:
    grouped = own.sample.trials is not None

    def cells(row: Any) -> dict[str, str]:
        share = f" ({percent(row.events / row.cases)})" if row.cases else ""
        return {
            "Set": ("Training", "Test")[row.Index],
            "Rows": count_text(row.rows),
            **({"Cases": count_text(row.cases)} if grouped else {}),
            f"Events: {shortened(short_event_name(own.spec, own.sample), 24)}": count_text(row.events)
            + share,
        }

    return Table("The two sets", pd.DataFrame(map(vars, (split.training, split.test))), cells)


def split_notes(own: Sampled, split: Split) -> str:
    rule, rows, lost = own.spec.holdout, split.new.scored, unjudged_text(own, split.new)
    blank = int(own.frame[rule.column].iloc[own.sample.used].isna().sum()) if isinstance(rule, Filter) else 0
    fewer = int(min(rows.events.sum(), (rows.sizes - rows.events).sum()))
    dropped = own.sample.rows_dropped
    drawn = "Rows are drawn whole" if own.spec.shape else "That share of each outcome is drawn"
    return sentences(
        f"{drawn} (seed {rule.seed})." if isinstance(rule, Share) else "",
        f"Training has the {counted(blank, 'row')} in which this column is blank." if blank else "",
        f"Neither set has the {counted(dropped, 'row')} left out." if dropped else "",
        lost and f"The test leaves out {lost}.",
        f"With {counted(fewer, 'test case')} of the rarer outcome, its figures will be rough."
        * (0 < fewer < _FEW),
        "These are the training rows again, so they are no test." * split.repeats,
    )
