"""Rooms in which people and computers play together."""

import os
from threading import Barrier, Event
from types import SimpleNamespace

import pytest
from attrs import evolve

from ludolog.api import Game, Player
from ludolog.network.client import Plan
from ludolog.network.client.tickets import Ticket
from tests.host.toys import Add, install
from tests.network.company import Heap, HiddenHeap, SpinningHeap, both_add, heap_host, table_of_four
from tests.network.test_lobby import change, give_up, points

SECRET = 987_654_321_987


@pytest.fixture(autouse=True)
def heaps(monkeypatch):
    monkeypatch.setattr("tests.network.party.Host", heap_host)


@pytest.fixture
def gate(monkeypatch):
    """Holds each computer that takes large bites until it is `opened`."""
    gate, bot = SimpleNamespace(entered=[], opened=Event()), Heap.bot

    def held(game, view, seat, options, rng, work):
        if options["bite"] == 3:
            gate.entered.append(seat)
            gate.opened.wait(60)
        return bot(game, view, seat, options, rng, work)

    monkeypatch.setattr(Heap, "bot", held)
    yield gate
    gate.opened.set()


def finish(party, first, second):
    both_add(party, first, second)
    both_add(party, first, second)
    party.until(lambda: first.transcript and second.transcript)
    return first.host.open(first.keep_match())


def line(match):
    return [(position.seat, position.move.amount) for position in match.cursor.line()[1:]]


def statuses(player):
    return [person.status for person in player.room.people]


@pytest.mark.parametrize("game", ["heap", "hidden-heap"])
def test_computers_play_by_the_matchs_options_and_get_no_points(party, game):
    server = party.serve()
    ann, bob = table_of_four(party, server, game, bite=3)
    cat = party.join(server, ann, "Cat", spectator=True)
    assert party.join(server, ann, "Dan").why == "full"
    kept = finish(party, ann, bob)
    assert line(kept) == [(0, 2), (1, 2), (2, 3), (3, 3)] * 2
    bots = Player("Computer 1", bot=True), Player("Computer 2", bot=True)
    assert kept.players == bob.match.players == (Player("Ann"), Player("Bob"), *bots)
    assert bob.match.ending.headline == "Computer 2 won"
    party.until(lambda: cat.transcript and ann.room.phase == "over")
    assert (statuses(ann), points(ann)) == (["lost", "lost", ""], [0, 0, 0])
    assert cat.keep_match() == kept.id

    party.start(ann, bob)
    assert ann.match.players == (Player("Bob"), Player("Ann"), *bots)


def test_a_player_is_told_each_move_in_their_own_words_also_after_an_absence(party):
    server = party.serve()
    ann, bob = table_of_four(party, server, "hidden-heap")
    party.play(ann, "3")
    ann.deaf = True
    party.play(bob, "2")
    party.until(lambda: bob.match.turn() == (0,))
    ann.drop_link()
    ann.deaf = False
    party.until(lambda: ann.match.turn() == (0,))
    told = [(move.number, move.seat, move.text) for move in ann.match.told]
    assert told == [(1, 0, "Adds 3"), *((seat + 1, seat, "Adds some") for seat in (1, 2, 3))]
    assert [move.text for move in bob.match.told[:2]] == ["Adds some", "Adds 2"]


def test_a_secret_moves_name_is_not_told(party, monkeypatch):
    monkeypatch.setattr(HiddenHeap, "describe", Game.describe)
    ann, bob = table_of_four(party, party.serve(), "hidden-heap")
    both_add(party, ann, bob)
    assert bob.match.told[0].text == "Moves"


def test_each_computer_waits_for_the_pace(party, monkeypatch):
    monkeypatch.setattr(Heap, "info", evolve(Heap.info, pace=0.1))
    positions = finish(party, *table_of_four(party, party.serve())).cursor.line()[1:]
    waits = [it.clock - it.parent.clock for it in positions if it.seat > 1]
    assert len(waits) == 4 and min(waits) >= 99  # The log's clock has whole milliseconds.


