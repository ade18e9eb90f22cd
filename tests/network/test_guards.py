"""What a server refuses, while a race in another room goes on."""

import json
import secrets
import socket
import sqlite3
from contextlib import closing, suppress

import pytest
from attrs import evolve
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ludolog.network import protocol
from ludolog.network.client import Plan
from ludolog.network.client.tickets import Ticket
from ludolog_storage import database
from tests.network.party import EIGHT, dealing_text


def serving(party, **limits):
    return party.serve(limits=limits, deal=dealing_text(EIGHT))


def finishes(party, ann, bob):
    for player in (ann, bob):
        party.play(player, "7", "8")
    return ann.match.outcome and bob.match.outcome and not ann.refusals


def in_seat(party, server, player):
    raw = party.raw(server)
    player.close()
    raw.hello(code=player.ticket.code, token=player.ticket.token)
    return raw


def slide(tile, name="slide"):
    return [{"move": name, "data": {"tile": tile}}]


@pytest.mark.parametrize(
    "text",
    ["", "{", "[]", b"\x00", "[" * 60_000, '{"type":"leave"}', '{"type":[]}', '{"type":"join"}'],
    ids=range(8),
)
def test_a_malformed_first_message_is_refused_for_good(party, text):
    raw = party.raw(serving(party))
    raw.socket.send(text)
    refusal = raw.next("refused")
    assert (refusal["why"], refusal["final"]) == ("malformed", True)
    with pytest.raises(ConnectionClosed):
        raw.next("welcome")


def test_another_protocol_says_what_to_install(party):
    refusal = party.raw(serving(party)).hello(protocol=protocol.VERSION + 1, novelty=True)
    assert refusal["why"] == "protocol"
    assert "Install the same version of Ludolog" in refusal["reason"]


def test_a_missing_plugin_or_other_rules_say_what_to_install(extras, party):
    server = party.serve()
    ann = party.create(server, "four-in-a-row")
    bob = party.join(server, ann, bundled_only=True)
    assert "Install the plugin with the game 'four-in-a-row', rules version 1" in bob.problem
    refusal = party.raw(server).hello(code=ann.ticket.code, games={"four-in-a-row": 2})
    assert "rules version 1, and you have version 2. Install the release" in refusal["reason"]
    assert "The server lacks the game 'chess'. Install" in party.create(server, "chess").problem
    assert "size cannot be 99" in party.create(server, "sliding", size=99).problem
    assert len(party.join(server, ann).room.people) == 2


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"moves": slide(3)}, "illegal"),
        ({"moves": slide(10**40)}, "illegal"),
        ({"moves": slide(7) + slide(3)}, "illegal"),
        ({"moves": slide("7")}, "malformed"),
        ({"moves": slide(7, "jump")}, "malformed"),
        ({"moves": [{"move": "setup", "data": {"tiles": [1, 2, 3, 0]}}]}, "malformed"),
        ({"moves": []}, "malformed"),
        ({"moves": slide(7) * 501}, "malformed"),
        ({"moves": slide(7), "seat": 1}, "malformed"),
        ({"moves": slide(7), "round": 2}, "phase"),
        ({"moves": slide(7), "id": 5, "after": 4}, "stale"),
    ],
    ids=range(11),
)
def test_a_bad_move_is_refused_and_changes_nothing(party, fields, why):
    server = serving(party)
    ann, bob = party.pair(server, "sliding")
    raw = in_seat(party, server, ann)
    raw.send("play", **{"round": 1, "id": 1, "after": 0, **fields})
    assert raw.next("refused")["why"] == why
    ann = party.connect(ann.ticket)
    assert (ann.position, ann.me.moves) == (EIGHT, 0)
    assert finishes(party, ann, bob)


def test_moves_out_of_turn_by_spectators_and_undo_in_a_duel_are_refused(party):
    server = party.serve()
    ann, bob = party.pair(server, "battleship")
    for player in (ann, bob):
        party.play(player, "A1-A5,C1-C4,E1-E3,G1-G3,I1-I2")
    fire = [{"move": "fire", "data": {"row": 0, "col": 0}}]
    raw = in_seat(party, server, bob)
    raw.send("play", round=1, id=2, after=1, moves=fire)
    assert raw.next("refused")["reason"] == "It is not your turn."
    raw.send("undo", round=1, id=2, after=1)
    assert raw.next("refused")["reason"] == "There is no undo in this match."
    raw = in_seat(party, server, ann)
    raw.send("play", round=1, id=2, after=1, moves=fire * 2)
    assert raw.next("refused")["reason"] == "It is not your turn."
    raw = party.raw(server)
    raw.hello(code=ann.ticket.code, spectator=True)
    for kind, fields in (("play", {"id": 1, "after": 0, "moves": fire}), ("concede", {})):
        raw.send(kind, round=1, **fields)
        assert raw.next("refused")["why"] == "spectator"
    assert party.connect(ann.ticket).view.shots == [(), ()]


def test_a_move_that_is_sent_twice_counts_once_even_across_a_restart(party):
    server = serving(party)
    ann, _ = party.pair(server, "sliding")
    for _ in range(2):
        raw = in_seat(party, server, ann)
        raw.next("room")
        for _ in range(2):
            raw.send("play", round=1, id=1, after=0, moves=slide(4))
            assert raw.next("events", "refused")["acked"] == 1
        server.close()
        server = party.serve(port=server.port)
    assert party.connect(ann.ticket).match.tally == 1


