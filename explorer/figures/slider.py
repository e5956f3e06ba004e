"""The payload of the cutoff slider that several pages share."""

from explorer.analysis.words import cutoff_text
from explorer.cutoff.counts import Floats
from explorer.figures.base import Json


def slider_payload(stops: Floats) -> Json:
    return {"values": stops.tolist(), "texts": [cutoff_text(stop) for stop in stops.tolist()]}