def test_the_leader_changes_the_counts_between_rounds(party):
    server = party.serve()
    for options, reason in [({"people": 1}, "2 people or more"), ({"people": 3}, "do not fit 2")]:
        refused = party.connect(Ticket(server.address, "", "Ann"), Plan("heap", options))
        assert reason in refused.problem
    ann, bob = table_of_four(party, server)
    give_up(party, ann)
    change(party, Plan("heap", {"players": 4, "people": 3}), ann, bob)
    for player in (ann, bob):
        player.ready()
    party.until(lambda: ann.me.ready and bob.me.ready)
    cat = party.join(server, ann, "Cat")
    assert cat.room.phase == "over"
    ann.change(Plan("heap", {"players": 4}))
    party.until(lambda: ann.refusals)
    assert str(ann.refusals[0]) == "Heap is set for 2 people, and the room has 3."
    party.start(cat)
    assert [player.name for player in cat.match.players] == ["Bob", "Cat", "Ann", "Computer"]
    assert points(cat) == [0, 1, 0]


def test_a_game_with_no_computer_seats_as_many_people_as_it_has_players(party, monkeypatch):
    monkeypatch.setattr(Heap, "bot", Game.bot)
    server = party.serve()
    ann = party.create(server, "heap", players=3)
    party.start(ann, party.join(server, ann), party.join(server, ann, "Cat"))
    assert ann.match.players == (Player("Ann"), Player("Bob"), Player("Cat"))


def test_giving_up_has_the_games_outcome_even_while_a_computer_thinks(party, gate):
    ann, bob = table_of_four(party, party.serve(), bite=3)
    both_add(party, ann, bob)
    party.until(lambda: gate.entered)
    give_up(party, bob)
    outcome = bob.match.outcome
    assert (outcome.winners, outcome.message) == ((2,), "Bob gave up. The next seat wins.")
    assert (statuses(bob), points(bob)) == (["lost", "gave-up"], [0, 0])
    gate.opened.set()
    party.until(lambda: ann.room.phase == "over")
    party.start(ann, bob)
    assert len(line(finish(party, bob, ann))) == 8


def test_a_fault_in_concede_keeps_nobody_in_the_room(party, monkeypatch):
    monkeypatch.setattr(Heap, "concede", lambda *_: 1 / 0)
    ann, bob = table_of_four(party, party.serve())
    bob.leave()
    party.until(lambda: bob.state == "closed" and ann.room.phase == "over")
    assert (ann.match.outcome.winners, points(ann)) == ((0, 2, 3), [1, 0])


def test_only_people_win_a_claim(party):
    ann, bob = table_of_four(party, party.serve(limits={"claim_wait": 0}))
    bob.close()
    party.until(lambda: ann.room.claim is not None)
    ann.claim()
    party.until(lambda: ann.room.phase == "over")
    assert (ann.match.outcome.winners, points(ann)) == ((0,), [1, 0])


@pytest.mark.parametrize("bot", [lambda *_: {}[SECRET], lambda *_: Add(SECRET), lambda *_: SECRET])
def test_a_faulty_computer_ends_the_round_and_tells_no_secret(party, monkeypatch, caplog, bot):
    ann, bob = table_of_four(party, party.serve(), "hidden-heap")
    with monkeypatch.context() as patch:
        patch.setattr(Heap, "bot", bot)
        both_add(party, ann, bob)
        party.until(lambda: ann.room.phase == bob.room.phase == "over")
    assert "called off. A computer player has a fault" in ann.room.notice
    assert (statuses(ann), points(ann)) == (["called-off"] * 2, [0, 0])
    outcome = ann.host.open(ann.keep_match()).outcome
    assert outcome.message == "A computer player has a fault, which the server's log names."
    assert str(SECRET) in caplog.text and str(SECRET) not in "".join(ann.heard)
    party.start(ann, bob)
    assert finish(party, bob, ann).outcome.winners == (3,)


def test_computers_that_hang_hold_up_no_deal_and_no_other_room(party, gate):
    server = party.serve()
    slow = [table_of_four(party, server, bite=3) for _ in range(5)]
    for ann, bob in slow:
        both_add(party, ann, bob)
    party.until(lambda: len(gate.entered) == 5)
    assert finish(party, *table_of_four(party, server)).outcome
    gate.opened.set()
    party.until(lambda: all(ann.match.turn() == (0,) for ann, _ in slow))


