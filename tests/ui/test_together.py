"""Rooms by touch, at each size, and in processes of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.network.party import Party
from tests.present.playing import host_briskly, join
from tests.ui.driver import Touch
from tests.ui.playing import in_threads
from tests.ui.racer import client_of, solve, wait_for_board
from tests.unseen import UNSEEN


@pytest.fixture
def party(ui, tmp_path, monkeypatch):
    """Other players, whose messages come with the app's frames."""
    host_briskly(monkeypatch)
    with Party(tmp_path) as made:
        made.inbox, made.until = SimpleNamespace(put=ui.presenters.soon), ui.until
        in_threads(ui).go("Together")
        yield made


def start_process(stack, home, *arguments):
    process = subprocess.Popen(
        [sys.executable, "-m", *arguments],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "LUDOLOG_HOME": str(home), **UNSEEN},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def join_ann(ui, party, game="sliding", **more):
    server = party.serve(**more)
    ann = party.create(server, game)
    join(ui, server.address, ann.ticket.code.lower())
    ui.until("In the room")
    return server, ann


@pytest.mark.slow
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
        lines = "\n".join(texts).splitlines()
        assert any(line.startswith("First to finish: Ann, in ") for line in lines)
        assert f"Fewest moves: Bob, with {fewest}" in lines


@pytest.mark.slow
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
    wait_for_board(ui)
    ui.check_every_size()
    solve(ui)
    ui.until("Still racing: Bob")
    bob.concede()
    ui.until("The race is over")
    ui.check_every_size()
    assert ui.view.panel.parts[0].lines[1].detail == "Gave up"
    ui.tap("Rematch")
    ui.until(lambda: client_of(ui).me.ready)
    assert ui.find("Not ready")
    ui.check_every_size()
    ui.key("escape")
    ui.tap("Step out")
    assert ui.find("Return")
    ui.check_every_size()


def test_a_duel_fits_every_size(ui, party):
    _, ann = join_ann(ui, party, "battleship")
    ann.ready()
    ui.tap("Ready")
    wait_for_board(ui)
    ui.check_every_size()
    assert ui.sees("Against Ann")


def test_a_press_on_ready_outlasts_a_change_in_the_lobby(ui, party):
    server, ann = join_ann(ui, party, limits={"countdown": 90})
    ready = ui.find("Ready")
    finger = Touch(*ready.to_window(*ready.center))
    bob = party.join(server, ann)
    ui.until("Bob")
    finger.lift()
    ann.ready()
    bob.ready()
    ui.until("Get ready")
    assert ui.toast == ""
    ui.check_every_size()
