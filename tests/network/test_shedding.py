"""Expired rooms leave the database, and nothing else does."""

import pytest

from ludolog.network.server import own_database
from ludolog.network.server.shedding import Shedding
from ludolog_storage import shedding
from ludolog_storage.chain import follow
from ludolog_storage.errors import StorageError
from tests.network.test_lobby import give_up
from tests.network.test_race import Clock

DAY = 24 * 3600 * 1000


def two_rooms(party, database, clock):
    """Leave a room of two rounds that is 8 days old, one of 6 days, and a match of no room."""
    server = party.serve(database, now=clock)
    ann, bob = party.pair(server, "sliding")
    give_up(party, ann, bob)
    party.start(ann, bob)
    for each in (server, ann, bob):
        each.close()
    host = party.server_host(database)
    old = set(host.library.log.streams())
    clock.now += 2 * DAY
    server = party.serve(database, server.port, now=clock)
    cat, dan = party.pair(server, "battleship")
    for each in (server, cat, dan):
        each.close()
    host.new("sliding")
    clock.now += 6 * DAY
    return host, old, (ann, cat), server.port


def contents(log):
    return {stream: list(log.read(stream)) for stream in log.streams()}


def assert_append_only(log):
    with pytest.raises(StorageError, match="append-only"):
        log.database.write([("DELETE FROM events", ())])


def test_the_servers_own_database_sheds_an_expired_room_with_its_matches(party):
    clock = Clock()
    host, old, (ann, cat), port = two_rooms(party, None, clock)
    log = host.library.log
    before = contents(log)
    party.serve(port=port, now=clock)
    party.until(lambda: not old & set(log.streams()))
    assert len(old) == 5
    assert contents(log) == {name: before[name] for name in before.keys() - old}
    assert sorted(row["id"] for row in log.rows()) == host.library.ids()
    assert_append_only(log)
    assert party.connect(ann.ticket).why == "no-room"
    assert party.connect(cat.ticket).match.seats == (0,)


def test_any_other_database_keeps_the_matches_since_it_may_be_a_history(party, database_url):
    clock = Clock()
    host, _, (ann, _), _ = two_rooms(party, database_url, clock)
    log, stream = host.library.log, f"room/{ann.ticket.code}"
    before, rows = contents(log), log.rows()
    for _ in range(2):
        party.serve(database_url, now=clock)
    party.until(lambda: stream not in log.streams())
    del before[stream]
    assert (contents(log), log.rows()) == (before, rows)
    assert_append_only(log)


def test_a_room_that_expires_with_its_guests_in_it_takes_no_more_events(party):
    clock = Clock()
    ann = party.create(party.serve(now=clock), "sliding")
    clock.now += 8 * DAY
    Shedding(own_database(party.server_folders), True, 7 * DAY / 1000, clock).shed()
    ann.ready()
    party.until(lambda: ann.why == "no-room")
    assert party.server_host().library.log.streams() == []


def test_a_stream_that_woke_up_stays_and_a_failure_leaves_the_trigger(party, database_url):
    log = party.server_host(database_url).library.log
    log.append("room/A", [first := follow(None, "opened", {}, 5)])
    assert shedding.idle_streams(log.database, "room/", 10) == ["room/A"]
    log.append("room/A", [follow(first, "joined", {}, 10)])
    shedding.delete(log.database, "room/A", 10, [])
    with pytest.raises(TypeError):
        shedding.delete(log.database, "room/A", 11, None)
    assert log.length("room/A") == 2
    assert_append_only(log)


def test_the_file_shrinks(party):
    path, log = own_database(party.server_folders), party.server_host().library.log
    events = [follow(None, "opened", {})]
    for _ in range(300):
        events.append(follow(events[-1], "began", "damaged" * 1000))
    log.append("room/A", events)
    log.close()
    assert path.stat().st_size > 2_000_000
    Shedding(path, True, 0, Clock()).shed()
    assert path.stat().st_size < 100_000
