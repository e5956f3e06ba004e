"""Missing values in words: what they cost, and how they were kept."""

from explorer.data.columns import MISSING_LEVEL
from explorer.data.design import Predictor
from explorer.present.phrases import sentences, value_text
from explorer.results.missing import Loss, loss_to_missing
from explorer.results.model import Model
from explorer.text import count_text, counted, listed, percent, quoted, shortened

_MOST_NAMED = 3


def cost_text(model: Model, loss: Loss) -> str:
    """ "Missing values cost 264 rows: age 263 and fare 1." """
    names = {model.spec.name_of(column): rows for column, rows in loss.lacking.items()}
    cost = counted(loss.rows, "training row" if model.spec.holdout else "row")
    if len(names) == 1:
        return f"Missing values of {next(iter(names))} cost {cost}."
    each = [f"{name} {count_text(rows)}" for name, rows in names.items()]
    if (more := len(each) - _MOST_NAMED) > 1:
        each[_MOST_NAMED:] = [f"{more} other predictors"]
    shared = " Some lack several." * (sum(names.values()) > loss.rows)
    return f"Missing values cost {cost}: {listed(each, quote=False)}.{shared}"


def short_cost_text(model: Model, loss: Loss) -> str:
    """To follow the count of rows left out: "263 lack age, and differ in outcome." """
    one = loss.rows == 1
    what = (
        "a predictor"
        if len(loss.lacking) > 1
        else shortened(model.spec.name_of(next(iter(loss.lacking))), 24)
    )
    differ = f", and {'differs' if one else 'differ'} in outcome" * loss.differs
    return f"{count_text(loss.rows)} {'lacks' if one else 'lack'} {what}{differ}."


def difference_text(model: Model, loss: Loss) -> str:
    """Nothing unless the outcomes of the rows left out differ beyond chance."""
    told = f"They are unlike the rest: {_shares(model, loss)}. Leaving them out may bias the model."
    return told * loss.differs


def _shares(model: Model, loss: Loss) -> str:
    lost, kept = percent(loss.events / loss.cases), percent(model.class_sizes[0] / model.observations)
    return f"{quoted(model.short_event_name)} in {lost} of their cases, against {kept} of those used"


def kept_text(model: Model, predictor: Predictor) -> str:
    """How this predictor's blanks were kept; nothing if it has none in the rows used."""
    if predictor.is_indicator or predictor.column not in model.spec.keep_missing:
        return ""
    blanks = int(model.frame[predictor.column].isna().to_numpy()[model.sample.used].sum())
    if predictor.filled is not None:
        how = f"set to its median ({value_text(predictor, predictor.filled)}) and marked by an indicator"
    else:
        level = dict(predictor.merged).get(MISSING_LEVEL, MISSING_LEVEL)
        how = f"counted as the level {quoted(level)}"
    rows = counted(blanks, "training row" if model.spec.holdout else "row")
    return f"Where {quoted(predictor.name)} was missing ({rows}), it was {how}." * bool(blanks)


def missing_methods(model: Model) -> str:
    loss, differed = loss_to_missing(model), ""
    if loss and loss.differs:
        differed = f"The rows left out for missing predictors differed in outcome: {_shares(model, loss)}."
    return sentences(differed, *(kept_text(model, one) for one in model.sample.predictors))
