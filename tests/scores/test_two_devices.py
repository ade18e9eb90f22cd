"""Homes that hold the same matches and facts have the same scores, however those arrived."""

import time
from datetime import date
from itertools import permutations

import pytest

from ludolog import scores
from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog.matches.record import Record
from ludolog.scores.daily import daily_job, daily_status
from tests.host.toys import Add, add, install
from tests.scores.test_scores import count_to_six, tables


def carry(match, home):
    """Put a match into a home as its own."""
    events = list(match._store.events(match.id))
    time.sleep(0.002)
    return home.library.add(events, Record(events)).id


def daily(host):
    time.sleep(0.002)
    return host.begin(daily_job(host.rules("count"))())


def solve(match):
    time.sleep(0.002)
    match.clock.catch_up(60_000)
    match.play(0, [Add(3)] * 333)
    return match


def test_a_match_finished_on_two_devices_counts_once_by_its_earlier_end(toys, elsewhere):
    here = count_to_six(toys, 1)
    there = add(elsewhere.open(carry(here, elsewhere)), 1, 1, 3)
    time.sleep(0.002)
    add(here, 2, 3)
    assert tables(toys)["moves"] == [("Ada", 3)]
    carry(there, toys), carry(here, elsewhere)
    for home in (toys, elsewhere):
        (game,) = scores.load(home).games
        assert (game.played, game.won, game.wins.best) == (1, 1, 1)
        assert tables(home)["moves"] == [("Ada", 4)]
        reasons = [match.unranked for match in home.library.summaries()]
        assert reasons == ["a copy of it was finished first", ""]


def test_only_the_earliest_first_try_at_a_daily_puzzle_ranks(toys, elsewhere):
    first, second = solve(daily(elsewhere)), solve(daily(toys))
    assert scores.enter(toys, second.id).record
    carry(first, toys)
    (game,) = scores.load(toys).games
    assert {e.match for t in game.categories[0].tables for e in t.history} == {first.id}
    assert (game.played, game.unranked) == (2, 1)
    assert "only the first try" in toys.library.find(second.id).unranked
    assert daily_status(toys.library, "count", date.today()).streak.current == 1


@pytest.mark.parametrize("help_first", [True, False])
def test_help_on_another_devices_try_unranks_only_if_it_came_before_the_end(
    toys, elsewhere, help_first
):
    first, second = daily(toys), daily(elsewhere)
    steps = [lambda: solve(first), lambda: second.mark_helped("hint")]
    for step in steps[::-1] if help_first else steps:
        step()
        time.sleep(0.002)
    carry(add(second, 1), toys)
    reason = "help was used on a copy of it" if help_first else ""
    assert toys.library.find(first.id).unranked == reason


def test_ties_fall_the_same_in_any_order_of_arrival(toys, elsewhere, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 1_800_000_000 * 10**9)
    one = count_to_six(toys, 1)
    other = add(elsewhere.open(carry(one, elsewhere)), 1, 1, 3)
    matches = add(one, 2, 3), other, solve(daily(toys)), solve(daily(elsewhere))
    seen = set()
    for number, order in enumerate(list(permutations(matches))[::5]):
        with Host(Folders.under(tmp_path / str(number))) as home:
            for match in order:
                carry(match, install(home))
                (game,) = scores.load(home).games
            heads = {match.id: match.head for match in home.library.summaries()}
        entries = [e for c in game.categories for t in c.tables for e in t.history]
        seen.add((game.played, game.unranked, *((heads[e.match], e.value) for e in entries)))
    assert [(played, unranked, len(rest)) for played, unranked, *rest in seen] == [(3, 1, 4)]
