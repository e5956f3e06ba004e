import pytest

from explorer import InputError, fit, read_table
from explorer.data import limits
from explorer.data.examples import Recipe, generate
from explorer.data.limits import MB
from explorer.host import seats
from explorer.host.options import Options
from explorer.host.seats import Seats
from explorer.host.shares import TABS_EACH, Shares, shares_of
from explorer.workspace.saved import from_saved, to_saved
from explorer.workspace.uploads import with_file
from explorer.workspace.workspace import Workspace
from tests.cases import fit_all, random_table
from tests.workspace.studies import csv


@pytest.fixture
def room(monkeypatch):
    """Two seats, and 1,000 MB of which `used` are taken. Sessions are connected until they are `gone`."""
    made = Seats(
        Shares(upload=10, each=250, together=1000, visitors=2), lambda session: session not in made.gone
    )
    made.gone, made.used = set(), 300
    monkeypatch.setattr(seats, "memory_in_use", lambda: made.used * MB)
    return made


def test_the_default_limits_are_the_manuals(monkeypatch):
    shares = shares_of(Options(max_memory=2000), None)
    assert shares == Shares(upload=10, each=250, together=2000, visitors=250)
    monkeypatch.setattr(limits, "_in_force", shares.limits)
    refusals = {
        "10 MB": lambda: read_table(bytes(10 * MB + 1)),
        "250,000 rows": lambda: read_table(b"1,0\n" * 251_000),
        "250,000 rows. Choose": lambda: generate(Recipe(size=1_000_000)),
        "500 columns": lambda: read_table((b"1," * 500 + b"1\n") * 3),
        "2,500,000 cells": lambda: read_table((b"1," * 19 + b"1\n") * 126_000),
        "100": lambda: fit_all(random_table(300, 100)),
        "4 million": lambda: fit(
            random_table(50_000, 1).assign(g=[f"g{n % 90}" for n in range(50_000)]), "y", ["g"]
        ),
    }
    for limit, attempt in refusals.items():
        with pytest.raises(InputError, match=f"this server’s limit (of|is) {limit}"):
            attempt()


def test_the_limits_grow_so_that_homework_on_the_offered_file_opens(monkeypatch):
    offered = with_file(Workspace(), None, csv(random_table(60_000, 1).round(2)))
    shares = shares_of(Options(max_upload=1), offered)
    monkeypatch.setattr(limits, "_in_force", shares.limits)
    assert shares.upload == 3
    assert len(from_saved(to_saved(offered.workspace, offered.table))[1].frame) == 60_000


def test_a_seat_is_a_browsers_and_outlasts_a_reload(room):
    for session, visitor in (("a1", "ann"), ("a2", "ann"), ("b1", "bob")):
        room.take(session, visitor)
    with pytest.raises(InputError, match="as many visitors"):
        room.take("c1", "cy")
    room.gone.add("b1")
    room.take("c1", "cy")
    room.take("b2", "bob")
    assert (room.others_of("a1"), room.others_of("b2")) == (["a2"], [])


def test_one_browser_cannot_open_tabs_without_end(room):
    for tab in range(TABS_EACH):
        room.take(str(tab), "ann")
    with pytest.raises(InputError, match="Close one"):
        room.take("more", "ann")
    room.take("b1", "bob")


def test_large_work_stops_before_the_memory_is_gone_and_newcomers_when_it_is(room):
    with pytest.raises(InputError, match="250 MB of memory for each visitor"):
        room.require_room("a1", 200 * MB, 51 * MB)
    for session in ("a1", "a1", "a1", "b1"):
        room.require_room(session, 0, 200 * MB)
    with pytest.raises(InputError, match="too full"):  # though the first two have yet to fill theirs
        room.require_room("c1", 0, 200 * MB)
    room.used = 900
    room.take("a1", "ann")
    room.used = 1001
    room.take("a2", "ann")
    with pytest.raises(InputError, match="as many visitors"):
        room.take("b1", "bob")
