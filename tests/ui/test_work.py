import gc
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from streamlit.testing.v1 import AppTest

from explorer import InputError
from explorer.results import cross_validation as folds
from explorer.results.cross_validation import cross_validate
from explorer.ui.tab import Tab
from explorer.ui.views import cutoff as page
from explorer.ui.work import Job
from explorer.workspace.history import History
from explorer.workspace.scene import example_scene
from explorer.workspace.workspace import Workspace


def script():
    from explorer.ui.views.cutoff import show

    show()


def test_the_page_answers_while_cross_validation_is_still_running(monkeypatch):
    release, payloads = Event(), []
    monkeypatch.setattr(folds, "cross_validate", lambda model: release.wait(60) and cross_validate(model))
    monkeypatch.setattr(page, "mount", lambda module, payload, *rest: payloads.append(payload))
    app = AppTest.from_function(script, default_timeout=30)
    app.session_state.tab = tab = Tab(History(Workspace(example_scene("titanic"))))
    app.run()
    assert payloads[-1]["cells"]
    assert payloads[-1]["validated"] is None
    release.set()
    tab.workers.shutdown()
    app.run()
    assert payloads[-1]["validated"]["values"]["auc"] == ["0.839"]


def test_a_job_that_is_let_go_stops_after_its_step_or_never_starts():
    began, release, done = Event(), Event(), []

    def step(number):
        began.set()
        release.wait(60)
        done.append(number)

    with ThreadPoolExecutor(1) as workers:
        jobs = [Job(workers, lambda: map(step, (1, 2))), Job(workers, lambda: [step(3)])]
        began.wait(60)
        jobs.clear()
        gc.collect()
        release.set()
    assert done == [1]


def test_a_job_gives_its_refusal_each_time_and_lets_a_bug_through():
    def refuse():
        raise InputError("No rows.")

    with ThreadPoolExecutor(1) as workers:
        refused, broken = Job(workers, refuse), Job(workers, lambda: [1 / 0])
    for _ in range(2):
        with pytest.raises(InputError, match="No rows"):
            refused.result()
    with pytest.raises(ZeroDivisionError):
        broken.result()
