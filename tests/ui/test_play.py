"""Playing by touch and by keyboard, and what the play view draws."""

import pytest

from ludolog_battleship.drawing import MARGIN
from ludolog_battleship.duel import rules
from ludolog_sudoku.grid import SYMBOLS
from tests.present.playing import FOUR_MOVES_LEFT, ONE_MOVE_LEFT, menu, solution
from tests.ui.driver import Touch
from tests.ui.playing import blanks, cell, from_text, in_threads, move, play, point, tile

# isort: split
from kivy.core.window import Window

from ludolog_kivy.views.confetti import Confetti


@pytest.fixture
def ui(ui):
    return in_threads(ui)


def test_taps_swipes_and_keys_move_tiles_and_fill_the_history(ui):
    match = play(ui, from_text(ui.host, "sliding", "1 2 3 4 5 6 0 7 8"))
    assert ui.app.title == "Sliding puzzle - Ludolog"
    ui.tap(tile(ui, 4))
    ui.drag(tile(ui, 5), cell(ui, 3, 3))
    ui.key("down")
    assert list(match.view(0)) == [1, 0, 3, 5, 2, 6, 4, 7, 8]
    listed = [text for text in ui.texts() if text.startswith("Tile")]
    assert listed[-3:] == ["Tile 2 down", "Tile 5 left", "Tile 4 down"]

    ui.tap("Undo")
    ui.key("ctrl+z")
    assert not ui.sees("Tile 5 left")
    ui.tap("Redo")
    ui.key("ctrl+y")
    assert match.cursor.depth == 3
    assert not ui.find("Redo").enabled
    ui.key("down")
    assert ui.sees("No tile can move down")
    menu(ui, "Bookmark this position")
    menu(ui, "Bookmarks")
    ui.check_every_size()


def test_a_win_is_showered_once_and_its_result_fits_every_size(ui):
    match = play(ui, ui.host.new("sliding", {"size": 2}))
    for slide in solution(match):
        ui.tap(tile(ui, slide.tile))
    ui.until("See board")
    assert len(ui.boxes(Confetti)) == 1
    ui.until("Fewest moves")
    ui.check_every_size()
    ui.tap("See board")
    assert ui.overlay is None
    ui.check_every_size()
    ui.tap("Result")
    assert not ui.boxes(Confetti)


def test_a_sudoku_is_won_by_finger_on_a_tablet(ui):
    ui.resize(800, 1280)
    match = play(ui, ui.host.new("sudoku", {"size": 4, "level": "easy"}, 1))
    ui.check_every_size()
    digits, empty = match.view(0).solution, blanks(match)
    for index in empty:
        ui.tap(cell(ui, index, 4))
        ui.tap(SYMBOLS[digits[index]])
    assert ui.sees(f"Solved, with {len(empty)} of {len(empty)} points.")


def test_a_ship_is_dragged_and_a_shot_fired_on_a_phone(ui):
    def pixel(cell):
        return point(ui, MARGIN + cell[1] + 0.5, MARGIN + cell[0] + 0.5)

    ui.resize(360, 640)
    match = play(ui, ui.host.new("battleship", {"level": "easy"}, seed=1))
    ui.until(lambda: not ui.screen.table.work)
    draft = match.view(0).draft
    berth = next(
        ship
        for ship in rules.all_berths(2)
        if ship.down == draft[4].down
        and not ship.meets(draft[4])
        and not rules.fault((*draft[:4], ship), True)
    )
    ui.drag(pixel(draft[4].cells()[0]), pixel(berth.cells()[0]))
    ui.tap("Ready")
    ui.until(lambda: match.cursor.depth == 2)
    own, enemy = match.state(match.cursor).fleets
    assert own == (*draft[:4], berth)
    ui.tap(pixel(enemy[0].cells()[0]))
    ui.tap("Fire at")
    assert match.view(0).shots[1][0].hit


def test_a_finger_that_was_down_before_the_pause_plays_nothing(ui):
    match = play(ui, from_text(ui.host, "sliding", FOUR_MOVES_LEFT))
    ui.tap(tile(ui, 5))
    place, undo = tile(ui, 1), tuple(ui.find("Undo").center)
    held = Touch(*place)
    ui.tap("Pause")
    held.lift()
    ui.tap(place)
    ui.tap(undo)
    assert ui.sees("Paused")
    assert (match.cursor.depth, len(match.record.positions)) == (1, 2)
    ui.check_every_size()
    ui.key("p")
    assert ui.find("Undo")


def test_a_finger_on_a_tool_outlasts_a_change_of_the_model(ui):
    match = play(ui, from_text(ui.host, "sliding", FOUR_MOVES_LEFT))
    ui.key("up")
    finger = Touch(*ui.find("Undo").center)
    ui.key("left")
    assert match.cursor.depth == 2
    finger.lift()
    assert match.cursor.depth == 1


def test_the_hand_over_shows_any_name_as_it_is_at_every_size(ui):
    ui.host.settings.change(player="<b>=1+1[size=x]Zoë")
    play(ui, ui.host.new("battleship", {"opponent": "human"}))
    ui.check_every_size()
    ui.tap("I am <b>=1+1[size=x]Zoë")
    assert ui.find("Ready")


def test_slow_work_fits_every_size_and_is_cancelled_by_finger(ui, monkeypatch):
    play(ui, ui.host.new("sliding"))
    monkeypatch.setattr(ui.presenters.workers, "submit", lambda *_: None)
    ui.tap("Hint")
    ui.until("Thinking…")
    ui.check_every_size()
    ui.tap("Cancel")
    assert not ui.sees("Thinking…")


def test_the_history_is_in_the_menu_where_it_has_no_room(ui):
    ui.resize(360, 640)
    match = ui.host.new("sudoku", seed=1)
    move(match, "notes", f"r1c{blanks(match)[0] + 1}=1")
    play(ui, match)
    assert not ui.sees("Filled in all notes")
    menu(ui, "This match", "History")
    assert ui.sees("Filled in all notes")


def test_new_game_and_restart_need_no_scrolling_in_the_longest_menu(ui):
    ui.resize(800, 360)
    play(ui, ui.host.new("sudoku", seed=1))
    ui.tap("More")
    for box in map(ui.find, ("Help", "New game", "Restart")):
        assert box.to_window(*box.pos)[1] > 0


def test_a_paused_match_asks_for_no_frames_even_when_its_model_is_made_again(ui):
    play(ui, from_text(ui.host, "sliding", ONE_MOVE_LEFT))
    ui.tap("Pause")
    ui.pump(draw=True)
    ui.presenters.attempt(lambda: None)
    ui.pump(5)
    assert not Window.canvas.needs_redraw