def test_an_oversized_message_closes_only_its_connection(party):
    server = serving(party)
    ann, bob = party.pair(server, "sliding")
    raw = party.raw(server)
    with pytest.raises(ConnectionClosed):
        raw.hello(code=ann.ticket.code, name="x" * protocol.MAX_REQUEST)
    assert finishes(party, ann, bob)


def test_a_flood_is_refused_and_then_cut_off(party):
    server = serving(party)
    ann, bob = party.pair(server, "sliding")
    raw = party.raw(server)
    raw.hello("create", game="sliding")
    heard = []
    with pytest.raises(ConnectionClosed):
        with suppress(ConnectionClosed):
            for _ in range(500):
                raw.send("ready", round=1)
        while True:
            heard.append(raw.next("refused")["why"])
    assert set(heard) == {"too-fast"}
    assert finishes(party, ann, bob)


def test_the_client_keeps_under_the_rate_by_itself(party):
    ann, _ = party.pair(serving(party), "sliding")
    ann.move(*["4"] * 70)
    party.until(lambda: not ann.match.pending)
    assert (ann.match.tally, ann.refusals) == (70, [])


def test_moves_that_arrive_in_a_bunch_are_sent_again(party):
    ann, _ = party.pair(serving(party, burst=5, rate=1), "sliding")
    ann.move(*["4"] * 8)
    party.until(lambda: not ann.match.pending)
    assert any('"too-fast"' in text for text in ann.heard)
    assert (ann.match.tally, ann.refusals) == (8, [])


def test_wrong_codes_shut_out_guessing_but_no_seated_player(party):
    server = serving(party, wrong_codes=3)
    ann, bob = party.pair(server, "sliding")
    guesses = [party.raw(server).hello(code="AAAAAA")["why"] for _ in range(4)]
    assert guesses == ["no-room"] * 3 + ["too-fast"]
    assert party.join(server, ann).why == "too-fast"
    assert finishes(party, party.connect(ann.ticket), bob)


def test_connections_and_new_rooms_are_counted(party):
    server = serving(party, connections_per_address=3, new_rooms=1)
    ann, bob = party.pair(server, "sliding")
    raw = party.raw(server)
    assert party.raw(server).next("refused")["why"] == "busy"
    assert raw.hello("create", game="sliding")["why"] == "too-fast"
    assert finishes(party, ann, bob)


def test_a_silent_connection_and_a_web_page_are_turned_away(party):
    server = serving(party, hello_wait=0.5)
    with pytest.raises(ConnectionClosed):
        party.raw(server).next("welcome")
    with pytest.raises(InvalidStatus):
        party.raw(server, origin="http://127.0.0.1")


@pytest.mark.slow
def test_a_client_that_does_not_read_is_dropped_and_holds_nobody_up(party):
    server = serving(party, backlog=20_000, rate=10**6, burst=10**6)
    ann, bob = party.pair(server, "sliding")
    ann.match.play(0, [ann.match.rules.read_move(ann.view, "4")] * 500)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    slow = party.raw(server, sock=narrow, max_queue=1)
    slow.hello(code=ann.ticket.code, spectator=True)
    party.until(lambda: len(bob.room.people) == 3)
    for turn in range(2000):  # Each second answer is Ann's whole match.
        if not bob.room.people[2].online:
            break
        with suppress(ConnectionClosed):
            slow.send("watch", member=turn % 2)
        bob.watch(0)
        party.until(lambda turn=turn: len(bob.refusals) > turn)
    assert not bob.room.people[2].online
    assert finishes(party, ann, bob)


def test_a_match_has_a_limit_and_a_room_expires(party):
    now = [0]
    server = party.serve(limits={"match_events": 2}, deal=dealing_text(EIGHT), now=lambda: now[0])
    ann, _ = party.pair(server, "sliding", limit=86400)
    party.play(ann, "4", "4", "4")
    assert (ann.position, [error.why for error in ann.refusals]) == (EIGHT, ["limit"])
    server.close()
    now[0] += 8 * 24 * 3600 * 1000
    party.serve(port=server.port, now=lambda: now[0])
    party.until(lambda: ann.why == "no-room")


def test_a_locked_database_acknowledges_nothing_and_loses_nothing(party, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.05)
    ann, bob = party.pair(serving(party), "sliding")
    with closing(sqlite3.connect(party.server_folders.data / "server.db", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        ann.move("4", "4")
        party.until(lambda: ann.problem == "The server cannot write to its database.")
        assert len(ann.match.pending) == 2
    assert finishes(party, ann, bob)
    assert ann.match.tally == 4


def test_a_game_that_raises_gives_no_secret_away_and_play_goes_on(party, monkeypatch):
    server = serving(party)
    ann, bob = party.pair(server, "sliding")
    raw = in_seat(party, server, ann)
    with monkeypatch.context() as patch:
        patch.setattr(type(ann.match.rules.game), "apply", lambda *_: {}["the secret"])
        raw.send("play", round=1, id=1, after=0, moves=slide(7))
        refusal = raw.next("refused")
    assert refusal["why"] == "fault"
    assert "secret" not in json.dumps(refusal)
    assert finishes(party, party.connect(ann.ticket), bob)


def test_names_stay_short_plain_text(party):
    server = serving(party)
    ann = party.connect(Ticket(server.address, "", "\x1b[2J\ud800" + "é" * 99), Plan("sliding", {}))
    bob = party.connect(evolve(ann.ticket, name=" \n", token=secrets.token_hex(16)))
    assert [person.name for person in bob.room.people] == ["[2J " + "é" * 20, "Player"]
