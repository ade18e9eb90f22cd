import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from ludolog.network.client import tickets
from tests.network.party import EIGHT, Party, dealing_text
from tests.ui.driver import Touch
from tests.ui.racer import client_of, join, solve, tap_tile, wait_for_board

FLEET = "A1-A5,C1-C4,E1-E3,G1-G3,I1-I2"


@pytest.fixture
def party(ui, tmp_path, monkeypatch):
    """Other players, whose messages come with the app's frames."""
    monkeypatch.setenv("LUDOLOG_THREADS", "1")
    with Party(tmp_path) as made:
        made.inbox, made.until = SimpleNamespace(put=ui.app.soon), ui.until
        ui.go("Together")
        yield made


def start_process(stack, home, *arguments):
    process = subprocess.Popen(
        [sys.executable, "-m", *arguments],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "LUDOLOG_HOME": str(home), "SDL_VIDEODRIVER": "offscreen"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def host_for_bob(ui, party, title):
    ui.tap(f"Host {title}")
    ui.until("Waiting for 1 more player.")
    bob = party.join(client_of(ui).ticket, client_of(ui))
    ui.until("Bob")
    return bob


def begin(ui, *others):
    for other in others:
        other.ready()
    ui.tap("Ready")
    wait_for_board(ui)
    ui.until(lambda: all(other.match for other in others))


def join_ann(ui, party, button="Join", game="sliding", **more):
    server = party.serve(**more)
    ann = party.create(server, game)
    join(ui, server.address, ann.ticket.code.lower(), button)
    ui.until("In the room")
    return server, ann


def test_two_app_processes_race_with_different_winners(tmp_path):
    with Party(tmp_path) as stack:
        ann = start_process(stack, tmp_path / "ann", "tests.ui.racer", "Ann")
        room = ann.stdout.readline().split()
        bob = start_process(stack, tmp_path / "bob", "tests.ui.racer", "Bob", *room)
        assert bob.stdout.readline().split() == room
        hosts, guests = (json.loads(app.stdout.readline()) for app in (ann, bob))
    [(name, fewest, source)] = guests["history"]
    assert (name, source) == ("Bob", "network")
    assert hosts["history"] == [["Ann", fewest + 2, "network"]]
    for texts in (hosts["texts"], guests["texts"]):
        assert any(text.startswith("First to finish: Ann, in ") for text in texts)
        assert f"Fewest moves: Bob, with {fewest}" in texts


def test_the_join_command_opens_the_app_in_the_room(tmp_path):
    with Party(tmp_path) as party:
        server = party.serve()
        ann = party.create(server, "sliding")
        room = server.address, ann.ticket.code
        start_process(party, tmp_path / "bob", "ludolog", "join", *room, "--name", "Bob")
        party.until(lambda: [person.name for person in ann.room.people] == ["Ann", "Bob"], 90)


def test_a_hosted_race_from_lobby_to_rematch_fits_every_size(ui, party):
    ui.check_every_size()
    ui.tap("Options for Sliding puzzle")
    ui.check_every_size()
    ui.tap("2×2")
    ui.tap("5 min")
    ui.tap("Host")
    ui.until("Race · 5 min · 2×2")
    bob = party.join(client_of(ui).ticket, client_of(ui))
    ui.until("Remove Bob")
    ui.check_every_size()
    bob.ready()
    ui.tap("Ready")
    ui.until("Get ready")
    wait_for_board(ui)
    ui.check_every_size()
    assert not ui.sees("Hint") and not ui.sees("Pause")
    solve(ui)
    ui.until("Still racing: Bob")
    bob.concede()
    ui.until("The race is over")
    ui.check_every_size()
    assert [line.detail for line in ui.screen.standings.lines][1] == "Gave up"
    ui.tap("Replay")
    assert type(ui.screen).__name__ == "ReplayScreen"
    ui.key("escape")
    ui.tap("Rematch")
    ui.until("Not ready")
    ui.check_every_size()
    bob.ready()
    wait_for_board(ui)
    assert (ui.screen.match.start.round, ui.host.library.count()) == (2, 1)


def test_a_hosted_duel_survives_a_restart_and_keeps_secrets_out_of_history(ui, party):
    bob = host_for_bob(ui, party, "Battleship")
    begin(ui, bob)
    ui.check_every_size()
    ui.tap("Ready")
    party.play(bob, FLEET)
    ui.until(lambda: ui.screen.table.active)
    view = ui.screen.match.view(0)
    assert ui.host.library.count() == 0
    ui.restart()
    party.inbox.put = bob._post = ui.app.soon
    bob.drop_link()  # Its messages came through the app that has gone.
    ui.go("Together")
    ui.tap("Return")
    wait_for_board(ui)
    assert ui.screen.match.view(0) == view
    for _ in range(2):
        ui.tap(ui.screen.surface.views[0].pixel(1.1, 1.1))
    party.play(bob, "J10")
    assert bob.view.shots[1][0].hit
    bob.concede()
    ui.until("You won!")
    assert [match.moves for match in ui.host.library.summaries()] == [4]


def test_moves_made_while_the_server_is_down_count_when_it_returns(ui, party):
    server, ann = join_ann(ui, party, deal=dealing_text(EIGHT))
    begin(ui, ann)
    server.close()
    ui.until("Reconnecting…")
    match = ui.screen.match
    tap_tile(ui, match.rules.read_move(None, "4"))
    ui.tap("Undo")
    solve(ui)
    assert match.outcome is None
    party.serve(port=server.port)
    ui.until("Fewest moves: Player, with 3")


def test_a_spectator_switches_between_racers_and_keeps_nothing(ui, party):
    server, ann = join_ann(ui, party, "Watch", deal=dealing_text(EIGHT))
    assert not any(box.label == "Ready" for box in ui.controls())
    bob = party.join(server, ann)
    party.start(ann, bob)
    ui.until("Watching Ann")
    tap_tile(ui, ann.match.rules.read_move(None, "7"))
    party.play(bob, "4")
    assert ui.screen.match.view(0) == ann.view
    ui.tap("More")
    ui.tap("Watch Bob")
    ui.until("Watching Bob")
    assert ui.screen.match.view(0) == bob.view
    ann.concede()
    bob.concede()
    ui.until("The race is over")
    assert ui.host.library.count() == 0


def test_a_press_on_ready_outlasts_a_change_in_the_lobby(ui, party):
    server, ann = join_ann(ui, party)
    ready = ui.find("Ready")
    finger = Touch(*ready.to_window(*ready.center))
    bob = party.join(server, ann)
    ui.until("Bob")
    finger.lift()
    party.start(ann, bob)
    wait_for_board(ui)
    assert ui.toast == ""


def test_leaving_gives_up_the_duel_and_keeps_its_record(ui, party):
    _, ann = join_ann(ui, party, game="battleship")
    begin(ui, ann)
    ui.key("escape", "escape")
    ui.tap("Leave")
    ui.until("Host a room")
    ui.until(lambda: ann.match.outcome)
    assert [match.outcome.message for match in ui.host.library.summaries()] == ["Player gave up."]
    assert tickets.kept(ui.host.folders) == []


def test_stepping_out_keeps_the_seat_and_closing_tells_the_others(ui, party):
    bob = host_for_bob(ui, party, "Sliding puzzle")
    ui.key("escape")
    ui.tap("Step out")
    ui.until(lambda: bob.state == "offline")
    ui.check_every_size()
    ui.tap("Return")
    ui.until(lambda: bob.state == "online" and ui.sees("Bob"))
    ui.key("escape")
    ui.tap("Close room")
    ui.until(lambda: bob.problem == "The host has closed the room." and ui.sees("Host a room"))
    assert not ui.sees("Return")


def test_mistakes_in_joining_are_named_and_what_was_typed_stays(ui, party):
    server = party.serve()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        cases = [
            ("", "ABCDEF", "Enter the address"),
            ("127.0.0", "ABCDEF", "is not an address"),
            (server.address, "ABCDE0", "is not a room's code"),
            (f"127.0.0.1:{unused.getsockname()[1]}", "ABCDEF", "no server is running there"),
            (server.address, "abc def", "There is no room ABCDEF here"),
            (f"ludolog join {server.address} BCDEFG", "", "There is no room BCDEFG here"),
        ]
        for address, code, complaint in cases:
            join(ui, address, code)
            ui.until(complaint)
            if ui.sees("Cannot join"):
                ui.tap("Back")
            assert ui.sees(code)


def test_a_room_can_be_made_on_another_server(ui, party):
    server = party.serve()
    ui.tap("Options for Battleship")
    assert not ui.sees("Opponent") and not ui.sees("Level")
    ui.type("Server", server.address)
    ui.tap("Host")
    ui.until("Waiting for 1 more player.")
    assert ui.sees(server.address)
    assert not (ui.host.folders.data / "server.db").exists()
