"""One person in the app and one in a browser play Crazy Eights by touch, with two computers."""

import os
from pathlib import Path

import pytest
from attrs import evolve
from playwright.sync_api import expect

from ludolog.api import Game
from ludolog.api.kit import cards
from ludolog.drawing.shapes import node_at
from ludolog.engine import dealing
from ludolog.host import Host
from ludolog.network.limits import Limits
from ludolog.network.server import Server
from tests.ui.driver import Driver
from tests.ui.playing import in_threads, point
from tests.ui.racer import wait_for_board
from tests.web.driver import PHONE
from tests.web.test_with_the_app import scanned

pytestmark = pytest.mark.slow


@pytest.fixture
def twin(extras, monkeypatch):
    """A match on the deal that the room gets, from which the test knows where each card lies."""
    with Host(None, "sqlite://") as host:
        rules = host.rules("crazy-eights")
        dealt = dealing.deal(rules, {"players": 4, "people": 2}, 10)

        def serve(host, bind, port):
            return Server(host, bind, 0, limits=Limits(countdown=0), deal=lambda *_, **__: dealt)

        monkeypatch.setattr(type(rules.game), "info", evolve(rules.info, pace=0.05))
        monkeypatch.setattr("ludolog.network.server.Server", serve)
        monkeypatch.setenv("LUDOLOG_THREADS", "1")
        monkeypatch.setattr("socket.gethostname", lambda: "computer.test")
        yield host.begin(dealt)


@pytest.fixture
def ui(twin):
    with Driver() as driver:
        yield in_threads(driver)


def place_of(board, card):
    grid = [(x / 10, y / 10) for x in range(72) for y in range(55, 80, 3)]
    over = [at for at in grid if (node := node_at(board, *at)) and node.key == card]
    return over[len(over) // 2]


def touches(twin, seat, move):
    """Yield the places and the labels that make a move."""
    name, data = twin.rules.pack(move)
    if name != "play":
        yield name.capitalize()
        return
    yield place_of(twin.scene(seat).boards[0], data["card"])
    if data["suit"] and len(twin.view(seat).hand) > 1:
        held = sum(card[-1] == data["suit"] and card[0] != "8" for card in twin.view(seat).hand)
        yield f"{cards.SUITS[data['suit']].capitalize()} ({held})"


def look(ui, phone, name):
    ui.check_every_size()
    assert not phone.faults()
    if folder := os.environ.get("LUDOLOG_PICTURES"):
        ui.screenshot(Path(folder, f"{name}-app.png"))
        phone.screenshot(Path(folder, f"{name}-browser.png"))


def test_two_people_and_two_computers_finish_a_round(ui, twin, open_tab, tmp_path):
    ui.go("Together")
    ui.type("Your name", "Ann")
    for label in ("Options for Crazy Eights", "4 players", "Host"):
        ui.tap(label)
    ui.until("Open seat")
    phone = open_tab(scanned(ui, tmp_path), PHONE, dark=True)
    phone.type("Your name", "Gil")
    phone.tap("Join", "Ready")
    ui.until("Gil")
    look(ui, phone, "lobby")
    ui.tap("Ready")
    wait_for_board(ui)
    phone.until(lambda: phone.model["type"] == "Play")
    match, looked = ui.screen.match, False
    while not twin.outcome:
        if job := twin.bot_job():
            twin.play(job[0], [job[1]()])
            continue
        (seat,), depth = twin.turn(), twin.depth
        ui.until(lambda: not depth or (match.told and match.told[-1].number == depth))  # noqa: B023
        phone.until(lambda: not depth or f"Move {depth}:" in phone.model["spoken"])  # noqa: B023
        if depth > 8 and not looked:
            look(ui, phone, "round")
            looked = True
            phone.resize(800, 1280)
            expect(phone.page.locator(".standings li").nth(3)).to_be_in_viewport(ratio=0.9)
            phone.resize(*PHONE)
        move = twin.rules.call(Game.legal_moves, twin.view(seat), seat)[0]
        for touch in touches(twin, seat, move):
            if isinstance(touch, str):
                (ui, phone)[seat].tap(touch)
            elif seat:
                phone.touch(*touch)
            else:
                ui.tap(point(ui, *touch))
        twin.play(seat, [move])
    ui.until("Score: ")
    phone.until("Score: ")
    look(ui, phone, "result")
    [kept] = ui.until(ui.host.library.summaries)
    assert (kept.moves, kept.outcome.winners) == (twin.depth, twin.outcome.winners)
    phone.tap("Rematch")
    ui.tap("Rematch")
    ui.until(lambda: getattr(ui.screen, "match", match) is not match)
    assert [player.name for player in ui.screen.match.players[:2]] == ["Gil", "Ann"]
