"""Playing by touch and by keyboard, from the first move to the win screen."""

import pytest

from ludolog.api import Game
from ludolog_kivy.screens.play.confetti import Confetti
from ludolog_sliding.rules import movable
from tests.ui.playing import (
    ONE_MOVE_LEFT,
    blanks,
    cell,
    from_text,
    menu,
    move,
    play,
    point,
    stall_workers,
    tile,
)

THREE_MOVES_LEFT = "1 2 3 0 5 6 4 7 8"


def solve(ui, match):
    for slide in match.rules.slow(Game.play_out, match.view(0)):
        ui.tap(tile(ui, slide.tile))
    ui.until("See board")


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
    assert match.cursor.depth == 1
    assert not ui.sees("Tile 5 left")
    ui.tap("Redo")
    ui.key("ctrl+y")
    assert match.cursor.depth == 3
    assert not ui.find("Redo").enabled


def test_a_refusal_is_explained_without_a_dialog_until_the_next_move(ui):
    match = play(ui, from_text(ui.host, "sliding", THREE_MOVES_LEFT))
    ui.key("right")
    assert ui.sees("No tile can move right")
    assert ui.overlay is None
    assert match.cursor.depth == 0
    ui.key("up")
    assert not ui.sees("No tile can move")


def test_the_win_screen_gives_the_par_the_record_and_a_way_to_the_board(ui):
    match = play(ui, ui.host.new("sliding", {"size": 2}))
    solve(ui, match)
    ui.until("the best")
    ui.until("Fewest moves")
    assert not ui.sees("Unranked")
    ui.check_every_size()

    ui.tap("See board")
    assert ui.overlay is None
    ui.check_every_size()
    ui.tap("Result")
    ui.tap("Play again")
    ui.until(lambda: ui.screen.match is not match)
    assert ui.screen.match.header.options == {"size": 2}
    assert not ui.screen.match.unranked
    assert len(ui.app.stack) == 2


def test_the_win_screen_says_why_a_match_is_unranked_and_opens_the_replay(ui):
    play(ui, from_text(ui.host, "sliding", ONE_MOVE_LEFT))
    ui.tap(tile(ui, 8))
    ui.until("Unranked, since it was read from a file.")
    ui.tap("Replay")
    assert ui.sees("0 / 1")


def test_a_hint_goes_clue_by_clue_and_says_that_it_unranks(ui):
    match = play(ui, ui.host.new("sudoku"))
    ui.tap("Hint")
    first = ui.until(lambda: ui.screen.table.clue)
    assert ui.sees(first)
    assert ui.toast == "Unranked from here on, since a hint was used."
    ui.key("h")
    assert not ui.sees(first)
    ui.tap("Play it")
    assert match.cursor.depth == 1

    ui.tap("Hint")
    ui.until(lambda: ui.screen.table.clue)
    ui.key("escape")
    assert ui.find("Hint")
    assert match.cursor.depth == 1


def test_solve_it_for_me_can_be_stopped_and_carried_on(ui):
    match = play(ui, from_text(ui.host, "sliding", "8 6 7 2 5 4 3 0 1"))
    menu(ui, "Solve it for me")
    ui.until(lambda: match.cursor.depth)
    ui.tap("Stop")
    depth = match.cursor.depth
    ui.wait(0.5)
    assert match.cursor.depth == depth < 31

    for slide in match.rules.slow(Game.play_out, match.view(0))[:-2]:
        ui.tap(tile(ui, slide.tile))
    menu(ui, "Solve it for me")
    ui.until("See board")
    assert match.cursor.depth == 31


def test_slow_work_shows_progress_and_can_be_cancelled(ui, monkeypatch):
    match = play(ui, ui.host.new("sliding"))
    stall_workers(ui, monkeypatch)
    ui.tap("Hint")
    ui.until("Pondering")
    ui.check_every_size()
    ui.tap("Cancel")
    assert not ui.sees("Pondering")
    ui.until(lambda: not ui.app.workers.busy)
    assert not match.unranked


