"""What a restore makes of each kind of difference between two homes."""

import shutil
from datetime import date, timedelta
from itertools import permutations
from pathlib import Path

import pytest

from ludolog import scores
from ludolog.engine.dealing import deal
from ludolog.host import backup, upkeep
from ludolog.scores.daily import daily_status
from tests import releases
from tests.host.backup.homes import HOUR, begun, everything, send, shown
from tests.host.toys import add, added


def wins(host):
    """Return the number of wins, and the entries in the table of fewest moves."""
    games = scores.load(host).games
    tables = [t for game in games for c in game.categories for t in c.tables if t.key == "moves"]
    return sum(game.won for game in games), [e.value for table in tables for e in table.ranking()]


def by_line(host, field):
    return {added(host.open(it.id)): getattr(it, field) for it in host.library.summaries()}


def daily(host, days_ago=0):
    return host.begin(
        deal(host.rules("count"), {"goal": 6}, day=date.today() - timedelta(days_ago))
    )


def test_a_new_device_gets_every_match_score_name_and_streak(homes, database_url):
    old = homes.new(database_url)
    for days_ago in range(3):
        add(daily(old, days_ago), 3, 3)
    old.library.rename(begun(old, 1).id, "Zoë's 三")
    old.library.archive(begun(old, 2, 2, 2).id)
    old.library.strike(begun(old, 1, 1, 1, 3).id, ["moves"])
    new = homes.copy(old)
    assert everything(new) == everything(old) and shown(new) == shown(old)
    assert wins(new) == (5, [2, 2, 2, 3])
    assert daily_status(new.library, "count").streak.current == 3


def test_a_match_begun_here_and_finished_there_counts_once(homes, database_url):
    here = homes.new(database_url)
    match = begun(here, 3)
    there = homes.copy(here)
    add(there.open(match.id), 3)
    add(daily(there), 1)
    here.library.rename(match.id, "Named after it ended elsewhere")
    assert backup.restore(here, homes.backup(there)).results == {"extended": 1, "new": 1}
    assert backup.restore(there, homes.backup(here)).results == {"updated": 1, "unchanged": 1}
    assert wins(here) == (1, [2]) and shown(here) == shown(there)
    assert there.library.find(match.id).name == "Named after it ended elsewhere"
    assert not [verdict for verdict in upkeep.verify(here) if verdict.fault]


def test_both_lines_are_kept_and_the_first_to_finish_counts(homes):
    here = homes.new()
    match = begun(here, 3)
    there = homes.copy(here)
    add(match, 1, 2)
    add(there.open(match.id), 3)
    assert wins(there) == (1, [2])
    homes.swap(here, there)
    assert set(by_line(here, "id")) == {(3, 1, 2), (3, 3)}
    assert wins(here) == (1, [3]) and shown(here) == shown(there)
    assert added(there.open(match.id)) == (3, 3), "an id goes on naming the line that it did"


def test_of_two_first_tries_at_a_daily_the_earlier_ranks(homes):
    here, there = homes.new(), homes.new()
    add(daily(here), 2, 2, 2)
    add(daily(there), 3, 3)
    homes.swap(here, there)
    assert wins(here)[1] == [3] and shown(here) == shown(there)


@pytest.mark.parametrize("ahead", [0, HOUR])
def test_a_fact_made_after_the_lines_parted_stays_with_its_line(homes, ahead):
    here = homes.new()
    homes.ahead = ahead
    match = begun(here, 1)
    here.library.rename(match.id, "Both")
    there = homes.copy(here)
    add(there.open(match.id), 3)
    homes.ahead = 0
    add(match, 2)
    homes.swap(here, there)
    here.library.archive(match.id)
    homes.swap(here, there)
    assert by_line(there, "archived") == {(1, 2): True, (1, 3): False}
    assert by_line(there, "name") == {(1, 2): "Both", (1, 3): "Both"}


def test_a_name_on_the_start_of_several_lines_reaches_them_in_any_order(homes):
    first = homes.new()
    match = begun(first, 1)
    left, right = homes.copy(first), homes.copy(first)
    add(left.open(match.id), 2)
    add(right.open(match.id), 3)
    first.library.rename(match.id, "Late")
    for paths in permutations(map(homes.backup, (first, left, right))):
        assert by_line(homes.restored(*paths), "name") == {(1, 2): "Late", (1, 3): "Late"}


def test_the_later_fact_wins_for_each_key(homes):
    here = homes.new()
    match = begun(here, 3, 3).id
    there, old = homes.copy(here), homes.backup(here)
    here.library.rename(match, "Early")
    there.library.archive(match)
    there.library.rename(match, "Late")
    here.library.strike(match, ["moves"])
    assert wins(there) == (1, [2])
    homes.swap(here, there)
    backup.restore(here, old)
    for host in (here, there):
        found = host.library.find(match)
        assert (found.name, found.archived, wins(host)) == ("Late", True, (1, []))


def test_a_change_outlasts_what_it_replaced_even_from_a_clock_that_is_ahead(homes):
    fast = homes.new()
    match = begun(fast).id
    here = homes.copy(fast)
    homes.ahead = HOUR
    fast.library.rename(match, "Zulu")
    homes.ahead = 0
    homes.swap(here, fast)
    here.library.rename(match, "Alpha")
    homes.swap(here, fast)
    assert [host.library.find(match).name for host in (here, fast)] == ["Alpha", "Alpha"]


def test_a_backup_makes_matches_that_were_moved_by_import_rank_again(homes):
    old, new = homes.new(), homes.new()
    send(old, begun(old, 3, 3).id, new)
    assert wins(new) == (0, [])
    homes.swap(old, new)
    assert wins(new) == wins(old) == (1, [2])


def test_a_match_that_someone_else_finished_stays_unranked(homes):
    here, friend = homes.new(), homes.new()
    match = begun(here, 3)
    before = homes.backup(here)
    add(friend.open(send(here, match.id, friend)), 3)
    send(friend, match.id, here)
    send(friend, begun(friend, 3, 3).id, here)
    after = homes.backup(here)
    for host in (homes.restored(before, after), homes.restored(after, before)):
        assert [it.unranked for it in host.library.summaries()] == ["it was imported"] * 2


def test_a_match_whose_game_is_missing_is_restored(homes, host):
    old = homes.new()
    match = begun(old, 3, 3)
    backup.restore(host, homes.backup(old))
    assert "count" not in host.catalog.games and wins(host) == (1, [2])
    assert host.library.find(match.id) == old.library.find(match.id)


def test_a_home_of_the_first_release_moves_whole(homes, host):
    host.folders.data.mkdir()
    shutil.copy(Path(releases.__file__).parent / "0.1.0" / "ludolog.db", host.database)
    assert host.library.count() and everything(homes.copy(host)) == everything(host)
