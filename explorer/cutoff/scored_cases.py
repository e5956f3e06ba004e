"""Cases with a score and a known outcome: all that choosing a cutoff needs."""

from dataclasses import dataclass

from explorer.cutoff.counts import CountsTable


@dataclass(frozen=True, eq=False)
class ScoredCases:
    """`counts` is `count(scores, events, trials)`, which keeps all that matters. Higher means the event.

    outcome      the column that holds the classes `event` and `non_event`, or else `counts_events`
    short_event_name  the event's name where it must stand alone: "fraud = 1"
    score_name   what raw scores measure: "troponin"
    """

    counts: CountsTable
    outcome: str
    event: str
    non_event: str
    short_event_name: str
    counts_events: bool = False
    score_name: str = "probability"