def test_a_bookmark_is_set_returned_to_and_removed(ui):
    match = play(ui, from_text(ui.host, "sliding", THREE_MOVES_LEFT))
    ui.tap(tile(ui, 5))
    marked = match.cursor
    menu(ui, "Bookmark this position")
    ui.tap(tile(ui, 2))
    menu(ui, "Bookmarks")
    ui.check_every_size()
    ui.tap("Go to Move 1")
    assert match.cursor is marked
    menu(ui, "Bookmarks")
    ui.tap("Remove Move 1")
    assert ui.host.open(match.id).record.bookmarks == {}
    assert ui.overlay is None


def test_restart_asks_first_and_keeps_the_old_match(ui):
    match = play(ui, ui.host.new("sliding"))
    start = match.view(0)
    ui.tap(tile(ui, min(movable(start))))
    menu(ui, "Restart")
    ui.tap("Restart")
    ui.until(lambda: ui.screen.match is not match)
    assert ui.screen.match.view(0) == start
    assert ui.host.open(match.id).cursor.depth == 1
    ui.tap("Pause")
    assert ui.sees("Unranked, since it was restarted.")


def test_the_history_is_in_the_menu_where_it_has_no_room(ui):
    ui.resize(360, 640)
    match = ui.host.new("sudoku", seed=1)
    move(match, "notes", f"r1c{blanks(match)[0] + 1}=1")
    play(ui, match)
    assert not ui.sees("Filled in all notes")
    menu(ui, "History")
    assert ui.sees("Filled in all notes")


@pytest.mark.parametrize(
    ("item", "shown"),
    [("Help", "Sudoku"), ("Save or export", "Export this match"), ("Save as one line", "Save")],
)
def test_the_menu_opens_dialogs(ui, item, shown):
    play(ui, ui.host.new("sudoku", {"size": 4}))
    menu(ui, item)
    assert shown in ui.overlay.title.text


def test_two_people_hand_the_tablet_over_without_seeing_each_others_fleet(ui):
    ui.host.settings.change(player="<b>=1+1[size=x]Zoë")
    match = play(ui, ui.host.new("battleship", {"opponent": "human"}))
    for name in ("<b>=1+1[size=x]Zoë", "Player 2"):
        assert ui.screen.surface is None
        ui.check_every_size()
        ui.tap(f"I am {name}")
        assert not ui.sees("Undo")
        ui.tap("Ready")
        ui.tap("Pass to")
    assert ui.screen.surface is None
    ui.key("enter")
    assert ui.screen.table.viewer == 0
    for _ in range(2):
        ui.tap(point(ui, 5, 5))
    assert (match.cursor.depth, ui.screen.table.viewer) == (3, 0)
    ui.key("enter")
    assert ui.sees("I am Player 2")


def test_a_game_with_no_input_code_is_played_from_the_keyboard(extras, ui):
    match = play(ui, ui.host.new("lights-out", seed=1))
    ui.key("right", "right", "enter")
    assert match.cursor.depth == 1


@pytest.mark.parametrize(("how", "showers"), [("tap", 1), ("solver", 0), ("no motion", 0)])
def test_only_the_player_s_own_win_is_celebrated_and_only_once(ui, how, showers):
    ui.host.settings.change(motion=how != "no motion")
    ui.app.apply_settings()
    play(ui, from_text(ui.host, "sliding", ONE_MOVE_LEFT))
    if how == "solver":
        menu(ui, "Solve it for me")
    else:
        ui.tap(tile(ui, 8))
    ui.until("See board")
    assert len(ui.boxes(Confetti)) == showers
    ui.tap("See board")
    ui.tap("Result")
    assert not ui.boxes(Confetti)


def test_new_game_and_restart_need_no_scrolling_in_the_longest_menu(ui):
    ui.resize(800, 360)
    play(ui, ui.host.new("sudoku", seed=1))
    ui.tap("More")
    for box in map(ui.find, ("Help", "New game", "Restart")):
        assert box.to_window(*box.pos)[1] > 0
