"""Lesson 7: more terms always suit the points at hand, fresh points disagree, and a penalty trades between them."""

from functools import lru_cache, partial
from itertools import islice

from explorer.lessons.freedom import readings
from explorer.lessons.freedom.numbers import FEWEST_OF_A_CLASS, MOST_TERMS, Split, sizes_at_hand, split_of
from explorer.lessons.freedom.picture import (
    BAD_MISS,
    MOST_DRAWN,
    PENALTY,
    TERMS,
    likelihood_plot,
    points_plots,
)
from explorer.lessons.lesson import Lesson, Task, part_note
from explorer.lessons.schema import Formula, Moves, Page
from explorer.lessons.subjects import measurements, narrowed, wave
from explorer.present.charts import Json
from explorer.results.model import Model
from explorer.text import count_text, whole_percent

_SAMPLES_SHOWN = 6
_TEXTS = (
    (
        "Each added **term** lets the curve bend more. The likelihood of the points at hand can only rise.",
        "**Fresh points** have the same source, but the fit never sees them. When the curve chases luck, "
        "they pay: that is **overfitting**.",
    ),
    (
        "Another sample has the same pattern, but other luck. Earlier samples stay as thin lines.",
        "With few terms, their curves tend to agree. With many, each chases its own points. Try both.",
    ),
    (
        "Keep every term, but add a **penalty** for large coefficients to the cost. This one, **ridge**, "
        "pulls them towards zero.",
        "The points at hand can only lose by it. Fresh points often gain, until the curve is too flat. "
        "The thin curve has no penalty.",
    ),
)
_PER_POINT: Formula = (
    ["log-odds = b₀ + b₁x + b₂x² + …"],
    ["likelihood per point = likelihood", {"power": "1/n"}],
    [{"note": f"Bad miss: what happened was given under {whole_percent(BAD_MISS)}"}],
    [{"note": "Share: of yeses, among points with similar x"}],
)
_RIDGE: Formula = (
    ["minimise cost + ", ("λ", "2"), " (b₁² + b₂² + …)"],
    [{"note": "Each term is first scaled to a standard deviation of 1"}],
)


class FreedomLesson(Lesson):
    name = "Too much freedom"
    title = "Can a curve fit too well?"
    steps = ("1 Add terms", "2 Draw again", "3 Add a penalty")
    about = ("Simulated: the true curve turns twice.",)
    at_work = ("Model", "try it under Shrinkage")
    task = Task(
        (
            "Drag until every term is in.",
            "In step 2, draw three new samples.",
            "In step 3, find the best penalty.",
        ),
        "The points at hand always ask for more freedom. Only points that the fit has not seen can say how much "
        "is too much.",
    )

    def __init__(self, model: Model) -> None:
        super().__init__(narrowed(model, measurements(model)[:1]))
        self.part = part_note(model, self.model)
        self.split = lru_cache(4 * _SAMPLES_SHOWN)(partial(split_of, self.model))
        self.need = ""
        if min(sizes_at_hand(self.model)) < FEWEST_OF_A_CLASS:
            self.need = f"enough cases to fit {FEWEST_OF_A_CLASS} of each class, and to hold out as many"
        elif not self.split(0):
            self.need = "more values at which the classes overlap, or a bent curve has no best fit"

    @classmethod
    def example(cls) -> Lesson:
        return cls(wave())

    @staticmethod
    def lacks(model: Model) -> str:
        return (
            "" if measurements(model) else "This lesson needs a numeric predictor with more than two values."
        )

    def moved(self, controls: Json, message: Moves) -> Json:
        return {**controls, **message, "sample": controls.get("sample", 0) + message.get("again", False)}

    def page(self, controls: Json) -> Page:
        if self.need:
            return self.borrowed(controls, self.need)
        step, sample = controls.get("step", 0), controls.get("sample", 0)
        penalised = step == 2
        *earlier, split = self._samples(sample, _SAMPLES_SHOWN if step == 1 else 1)
        rail, curves = (PENALTY, split.by_penalty) if penalised else (TERMS, split.by_terms)
        asked = controls.get(rail.name, [(1, MOST_TERMS, 0)[step]])[0]
        stop = round(min(max(asked, 0), curves.last))
        if penalised:
            text, reading = readings.penalty_text(stop), readings.of_penalty(split, stop)
            others = [(split, curves.betas[0])] * bool(stop)
        else:
            text = readings.terms_text(stop) + " (limit)" * (stop == curves.last < MOST_TERMS)
            reading = readings.of_samples([*earlier, split], stop) if step else readings.of_terms(split, stop)
            others = [(one, one.nested[stop]) for one in earlier if stop <= one.by_terms.last]
        at_hand, fresh = points_plots(self.model, split, curves.betas[stop], others)
        at_hand["caption"] = _caption(split, len(split.at_hand.x), "points at hand", curves.at_hand[stop])
        fresh["caption"] = _caption(split, len(split.fresh.x), "fresh points", curves.fresh[stop])
        plots = [likelihood_plot(rail, curves, stop, text, [one.by_terms for one in earlier]), at_hand, fresh]
        dragged, is_best = rail.name in controls, bool(curves.fresh[stop] == curves.fresh.max())
        met = [
            dragged and not penalised and stop == curves.last,
            sample >= 3,
            dragged and penalised and is_best,
        ]
        formula = _RIDGE if penalised else _PER_POINT
        return Page(
            _TEXTS[step], formula, reading, plots, (), met, self._note(split), {"again": "New sample"}
        )

    def _samples(self, newest: int, count: int) -> list[Split]:
        """The latest, oldest first. One that could not be fitted is passed over, and the first always can be."""
        found = filter(None, map(self.split, range(newest, -1, -1)))
        return list(islice(found, count))[::-1]

    def _note(self, split: Split) -> str:
        crowded = max(split.fresh.events.sum(), (1 - split.fresh.events).sum()) > MOST_DRAWN
        return (
            f"Curves are fitted to a seeded random {count_text(len(split.at_hand.x))} of your cases, and stay level "
            f"beyond them. The fresh points are others, held out. {self.part}{readings.limit_note(split)}"
            + f"At most {MOST_DRAWN} of a class are drawn."
            * bool(crowded)
        )


def _caption(split: Split, count: int, name: str, value: float) -> list[str]:
    return [f"{count_text(count)} {name}", readings.likelihood(split, value), "per point"]
