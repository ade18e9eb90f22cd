"""Every screen in a real browser, at every size. LUDOLOG_PICTURES names a folder for pictures."""

import os
from pathlib import Path

import pytest

from tests.exports.playing import studied
from tests.present.driver import parts
from tests.present.playing import branched, duel, host_briskly
from tests.web.driver import PHONE, SIZES

pytestmark = pytest.mark.slow


def check(tab, name):
    """axe-core is slow, and reads much the same page at every size. So it runs at two."""
    for size in SIZES:
        tab.resize(*size)
        if folder := os.environ.get("LUDOLOG_PICTURES"):
            tab.screenshot(Path(folder, f"{name}-{size[0]}x{size[1]}.png"))
        faults = tab.faults() if size in (PHONE, SIZES[-1]) else tab.layout_faults()
        assert faults == [], (name, size)


def test_the_sections_and_their_dialogs(host, link, open_tab):
    branched(host)
    duel(host, 33)
    studied(host.new("sudoku", seed=1))
    tab = open_tab(link, dark=True)
    tab.until("Continue")
    check(tab, "home")
    for label, name in [("Sudoku options", "options"), ("About Ludolog", "about")]:
        tab.page.get_by_role("button", name=label).first.tap()
        check(tab, name)
        tab.key("Escape")
    for section in ("History", "Scores", "Together", "Plugins", "Settings"):
        tab.go(section)
        check(tab, section.lower())
    tab.go("Play")
    tab.tap("More games")
    tab.until("Install")
    check(tab, "gallery")


@pytest.mark.parametrize("game", ["sudoku", "sliding", "battleship", "battleship-puzzle"])
def test_a_game(host, tab, game):
    tab.resume(host.new(game, seed=1))
    check(tab, game)


def test_a_replay_and_what_opens_over_it(host, tab):
    branched(host)
    tab.go("History")
    tab.tap("Replay", "Next move")
    tab.until(lambda: tab.page.locator(".chart").count())
    check(tab, "replay")
    tab.tap("More")
    check(tab, "menu")
    tab.tap("Save or export")
    check(tab, "export")
    tab.key("Escape", "F1")
    check(tab, "help")


def test_a_room_for_its_host_and_a_guest(tab, open_tab, monkeypatch):
    host_briskly(monkeypatch)
    tab.go("Together")
    tab.tap("Host Sudoku")
    tab.until("Waiting for 1 more player.")
    guest = open_tab(next(parts(tab.model, "QrCode"))["text"])
    guest.until("You are invited")
    check(guest, "welcome")
    guest.type("Your name", "Gil")
    guest.tap("Join", "Ready")
    tab.until("Gil")
    check(tab, "room")
    tab.tap("Ready")
    guest.until(lambda: guest.model["type"] == "Play")
    check(guest, "race")
    for each in (tab, guest):
        each.tap("More", "Give up", "Give up")
    guest.until("The race is over")
    check(guest, "result")
