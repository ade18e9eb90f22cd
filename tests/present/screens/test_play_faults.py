"""Faults that players of other puzzle apps have reported, and things that go wrong underneath."""

import sqlite3
from contextlib import closing

import pytest

from tests.present.playing import (
    FOUR_MOVES_LEFT,
    ONE_MOVE_LEFT,
    blanks,
    boards,
    from_text,
    menu,
    middle,
    move,
    place,
    share_time,
    slide,
    tile_place,
)


@pytest.fixture
def sliding(ui):
    return ui.play(from_text(ui.host, "sliding", FOUR_MOVES_LEFT))


def reopen(ui, match):
    ui.restart()
    return ui.play(ui.host.open(match.id))


def test_notes_are_kept_though_no_digit_was_entered(ui):
    match = ui.play(ui.host.new("sudoku", seed=1))
    blank = blanks(match)[0]
    ui.touch(*middle(blank, 9))
    for label in ("Notes", "2", "7"):
        ui.tap(label)
    assert reopen(ui, match).view(0).notes[blank] == 1 << 2 | 1 << 7


def test_the_background_stops_the_clock_and_keeps_the_deal(ui, monkeypatch):
    share_time(ui, monkeypatch)
    match = ui.play(ui.host.new("sudoku", seed=1))
    before = boards(ui)
    ui.wait(2)
    ui.background()
    ui.wait(5)
    ui.foreground()
    assert match.clock.read() == 2000
    assert boards(ui) is None
    ui.tap("Resume")
    assert match.clock.running
    assert boards(ui) == before
    assert ui.host.library.count() == 1


def test_a_match_that_opens_in_the_background_is_paused(ui):
    ui.background()
    match = ui.play(ui.host.new("sliding"))
    assert ui.sees("Paused")
    assert not match.clock.running


def test_the_clock_stands_behind_another_screen_and_is_kept_on_leaving(ui, monkeypatch):
    share_time(ui, monkeypatch)
    match = ui.play(ui.host.new("sliding"))
    ui.replay(match)
    assert not match.clock.running
    ui.wait(60)
    ui.key("escape")
    for time in ("0:01", "0:02"):
        ui.wait(1.1)
        assert ui.sees(time)
    ui.tap("Back")
    assert not match.clock.running
    assert ui.host.open(match.id).clock.read() == pytest.approx(2200, abs=1)


def test_nothing_passes_through_the_pause_screen(ui, sliding):
    slide(ui, 5)
    tap, undo = place(ui, *tile_place(sliding, 1)), ui.find("Undo")
    ui.tap("Pause")
    assert not ui.gesture({"type": "Tap", **tap})
    assert not ui.send("Pressed", layer=ui.screen.number, id=undo["id"])
    ui.key("up", "ctrl+z", "h")
    assert ui.sees("Paused")
    assert sliding.record.last.kind in ("moved", "paused")
    assert len(sliding.record.positions) == 2
    ui.key("p")
    assert ui.find("Undo")["enabled"]


def test_nothing_passes_through_a_menu(ui, sliding):
    ui.tap("More")
    slide(ui, 5)
    ui.key("up")
    assert sliding.cursor.depth == 0


def test_the_solver_and_the_menu_do_not_play_on_behind_the_pause_screen(ui, sliding):
    ui.stalled = True
    menu(ui, "Solve it for me")
    ui.tap("Pause")
    ui.stalled = False
    ui.wait(5)
    assert ui.screen.table.script
    assert sliding.cursor.depth == 0
    ui.tap("Resume")
    ui.tap("More")
    ui.background()
    assert ui.overlay is None
    ui.wait(5)
    assert sliding.cursor.depth == 0


def test_undo_and_redo_work_after_a_reload(ui):
    match = from_text(ui.host, "sliding", FOUR_MOVES_LEFT)
    move(match, "5", "4", "7")
    ui.play(match)
    ui.tap("Undo")
    match = reopen(ui, match)
    for label, depths in (("Undo", (1, 0)), ("Redo", (1, 2, 3))):
        for depth in depths:
            ui.tap(label)
            assert match.cursor.depth == depth
        assert not ui.send("Pressed", layer=ui.screen.number, id=ui.find(label)["id"])
        assert match.cursor.depth == depth


