"""The lobby and the round of a room with a range of seats."""

import pytest

from ludolog.host.preferences import prefer
from ludolog.network.client import Plan
from tests.host.toys import install
from tests.network.company import Heap, HiddenHeap, heap_host
from tests.present.driver import parts
from tests.present.playing import menu
from tests.present.rooms import (
    begin,
    client_of,
    join_ann,
    standings,
    wait_for_board,
)


@pytest.fixture
def others(ui, party, monkeypatch):
    monkeypatch.setattr("tests.network.party.Host", heap_host)
    monkeypatch.setattr("ludolog.present.connection.Host", heap_host)
    install(ui.host, Heap(), HiddenHeap())
    ui.go("Together")
    return party


def seats(ui):
    return [item["title"] for item in parts(ui.model, "Item")]


def host_four(ui, others, title="Hidden heap"):
    ui.tap(f"Options for {title}")
    ui.tap("4 players")
    assert not ui.sees("1 person")
    ui.tap("Host")
    ui.until("Waiting for 1 more player.")
    assert seats(ui) == ["Player (you)", "Open seat", "Computer 1", "Computer 2"]
    assert ui.model["subtitle"] == "2 people and 2 computers"
    bob = others.join(client_of(ui).ticket, client_of(ui))
    ui.until("Bob")
    return bob


def add(ui, amount):
    ui.until(lambda: ui.screen.table.active)
    ui.tap("Add")
    ui.tap(f"Add {amount}")


def test_the_leader_swaps_computers_and_open_seats(ui, others):
    assert ui.sees("2 people")
    host_four(ui, others)
    assert not ui.sees("Give an open seat")
    ui.tap("Give a computer's seat to a person")
    ui.until(lambda: seats(ui) == ["Player (you)", "Bob", "Open seat", "Computer"])
    cat = others.join(client_of(ui).ticket, client_of(ui), "Cat")
    ui.until("Cat")
    ui.tap("Change game")
    ui.tap("2 people")
    assert ui.sees("That seats 2 people, and 3 are in") and not ui.find("Change")["enabled"]
    ui.tap("Heap")
    ui.tap("Change")
    ui.until(lambda: seats(ui) == ["Player (you)", "Bob", "Cat"])
    cat.leave()
    ui.until("Waiting for 1 more player.")
    ui.tap("Give an open seat to a computer")
    ui.until(lambda: seats(ui) == ["Player (you)", "Bob", "Computer"])


@pytest.mark.parametrize(("title", "bobs"), [("Hidden heap", "Adds some"), ("Heap", "Adds 2")])
def test_a_player_answers_a_question_and_follows_the_others(ui, others, title, bobs):
    bob = host_four(ui, others, title)
    begin(ui, bob)
    assert ui.model["heading"]["subtitle"] == "Against Bob and 2 computers"
    add(ui, 3)
    others.play(bob, "2")
    ui.until(lambda: ui.screen.table.active)
    assert standings(ui)[:2] == [("Player (you)", "To move"), ("Bob", bobs)]
    assert ui.model["spoken"].startswith("Move 4: Computer 2: Adds")
    assert ui.device.sounds == ["place"] * 4
    menu(ui, "History")
    assert [row["text"] for row in ui.rows().values()][2:] == [f"Bob: {bobs}", "Player: Adds 3"]
    ui.key("escape")
    add(ui, 1)
    others.play(bob, "2")
    ui.until("Score: Player 0, Bob 0")
    assert ui.overlay["title"] == "Computer 2 won" and ui.device.sounds[-1] == "lose"
    ui.tap("See board")
    assert standings(ui)[0] == ("Computer 2", "Won")
    ui.tap("Flip")
    assert ui.find("Flip")["on"]
    ui.until(ui.host.library.count)
    [kept] = ui.host.library.summaries()
    assert [player.bot for player in kept.header.players] == [False, False, True, True]


def test_out_of_turn_a_player_has_the_lasting_controls_preferences_and_giving_up(ui, others):
    prefer(ui.host.settings, ui.host.rules("hidden-heap"), {"peek": True})
    bob = host_four(ui, others)
    begin(ui, bob)
    add(ui, 1)
    assert not ui.find("Add")["enabled"]
    ui.tap("Flip")
    assert ui.find("Flip")["on"]
    menu(ui, "Preferences")
    assert not ui.sees("Peek")
    ui.tap("Loud")
    ui.tap("Done")
    assert ui.model["message"]["text"] == "Prefers loud."
    menu(ui, "Give up")
    assert ui.sees("it ends for everyone") and not bob.match.outcome
    ui.tap("Give up")
    ui.until("Score: Bob 1, Player 0")
    assert ui.sees("Player gave up. The next seat wins.")


def test_an_open_question_closes_when_the_round_ends(ui, others):
    bob = host_four(ui, others)
    begin(ui, bob)
    ui.tap("Add")
    bob.concede()
    ui.until("See board")
    assert len(ui.display["overlays"]) == 1


def test_a_spectator_has_the_lasting_controls_and_hears_of_a_faulty_computer(
    ui, others, monkeypatch
):
    monkeypatch.setattr(Heap, "bot", lambda *_: 1 / 0)
    server, ann = join_ann(ui, others, "Watch", "hidden-heap")
    ann.change(Plan("hidden-heap", {"players": 3}))
    ui.until(lambda: seats(ui) == ["Ann", "Open seat", "Computer", "Player (you)"])
    assert not ui.sees("Give a")
    bob = others.join(server, ann)
    others.start(ann, bob)
    wait_for_board(ui)
    assert ui.model["heading"]["subtitle"] == "Watching Ann, Bob and 1 computer"
    assert [it["label"] for it in ui.model["tools"]] == ["Flip"]
    ui.tap("Flip")
    assert ui.find("Flip")["on"]
    others.play(ann, "1")
    others.play(bob, "1")
    ui.until("The round was called off")
    assert ui.sees("A computer player has a fault")
    ui.tap("Room")
    assert ui.sees("Called off") and not ui.sees("Drew")
