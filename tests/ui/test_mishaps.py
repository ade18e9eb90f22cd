"""The app with a bad save, a failing disk or a faulty game under it."""

import sqlite3
from contextlib import closing

import pytest

from tests.ui.playing import from_text, move, play, tile

# isort: split
from ludolog.api import Game
from ludolog_kivy.screens.new_game import open_form

FOUR_LEFT = "1 2 3 5 0 6 4 7 8"
GAMES_AND_CALLS = {
    "sliding": "generate start apply outcome scene view check_options interact tally progress "
    "describe read_puzzles hint play_out par review warm_up",
    "sudoku": "analyse",
    "battleship": "turn view bot",
    "2048": "chance",
}


@pytest.fixture(autouse=True)
def threads(monkeypatch):
    """A worker process would not see a patched game."""
    monkeypatch.setenv("LUDOLOG_THREADS", "1")


def database(ui):
    return closing(sqlite3.connect(ui.host.database, isolation_level=None))


@pytest.mark.parametrize("seq", [0, 1])
@pytest.mark.parametrize("junk", ["{", '{"data":{"tile":99},"move":"slide","parent":0,"seat":0}'])
def test_one_bad_save_locks_nobody_out(ui, seq, junk):
    good, bad = (from_text(ui.host, "sliding", FOUR_LEFT) for _ in range(2))
    move(good, "5")
    move(bad, "2")
    with database(ui) as other:
        other.execute("DROP TRIGGER events_no_update")
        spoil = "UPDATE events SET payload = ? WHERE stream = ? AND seq = ?"
        other.execute(spoil, (junk, bad.id, seq))
    ui.host.library.rename(bad.id, "Spoilt")
    ui.restart()
    ui.until(lambda: not ui.app.pictures.busy)
    ui.tap("Continue Spoilt")
    assert ui.sees("That did not work")
    ui.tap("OK")
    ui.tap("Continue Sliding puzzle")
    ui.tap(tile(ui, 4))
    assert ui.host.open(good.id).cursor.depth == 2
    ui.tap("Back")
    ui.tap("Sliding puzzle options")
    ui.key("enter")
    ui.until("Undo")
    ui.tap("Back")
    ui.go("Scores")
    ui.go("History")
    assert ui.sees("3 matches")


@pytest.mark.parametrize("action", ["Undo", "Hint", "Pause", "Back", "move"])
def test_a_locked_database_is_explained_and_play_goes_on_afterwards(monkeypatch, ui, action):
    monkeypatch.setattr("ludolog_storage.database.LOCK_WAIT", 0.05)
    ui.restart()
    match = ui.host.new("sliding", {"size": 3}, seed=1)
    first, second = match.rules.slow(Game.play_out, match.view(0))[:2]
    match.play(0, [first])
    play(ui, match)
    ui.until("0:01")
    with database(ui) as other:
        other.execute("BEGIN IMMEDIATE")
        ui.tap(tile(ui, second.tile) if action == "move" else action)
        ui.until("has locked")
    ui.tap("OK")
    assert match.cursor.depth == ui.host.open(match.id).cursor.depth == 1
    if action in ("Pause", "Back"):
        ui.tap("Resume")
    ui.tap(tile(ui, second.tile))
    assert ui.host.open(match.id).cursor.depth == 2


def _raise(*_, **__):
    raise ZeroDivisionError("oops")


def _tour(ui, match):
    """Yield after each thing that a player may do with a match, as far as the app lets them."""

    def tap(label):
        if any(box.label == label and box.enabled for box in ui.controls()):
            ui.tap(label)

    summary = ui.host.library.find(match.id)
    yield ui.app.go("home")
    yield ui.app.go("history")
    yield ui.app.attempt(lambda: ui.app.open_match(summary))
    yield ui.key("up", "left", "1")
    yield tap("Ready")
    yield tap("Hint")
    tap("More")
    yield tap("Solve it for me") if match.rules.info.id == "sliding" else None
    yield ui.app.attempt(lambda: ui.app.open_match(summary, replay=True))
    yield ui.key("end")
    yield ui.app.go("scores")
    yield ui.app.attempt(lambda: ui.app.open_text(FOUR_LEFT))
    ui.app.attempt(lambda: open_form(ui.app, match.rules))
    yield ui.key("enter")


@pytest.mark.parametrize(
    ("game", "call"),
    [(game, call) for game, calls in GAMES_AND_CALLS.items() for call in calls.split()],
)
def test_a_game_that_raises_in_any_call_is_named_and_loses_nothing(
    request, monkeypatch, game, call
):
    if game == "2048":
        request.getfixturevalue("extras")
    ui = request.getfixturevalue("ui")
    match = from_text(ui.host, game, FOUR_LEFT) if game == "sliding" else None
    match = match or ui.host.new(game, {"mode": "design"} if call == "analyse" else {}, seed=1)
    log = list(ui.host.library.events(match.id))
    jobs, said, submit = [], [], ui.app.workers.submit

    def counted(work, done, failed, *rest):
        def ending(answer):
            return lambda result: (jobs.remove(job), answer(result))

        job = submit(work, ending(done), ending(failed), *rest)
        jobs.append(job)
        return job

    def settled():
        solving = hasattr(ui.screen, "table") and ui.screen.table.script
        return not solving and all(job.cancelled for job in jobs)

    with monkeypatch.context() as patch:
        patch.setattr(ui.app.workers, "submit", counted)
        patch.setattr("ludolog_kivy.screens.play.screen._SOLVING_SECONDS", 0.01)
        patch.setattr(type(match.rules.game), call, _raise)
        ui.host.settings.change(motion=False)
        ui.app.apply_settings()
        for _ in _tour(ui, match):
            ui.pump()
            ui.until(settled, 20)
            said += ui.texts()
            while ui.overlay:
                ui.key("escape")
    # A card does without its progress bar.
    assert call == "progress" or any(f"The game '{game}' has a fault" in text for text in said)
    assert list(ui.host.library.events(match.id))[: len(log)] == log
    ui.app.open_match(ui.host.library.find(match.id))
    ui.pump()
    assert ui.screen.surface.views[0].board
