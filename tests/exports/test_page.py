"""The web page, in headless Chromium, by touch."""

import json
from itertools import combinations

import pytest
from PIL import Image

from ludolog.api import REFEREE, LudologError, Role, Text
from ludolog.drawing.shapes import walk
from ludolog.drawing.theme import rgb
from ludolog.exports import page
from tests.exports.browser import Browser, program
from tests.exports.playing import GAMES, NAME, begun, branched, endless, finished, play
from tests.host.toys import add
from tests.needs import need

SIZES = [(360, 640), (800, 360), (800, 1280), (1280, 800), (1920, 1080)]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    need(program(), "Chromium on the PATH")
    opened = Browser(tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()


@pytest.fixture
def visit(browser, export, tmp_path):
    """Open the page of some matches. It must raise nothing, and ask for no other file."""
    paths = []

    def open_page(*matches, size=(1280, 800), system_dark=False, **look):
        paths.append(tmp_path / f"{len(paths)}.html")
        paths[-1].write_bytes(export("html", *matches, **look))
        browser.open(paths[-1], size, system_dark)
        return browser

    yield open_page
    assert browser.problems == []
    assert [url for url in browser.requests if not url.startswith("data:")] == [paths[-1].as_uri()]


def drawn(tab):
    """Return the texts on the boards, and the number of top nodes."""
    return tab.value(
        "[[...document.querySelectorAll('#stage text')].map(text => text.textContent).sort(),"
        " document.querySelectorAll('#stage g').length]"
    )


def expected(match, position, viewer=None):
    nodes = [node for board in match.scene(viewer, position).boards for node in board.nodes]
    words = [n.text for n, _, _, opacity in walk(nodes) if isinstance(n, Text) and opacity]
    return [sorted(filter(None, words)), len(nodes)]


@pytest.mark.parametrize("game", GAMES)
def test_touches_step_through_each_game_and_a_name_stays_text(games, visit, game):
    match = finished(games, game, name=NAME)
    tab, line = visit(match, size=(360, 640)), match.cursor.line()
    last = len(line) - 1
    for button, depth in ("#forward", 1), ("#forward", 2), ("#last", last), ("#back", last - 1):
        tab.touch(button)
        tab.shows("#count", f"{depth} / {last}")
        assert drawn(tab) == expected(match, line[depth])
    assert match.describe(line[-2]) in tab.text("#caption")
    assert NAME in tab.text("#subtitle") and NAME in tab.value("document.title")
    assert tab.value("document.querySelectorAll('#subtitle *, #caption *, .words *').length") == 0


def test_play_pause_speed_scrub_swipe_and_keys(games, visit):
    match = finished(games, "sliding")
    tab, last = visit(match, size=(800, 1280)), match.cursor.depth
    tab.touch("#stage", 0.8, 0.6, 0.4, 0.2)
    tab.shows("#count", f"1 / {last}")
    tab.touch("#scrub", 0.05, 0.2, 0.35, 0.5)
    tab.shows("#count", f"{last // 2} / {last}")
    tab.key("ArrowLeft")
    tab.shows("#count", f"{last // 2 - 1} / {last}")
    tab.touch("#first")
    tab.shows("#count", f"0 / {last}")
    tab.touch("#play")
    tab.until("document.querySelector('#scrub').value > 0")
    tab.touch("#stage")
    tab.until("document.querySelector('#play').ariaLabel == 'Play'")
    assert tab.text("#count") != f"{last} / {last}"
    for speed in ("2×", "4×", "8×", "16×"):
        tab.touch("#speed")
        tab.shows("#speed", speed)
    tab.touch("#play")
    tab.shows("#caption", "Solved!")
    assert tab.value("document.querySelector('#play').ariaLabel") == "Play"


def test_tiles_are_where_the_state_has_them(games, visit):
    match = finished(games, "sliding")
    tab = visit(match, moves=5)
    order = """[...document.querySelectorAll('#stage text')]
        .map(text => [text.getBoundingClientRect(), +text.textContent])
        .sort(([a], [b]) => Math.round((a.y - b.y) / 50) || a.x - b.x).map(([, tile]) => tile)"""
    for depth in (5, 6):
        tiles = [tile for tile in match.state(match.record.after(depth)) if tile]
        tab.until(f"JSON.stringify({order}) == '{json.dumps(tiles, separators=(',', ':'))}'")
        tab.touch("#forward")


def test_a_branch_can_be_followed_and_left(games, visit):
    match = add(games.new("count"), 1)
    match.bookmark(NAME)
    add(match, 2, 2, 2).jump(match.record.after(1))
    add(match, 3, 1).undo()
    tab = visit(match, size=(360, 640))
    assert tab.text("#count") == "0 / 2" and tab.text(".bookmark") == f"Bookmark: {NAME}"
    assert tab.text(".branch") == "Another line · 3 moves"
    tab.touch(".branch")
    tab.shows("#count", "2 / 4")
    assert (tab.text("#caption"), tab.text(".branch")) == ("Add 2", "The main line · 1 move")
    tab.touch(".branch")
    tab.shows("#caption", "Add 3")
    assert tab.text("#count") == "2 / 2"


def choose(tab, select, index):
    """A headless browser has no list to open."""
    element = f"document.querySelector('{select}')"
    tab.value(f"{element}.selectedIndex = {index}; {element}.dispatchEvent(new Event('change'))")


def test_one_page_holds_several_matches_and_each_view_of_a_finished_duel(games, visit):
    puzzle, duel = branched(games, "sudoku"), finished(games, "battleship")
    tab = visit(puzzle, duel)
    assert drawn(tab) == expected(puzzle, puzzle.record.root)
    choose(tab, "#match", 1)
    tab.touch("#moves button:nth-child(4)")
    tab.until("document.querySelector('#scrub').value == 3")
    for index, viewer in enumerate((0, 1, REFEREE)):
        choose(tab, "#viewer", index)
        assert drawn(tab) == expected(duel, duel.record.after(3), viewer)


@pytest.mark.parametrize("game", ["sudoku", "battleship", "battleship-puzzle"])
def test_everything_fits_at_each_size(games, visit, game):
    tab = visit(finished(games, game, name=NAME), moves=3)
    parts = "footer button, #scrub, select:not([hidden]), #stage svg, header"
    for width, height in SIZES:
        tab.resize(width, height)
        tab.until(f"innerWidth == {width}")
        tab.settle()
        boxes = tab.value(
            f"[...document.querySelectorAll('{parts}')]"
            ".map(part => part.getBoundingClientRect().toJSON())"
        )
        for box in boxes:
            assert min(box["x"], box["y"]) >= 0 and box["right"] <= width, (width, box)
            assert box["bottom"] <= height and box["width"] >= 47.5, (width, box)
        assert all(box["height"] >= 48 for box in boxes[-7:])
        for a, b in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["x"], b["x"])
            assert min(across, min(a["bottom"], b["bottom"]) - max(a["y"], b["y"])) < 1
        assert tab.box("#stage svg")["width"] > 0.4 * min(width, height)