def test_a_full_correct_grid_wins_after_a_mistake(ui):
    match = ui.play(ui.host.new("sudoku", {"size": 4, "level": "easy"}, seed=1))
    solution, empty = match.view(0).solution, blanks(match)
    for index in empty:
        ui.touch(*middle(index, 4))
        ui.key(str(solution[index] % 4 + 1 if index == empty[0] else solution[index]))
    assert match.outcome is None
    ui.touch(*middle(empty[0], 4))
    ui.key(str(solution[empty[0]]))
    ui.wait(1)
    assert ui.find("See board")
    assert match.outcome.winners == (0,)


def test_a_finger_that_taps_on_after_the_last_move_starts_nothing(ui):
    match = ui.play(from_text(ui.host, "sliding", ONE_MOVE_LEFT))
    before = [control["id"] for control in ui.controls()]
    slide(ui, 8)
    ui.wait(0.4)
    assert [control["id"] for control in ui.controls()] == before
    assert not ui.send("Pressed", layer=ui.screen.number, id="hint")
    assert ui.overlay is None
    assert ui.screen.match is match


def test_turn_with_no_ship_selected_changes_nothing(ui):
    ui.play(ui.host.new("battleship", seed=1))
    before = boards(ui)
    ui.send("Pressed", layer=ui.screen.number, id=ui.find("Turn")["id"])
    ui.key("t", "backspace", "delete")
    assert boards(ui) == before


@pytest.mark.parametrize("opponent", ["computer", "human"])
def test_the_same_fleet_shows_after_switching_apps(ui, opponent):
    ui.play(ui.host.new("battleship", {"opponent": opponent}, seed=1))
    if opponent == "human":
        ui.tap("I am Player 1")
    first = boards(ui)
    ui.tap("Shuffle")
    arranged = boards(ui)
    assert arranged != first
    ui.background()
    ui.foreground()
    ui.tap("Resume")
    if opponent == "human":
        assert boards(ui) is None
        ui.tap("I am Player 1")
    assert boards(ui) == arranged


def test_the_computer_moves_if_the_app_died_on_its_turn(ui):
    match = ui.play(ui.host.new("battleship", {"level": "easy"}, seed=1))
    ui.tap("Ready")
    ui.wait(1)
    assert match.cursor.depth == 2
    ui.tap("Back")
    move(match, "A1")
    match = reopen(ui, match)
    ui.wait(1)
    assert match.cursor.depth == 4
    for _ in range(2):
        ui.touch(5, 5)
    assert match.cursor.depth >= 5


def test_a_second_copy_of_the_app_is_caught_up_with(ui, sliding):
    move(ui.host.open(sliding.id), "5")
    slide(ui, 2)
    assert ui.sees("Tile 5 right")
    assert ui.model["message"]["text"]
    assert ui.host.open(sliding.id).cursor.depth == 1


def test_a_move_that_cannot_be_saved_is_not_shown(ui, sliding):
    before = boards(ui)
    with closing(sqlite3.connect(ui.host.database, isolation_level=None)) as other:
        other.execute(
            "CREATE TRIGGER full BEFORE INSERT ON events "
            "BEGIN SELECT RAISE(FAIL, 'database or disk is full'); END"
        )
        slide(ui, 5)
        other.execute("DROP TRIGGER full")
    assert boards(ui) == before
    assert ui.sees("full")
    ui.tap("OK")
    slide(ui, 5)
    assert sliding.cursor.depth == 1


def _raise(*_):
    raise ZeroDivisionError("oops")


@pytest.mark.parametrize("method", ["scene", "apply", "describe", "interact", "outcome", "tally"])
def test_a_game_that_raises_is_named_and_can_be_left(ui, monkeypatch, sliding, method):
    slide(ui, 5)
    with monkeypatch.context() as patch:
        patch.setattr(type(sliding.rules.game), method, _raise)
        ui.key("up")
        assert ui.sees("The game 'sliding' has a fault")
        ui.key("escape", "escape")
    assert ui.display["title"] == "Ludolog"
    assert ui.host.open(sliding.id).cursor.depth >= 1


def test_a_paused_match_sets_no_timer(ui, sliding):
    assert ui.device.timers
    ui.tap("Pause")
    ui.wait(2)
    assert not ui.device.timers
