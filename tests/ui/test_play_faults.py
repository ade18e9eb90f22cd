"""Faults that players of other puzzle apps have reported, and things that go wrong underneath."""

import sqlite3
from contextlib import closing

import pytest

from tests.ui.driver import Touch
from tests.ui.playing import ONE_MOVE_LEFT, blanks, cell, from_text, move, play, point, tile

# isort: split
from kivy.core.window import Window

FOUR_LEFT = "1 2 3 5 0 6 4 7 8"


def reopen(ui, match):
    ui.restart()
    return play(ui, ui.host.open(match.id))


def test_notes_are_kept_though_no_digit_was_entered(ui):
    match = play(ui, ui.host.new("sudoku", seed=1))
    blank = blanks(match)[0]
    ui.tap(cell(ui, blank, 9))
    for label in ("Notes", "2", "7"):
        ui.tap(label)
    assert reopen(ui, match).view(0).notes[blank] == 1 << 2 | 1 << 7


def test_the_background_stops_the_clock_and_keeps_the_deal(ui):
    match = play(ui, ui.host.new("sudoku"))
    board = ui.screen.surface.views[0].board
    ui.wait(0.05)
    ui.background()
    stopped = match.clock.read()
    ui.wait(0.1)
    ui.foreground()
    assert match.clock.read() == stopped > 0
    assert ui.screen.surface is None
    ui.tap("Resume")
    assert match.clock.running
    assert ui.screen.surface.views[0].board == board
    assert ui.host.library.count() == 1


def test_the_clock_stands_behind_another_screen_and_is_kept_on_leaving(ui):
    match = play(ui, ui.host.new("sliding"))
    ui.app.replay(match)
    assert not match.clock.running
    ui.key("escape")
    ui.until("0:01")
    ui.tap("Back")
    assert not match.clock.running
    assert ui.host.open(match.id).clock.read() >= 1000


def test_nothing_passes_through_the_pause_screen(ui):
    match = play(ui, from_text(ui.host, "sliding", FOUR_LEFT))
    ui.tap(tile(ui, 5))
    place, undo = tile(ui, 1), tuple(ui.find("Undo").center)
    held = Touch(*place)
    ui.tap("Pause")
    held.lift()
    ui.tap(place)
    ui.tap(undo)
    ui.key("up", "ctrl+z", "h")
    assert ui.sees("Paused")
    assert match.record.last.kind in ("moved", "paused")
    assert len(match.record.positions) == 2
    ui.check_every_size()
    ui.key("p")
    assert ui.find("Undo")


def test_the_solver_and_the_menu_do_not_play_on_behind_the_pause_screen(ui):
    match = play(ui, from_text(ui.host, "sliding", FOUR_LEFT))
    ui.tap("More")
    ui.find("Solve it for me").press()
    ui.screen.pause()
    ui.until(lambda: ui.screen.table.script)
    ui.wait(0.4)
    assert match.cursor.depth == 0
    ui.tap("Resume")
    ui.tap("More")
    ui.background()
    assert ui.overlay is None


def test_undo_and_redo_work_after_a_reload(ui):
    match = from_text(ui.host, "sliding", FOUR_LEFT)
    move(match, "5", "4", "7")
    play(ui, match)
    ui.tap("Undo")
    match = reopen(ui, match)
    for label, depth in (("Undo", 1), ("Undo", 0), ("Undo", 0), *(("Redo", n) for n in (1, 2, 3))):
        ui.tap(label)
        assert match.cursor.depth == depth


def test_a_full_correct_grid_wins_after_a_mistake(ui):
    match = play(ui, ui.host.new("sudoku", {"size": 4, "level": "easy"}, seed=1))
    solution, empty = match.view(0).solution, blanks(match)
    for index in empty:
        ui.tap(cell(ui, index, 4))
        ui.key(str(solution[index] % 4 + 1 if index == empty[0] else solution[index]))
    assert match.outcome is None
    ui.tap(cell(ui, empty[0], 4))
    ui.key(str(solution[empty[0]]))
    ui.until("See board")
    assert match.outcome.winners == (0,)