@pytest.mark.parametrize(("system", "asked", "dark"), [(1, None, 1), (0, None, 0), (1, False, 0)])
def test_the_theme_follows_the_system_unless_one_is_given(
    games, visit, tmp_path, system, asked, dark
):
    visit(begun(games, "sliding"), system_dark=system, dark=asked).screenshot(tmp_path / "a.png")
    colours = {
        colour for _, colour in Image.open(tmp_path / "a.png").convert("RGB").getcolors(1 << 20)
    }
    assert {rgb(role, bool(dark)) for role in (Role.BACKGROUND, Role.LINE, Role.ACCENT)} <= colours


def test_without_scripts_it_shows_the_last_position(games, browser, visit):
    browser.send("Emulation.setScriptExecutionDisabled", value=True)
    try:
        tab = visit(finished(games, "sliding"))
        assert "Solved!" in tab.text("#still") and tab.box("#still svg")["width"] > 400
        assert tab.box("#player")["width"] == 0
    finally:
        browser.send("Emulation.setScriptExecutionDisabled", value=False)


def test_a_long_page_is_small_and_its_list_keeps_up(games, visit, tmp_path):
    tab = visit(endless(games, 3000))
    assert (tmp_path / "0.html").stat().st_size < 300_000
    tab.touch("#last")
    tab.shows("#moves [aria-current] .number", "3000")
    assert tab.value("document.querySelectorAll('#moves button').length") <= 400


def test_past_the_limits_it_drops_branches_and_then_refuses(games, export, monkeypatch):
    monkeypatch.setattr(page, "MAX_MOVES", 3)
    match = branched(games, "sliding")
    assert b'"parents":[-1,0,1,2]' in export("html", match) and "one line" in export.notes[0]
    with pytest.raises(LudologError, match=r"at most 3 moves .* has 4"):
        export("html", play(match, 1))
    monkeypatch.setattr(page, "MAX_BYTES", 2000)
    with pytest.raises(LudologError, match="over the limit"):
        export("html", begun(games, "sudoku"), begun(games, "sliding"))
