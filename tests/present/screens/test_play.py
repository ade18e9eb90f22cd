"""Playing by gesture and by keyboard, from the first move to the result."""

import json

import pytest

from ludolog.api import Player
from ludolog.engine.dealing import deal
from ludolog_sliding.rules import movable
from tests.command import ok
from tests.present.driver import parts
from tests.present.playing import (
    ONE_MOVE_LEFT,
    THREE_MOVES_LEFT,
    blanks,
    boards,
    from_text,
    menu,
    move,
    place,
    slide,
    solution,
    solve,
    tile_place,
)


def listed(ui):
    return [row["text"] for row in ui.rows().values()]


def test_the_list_of_moves_folds_away_and_stays_so(ui):
    match = ui.play(from_text(ui.host, "sliding", "1 2 3 4 5 6 0 7 8"))
    slide(ui, 4)
    ui.tap("Hide the moves")
    assert not ui.model["panel"]["parts"]
    ui.restart()
    ui.play(ui.host.open(match.id))
    ui.tap("Show the moves")
    assert listed(ui) == ["Tile 4 down"]


def test_taps_swipes_and_keys_move_tiles_and_fill_the_history(ui):
    match = ui.play(from_text(ui.host, "sliding", "1 2 3 4 5 6 0 7 8"))
    assert ui.display["title"] == "Sliding puzzle - Ludolog"
    slide(ui, 4)
    ui.gesture({"type": "Swipe", "direction": "left", "start": place(ui, *tile_place(match, 5))})
    ui.key("down")
    assert list(match.view(0)) == [1, 0, 3, 5, 2, 6, 4, 7, 8]
    assert listed(ui) == ["Tile 2 down", "Tile 5 left", "Tile 4 down"]
    assert ui.model["aside"] == "Tile 2 down"

    ui.tap("Undo")
    ui.key("ctrl+z")
    assert match.cursor.depth == 1
    assert not ui.sees("Tile 5 left")
    ui.tap("Redo")
    ui.key("ctrl+y")
    assert match.cursor.depth == 3
    assert not ui.find("Redo")["enabled"]
    ui.key("ctrl+z", "ctrl+z", "ctrl+shift+z")
    assert match.cursor.depth == 2


def test_a_refusal_is_explained_without_a_dialog_until_the_next_move_or_for_a_while(ui):
    match = ui.play(from_text(ui.host, "sliding", THREE_MOVES_LEFT))
    ui.key("right")
    assert ui.sees("No tile can move right")
    assert ui.overlay is None
    assert match.cursor.depth == 0
    ui.key("up")
    assert not ui.sees("No tile can move")
    ui.key("right")
    ui.wait(3)
    assert ui.sees("No tile can move right")
    ui.wait(3)
    assert not ui.sees("No tile can move")


def test_the_result_gives_the_par_the_record_and_a_way_to_the_board(ui):
    match = ui.play(ui.host.new("sliding", {"size": 2}))
    solve(ui)
    ui.wait(1)
    assert ui.sees("the best")
    assert ui.sees("Fewest moves")
    assert not ui.sees("Unranked")

    ui.tap("See board")
    assert ui.overlay is None
    assert not ui.find("Pause")["enabled"]
    ui.tap("Result")
    ui.tap("Play again")
    assert ui.screen.match is not match
    assert ui.screen.match.header.options == {"size": 2}
    assert not ui.screen.match.unranked
    assert len(ui.app.stack) == 2


def test_the_result_says_why_a_match_is_unranked_and_opens_the_replay(ui):
    ui.play(from_text(ui.host, "sliding", ONE_MOVE_LEFT))
    slide(ui, 8)
    ui.wait(1)
    assert ui.sees("Unranked, since it was read from a file.")
    ui.tap("Replay")
    assert ui.sees("0 / 1")


def test_help_that_nobody_was_asked_about_says_that_it_unranks(ui):
    match = ui.play(ui.host.new("sudoku"))
    ui.tap("Pause")
    ui.host.open(match.id).mark_helped("hint")  # As `ludolog hint` does.
    ui.tap("Resume")
    assert ui.toast == "Unranked from here on, since a hint was used."


