"""New cases in words: how many there are, and why some of them get no score."""

from explorer.data.filters import blank_reason, outside_reason
from explorer.data.reasons import missing
from explorer.data.sample import Sampled
from explorer.data.terms import LINE
from explorer.numeric import Mask
from explorer.present.phrases import sentences
from explorer.results.judging import NewCases, Scorer, held_out_cases
from explorer.results.prediction import Reason
from explorer.text import count_text, counted, listed

_MOST_REASONS = 4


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
