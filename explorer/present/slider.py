"""The payload of the cutoff slider that several pages share, and the counts at its stops."""

from typing import TypedDict

from explorer.cutoff.counts import CountsTable
from explorer.numeric import Floats, Ints
from explorer.text import cutoff_text


class Stops(TypedDict):
    values: list[float]
    texts: list[str]


class Cells(TypedDict, total=False):
    tp: list[int]
    fp: list[int]
    fn: list[int]
    tn: list[int]


def slider_payload(stops: Floats) -> Stops:
    return {"values": stops.tolist(), "texts": [cutoff_text(stop) for stop in stops.tolist()]}


def cells(counts: CountsTable, tp: Ints, fp: Ints) -> Cells:
    fn, tn = counts.positives - tp, counts.negatives - fp
    return {"tp": tp.tolist(), "fp": fp.tolist(), "fn": fn.tolist(), "tn": tn.tolist()}