def test_a_hint_asks_once_and_goes_clue_by_clue(ui):
    match = ui.play(ui.host.new("sudoku"))
    ui.tap("Hint")
    assert ui.sees("Unrank this match?")
    ui.tap("Get help")
    first = ui.model["message"]
    assert first["clue"]
    assert first["text"] == ui.screen.table.clue != ""
    assert (match.unranked, ui.toast) == ("a hint was used", "")
    ui.key("h")
    assert not ui.sees(first["text"])
    ui.tap("Play it")
    assert match.cursor.depth == 1

    ui.tap("Hint")
    assert ui.model["message"]["clue"]
    ui.key("escape")
    assert not ui.model["message"]["clue"]
    assert ui.find("Hint")
    assert match.cursor.depth == 1
    ui.tap("Hint")
    ui.tap("Back")
    assert ui.display["title"] == "Ludolog"


def test_solve_it_for_me_can_be_stopped_and_carried_on(ui):
    match = ui.play(from_text(ui.host, "sliding", "8 6 7 2 5 4 3 0 1"))
    menu(ui, "Solve it for me")
    ui.wait(0.5)
    assert ui.sees("Solving: 29 moves to go")
    ui.tap("Stop")
    ui.wait(5)
    assert match.cursor.depth == 2

    slide(ui, *(step.tile for step in solution(match)[:-2]))
    menu(ui, "Solve it for me")
    ui.wait(1)
    assert ui.find("See board")
    assert match.cursor.depth == 31


def test_slow_work_shows_its_progress_after_a_moment_and_can_be_cancelled(ui, monkeypatch):
    match = ui.play(ui.host.new("sliding"))
    submit, reports = ui.app.workers.submit, []

    def noting(call, done, failed, progress):
        reports.append(progress)
        return submit(call, done, failed, progress)

    monkeypatch.setattr(ui.app.workers, "submit", noting)
    ui.stalled = True
    ui.tap("Hint")
    assert not ui.sees("Thinking")
    ui.wait(0.2)
    assert ui.sees("Thinking…")
    ui.tap("Hint")
    (report,) = reports
    ui.app.soon(lambda: report(0.5, "Pondering"))
    ui.settle()
    assert (ui.model["message"]["text"], ui.model["message"]["meter"]["done"]) == (
        "Pondering…",
        0.5,
    )
    ui.tap("Cancel")
    assert not ui.sees("Pondering")
    assert ui.device.work[-1][0].cancelled
    ui.stalled = False
    ui.settle()
    assert not match.unranked


def test_a_bookmark_is_set_returned_to_and_removed(ui):
    match = ui.play(from_text(ui.host, "sliding", THREE_MOVES_LEFT))
    slide(ui, 5)
    marked = match.cursor
    menu(ui, "Bookmark this position")
    slide(ui, 2)
    assert [len(row["marks"]) for row in ui.rows().values()] == [0, 1]
    menu(ui, "Bookmarks")
    ui.tap("Go to Move 1")
    assert match.cursor is marked
    menu(ui, "Bookmarks")
    ui.tap("Remove Move 1")
    assert ui.host.open(match.id).record.bookmarks == {}
    assert ui.overlay is None
    ui.key("ctrl+b")
    assert list(match.record.bookmarks) == [marked.seq]


def test_restart_asks_first_and_keeps_the_old_match(ui):
    match = ui.play(ui.host.new("sliding"))
    start = match.view(0)
    slide(ui, min(movable(start)))
    menu(ui, "Restart")
    assert ui.screen.match is match
    ui.tap("Restart")
    assert ui.screen.match is not match
    assert ui.screen.match.view(0) == start
    assert ui.host.open(match.id).cursor.depth == 1
    ui.tap("Pause")
    assert ui.sees("Unranked, since it was restarted.")


def test_restart_keeps_the_players_names_as_the_command_does(ui):
    players = Player("Ann"), Player("Bob")
    dealt = deal(ui.host.rules("battleship"), {"opponent": "human"}, 1)
    match = ui.play(ui.host.begin(dealt, players))
    ui.tap("I am Ann")
    menu(ui, "Restart")
    assert ui.screen.match.id != match.id
    assert ui.screen.match.players == ui.host.open(ok("restart", match.id)).players == players


