"""Everything that the picture needs to show any penalty on offer without asking again."""

import numpy as np

from explorer.numeric import Floats
from explorer.present.captions import captioned, cases_caption
from explorer.present.charts import listed
from explorer.present.model.shrinkage.figures import held_out_figure, paths_figure
from explorer.present.model.shrinkage.schema import PenaltyStop, RuleMark, ShrinkagePayload
from explorer.present.model.shrinkage.words import RULES, penalty_text, validation_note
from explorer.present.phrases import full_event_name
from explorer.results.model import Model
from explorer.results.shrinkage import Paths
from explorer.stats.folds import FOLDS
from explorer.text import counted, fixed, number


def shrinkage_payload(model: Model, paths: Paths) -> ShrinkagePayload:
    assert model.shrunk
    penalty, tuning = model.shrunk.penalty, paths.tuning
    order = _lasting_first(paths.slopes)
    names = [model.design.names[1 + j] for j in order]
    slopes = dict(zip(paths.sizes.tolist(), paths.slopes, strict=True))
    slopes[penalty.size] = (model.estimate.beta * penalty.deviations)[1:]
    held = dict(zip(tuning.sizes.tolist(), tuning.means.tolist(), strict=True)) if tuning else {}
    sizes = sorted(slopes)

    def stop(size: float) -> PenaltyStop:
        own = slopes[size][order]
        score = f" Held-out log-likelihood: {fixed(held[size], 4)} per case." if size in held else ""
        return {
            "value": size,
            "text": penalty_text(size),
            "place": float(np.log10(np.clip(size, paths.sizes[-1], paths.sizes[0]))),
            "sentence": _remaining(own, penalty.lasso) + score,
            "heights": listed(own, 4),
            "texts": [number(one, 2) if one else "out" for one in own.tolist()],
            "heldOut": held.get(size),
        }

    rules = [
        RuleMark(
            rule=rule,
            label=words.label,
            meaning=f"Take {words.meaning}.",
            stop=sizes.index(tuning.size(rule)),
            note=f"This is {words.meaning}, over {FOLDS} folds. {validation_note(rule)}",
        )
        for rule, words in RULES.items()
        if tuning
    ]
    cases = cases_caption(model.counts, full_event_name(model))
    few = f"Held-out likelihoods need {FOLDS} cases of each outcome, so set the penalty by hand."
    return {
        "stops": list(map(stop, sizes)),
        "stop": sizes.index(penalty.size),
        "rule": model.shrunk.rule,
        "rules": rules,
        "note": f"You set this penalty. {validation_note(None)}" if tuning else few,
        "elsewhere": f"The rest of this report is for a penalty of {penalty_text(penalty.size)}.",
        "terms": names,
        "termsTitle": "Each term at this penalty, in log-odds per standard deviation",
        "paths": captioned(paths_figure(paths.sizes, paths.slopes[:, order], names), cases),
        "heldOut": captioned(held_out_figure(tuning), cases) if tuning else None,
    }


def _lasting_first(slopes: Floats) -> list[int]:
    """The terms by how large a penalty they survive, and then by size."""
    entry = np.where(slopes.any(axis=0), (slopes != 0).argmax(axis=0), len(slopes))
    return np.lexsort([-np.abs(slopes).sum(axis=0), entry]).tolist()


def _remaining(slopes: Floats, lasso: bool) -> str:
    kept, terms = int(np.count_nonzero(slopes)), len(slopes)
    if not kept:
        return "Every term is out, so all cases get the same probability."
    if not lasso:
        return "Ridge shrinks the terms, and drops none."
    if kept == terms:
        return "No term has dropped out."
    return f"{kept} of {counted(terms, 'term')} {'stays' if kept == 1 else 'stay'} in."
