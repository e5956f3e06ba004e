"""The payload of the cutoff slider that several pages share."""

from explorer.cutoff.counts import Floats
from explorer.present.charts import Json
from explorer.text import cutoff_text


def slider_payload(stops: Floats) -> Json:
    return {"values": stops.tolist(), "texts": [cutoff_text(stop) for stop in stops.tolist()]}
