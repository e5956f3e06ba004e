from types import SimpleNamespace

import numpy as np
import pytest

from explorer.lessons.schema import LessonMessage
from explorer.present.cutoff.schema import CutoffMessage
from explorer.present.fit.schema import FitMessage
from explorer.ui import component


def deliver(monkeypatch, kind, body):
    """What the handler gets when the browser sends `body`, and the sequence number that is answered."""
    session, handled = {"key": {"message": {"sequence": 7, "body": body}}}, []
    monkeypatch.setattr(component, "st", SimpleNamespace(session_state=session))
    monkeypatch.setattr(
        component, "script_component", lambda name: lambda on_message_change, **_: on_message_change()
    )
    component.mount("any", {}, "key", handled.append, kind)
    return handled, session["key-answered"]


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        (CutoffMessage, {}),
        (CutoffMessage, {"choice": {"value": "2020-01-31"}, "prevalence": None}),
        (FitMessage, {"hand": ((1, 0.5), (2, 0.8)), "carryOn": True}),
        (LessonMessage, {"Log-odds": [0.3, 0], "desk": "a"}),
    ],
)
def test_a_good_message_reaches_its_handler(monkeypatch, kind, body):
    assert deliver(monkeypatch, kind, body) == ([body], 7)


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        (CutoffMessage, {"rows": "all"}),
        (CutoffMessage, {"choice": {"cutof": 0.5}}),
        (CutoffMessage, ["rows"]),
        (FitMessage, {"place": [None, 1]}),
        (FitMessage, {"place": [float("nan"), 1]}),
        (FitMessage, {"points": [[-1, 0, 1]]}),
        (LessonMessage, {"step": 9}),
    ],
)
def test_a_bad_message_is_answered_and_dropped(monkeypatch, kind, body):
    assert deliver(monkeypatch, kind, body) == ([], 7)


def test_a_payload_is_json_or_an_error():
    assert component.encoded({"NaN": ("é", np.float64(0.1))}) == '{"NaN":["é",0.1]}'.encode()
    for bad in (np.nan, -np.inf, np.int64(1), np.zeros(2)):
        with pytest.raises(ValueError, match=r"expected value|invalid number|Unable to serialize"):
            component.encoded([bad])
