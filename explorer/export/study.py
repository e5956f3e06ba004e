"""An analysis as it stands when it is exported, and the results that the report, Word and the workbook share."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from explorer.cutoff.policy import CutoffPolicy
from explorer.data.examples import EXAMPLES
from explorer.data.table import ReadOptions
from explorer.export.cutoff_methods import further_methods
from explorer.export.methods import methods
from explorer.present.checks.optimism import is_quick
from explorer.present.cutoff.payload import report_payload, validated_model
from explorer.present.cutoff.schema import CutoffPayload
from explorer.present.model.blocks import Block, Heading, Prose
from explorer.present.model.separation import explain_separation
from explorer.present.overview.tables import paper_tables
from explorer.present.phrases import full_event_name
from explorer.results.cross_validation import TooFewCases, Validation, cross_validate
from explorer.results.judging import Judged, Scorer, tested
from explorer.results.model import Model
from explorer.results.optimism import REPEATS, Optimism, Refits, optimism_of, validate
from explorer.workspace.scene import Scene, threshold_of


@dataclass(frozen=True, eq=False)
class Study:
    """`own` is the model, or the marker if there is none.

    on_show    what the Cutoff page shows, if not `own` on its own rows
    set_aside  a reason for each row of the file that the reader took for no case
    validate   gives the model's cross-validation, where the app may already have it
    refits     of the model to its resamples, as far as the app has got
    """

    own: Scorer
    scene: Scene
    on_show: Judged | None = None
    read: ReadOptions = field(default_factory=ReadOptions)
    set_aside: Collection[str] = ()
    validate: Callable[[], Validation | TooFewCases] | None = None
    refits: Sequence[Refits] = ()

    @property
    def model(self) -> Model | None:
        return self.own if isinstance(self.own, Model) else None

    @cached_property
    def judged(self) -> Judged:
        return self.on_show or Judged(self.own)

    @cached_property
    def test(self) -> Judged | None:
        return tested(self.judged)

    def on_test_cases(self) -> "Study":
        """Or as it is, if there are none."""
        return replace(self, on_show=self.test) if self.test else self

    @cached_property
    def threshold(self) -> tuple[float, CutoffPolicy]:
        """Of what is judged, as a score."""
        return threshold_of(self.scene, self.judged.scorer)

    @cached_property
    def validation(self) -> Validation | TooFewCases | None:
        if not (model := validated_model(self.judged)):
            return None
        return self.validate() if self.validate else cross_validate(model)

    @cached_property
    def optimism(self) -> Optimism | None:
        """None where it would be slow, and was not asked for."""
        model = self.model
        if not (model and model.design.terms and (self.scene.optimism or is_quick(model))):
            return None
        return optimism_of(model, self.refits) if len(self.refits) == REPEATS else validate(model)

    @cached_property
    def separation_cause(self) -> str:
        return explain_separation(self.model) if self.model else ""

    @property
    def title(self) -> str:
        own, event = self.own, full_event_name(self.own)
        return (
            f"Logistic regression of {event}"
            if isinstance(own, Model)
            else f"{own.predictor.name} as a marker of {event}"
        )

    def cutoff_page(self, binned: bool) -> CutoffPayload:
        return report_payload(self.judged, self.scene, self.validation, binned)

    def methods(self, page: CutoffPayload, name_rows: bool, whole: bool = True) -> list[Prose]:
        """Unless `whole`, they leave out the rivals, groups and resamples, for a file that does."""
        further = (
            further_methods(self.own, self.judged, self.scene, page, self.optimism is not None)
            if whole
            else []
        )
        policy, validated = (
            replace(self.threshold[1], rule=page["rule"]),
            isinstance(self.validation, Validation),
        )
        done = methods(
            self.own,
            page["cutoff"],
            policy,
            self.read,
            validated,
            name_rows,
            self.set_aside,
            self.judged,
            [*further, self.separation_cause],
        )
        credit = self.scene.example and f"Data: {EXAMPLES[self.scene.example].credit}"
        return [Prose(text, "paragraph") for text in (done, credit) if text]


def paper_blocks(model: Model, discreet: bool) -> list[Block]:
    first, second = paper_tables(model, every_column=False, discreet=discreet)
    return [
        *(Heading("Table 1. The predictors, by outcome"), first),
        *(Heading(f"Table 2. Odds ratios for “{full_event_name(model)}”"), second),
    ]
