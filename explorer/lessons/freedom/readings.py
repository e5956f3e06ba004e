"""What is said of each stop. Every comparison is between the numbers as they are printed."""

from collections.abc import Sequence

from explorer.lessons.freedom.numbers import MOST_TERMS, PENALTIES, Curves, Split
from explorer.text import counted, fixed, listed, number


def likelihood(split: Split, value: float) -> str:
    """No curve makes a point impossible, so this is never 0."""
    return fixed(value, split.decimals) if value else f"under {fixed(10**-split.decimals, split.decimals)}"


def terms_text(terms: int) -> str:
    return counted(terms, "term") if terms else "no terms"


def penalty_text(stop: int) -> str:
    return f"λ = {number(PENALTIES[stop], 1)}" if stop else "no penalty"


def of_terms(split: Split, terms: int) -> str:
    curves = split.by_terms
    best = curves.best
    if terms < best:
        return (
            f"With {terms_text(terms)} the curve is too stiff: fresh points do better with {best}. Add more."
        )
    if terms == best:
        onward = (
            "Now add more." if terms < curves.last else "In this sample they never turn against the curve."
        )
        return f"Fresh points do best with {terms_text(terms)}. {onward}"
    overfits = curves.fresh[terms] < curves.fresh[best] and curves.at_hand[terms] > curves.at_hand[best]
    trade = _trade(split, curves, best, terms)
    return f"From {terms_text(best)} to {terms}, {trade}.{' That is overfitting.' * bool(overfits)}"


def of_samples(splits: Sequence[Split], terms: int) -> str:
    """`splits` are the samples on the screen."""
    if len(splits) == 1:
        return "Was that a fluke? Press New sample, and the same terms are fitted to other points."
    bests = listed([one.by_terms.best for one in splits], quote=False, most=None)
    able = [one.by_terms.fresh for one in splits if one.by_terms.last >= terms]
    if not terms:
        return f"With no terms, every sample’s curve is flat. Fresh points do best with {bests} terms."
    worse = sum(fresh[terms] < fresh[:terms].max() for fresh in able)
    which = "" if len(able) == len(splits) else " that can take so many"
    tally = f"In {worse} of {counted(len(able), 'sample')}{which}"
    return f"{tally}, fewer terms beat {terms} on fresh points. They do best with {bests} terms."


def of_penalty(split: Split, stop: int) -> str:
    curves = split.by_penalty
    best = curves.best
    if not stop:
        advice = "Drag the handle right." if best else "In this sample no penalty does fresh points any good."
        return f"All {split.by_terms.last} terms are in, and nothing holds them back. {advice}"
    if curves.fresh[stop] == curves.fresh[best]:
        verdict = "No other suits them better."
    else:
        verdict = f"They would do better with {'a larger' if stop < best else 'a smaller' if best else 'no'} penalty."
    return f"With this penalty, {_trade(split, curves, 0, stop)}. {verdict}"


def limit_note(split: Split) -> str:
    """Why the handle stops short, if it does."""
    last = split.by_terms.last
    if last == MOST_TERMS:
        return ""
    why = (
        "would separate the points at hand, so it has no fit"
        if split.ends_separated
        else "cannot be fitted on these values"
    )
    return f"Term {last + 1} {why}. "


def _trade(split: Split, curves: Curves, start: int, end: int) -> str:
    def change(before: float, after: float) -> str:
        old, new = likelihood(split, before), likelihood(split, after)
        return (
            f"stays at {new}"
            if old == new
            else f"{'rises' if after > before else 'falls'} from {old} to {new}"
        )

    at_hand, fresh = (change(one[start], one[end]) for one in (curves.at_hand, curves.fresh))
    return f"the likelihood per point {at_hand} at hand, and {fresh} on fresh points"
