"""What the app says and asks about ranking."""

import pytest

from ludolog.scores.tables import TIME
from tests.command import ok
from tests.exports.playing import begun, finished, play
from tests.present.playing import menu, solution, solve
from tests.scores.test_copies import FINISHED, HELPED, restarted
from tests.scores.test_scores import tables

HELP = {
    "hint": ("sliding", lambda ui: ui.tap("Hint")),
    "solver": ("sliding", lambda ui: menu(ui, "Solve it for me")),
    "solution": ("sudoku", lambda ui: menu(ui, "Solving tools…", "Show solution")),
}


@pytest.mark.parametrize("kind", HELP)
def test_help_on_a_restart_asks_before_it_unranks_the_original(ui, kind):
    game, ask = HELP[kind]
    original = ui.play(play(begun(ui.host, game), 1))
    menu(ui, "Restart")
    assert ui.sees("It still ranks, unless you get help")
    ui.tap("Restart")
    assert "copy of an open, ranked match" in ui.toast
    table = ui.screen.table
    shown = table.scene()
    ask(ui)
    assert ui.sees("Unrank the original?")
    ui.tap("Cancel")
    assert (table.scene(), table.clue, len(table.script)) == (shown, "", 0)
    assert ui.host.library.find(original.id).unranked == ui.screen.match.record.helped == ""
    ask(ui)
    ui.tap("Get help")
    assert (table.scene(), table.clue, len(table.script)) != (shown, "", 0)
    assert "now unranked" in ui.toast
    ui.play(play(original))
    ui.wait(1)
    assert ui.sees(f"Unranked, since {HELPED}.") and not ui.sees("record")


@pytest.mark.parametrize("kind", HELP)
def test_help_asks_once_before_it_unranks(ui, kind):
    game, ask = HELP[kind]
    match = ui.play(begun(ui.host, game))
    ask(ui)
    assert ui.overlay["title"] == "Unrank this match?"
    ui.tap("Cancel")
    assert not match.unranked and not ui.screen.table.clue
    ask(ui)
    ui.tap("Get help")
    assert match.unranked
    ui.play(match)
    ui.tap("Hint")
    assert ui.overlay is None


def test_undo_over_a_secret_asks_before_it_unranks(ui):
    match = ui.play(play(begun(ui.host, "battleship"), 3))
    ui.wait(10)
    depth = match.depth
    ui.key("ctrl+z")
    assert ui.overlay["title"] == "Unrank this match?" and match.depth == depth
    ui.tap("Take it back")
    assert match.unranked and match.depth < depth


def test_history_gives_the_reason(ui):
    original = play(begun(ui.host, "sliding"), 1)
    play(restarted(ui.host, original))
    ui.go("History")
    assert ui.sees(f"unranked, since {FINISHED}")
    ui.tap(next(it for it in ui.controls() if it["id"] == f"more/{original.id}"))
    ui.tap("Why unranked?")
    assert ui.sees(f"Unranked, since {FINISHED}.")


def test_the_replay_of_a_copy_holds_its_review_back(ui):
    ui.replay(play(restarted(ui.host, begun(ui.host, "sudoku")), 1))
    assert ui.sees("its ranked original is over")


def test_the_win_dialog_says_why_there_is_no_time(ui):
    match = begun(ui.host, "sliding")
    ok("move", match.id, solution(match)[0].tile)
    ui.play(match)
    solve(ui)
    ui.wait(1)
    assert ui.sees("Not timed, since a move came from the command line.")
    assert ui.sees("First record! Fewest moves") and not ui.sees("Least time")


def test_an_entry_is_struck_after_asking_and_can_be_put_back(ui):
    finished(ui.host, "sliding")
    before = tables(ui.host)
    ui.go("Scores")
    ui.tap("Strike place 1 of Least time")
    ui.tap("Cancel")
    assert tables(ui.host) == before
    ui.tap("Strike place 1 of Least time")
    ui.tap("Strike")
    assert tables(ui.host) == {**before, TIME: []}
    assert not ui.sees("place 1 of Least time") and ui.sees("place 1 of Fewest moves")
    ui.tap("1 struck")
    ui.tap("Put back")
    assert tables(ui.host) == before and ui.sees("place 1 of Least time")
