"""Games in a real browser, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from ludolog.drawing.shapes import walk
from tests.exports.playing import finished
from tests.present.playing import (
    FOUR_MOVES_LEFT,
    blanks,
    branched,
    from_text,
    middle,
    move,
    tile_place,
)
from tests.web.driver import PHONE, TABLET
from tests.web.playing import (
    answers,
    play_battleship,
    play_battleship_puzzle,
    play_sliding,
    play_sudoku,
)

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=["tablet", "phone"])
@pytest.mark.parametrize(
    "play", [play_sudoku, play_sliding, play_battleship, play_battleship_puzzle]
)
def test_each_bundled_game_is_played_to_its_end(host, link, open_tab, play, size):
    tab = open_tab(link, size)
    assert not tab.page.evaluate("isSecureContext")
    play(tab, host)
    tab.until("See board")
    assert [bool(match.outcome) for match in host.library.summaries()] == [True]
    assert tab.faults() == []
    assert {url.split("/")[2] for url in tab.requests} == {tab.page.url.split("/")[2]}


def test_a_plugin_plays_with_no_web_code_and_speaks_its_focus(extras, host, tab):
    match = tab.resume(host.new("lights-out", seed=1))
    tab.key("ArrowRight", "ArrowRight")
    assert tab.spoken()[-1].startswith("On ")
    tab.key("Enter")
    tab.touch(0.5, 0.5)
    assert host.library.find(match.id).moves == 2


def test_a_match_begun_on_the_computer_ends_on_the_tablet_with_swipes(host, tab):
    match = from_text(host, "sliding", FOUR_MOVES_LEFT)
    move(match, "5")
    tab.resume(match)
    for start, end in [((0.5, 2.5), (0.5, 1.5)), ((1.5, 2.5), (0.5, 2.5))]:
        tab.stroke(tab.point(*start), tab.point(*end))
    tab.touch(2.5, 2.5)
    tab.until("See board")
    assert match.refresh() and match.outcome.winners == (0,)


def test_a_tile_glides_unless_motion_is_off(host, tab):
    match = from_text(host, "sliding", FOUR_MOVES_LEFT)
    tab.page.evaluate("glides = 0; addEventListener('transitionrun', () => glides++)")
    for setting, glides in [(None, 1), ("Motion", 0)]:
        if setting:
            tab.tap("Back")
            tab.go("Settings")
            tab.tap(setting)
        tab.resume(match)
        tab.rest()
        tab.page.evaluate("glides = 0")
        tab.touch(*tile_place(match, 5))
        tab.page.evaluate("new Promise(requestAnimationFrame)")  # A glide begins with a frame.
        tab.rest()
        assert match.refresh() and tab.page.evaluate("glides") == glides


def test_a_ship_follows_the_finger_and_the_page_holds_still(host, link, open_tab):
    tab = open_tab(link, PHONE)
    tab.start("Battleship")
    ship = tab.page.get_by_role("button", name="Destroyer")
    box = ship.bounding_box()
    x, y = box["x"] + 8, box["y"] + 8
    way = 40 if x < 180 else -40
    for kind, shift in [("Start", 0), ("Move", way / 2), ("Move", way)]:
        tab.fingers(kind, (x + shift, y))
    tab.until(lambda: abs(ship.bounding_box()["x"] - box["x"] - way) < 2)
    tab.fingers("End")
    still = "[scrollY, visualViewport.scale, String(getSelection())]"
    assert tab.page.evaluate(still) == [0, 1, ""]


def test_a_pinch_zooms_a_large_board_and_taps_then_land_true(host, link, open_tab):
    tab = open_tab(link, PHONE)
    match = tab.resume(host.new("sudoku", {"size": 16, "level": "easy"}, seed=1))
    cell = min(blanks(match), key=lambda index: abs(index // 16 - 8) + abs(index % 16 - 8))
    (x, y), unit = tab.point(8, 8), tab.point(9, 8)[0] - tab.point(8, 8)[0]
    for kind, reach in [("Start", 30), ("Move", 45), ("Move", 60)]:
        tab.fingers(kind, (x - reach, y), (x + reach, y))
    tab.fingers("End")
    assert tab.point(9, 8)[0] - tab.point(8, 8)[0] == pytest.approx(2 * unit, 0.02)
    assert tab.page.evaluate("visualViewport.scale") == 1
    for kind, shift in [("Start", 0), ("Move", 15), ("Move", 30)]:
        tab.fingers(kind, (x + shift - 40, y), (x + shift + 40, y))
    tab.fingers("End")
    assert tab.point(8, 8)[0] == pytest.approx(x + 30, abs=2)
    tab.touch(*middle(cell, 16))
    tab.tap("7")
    assert match.refresh() and match.view(0).grid[cell] == 7


def test_a_sudoku_is_won_with_a_keyboard_and_a_screen_reader(host, tab):
    match = tab.resume(host.new("sudoku", {"size": 4}, seed=1))
    labels = {node.label for node, *_ in walk(match.scene().boards[0].nodes) if node.label}
    controls = {it["label"] for it in (*tab.model["tools"], *tab.model["keys"])}
    assert len(labels) == 16 and {*labels, *controls} <= set(tab.accessible_names())
    first, *others = answers(match)
    # A screen reader clicks with no finger.
    name = f"Row {first.row}, column {first.column}: blank"
    tab.page.get_by_role("button", name=name).dispatch_event("click")
    tab.until(lambda: tab.spoken() == [f"Selected. {name}"])
    tab.key(str(first.digit))
    assert f"Move 1: {first.digit} in row {first.row}, column {first.column}" in tab.spoken()
    row, col = first.row, first.column
    for step in others:
        tab.key(*["ArrowDown"] * (step.row - row), *["ArrowRight"] * (step.column - col))
        tab.key(*["ArrowUp"] * (row - step.row), *["ArrowLeft"] * (col - step.column))
        row, col = step.row, step.column
        assert tab.spoken()[-1].startswith(f"Selected. Row {row}, column {col}")
        tab.key(str(step.digit))
    tab.until("See board")
    assert tab.page.evaluate("document.activeElement.role") == "dialog"
    tab.key("Escape", "Shift+Tab", "Enter", "ArrowDown", "Enter")
    assert tab.model["title"] == "How to play Sudoku"


def test_a_replay_keeps_its_move_in_sight_when_the_tablet_is_turned(host, tab):
    finished(host, "sliding")
    tab.go("History")
    tab.tap("Replay", "Last move")
    for size in ((800, 1280), (360, 640), (1280, 800)):
        tab.resize(*size)
        expect(tab.page.locator(".move[aria-pressed]")).to_be_in_viewport(ratio=0.9)


def test_a_replay_steps_scrubs_reviews_and_exports(host, tab):
    branched(host)
    tab.go("History")
    tab.tap("Replay", "Next move")
    assert tab.model["slider"]["value"] == 1
    chart = tab.page.locator(".chart.scrubbed").bounding_box()
    tab.page.touchscreen.tap(chart["x"] + chart["width"] - 8, chart["y"] + 20)
    tab.until("6 / 6")
    track = tab.control("Position").bounding_box()
    y = track["y"] + track["height"] / 2
    tab.stroke(*((track["x"] + track["width"] * share, y) for share in (0.98, 0.7, 0.5)))
    tab.until("3 / 6")
    tab.tap("Another line from here…")
    tab.until("2 / 3")
    tab.tap("More", "Save or export", "Web page")
    with tab.page.expect_download() as waiting:
        tab.tap("Export")
    assert waiting.value.suggested_filename.endswith(".html")
    assert waiting.value.path().read_text().endswith("</html>\n")
