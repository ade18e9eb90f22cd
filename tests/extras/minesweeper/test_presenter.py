import pytest

from ludolog.api import Puzzle
from ludolog.engine.dealing import deal_puzzle
from ludolog.host.preferences import prefer
from ludolog.testing import check_game
from tests.extras.minesweeper.boards import GAME, drawn
from tests.present.driver import Driver

WALL = drawn("S..*.. ...... ...*.. ...*.. .....*")


@pytest.fixture
def ui(extras):
    with Driver() as driver:
        yield driver


def begin(ui, **preferences):
    rules = ui.host.rules("minesweeper")
    prefer(ui.host.settings, rules, preferences)
    match = ui.play(ui.host.begin(deal_puzzle(rules, Puzzle(WALL))))
    ui.touch(1, 1)
    return match


def top_rows(match):
    return GAME.position(match.view(0))[:13]


def labels(ui):
    return [node.label for node in ui.app.display().screen.model.boards[0].nodes]


def test_a_hold_flags_a_tap_chords_and_the_tool_swaps_the_taps(ui):
    match = begin(ui)
    ui.hold(4, 1)
    ui.touch(3, 1)
    assert top_rows(match) == "..1F##/..22##"
    ui.tap("Flag")
    ui.touch(4, 1)
    ui.hold(5, 1)
    assert top_rows(match) == "..1#1#/..22##"


def test_a_tap_on_a_flag_digs_nothing(ui):
    match = begin(ui)
    ui.hold(4, 1)
    ui.touch(4, 1)
    assert match.outcome is None
    assert ui.sees("A4 has a flag")


def test_the_keys_do_it_all(ui):
    match = begin(ui)
    ui.key("up", "up", "up", "f")
    assert "On A4, flag" in labels(ui)
    ui.key("left", "enter", "right", "right", "d", "right", "shift+space")
    assert top_rows(match) == "..1F1F/..22##"


def test_a_chord_can_ask_for_a_double_tap(ui):
    match = begin(ui, chord="double")
    ui.hold(4, 1)
    ui.touch(3, 1)
    assert top_rows(match) == "..1F##/..2###"
    ui.touch(3, 1)
    assert top_rows(match) == "..1F##/..22##"


def test_an_upright_board_keeps_its_cells_names(ui):
    match = begin(ui, upright=True)
    board = ui.screen.table.scene().boards[0]
    assert board.height > board.width
    ui.hold(1, 4)
    ui.key("down", "down", "f")
    assert top_rows(match) == "..1F##/..2###"
    assert "On C5, flag" in labels(ui)


def test_obvious_flags_are_help_and_serve_a_chord(ui):
    match = begin(ui, obvious=True)
    ui.touch(4, 2)
    assert {"A4, flag", "C4, flag"} <= {*labels(ui)}
    assert (top_rows(match), match.record.helped) == ("..1###/..22##", "preference")
    ui.touch(4, 2)
    assert top_rows(match).startswith("..1F1")


def test_what_was_safe_shows_after_a_loss_and_in_its_replay(ui):
    match = begin(ui)
    assert not ui.sees("Safe cells")
    ui.touch(4, 2)
    ui.touch(4, 1)
    ui.wait(1)
    ui.tap("See board")
    assert {"A4, exploded mine", "C4, mine"} <= {*labels(ui)}
    ui.tap("Safe cells")
    assert "E4: safe" in labels(ui)
    ui.replay(match)
    ui.screen.seek(2)
    ui.tap("More")
    ui.tap("Safe cells")
    assert "E4: safe" in labels(ui)


def test_the_replay_of_an_open_ranked_match_gives_nothing_away(ui):
    match = ui.play(ui.host.new("minesweeper", {"size": "expert"}))
    ui.touch(1, 1)
    ui.replay(match)
    ui.tap("More")
    assert not ui.sees("Safe cells")


@pytest.mark.slow
def test_it_passes_the_check(extras):
    check_game(GAME)
