from datetime import date, timedelta

import pytest

from ludolog.engine.dealing import deal
from ludolog_kivy.kit import Pressable, VirtualList
from ludolog_kivy.pictures import Picture
from tests.ui.test_home import solve


def names(ui):
    return [box.label for box in ui.boxes(Pressable) if box.kind == "card"]


def choose(ui, button, item):
    ui.tap(button)
    ui.tap(item)


@pytest.fixture
def history(ui):
    """History, holding a solved sliding puzzle and two open matches."""
    ui.app.workers.threads = True
    solve(ui.host.new("sliding", {"size": 2}))
    ui.host.new("sudoku", {"size": 4})
    ui.host.new("battleship")
    ui.go("History")
    return ui


def test_an_empty_history_leads_to_the_games(ui):
    ui.go("History")
    ui.check_every_size()
    ui.tap("Play a game")
    assert ui.app.section == "home"


def test_matches_show_last_first_with_their_state_and_picture(history):
    ui = history
    assert names(ui) == ["Battleship", "Sudoku", "Sliding puzzle"]
    assert ui.sees("Solved")
    ui.until(lambda: not ui.app.pictures.busy)
    assert [bool(picture.cover) for picture in ui.boxes(Picture)] == [True] * 3
    ui.check_every_size()
    ui.tap("Select")
    ui.check_every_size()


def test_a_tap_resumes_an_open_match_and_replays_a_finished_one(history):
    ui = history
    for name, screen in [("Sudoku", "PlayScreen"), ("Sliding puzzle", "ReplayScreen")]:
        ui.tap(name)
        assert type(ui.screen).__name__ == screen
        ui.key("escape")
    choose(ui, "More for Sudoku", "Replay")
    assert type(ui.screen).__name__ == "ReplayScreen"


def test_filters_combine(history):
    ui = history
    choose(ui, "Any state", "In progress")
    assert names(ui) == ["Battleship", "Sudoku"]
    choose(ui, "Any game", "Sudoku")
    choose(ui, "Any date", "Today")
    assert names(ui) == ["Sudoku"]
    choose(ui, "Today", "Yesterday")
    assert names(ui) == []
    ui.check_every_size()
    ui.tap("Clear the filters")
    assert len(names(ui)) == 3


@pytest.mark.parametrize(("days_ago", "count"), [(0, 3), (1, 0)])
def test_a_span_of_dates_includes_its_last_day(history, days_ago, count):
    ui = history
    choose(ui, "Any date", "Between two dates")
    ui.type("Last day", "31/12/26")
    ui.tap("Show")
    assert ui.sees("'31/12/26' is not a date")
    ui.tap("OK")
    ui.type("Last day", str(date.today() - timedelta(days_ago)))
    ui.tap("Show")
    assert len(names(ui)) == count
    ui.check_every_size()


def test_rename_one_and_many(history):
    ui = history
    choose(ui, "More for Sudoku", "Rename")
    ui.type("Name", "<b>=1+1[size=x]Zoë")
    ui.key("enter")
    assert names(ui)[1] == "<b>=1+1[size=x]Zoë"
    for label in ("Select", "Battleship", "Sliding puzzle", "Rename"):
        ui.tap(label)
    ui.type("Name", "Train")
    ui.tap("Rename")
    assert names(ui) == ["Train 2", "<b>=1+1[size=x]Zoë", "Train 1"]


def test_archive_and_restore(history):
    ui = history
    choose(ui, "More for Sudoku", "Archive")
    assert "Sudoku" not in names(ui)
    choose(ui, "Any state", "Archived")
    choose(ui, "More for Sudoku", "Restore")
    assert names(ui) == []
    assert ui.host.library.count(archived=False) == 3


def test_export_takes_the_selected_matches(history, monkeypatch):
    ui, exported = history, []
    monkeypatch.setattr(
        "ludolog_kivy.screens.export.open_export", lambda _, ids: exported.extend(ids)
    )
    for label in ("Select", "Sudoku", "Battleship", "Sliding puzzle", "Battleship", "Export"):
        ui.tap(label)
    games = {ui.host.library.find(match).header.game for match in exported}
    assert games == {"sudoku", "sliding"}
    ui.key("escape")
    assert ui.app.section == "history", "Back first ends the selecting"


def test_a_match_without_its_game_is_listed_and_says_so(history):
    ui = history
    del ui.host.catalog.games["sudoku"]
    ui.go("History")
    assert ui.sees("Game not installed")
    ui.tap("Sudoku")
    assert ui.sees("The game 'sudoku' is not installed")
    ui.tap("OK")
    ui.tap("Any game")
    ui.tap("Sudoku")
    assert ui.sees("Game not installed")
    assert not ui.sees("Sliding puzzle")


def test_many_matches_scroll_and_are_archived_in_a_worker(ui):
    dealt = deal(ui.host.rules("sliding"), {})
    with ui.host.library.transaction():
        for _ in range(120):
            ui.host.begin(dealt)
    ui.go("History")
    ui.key("end")
    [rows] = ui.boxes(VirtualList)
    assert max(rows.rows) == 119
    assert len(names(ui)) == len(rows.rows) < 12
    ui.key("ctrl+a")
    ui.until("120 selected")
    ui.tap("Archive")
    ui.until("Archived 120 matches")
    assert ui.host.library.count(archived=True) == 120


def test_a_long_match_loads_away_from_the_screen(ui):
    match = ui.host.new("sliding", seed=1)
    tiles = match.view(0)
    gap = tiles.index(0)
    move = match.rules.read_move(tiles, str(tiles[gap - 3 if gap > 2 else gap + 3]))
    match.extend([(0, move)] * 3100)
    ui.go("History")
    ui.until(lambda: ui.boxes(Picture)[0].cover)
    ui.tap("Resume")
    ui.until(lambda: hasattr(ui.screen, "table"))
    ui.key("ctrl+z")
    assert ui.host.library.find(match.id).moves < 3100
