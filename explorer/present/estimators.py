"""What is said about each estimator, wherever its fit is shown."""

from dataclasses import dataclass

from explorer.results.model import Model


@dataclass(frozen=True)
class EstimatorWords:
    """`whose` qualifies "fit", "curve" or "method", and is empty for the default, which goes without saying.

    chosen  why its curve is the reported fit, where the user asked for it
    """

    whose: str = ""
    chosen: str = ""

    def says(self, sentence: str, otherwise: str = "") -> str:
        """`sentence` with "{}" as whose fit it is; `otherwise` for the default estimator."""
        return sentence.format(self.whose) if self.whose else otherwise


WORDS = {
    "mle": EstimatorWords(),
    "firth": EstimatorWords(
        whose="Firth’s",
        chosen="As you chose, this gentler curve is the reported fit. It corrects small-sample bias.",
    ),
}


def estimator_words(model: Model) -> EstimatorWords:
    return WORDS[model.estimator.name]
