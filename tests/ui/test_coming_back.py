"""The calendar, a collection and a ghost in the app, by touch."""

from datetime import date

from tests.command import ok
from tests.exports.playing import finished, play
from tests.ui.playing import in_threads


def test_a_day_of_the_calendar_is_played(ui):
    in_threads(ui)
    for label in ("Sliding puzzle calendar", "Earlier month"):
        ui.tap(label)
    ui.check_every_size()
    ui.tap("15 ")
    header = ui.until(lambda: ui.screen.subject).header
    assert header.late and date.fromisoformat(header.day).day == 15


def test_a_collection_and_its_print_dialog_fit_every_size(ui):
    in_threads(ui)
    ok("collections", "add", "-", stdin=ok("generate", "sudoku", "--count", 30, "--seed", 1))
    play(ui.host.open(ok("collections", "next", "Puzzles")), 1)
    ui.go("Play")
    for label in ("Puzzles", "More", "Print…"):
        ui.check_every_size()
        ui.tap(label)
    ui.check_every_size()


def test_a_ghost_shows_at_every_size(ui):
    code = ok("share", finished(ui.host, "sudoku", {}).id)
    ui.presenters.play(ui.host.open(ok("accept", code)))
    ui.check_every_size()
    ui.resize(360, 640)
    assert ui.view.panel.height and ui.view.panel.parts[0].lines[1].name == "Player"


def test_each_games_play_button_is_in_sight_on_a_low_screen(ui):
    play(ui.host.new("sliding"), 1)
    ui.resize(800, 360)
    ui.go("Play")
    buttons = [it for it in ui.controls() if it.ident.startswith("play/")]
    assert len(buttons) == 4 and all(it.to_window(*it.pos)[1] >= 0 for it in buttons)
