"""What a chart says beneath itself once it is saved, and so has no page around it."""

from explorer.cutoff.counts import CountsTable
from explorer.cutoff.cutoffs import Cutoffs
from explorer.present.charts import Json
from explorer.present.estimators import estimator_words
from explorer.present.phrases import full_event_name
from explorer.results.model import Model
from explorer.text import counted, cutoff_text, quoted, ratio_text


def captioned(drawn: Json, *sentences: str) -> Json:
    """A copy of a figure with these sentences after any that it has."""
    return drawn | {"caption": [*drawn.get("caption", ()), *filter(None, sentences)]}


def cases_caption(counts: CountsTable, event: str, noun: str = "case") -> str:
    return f"{counted(counts.positives + counts.negatives, noun)}, {counts.positives:,} with {quoted(event)}."


def model_caption(model: Model) -> str:
    cases = cases_caption(
        model.counts, full_event_name(model), "training " * bool(model.spec.holdout) + "case"
    )
    whose = estimator_words(model).says("{} fit", "The fit")
    return f"{cases} {whose} has an AUC of {ratio_text(Cutoffs(model.counts).auc)} on them."


def cutoff_caption(cutoff: float) -> str:
    """Of a model."""
    return f"Cutoff: probability ≥ {cutoff_text(cutoff)}."
