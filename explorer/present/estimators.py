"""What is said about each estimator, wherever its fit is shown."""

from dataclasses import dataclass

from explorer.results.model import Model


@dataclass(frozen=True)
class EstimatorWords:
    """`whose` qualifies "fit", "curve" or "method", and is empty for the default, which goes without saying.

    chosen     why its curve is the reported fit, where the user asked for it
    tag        follows a model's predictors where models are compared
    inference  under the coefficients: where their intervals and tests come from
    methods    the same, in the words of a paper
    """

    inference: str
    methods: str
    whose: str = ""
    chosen: str = ""
    tag: str = ""

    def says(self, sentence: str, otherwise: str = "") -> str:
        """`sentence` with "{}" as whose fit it is; `otherwise` for the default estimator."""
        whose = self.whose[:1].upper() + self.whose[1:] if sentence.startswith("{}") else self.whose
        return sentence.format(whose) if whose else otherwise


NO_INFERENCE = (
    "There are no p-values or intervals: the penalty pulls every estimate towards zero on purpose, "
    "so the usual ones would be wrong."
)


def _shrinking(name: str, whose: str) -> EstimatorWords:
    return EstimatorWords(
        inference=NO_INFERENCE,
        methods=f"Coefficients were estimated by {name}-penalised likelihood, with every term standardised for "
        "the penalty and the intercept unpenalised, as in glmnet. They are reported in the original units, "
        "without intervals or tests, since the usual ones do not hold after shrinkage.",
        whose=whose,
    )


WORDS = {
    "mle": EstimatorWords(
        inference="Intervals are by profile likelihood; z and p are Wald’s.",
        methods="Coefficients were estimated by maximum likelihood, with 95% profile-likelihood intervals "
        "and Wald tests.",
    ),
    "firth": EstimatorWords(
        inference="They are Firth’s, with intervals and tests from the penalised likelihood.",
        methods="Coefficients were estimated by Firth’s penalised likelihood, with 95% penalised "
        "profile-likelihood intervals and penalised likelihood-ratio tests.",
        whose="Firth’s",
        tag=" (Firth)",
        chosen="As you chose, this gentler curve is the reported fit. It corrects small-sample bias.",
    ),
    "lasso": _shrinking("lasso", "the lasso’s"),
    "ridge": _shrinking("ridge", "the ridge’s"),
}


def estimator_words(model: Model) -> EstimatorWords:
    return WORDS[model.estimator.name]
