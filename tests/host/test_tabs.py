import time

from explorer.host import tabs
from explorer.host.tabs import Tabs
from explorer.ui.tab import Tab
from explorer.workspace.history import History
from explorer.workspace.workspace import File, Upload, Workspace

HOUR, PLENTY = 3600, 10**9


def tab_with(content):
    return Tab(History(Workspace(upload=Upload(File("a.csv", content=content)))), caches={"model": {}})


def test_a_token_brings_its_tab_to_a_new_connection_and_no_other_does():
    kept, tab = Tabs(lambda session: False), tab_with(b"mine")
    token = kept.keep("first", tab)
    placeholder = kept.keep("second", Tab(History()))
    assert kept.resume("second", "guess") is None
    resumed = kept.resume("second", token)
    assert (resumed.history, resumed.caches) == (tab.history, tab.caches)
    assert kept.keep("second", resumed) == token
    assert kept.resume("third", placeholder) is None
    # The first connection may come back after all, or be closed. Neither touches the second's tab.
    assert kept.keep("first", tab) != token
    kept.rest("first", 0)
    assert kept.resume("second", token) is resumed


def test_a_duplicated_tab_goes_its_own_way():
    kept, tab = Tabs(lambda session: True), tab_with(b"mine")
    token = kept.keep("first", tab)
    copy = kept.resume("second", token)
    assert (copy is tab, copy.history) == (False, tab.history)
    assert kept.keep("second", copy) != token == kept.keep("first", tab)


def test_a_resting_tab_keeps_its_choices_alone_until_its_time_is_up():
    kept = Tabs(lambda session: session == "open")
    tokens = [kept.keep(session, tab_with(b"mine")) for session in ("open", "old", "new")]
    kept.rest("old", 0)
    kept.rest("new", HOUR)
    kept.expire(tabs.HOURS_KEPT * HOUR + 1, PLENTY)
    found = [kept.resume(f"back-{token}", token) for token in tokens]
    assert [one and one.history for one in found] == [
        tab_with(b"mine").history,
        None,
        tab_with(b"mine").history,
    ]
    assert found[2].caches == {}


def test_past_the_memory_limit_the_oldest_go_and_a_shared_file_counts_once():
    kept, shared, tokens = Tabs(lambda session: False), bytes(1_000_000), []
    for since, content in enumerate([bytes(1_000_001), shared, bytes(1_000_002), shared, shared]):
        tokens.append(kept.keep(str(since), tab_with(content)))
        kept.rest(str(since), since)
    kept.expire(5, 2_500_000)
    assert [kept.resume(token, token) is not None for token in tokens] == [False, True, True, True, True]


def test_an_idle_tab_gives_up_its_results_and_keeps_its_choices_and_lessons():
    kept, tab = Tabs(lambda session: True), tab_with(b"mine")
    tab.caches = {"model": {"model": (1, 2)}, "lessons": {"steps": {3: 1}}}
    kept.keep("open", tab)
    kept.lighten(time.monotonic() - 60)
    assert tab.caches["model"]
    kept.lighten(time.monotonic() + 1)
    assert (tab.caches["model"], tab.caches["lessons"]) == ({}, {"steps": {3: 1}})
    assert tab.history == tab_with(b"mine").history