def test_a_computer_that_takes_too_long_ends_its_own_round_alone(party, gate):
    server = party.serve(limits={"computer_wait": 1, "computers": 1})
    (ann, bob), waiting = table_of_four(party, server, bite=3), table_of_four(party, server)
    both_add(party, ann, bob)
    party.until(lambda: gate.entered)
    assert finish(party, *waiting).outcome.winners == (3,)
    party.until(lambda: ann.room.phase == "over")
    assert ann.match.outcome.message == "Computer 1 did not move within 1 s."


def test_computers_stop_at_the_limit_of_a_match(party):
    ann, bob = table_of_four(party, party.serve(limits={"match_events": 3}))
    both_add(party, ann, bob)
    party.until(lambda: ann.room.phase == "over")
    assert (ann.match.outcome.message, ann.match.depth) == ("A match ends at 3 events.", 3)


def test_a_new_server_takes_up_a_computers_turn(party, gate, database_url):
    server = party.serve(database_url)
    ann, bob = table_of_four(party, server, bite=3)
    both_add(party, ann, bob)
    party.until(lambda: gate.entered)
    server.close()
    gate.opened.set()
    party.serve(database_url, server.port)
    both_add(party, ann, bob)
    party.until(lambda: ann.transcript)
    assert line(ann.host.open(ann.keep_match())) == [(0, 2), (1, 2), (2, 3), (3, 3)] * 2


@pytest.mark.slow
def test_a_computer_that_spins_in_its_own_process_is_killed(party, monkeypatch, tmp_path):
    monkeypatch.delenv("LUDOLOG_THREADS")
    monkeypatch.setenv("SPINNER", str(note := tmp_path / "spinner"))
    monkeypatch.setattr(
        "tests.network.party.Host", lambda *given: install(heap_host(*given), SpinningHeap())
    )
    server = party.serve(limits={"computer_wait": 8})
    ann, bob = table_of_four(party, server, "spinning-heap")
    both_add(party, ann, bob)
    party.until(lambda: note.exists() and note.read_text())
    assert finish(party, *table_of_four(party, server)).outcome.winners == (3,)
    party.until(lambda: ann.room.phase == "over")
    assert "did not move within 8 s" in ann.room.notice
    party.until(lambda: not is_running(int(note.read_text())))


def is_running(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def test_two_servers_that_think_at_once_make_one_move(party, postgres_url, monkeypatch, caplog):
    both = Barrier(2, timeout=30)
    monkeypatch.setattr(Heap, "bot", lambda *_: Add(1 + both.wait()))  # They choose differently.
    one, two = party.serve(postgres_url), party.serve(postgres_url)
    ann, bob = table_of_four(party, one, second=two)
    kept = finish(party, ann, bob)
    assert [seat for seat, _ in line(kept)] == [0, 1, 2, 3] * 2
    assert ann.view == bob.view == kept.view(0)
    assert len(kept.record.positions) == 9
    assert not any('"refused"' in text for text in ann.heard + bob.heard)
    assert not [record for record in caplog.records if record.name.startswith("ludolog")]


def test_protocol_1_is_refused_a_range_of_seats(party):
    server, games = party.serve(), {"heap": 1, "sliding": 1}
    heap, sliding = party.create(server, "heap"), party.create(server, "sliding")
    for hello in ({"kind": "create", "game": "heap"}, {"code": heap.ticket.code}):
        answer = party.raw(server).hello(protocol=1, games=games, **hello)
        assert (answer["why"], answer["final"]) == ("game", True)
        assert "plays Heap, which needs a newer Ludolog" in answer["reason"]
    party.raw(server).hello(protocol=1, games=games, code=sliding.ticket.code)
    party.until(lambda: len(sliding.room.people) == 2)
    assert sliding.room.games == ("sliding",)
    sliding.change(Plan("heap", {}))
    party.until(lambda: sliding.refusals)
    assert str(sliding.refusals[0]) == "Eve needs a newer Ludolog for Heap."
