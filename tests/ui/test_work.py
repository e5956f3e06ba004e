from threading import Event

from streamlit.testing.v1 import AppTest

from explorer.results import cross_validation as folds
from explorer.results.cross_validation import cross_validate
from explorer.ui.views import cutoff as page
from explorer.workspace.scene import example_scene


def script():
    from explorer.ui.views.cutoff import show

    show()


def test_the_page_answers_while_cross_validation_is_still_running(monkeypatch):
    release, payloads = Event(), []
    monkeypatch.setattr(folds, "cross_validate", lambda model: release.wait(60) and cross_validate(model))
    monkeypatch.setattr(page, "mount", lambda module, payload, *rest: payloads.append(payload))
    app = AppTest.from_function(script, default_timeout=30)
    app.session_state.scene = example_scene("titanic")
    app.run()
    assert payloads[-1]["cells"]
    assert payloads[-1]["validated"] is None
    release.set()
    app.session_state["rules-job"].result()
    app.run()
    assert payloads[-1]["validated"]["values"]["auc"] == ["0.839"]