def test_a_new_game_starts_from_those_options_that_the_game_deals(ui):
    match = ui.play(from_text(ui.host, "sliding", ",".join(map(str, [*range(1, 48), 0, 48]))))
    assert match.header.options == {"size": 7}
    menu(ui, "New game")
    ui.tap("Play")
    assert ui.screen.match is not match
    assert len(ui.app.stack) == 2


def test_the_history_is_in_the_menu_too(ui):
    match = ui.host.new("sudoku", seed=1)
    move(match, "notes", f"r1c{blanks(match)[0] + 1}=1")
    ui.play(match)
    menu(ui, "This match", "History")
    assert ui.overlay["title"] == "History"
    assert listed(ui)[1] == "Filled in all notes"


@pytest.mark.parametrize(
    ("item", "shown"),
    [
        (["Help"], "Sudoku"),
        (["This match", "Save or export"], "Export this match"),
        (["Copy or save", "Save as one line"], "Save"),
    ],
)
def test_the_menu_opens_dialogs(ui, item, shown):
    ui.play(ui.host.new("sudoku", {"size": 4}))
    menu(ui, *item)
    assert shown in ui.overlay["title"]


def test_two_people_hand_the_tablet_over_without_seeing_each_others_fleet(ui):
    ui.host.settings.change(player="<b>=1+1[size=x]Zoë")
    match = ui.play(ui.host.new("battleship", {"opponent": "human"}))
    for name in ("<b>=1+1[size=x]Zoë", "Player 2"):
        assert boards(ui) is None
        ui.tap(f"I am {name}")
        assert not ui.sees("Undo")
        ui.tap("Ready")
        ui.tap("Pass to")
    assert boards(ui) is None
    ui.key("enter")
    assert ui.screen.table.viewer == 0
    for _ in range(2):
        ui.touch(5, 5)
    assert (match.cursor.depth, ui.screen.table.viewer) == (3, 0)
    ui.key("enter")
    assert ui.sees("I am Player 2")


def test_a_paused_or_handed_over_screen_sends_no_board_and_no_moves(ui):
    def secret():
        display = ui.display
        rows = ui.app.rows(display["screen"]["number"], "moves", 0, 9)
        return bool(rows or [*parts(display, "Board", "Rows")]) or "ship-" in json.dumps(display)

    ui.play(ui.host.new("battleship", {"opponent": "human"}, seed=1))
    for _ in range(2):
        assert not secret()
        ui.tap("I am")
        assert secret()
        ui.tap("Ready")
        ui.tap("Pass to")
    ui.tap("I am")
    ui.tap("Pause")
    assert not secret()
    for opening in (["More", "This match…", "History"], ["Your fleet"]):
        ui.key("enter", "enter")
        for label in opening:
            ui.tap(label)
        assert secret()
        ui.background()
        assert not secret()
        ui.foreground()


def test_a_game_with_no_input_code_is_played_from_the_keyboard(extras, ui):
    match = ui.play(ui.host.new("lights-out", seed=1))
    ui.key("right", "right", "enter")
    assert match.cursor.depth == 1


@pytest.mark.parametrize(("how", "party"), [("tap", True), ("solver", False), ("no motion", False)])
def test_only_the_player_s_own_win_is_celebrated_and_only_once(ui, how, party):
    ui.host.settings.change(motion=how != "no motion")
    ui.play(from_text(ui.host, "sliding", ONE_MOVE_LEFT))
    if how == "solver":
        menu(ui, "Solve it for me")
    else:
        slide(ui, 8)
    ui.wait(1)
    assert ui.overlay["confetti"] == party
    ui.tap("See board")
    ui.tap("Result")
    assert not ui.overlay["confetti"]


def test_a_match_that_the_solver_finished_is_no_win_in_the_result_or_in_history(ui):
    ui.play(ui.host.new("sliding", {"size": 2}))
    menu(ui, "Solve it for me", "Get help")
    ui.wait(5)
    assert ui.overlay["title"] == "Finished by the solver"
    assert not ui.sees("Fewest moves")
    ui.tap("See board")
    assert ui.model["message"]["text"].startswith("Finished by the solver.")
    ui.tap("Back")
    ui.go("History")
    (row,) = ui.rows().values()
    assert (row["status"]["text"], row["status"]["ink"]) == ("By the solver", "muted")
