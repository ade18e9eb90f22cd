from datetime import date, timedelta

import pytest

from ludolog.engine.dealing import deal
from tests.exports.playing import play, studied
from tests.present.driver import parts
from tests.present.looking import MARKUP, choose, listed, playing, shape, showing


@pytest.fixture
def history(ui):
    """History, holding a solved sliding puzzle and two open matches."""
    play(ui.host.new("sliding", {"size": 2}))
    studied(ui.host.new("sudoku", {"size": 4}))
    studied(ui.host.new("battleship"))
    ui.go("History")
    return ui


def test_an_empty_history_leads_to_the_games(ui):
    ui.go("History")
    assert not ui.find("Select")["enabled"]
    ui.tap("Play a game")
    assert ui.app.section == "home"


def test_matches_show_last_first_with_their_state_and_picture(history):
    ui, rows = history, history.rows()
    assert listed(ui) == ["Battleship", "Sudoku", "Sliding puzzle"]
    assert [row["status"]["text"] for row in rows.values()] == ["In progress"] * 2 + ["Solved"]
    assert all(ui.thumbnail(row["picture"], number) for number, row in rows.items())


def test_a_tap_resumes_an_open_match_and_replays_a_finished_one(history):
    ui = history
    for name, screen in [("Sudoku", "PlayScreen"), ("Sliding puzzle", "ReplayScreen")]:
        ui.tap(name)
        assert showing(ui) == screen
        ui.key("escape")
    choose(ui, "More for Sudoku", "Replay")
    assert showing(ui) == "ReplayScreen"


def test_a_tap_on_a_row_that_has_moved_opens_no_other_match(history):
    ui, seen = history, history.find("Battleship")
    ui.background()
    studied(ui.host.new("sliding"))
    ui.foreground()
    assert listed(ui)[:2] == ["Sliding puzzle", "Battleship"]
    assert not ui.send("Pressed", layer=ui.screen.number, id=seen["id"], row=seen["row"])


def test_filters_combine(history):
    ui = history
    choose(ui, "Any state", "In progress")
    assert listed(ui) == ["Battleship", "Sudoku"]
    choose(ui, "Any game", "Sudoku", "Any date", "Today")
    assert listed(ui) == ["Sudoku"]
    choose(ui, "Today", "Yesterday")
    assert listed(ui) == []
    ui.tap("Clear the filters")
    assert len(listed(ui)) == 3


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
    assert (ui.overlay, len(listed(ui))) == (None, count)


def test_rename_one_and_many(history):
    ui = history
    choose(ui, "More for Sudoku", "Rename")
    ui.type("Name", MARKUP, enter=True)
    assert listed(ui)[1] == MARKUP
    choose(ui, "Select", "Battleship", "Sliding puzzle", "Rename")
    ui.type("Name", "Train")
    ui.tap("Rename")
    assert listed(ui) == ["Train 2", MARKUP, "Train 1"]


def test_archive_and_restore(history):
    ui = history
    choose(ui, "More for Sudoku", "Archive")
    assert listed(ui) == ["Battleship", "Sliding puzzle"]
    choose(ui, "Any state", "Archived", "More for Sudoku", "Restore")
    assert listed(ui) == []
    assert ui.host.library.count(archived=False) == 3


@pytest.mark.parametrize("phone", [False, True])
def test_export_takes_the_selected_matches(history, monkeypatch, phone):
    ui, exported = history, []
    monkeypatch.setattr(
        "ludolog.present.screens.history.open_export", lambda _, ids: exported.extend(ids)
    )
    shape(ui, phone, phone)
    ui.tap("Select")
    assert not ui.find("Export")["enabled"]
    choose(ui, "Sudoku", "Battleship", "Sliding puzzle", "Battleship", "Export")
    assert {ui.host.library.find(match).header.game for match in exported} == {"sudoku", "sliding"}
    ui.key("escape")
    assert ui.model["title"] == "History", "Back first ends the selecting"


def test_a_new_filter_empties_the_selection(history):
    choose(history, "Select", "Select all", "Any state", "Finished")
    assert history.model["title"] == "0 selected"


def test_a_match_without_its_game_is_listed_and_says_so(history):
    ui = history
    del ui.host.catalog.games["sudoku"]
    ui.go("History")
    assert ui.sees("Game not installed")
    ui.tap("Sudoku")
    assert ui.sees("The game 'sudoku' is not installed")
    choose(ui, "OK", "Any game", "Sudoku")
    assert ui.sees("Game not installed")
    assert listed(ui) == ["Sudoku"]


def test_many_matches_are_read_in_pages_and_archived_in_a_worker(ui):
    dealt = deal(ui.host.rules("sliding"), {})
    with ui.host.library.transaction():
        made = [studied(ui.host.begin(dealt)).id for _ in range(120)]
    ui.go("History")
    assert next(parts(ui.model, "Rows"))["count"] == 120
    ids = [row["action"]["id"] for row in ui.rows(0, 200).values()]
    assert sorted(ids) == sorted(f"open/{id}" for id in made)
    ui.key("ctrl+a")
    assert ui.sees("120 selected")
    ui.stalled = True
    ui.tap("Archive")
    assert (ui.overlay["title"], ui.host.library.count(archived=True)) == ("Archiving", 0)
    ui.stalled = False
    ui.settle()
    assert ui.sees("Archived 120 matches")
    assert ui.host.library.count(archived=True) == 120


def test_a_long_match_loads_away_from_the_screen(ui):
    match = ui.host.new("sliding", seed=1)
    tiles = match.view(0)
    gap = tiles.index(0)
    move = match.rules.read_move(tiles, str(tiles[gap - 3 if gap > 2 else gap + 3]))
    match.extend([(0, move)] * 3100)
    ui.go("History")
    ui.stalled, pictures = True, []
    ui.app.thumbnail(ui.screen.number, ui.rows()[0]["picture"]["id"], 0, pictures.append)
    ui.tap("Resume")
    assert (ui.overlay["title"], pictures) == ("Opening the match", [])
    ui.stalled = False
    ui.settle()
    assert playing(ui).id == match.id and pictures[0].board
    ui.key("ctrl+z")
    assert ui.host.library.find(match.id).moves < 3100
