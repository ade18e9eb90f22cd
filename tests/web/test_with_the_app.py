"""A browser comes in by the QR codes that the Kivy app draws."""

import pytest
import zxingcpp
from PIL import Image

from tests.exports.playing import finished
from tests.present.playing import FOUR_MOVES_LEFT, from_text, host_briskly, solution, tile_place
from tests.ui.driver import Driver
from tests.ui.playing import in_threads
from tests.ui.racer import client_of, solve, wait_for_board
from tests.web.driver import PHONE
from tests.web.playing import answers

pytestmark = pytest.mark.slow


@pytest.fixture
def ui(monkeypatch):
    host_briskly(monkeypatch)
    # The app knows its own names, and `open_tab` calls it by a made-up one.
    monkeypatch.setattr("socket.gethostname", lambda: "computer.test")
    with Driver() as driver:
        yield in_threads(driver)


def scanned(ui, tmp_path):
    ui.screenshot(tmp_path / "screen.png")
    (code,) = zxingcpp.read_barcodes(Image.open(tmp_path / "screen.png"))
    return code.text


def test_a_challenge_from_the_app_is_scanned_and_raced_in_a_browser(ui, link, open_tab, tmp_path):
    host, tab = ui.host, open_tab(link, PHONE)
    tab.until("Games")
    host.settings.change(web_address=tab.page.url)
    finished(host, "sudoku", name="Ada", pace=60_000)
    ui.go("History")
    for label in ("More for Sudoku", "Share"):
        ui.tap(label)
    ui.until("Copy the link")
    tab.page.goto("about:blank")
    tab.page.goto(scanned(ui, tmp_path))
    tab.until("Ada solved it in")
    assert "#" not in tab.page.url and tab.faults() == []
    tab.tap("Play")
    assert tab.sees("Ada") and tab.faults() == []
    match = host.open(tab.match_id)
    for move in answers(match):
        tab.touch(move.column - 0.4, move.row - 0.4)
        tab.tap(str(move.digit))
    tab.until("faster.")
    assert match.refresh() and match.outcome.winners == (0,)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_tablet_is_paired_plays_in_the_apps_log_and_is_removed(ui, open_tab, tmp_path, theme):
    ui.host.settings.change(theme=theme)
    match = from_text(ui.host, "sliding", FOUR_MOVES_LEFT)
    ui.tap("Play on another device")
    tab = open_tab(scanned(ui, tmp_path))
    tab.resume(match)
    tab.touch(*tile_place(match, 5))
    assert match.refresh() and match.cursor.depth == 1
    ui.until("here now")
    ui.check_every_size()
    ui.tap("Remove Player")
    ui.tap("Remove")
    tab.until("not paired")


def test_a_guests_phone_races_the_app_and_the_score_runs_on(ui, open_tab, tmp_path):
    ui.go("Together")
    ui.type("Your name", "Ann")
    ui.tap("Options for Sliding puzzle")
    ui.tap("3×3")
    ui.tap("Host")
    ui.until("In the room")
    phone = open_tab(scanned(ui, tmp_path), PHONE)
    phone.type("Your name", "Gil")
    phone.tap("Join", "Ready")
    ui.until("Gil")
    ui.tap("Ready")
    wait_for_board(ui)
    phone.until(lambda: phone.model["type"] == "Play")
    twin = from_text(ui.host, "sliding", " ".join(map(str, ui.screen.match.view(0))))
    for step in solution(twin):
        phone.touch(*tile_place(twin, step.tile))
        twin.play(0, [step])
    phone.until("Still racing: Ann")
    solve(ui)
    ui.until("Score: Gil 2, Ann 0")
    phone.until("First to finish: Gil")
    phone.tap("Rematch")
    ui.key("escape")
    ui.key("escape")
    ui.tap("Change game")
    ui.tap("Battleship")
    ui.tap("Change")
    phone.until("Next round: Battleship", meanwhile=ui.pump)
    assert phone.sees("2 points") and not phone.page.evaluate("isSecureContext")
    assert client_of(ui).welcome.game == "battleship"
