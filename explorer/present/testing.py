"""A test set in words: which rows it holds, and why some of them get no score."""

from typing import Any

import pandas as pd

from explorer.data.filters import blank_reason, outside_reason
from explorer.data.reasons import missing
from explorer.data.sample import Sampled, short_event_name
from explorer.data.spec import Filter, Share
from explorer.data.terms import LINE
from explorer.numeric import Mask
from explorer.present.model.blocks import Table
from explorer.present.phrases import sentences
from explorer.results.judging import NewCases, Scorer, held_out_cases
from explorer.results.prediction import Reason
from explorer.results.split import Split
from explorer.text import count_text, counted, listed, percent, shortened

_MOST_REASONS = 4
# With fewer cases of an outcome, a share of them has a 95% interval some 35 points wide.
_FEW = 30


def reason_text(model: Sampled, reason: Reason) -> str:
    name, what = reason.names[0], "combination" if reason.names[1:] else "value"
    kind = next((one.kind for one in model.sample.predictors if one.name == name), LINE)
    wanted = f"a number {kind.domain}, as its {kind.noun} needs" if kind.domain else "a usable number"
    return {
        "filtered": outside_reason(name),
        "filtered blank": blank_reason(name),
        "missing": missing(name),
        "unreadable": f"{missing(name)} or unreadable",
        "unseen": f"{name} is a category that the model never saw",
        "unusable": f"{name} is not {wanted}",
        "tie": f"the data hold no case with this {what} of {listed(reason.names, quote=False)}",
    }[reason.obstacle]


def unjudged_text(own: Sampled, new: NewCases) -> str:
    """ "9 rows with no score (age is missing) and 2 rows with no outcome"; empty if every row is judged."""
    lost = {f"no score ({_why_unscored(own, new)})": new.unscored, "no outcome": new.unknown}
    return " and ".join(f"{counted(rows, 'row')} with {what}" for what, rows in lost.items() if rows)


def unscored_reasons(own: Sampled, new: NewCases) -> dict[str, Mask]:
    """In words. The table's own cells are already read, so there a number that is absent is simply missing."""

    def text(reason: Reason) -> str:
        is_blank = reason.obstacle == "unreadable" and new.frame is own.frame
        return missing(reason.names[0]) if is_blank else reason_text(own, reason)

    return {text(reason): rows for reason, rows in new.withheld.items()}


def _why_unscored(own: Sampled, new: NewCases) -> str:
    counts = {why: int(rows.sum()) for why, rows in unscored_reasons(own, new).items()}
    if len(counts) == 1:
        return next(iter(counts))
    each = [
        f"{count_text(counts[why])} because {why}" for why in sorted(counts, key=lambda why: -counts[why])
    ]
    each[_MOST_REASONS:] = ["and others"] * (len(each) > _MOST_REASONS)
    return "; ".join(each + ["some for several reasons"] * (sum(counts.values()) > new.unscored))


def held_out_text(scorer: Scorer) -> str:
    new = held_out_cases(scorer)
    lost = unjudged_text(scorer, new)
    return sentences(
        f"{counted(len(new.rows), 'row is', 'rows are')} held out, to test the fit on.",
        lost and f"That test leaves out {lost}.",
    )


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
    drawn = "Rows are drawn whole" if own.spec.shape else "That share of each outcome is drawn"
    return sentences(
        f"{drawn} (seed {rule.seed})." if isinstance(rule, Share) else "",
        f"Training has the {counted(blank, 'row')} in which this column is blank." if blank else "",
        lost and f"The test leaves out {lost}.",
        f"With {counted(fewer, 'test case')} of the rarer outcome, its figures will be rough."
        * (0 < fewer < _FEW),
        "These are the training rows again, so they are no test." * split.repeats,
    )
