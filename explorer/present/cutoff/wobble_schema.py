"""What Python and the resampled cutoffs' picture send each other."""

from typing_extensions import TypedDict


class WobblePart(TypedDict, total=False):
    wobble: None


class WobbleMessage(TypedDict, total=False):
    wobble: bool
