"""The app with a bad save, a failing disk or a faulty game under it."""

import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from ludolog.api import Game
from ludolog.engine import dealing
from ludolog.present.dialogs.new_game import open_form
from ludolog_sliding.solver import small
from tests.present.looking import choose, items

FOUR_LEFT = "1 2 3 5 0 6 4 7 8"
GAMES_AND_CALLS = {
    "sliding": "generate start apply outcome scene view check_options interact tally progress "
    "describe read_puzzles hint play_out par review warm_up",
    "sudoku": "analyse",
    "battleship": "turn view bot",
    "2048": "chance",
}


@pytest.fixture(scope="module", autouse=True)
def distances_found_once():
    """Each review of a 3×3 match would otherwise search every position again."""
    found, search = {}, small.depths

    def depths(goal, effort):
        return found.get(goal) or found.setdefault(goal, search(goal, effort))

    with mock.patch.object(small, "depths", depths):
        yield


def database(ui):
    return closing(sqlite3.connect(ui.host.database, isolation_level=None))


def four_left(host):
    rules = host.rules("sliding")
    return host.begin(dealing.deal_puzzle(rules, dealing.read_puzzles(rules, FOUR_LEFT)[0]))


def slide(ui, tile):
    row, column = divmod(ui.screen.match.view(0).index(tile), 3)
    ui.touch(column + 0.55, row + 0.55)


@pytest.mark.parametrize("seq", [0, 1])
@pytest.mark.parametrize("junk", ["{", '{"data":{"tile":99},"move":"slide","parent":0,"seat":0}'])
def test_one_bad_save_locks_nobody_out(ui, seq, junk):
    good, bad = four_left(ui.host), four_left(ui.host)
    for match, tile in (good, "5"), (bad, "2"):
        match.play(0, [match.rules.read_move(match.view(0), tile)])
    with database(ui) as other:
        other.execute("DROP TRIGGER events_no_update")
        spoil = "UPDATE events SET payload = ? WHERE stream = ? AND seq = ?"
        other.execute(spoil, (junk, bad.id, seq))
    ui.host.library.rename(bad.id, "Spoilt")
    ui.restart()
    assert ui.thumbnail(items(ui, "feature")["Spoilt"]["picture"]) is None
    ui.tap("Continue Spoilt")
    assert ui.sees("That did not work")
    choose(ui, "OK", "Continue Sliding puzzle")
    slide(ui, 4)
    assert ui.host.open(good.id).cursor.depth == 2
    choose(ui, "Back", "Sliding puzzle options")
    ui.key("enter")
    assert ui.sees("Undo")
    ui.tap("Back")
    ui.go("Scores")
    ui.go("History")
    assert ui.sees("2 matches")


@pytest.mark.parametrize("action", ["Undo", "Hint", "Pause", "Back", "move"])
def test_a_locked_database_is_explained_and_play_goes_on_afterwards(monkeypatch, ui, action):
    monkeypatch.setattr("ludolog_storage.database.LOCK_WAIT", 0.01)
    ui.restart()
    match = ui.host.new("sliding", {"size": 3}, seed=1)
    first, second = match.rules.slow(Game.play_out, match.view(0))[:2]
    match.play(0, [first])
    ui.play(match)
    match.clock.catch_up(match.clock.read() + 1500)
    with database(ui) as other:
        other.execute("BEGIN IMMEDIATE")
        slide(ui, second.tile) if action == "move" else ui.tap(action)
        assert ui.sees("has locked")
    ui.tap("OK")
    assert match.cursor.depth == ui.host.open(match.id).cursor.depth == 1
    if action in ("Pause", "Back"):
        ui.tap("Resume")
    slide(ui, second.tile)
    assert ui.host.open(match.id).cursor.depth == 2


def _raise(*_, **__):
    raise ZeroDivisionError("oops")


def _tour(ui, match):
    """Yield after each thing that a player may do with a match, as far as the app lets them."""

    def tap(label):
        if any(it["label"] == label and it["enabled"] for it in ui.controls()):
            ui.tap(label)

    app, summary = ui.app, ui.host.library.find(match.id)
    yield app.go("home")
    for card in items(ui, "feature").values():
        yield ui.thumbnail(card["picture"])
    yield app.go("history")
    yield app.attempt(lambda: app.open_match(summary))
    yield ui.key("up", "left", "1")
    yield tap("Ready")
    tap("Hint")
    yield tap("Get help")
    tap("More")
    yield tap("Solve it for me") if match.rules.info.id == "sliding" else None
    yield app.attempt(lambda: app.open_match(summary, replay=True))
    yield ui.key("end")
    yield app.go("scores")
    yield ui.send("Pasted", text=FOUR_LEFT)
    app.attempt(lambda: open_form(app, match.rules))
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
    match = four_left(ui.host) if game == "sliding" else None
    match = match or ui.host.new(game, {"mode": "design"} if call == "analyse" else {}, seed=1)
    log, said = list(ui.host.library.events(match.id)), []
    with monkeypatch.context() as patch:
        patch.setattr(type(match.rules.game), call, _raise)
        for _ in _tour(ui, match):
            ui.wait(2)
            said += ui.texts()
            for _ in ui.app.overlays[:]:
                ui.key("escape")
            assert ui.overlay is None
    # A card does without its progress bar.
    assert call == "progress" or any(f"The game '{game}' has a fault" in text for text in said)
    assert list(ui.host.library.events(match.id))[: len(log)] == log
    ui.app.open_match(ui.host.library.find(match.id))
    ui.settle()
    assert ui.display["screen"]["model"]["boards"]
