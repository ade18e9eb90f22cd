"""A game that sleeps or hangs holds up its own room, and nothing else."""

from threading import Event, current_thread, main_thread
from types import SimpleNamespace

import pytest

from ludolog.engine import dealing
from ludolog.engine.rules import Rules
from tests.network.party import EIGHT, dealing_text
from tests.network.test_duel import FLEET
from tests.network.test_guards import finishes

SPINNING = """
from ludolog_battleship.duel.game import Battleship

def spin(*_):
    print("spinning", flush=True)
    while True:
        pass

Battleship.apply = spin
"""


@pytest.fixture
def gate(party, monkeypatch):
    """Holds the server inside Battleship's `method` until it is `opened`."""
    gate = SimpleNamespace(method="", entered=0, opened=Event())
    call = Rules.call_named

    def held(rules, method, *arguments):
        ours = (rules.info.id, method) == ("battleship", gate.method)
        if ours and current_thread() is not main_thread():
            gate.entered += 1
            gate.opened.wait(60)
        return call(rules, method, *arguments)

    monkeypatch.setattr(Rules, "call_named", held)
    yield gate
    gate.opened.set()


def deal(rules, options, progress=None):
    return (dealing_text(EIGHT) if rules.info.id == "sliding" else dealing.deal)(rules, options)


@pytest.mark.parametrize("method", ["start", "apply", "view"])
def test_other_rooms_play_on_and_the_slow_one_loses_nothing(party, gate, method):
    server = party.serve(deal=deal)
    cat = party.create(server, "battleship", "Cat")
    dan = party.join(server, cat, "Dan")
    gate.method = method
    for player in (cat, dan):
        player.ready()
    if method == "apply":
        party.until(lambda: cat.match)
        cat.move(FLEET)
    party.until(lambda: gate.entered)
    assert finishes(party, *party.pair(server, "sliding"))
    assert gate.entered == 1 and (cat.match is None or cat.match.pending)
    gate.opened.set()
    party.until(lambda: cat.match and dan.match)
    for player in [dan] if method == "apply" else [cat, dan]:
        party.play(player, FLEET)
    party.play(cat, "A1")
    assert (len(cat.view.shots[1]), cat.refusals, dan.refusals) == (1, [], [])
    assert not any('"refused"' in text for text in cat.heard + dan.heard)


def test_a_slow_room_holds_up_no_other_server(party, gate, postgres_url):
    one, two = (party.serve(postgres_url, deal=deal) for _ in range(2))
    cat = party.create(one, "battleship", "Cat")
    dan = party.join(two, cat, "Dan")
    party.start(cat, dan)
    gate.method = "apply"
    cat.move(FLEET)
    party.until(lambda: gate.entered)
    dan.move(FLEET)
    assert all(finishes(party, *party.pair(server, "sliding")) for server in (one, two))
    assert gate.entered == 1
    gate.opened.set()
    party.play(cat, "A1")
    assert not any('"refused"' in text for text in cat.heard + dan.heard)


def test_a_game_that_hangs_is_named_takes_one_thread_and_its_move_counts_once(party, gate):
    server = party.serve(limits={"game_wait": 0.3})
    cat, dan = party.pair(server, "battleship")
    gate.method = "apply"
    cat.move(FLEET)
    party.until(lambda: sum("stopped answering" in text for text in dan.heard) > 1)
    party.until(lambda: cat.problem == "The game in this room has stopped answering.")
    assert gate.entered == 1
    gate.opened.set()
    party.until(lambda: dan.state == "online" and not cat.match.pending)
    assert [match.moves for match in party.server_host().library.summaries()] == [1]


def test_closing_does_not_wait_for_a_game_and_the_next_server_takes_the_move(party, gate):
    server = party.serve()
    cat, _ = party.pair(server, "battleship")
    gate.method = "apply"
    cat.move(FLEET)
    party.until(lambda: gate.entered)
    server.close()
    assert cat.match.pending and party.server_host().library.summaries()[0].moves == 0
    gate.method = ""
    party.serve(port=server.port)
    party.until(lambda: not cat.match.pending)
    assert party.server_host().library.summaries()[0].moves == 1


@pytest.mark.slow
def test_sigterm_stops_a_server_whose_game_spins(party):
    process = party.run_serve(first=SPINNING)
    cat, _ = party.pair(process, "battleship")
    cat.move(FLEET)
    assert process.stdout.readline() == "spinning\n"
    assert party.create(process, "sliding").state == "online"
    process.terminate()
    assert process.wait(30) == 0
