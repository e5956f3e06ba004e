"""What there is to know about choosing a cutoff, before any one is looked at."""

from dataclasses import dataclass, replace

from explorer.cutoff.cutoffs import Cutoffs
from explorer.cutoff.metrics import METRICS
from explorer.cutoff.policy import RULES, CutoffPolicy, Rule
from explorer.cutoff.rounding import rounded_inwards, rounded_optimum
from explorer.cutoff.scored_cases import ScoredCases
from explorer.cutoff.stops import coarse_stops, slider_stops
from explorer.numeric import Floats


@dataclass(frozen=True, eq=False)
class RocAnalysis:
    """`optima` holds each rule's cutoff under `policy`, and `stops` includes them. `best_j` is Youden's.

    Those and the `good_range` come from the training cases alone.
    `printed_range` is `good_range` rounded inwards. If `binned`, it is drawn without showing where any case lies.
    """

    cases: ScoredCases
    policy: CutoffPolicy
    optima: dict[Rule, float]
    stops: Floats
    auc: float
    auc_interval: tuple[float, float]
    best_j: float
    good_range: tuple[float, float]
    printed_range: tuple[float, float]
    binned: bool


def roc_analysis(cases: ScoredCases, policy: CutoffPolicy, binned: bool = False) -> RocAnalysis:
    counts, judged = cases.choosing, Cutoffs(cases.counts)
    optima = {rule: rounded_optimum(counts, replace(policy, rule=rule)) for rule in RULES}
    exact = Cutoffs(counts).good_range()
    printed = rounded_inwards(*exact, optima["youden"], counts)
    return RocAnalysis(
        cases,
        policy,
        optima,
        (coarse_stops if binned else slider_stops)(cases.counts, optima.values()),
        judged.auc,
        judged.auc_interval(),
        float(METRICS["youden"].of(counts.matrices([optima["youden"]]))[0]),
        printed if binned else exact,  # each exact end is a case's score
        printed,
        binned,
    )