def test_a_finger_that_taps_on_after_the_last_move_starts_nothing(ui, monkeypatch):
    monkeypatch.setattr("ludolog_kivy.screens.play.table._ENDING_DELAY", 60)
    match = play(ui, from_text(ui.host, "sliding", ONE_MOVE_LEFT))
    hint = tuple(ui.find("Hint").center)
    ui.tap(tile(ui, 8))
    ui.tap(hint)
    assert ui.overlay is None
    assert ui.screen.match is match


def test_turn_with_no_ship_selected_changes_nothing(ui):
    play(ui, ui.host.new("battleship", seed=1))
    board = ui.screen.surface.views[0].board
    ui.tap("Turn")
    ui.key("t", "backspace", "delete")
    ui.until(lambda: "task" not in ui.screen.table.work)
    assert ui.screen.surface.views[0].board == board


@pytest.mark.parametrize("opponent", ["computer", "human"])
def test_the_same_fleet_shows_after_switching_apps(ui, opponent):
    play(ui, ui.host.new("battleship", {"opponent": opponent}, seed=1))
    if opponent == "human":
        ui.tap("I am Player 1")
    ui.until(lambda: not ui.screen.table.work)
    first = ui.screen.surface.views[0].board
    ui.tap("Shuffle")
    ui.until(lambda: ui.screen.surface.views[0].board != first)
    arranged = ui.screen.surface.views[0].board
    ui.background()
    ui.foreground()
    ui.tap("Resume")
    if opponent == "human":
        assert ui.screen.surface is None
        ui.tap("I am Player 1")
    assert ui.screen.surface.views[0].board == arranged


def test_the_computer_moves_if_the_app_died_on_its_turn(ui):
    match = ui.host.new("battleship", {"level": "easy"}, seed=1)
    play(ui, match)
    ui.tap("Ready")
    ui.until(lambda: match.cursor.depth == 2)
    ui.tap("Back")
    move(match, "A1")
    match = reopen(ui, match)
    ui.until(lambda: match.cursor.depth == 4)
    for _ in range(2):
        ui.tap(point(ui, 5, 5))
    assert match.cursor.depth >= 5


def test_a_second_copy_of_the_app_is_caught_up_with(ui):
    match = play(ui, from_text(ui.host, "sliding", FOUR_LEFT))
    move(ui.host.open(match.id), "5")
    ui.tap(tile(ui, 2))
    assert ui.sees("Tile 5 right")
    assert ui.screen.surface.message.message.text
    assert ui.host.open(match.id).cursor.depth == 1


def test_a_move_that_cannot_be_saved_is_not_shown(ui):
    match = play(ui, from_text(ui.host, "sliding", FOUR_LEFT))
    board = ui.screen.surface.views[0].board
    with closing(sqlite3.connect(ui.host.database, isolation_level=None)) as other:
        other.execute(
            "CREATE TRIGGER full BEFORE INSERT ON events "
            "BEGIN SELECT RAISE(FAIL, 'database or disk is full'); END"
        )
        ui.tap(tile(ui, 5))
        other.execute("DROP TRIGGER full")
    assert ui.screen.surface.views[0].board == board
    assert ui.sees("full")
    ui.tap("OK")
    ui.tap(tile(ui, 5))
    assert match.cursor.depth == 1


def _raise(*_):
    raise ZeroDivisionError("oops")


@pytest.mark.parametrize("method", ["scene", "apply", "describe", "interact", "outcome", "tally"])
def test_a_game_that_raises_is_named_and_can_be_left(ui, monkeypatch, method):
    match = from_text(ui.host, "sliding", FOUR_LEFT)
    move(match, "5")
    play(ui, match)
    with monkeypatch.context() as patch:
        patch.setattr(type(match.rules.game), method, _raise)
        ui.key("up")
        assert ui.sees("The game 'sliding' has a fault")
        ui.key("escape", "escape")
    assert ui.app.section == "home"
    assert ui.host.open(match.id).cursor.depth >= 1


def test_a_paused_match_asks_for_no_frames(ui):
    play(ui, from_text(ui.host, "sliding", ONE_MOVE_LEFT))
    ui.tap("Pause")
    ui.pump(draw=True)
    ui.wait(1.1)
    assert not Window.canvas.needs_redraw
