from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import pytest

from explorer.host import turns
from explorer.host.turns import Turns
from explorer.ui.work import Job


@pytest.mark.parametrize(("seconds", "overtakes"), [(60, False), (0, True)])
def test_a_run_waits_for_the_one_before_unless_that_overstays(seconds, overtakes):
    line = Turns(seconds, lambda: False)
    with ThreadPoolExecutor(1) as thread:
        with line.take():
            second = thread.submit(line.take()(lambda: "answered"))
            assert bool(wait([second], 30 if overtakes else 0.05).done) == overtakes
        assert second.result(30) == "answered"


def test_a_run_that_waits_for_a_slow_job_lets_the_next_go(monkeypatch):
    line, release = Turns(60, lambda: False), Event()
    monkeypatch.setattr(Job, "pacing", line)
    monkeypatch.setattr("explorer.ui.work._SLOW", -1)
    with ThreadPoolExecutor(2) as threads, line.take():
        job = Job(threads, lambda: [release.wait(60)])
        threads.submit(line.take()(release.set))
        assert job.is_done(30)


@pytest.fixture
def pauses(monkeypatch):
    """All work is slow from its start, and its pauses are only listed."""
    taken = []
    monkeypatch.setattr(turns, "_SLOW", -1)
    monkeypatch.setattr(turns, "_SLICE", -1)
    monkeypatch.setattr(turns, "sleep", taken.append)
    return taken


def test_slow_work_pauses_only_while_a_run_wants_the_processor(pauses):
    line = Turns(60, lambda: False)
    work = line.giving_way()(lambda: None)
    work()
    assert not pauses
    with line.take():
        work()
    assert set(pauses) == {turns._FOR_A_RUN}
    pauses.clear()
    work()
    assert not pauses


def test_short_of_memory_only_the_oldest_slow_work_goes_on(pauses):
    line, begun, done = Turns(60, lambda: True), Event(), Event()
    with ThreadPoolExecutor(1) as thread:
        thread.submit(line.giving_way()(lambda: begun.set() or done.wait(30)))
        begun.wait(30)
        assert not pauses
        line.giving_way()(lambda: None)()
        done.set()
    assert set(pauses) == {turns._FOR_MEMORY}
