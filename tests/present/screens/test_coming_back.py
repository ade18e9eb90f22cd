"""Collections, the calendar, challenges, statistics and printing, through the presenters."""

from datetime import date, timedelta

import pypdfium2
import pytest

from ludolog.host import collections
from tests.command import ok
from tests.exports.playing import begun, finished, play
from tests.present.driver import parts
from tests.present.looking import MARKUP, choose, items, playing, showing
from tests.present.playing import menu

TODAY = date.today()


def win(ui, pace=1500):
    play(ui.screen.match, pace=pace)
    ui.screen.table.sync()
    ui.wait(1)


@pytest.fixture
def opened(ui, tmp_path):
    """A collection of three, whose file is gone."""
    path = tmp_path / "Sunday.txt"
    path.write_text(ok("generate", "sudoku", "--set", "size=4", "--seed", 1, "--count", 3))
    ui.drop(path)
    path.unlink()
    return ui


def test_a_collection_stays_on_home_resumes_and_leads_on(opened):
    ui = opened
    ui.tap("Puzzle 2")
    second = play(ui.screen.match, 1)
    ui.restart()
    choose(ui, "Sunday", "Puzzle 2")
    assert playing(ui).id == second.id
    win(ui)
    assert ui.sees("Sunday: 1 of 3 solved") and not ui.sees("Play again")
    ui.tap("Next puzzle")
    assert playing(ui).header.puzzle == 3
    ui.key("escape")
    ui.rows()
    ui.wait(1)
    rows = list(ui.rows(0).values())
    assert [it["status"] and it["status"]["text"] for it in rows] == [None, "Solved", "In progress"]
    assert rows[1]["lines"][1] == f"0:{ui.host.library.find(second.id).clock // 1000:02}"
    assert all("Grade 1." in row["lines"][0] for row in rows)
    ui.key("escape")
    assert items(ui, "card")["Sunday"]["lines"] == ["Sudoku · 1 of 3 solved"]
    ui.tap("Next puzzle of Sunday")
    assert playing(ui).header.puzzle == 1


def test_a_solved_puzzle_is_raced_and_the_better_time_shows(opened):
    ui = opened
    ui.tap("Next puzzle")
    win(ui, pace=5000)
    ui.key("escape", "escape")
    choose(ui, "Puzzle 1", "Race your best run")
    win(ui, pace=1000)
    assert ui.sees("faster.")
    faster = playing(ui)
    assert collections.named(ui.host, "Sunday").attempts[1].match == faster.id


def test_a_collection_is_renamed_and_removed(opened):
    ui = opened
    menu(ui, "Rename")
    ui.type("Name", MARKUP, enter=True)
    assert ui.model["title"] == MARKUP
    menu(ui, "Remove", "Remove")
    assert showing(ui) == "HomeScreen" and not ui.sees("Collections")


def test_a_collection_whose_game_is_gone_says_so(opened):
    ui = opened
    del ui.host.catalog.games["sudoku"]
    ui.key("escape")
    ui.tap("Sunday")
    assert ui.sees("Game not installed")


def test_a_long_collection_reads_and_grades_only_what_is_in_sight(ui, monkeypatch):
    ui.send("Pasted", text="1.34341221434321\n" * 4999 + "12.4341221434321")
    ui.app.workers.threads = True
    read, graded, real = [], [], collections.part_with
    monkeypatch.setattr(collections, "part_with", lambda *it: read.append(it[2]) or real(*it))
    monkeypatch.setattr(
        type(ui.host.rules("sudoku").game), "grade", lambda *it: graded.append(it) or "Hard"
    )
    ui.type("Go to number", "5000")
    assert ui.sees("Puzzle 5,000")
    ui.wait(1)
    assert ui.sees("Hard") and len(read) <= 2 and len(graded) <= 24
    ui.tap("Puzzle 5,000")
    assert ui.screen.match.setup.givens == "12.4341221434321"


def test_the_calendar_plays_an_earlier_day_as_late_and_no_later_one(ui):
    ui.tap("Sliding puzzle calendar")
    days = [it["action"] for it in parts(ui.model, "Day")]
    assert [it["enabled"] for it in days] == [n < TODAY.day for n in range(len(days))]
    assert not ui.find("Later month")["enabled"]
    ui.tap("Earlier month")
    last = TODAY.replace(day=1) - timedelta(1)
    assert next(parts(ui.model, "Calendar"))["blanks"] == last.replace(day=1).weekday()
    ui.tap(f"{last.day} {last:%B}")
    assert ui.sees(f"Daily of {last.day} {last:%B}, late")
    win(ui)
    ui.key("escape", "escape")
    assert ui.find(f"{last.day} {last:%B} · Done late") and ui.sees("Best 0")


def test_the_level_that_was_chosen_becomes_the_cards(ui):
    choose(ui, "Sudoku calendar", "9×9 · Medium", "4×4", "Choose", f"{TODAY.day} {TODAY:%B}")
    match = playing(ui)
    assert (match.header.label, match.unranked) == ("4×4 · Medium", "")
    ui.restart()
    assert items(ui, "card")["Sudoku"]["lines"] == ["In progress · 4×4 · Medium"]
    ui.tap("Daily Sudoku")
    assert playing(ui).id == match.id


def test_a_shared_result_is_a_ghost_that_moves_with_the_clock(ui):
    sent = ui.play(begun(ui.host, "sudoku", name=MARKUP))
    win(ui, pace=4000)
    choose(ui, "Share", "Copy the code")
    ui.key("escape", "escape", "ctrl+v")
    assert ui.sees(f"{MARKUP} solved it in") and ui.host.library.count() == 1
    ui.tap("Play")
    match = ui.screen.match
    match.clock.catch_up(sent.record.last.clock // 2)
    ui.wait(2)
    mine, ghost = ui.model["panel"]["lines"]
    assert ui.model["pinned"] and ghost["name"] == MARKUP
    assert mine["progress"] == 0 and 0.3 < ghost["progress"] < 0.7
    ui.restart()
    ui.play(ui.host.open(match.id))
    win(ui, pace=60_000)
    assert ui.sees("slower.")


def test_the_result_can_be_left_out_and_an_address_gives_a_link(ui):
    ui.go("Settings")
    ui.tap("Set the address")
    ui.type("Address", "games.example", enter=True)
    assert ui.sees("is no web address")
    ui.tap("OK")
    ui.type("Address", "https://games.example/", enter=True)
    match = finished(ui.host, "sudoku")
    ui.go("History")
    choose(ui, "More for Sudoku", "Share", "With my result", "Copy the link")
    link = f"https://games.example/#challenge={ok('share', match.id, '--no-result')}"
    assert ui.device.clipboard == next(parts(ui.model, "QrCode"))["text"] == link


@pytest.mark.parametrize("remote", [False, True])
def test_an_open_deal_with_secrets_shows_no_number_and_gives_a_browser_no_code(ui, extras, remote):
    ui.restart()
    ui.device.remote = remote
    ui.play(ui.host.new("minesweeper", seed=4242))
    menu(ui, "This match…")
    assert ui.sees("Share") != remote
    if not remote:
        ui.tap("Share")
        assert ui.sees("Copy the code") and not ui.sees("Deal 4242")


def test_a_damaged_code_and_a_missing_game_are_named(ui, extras):
    code = ok("share", ok("new", "lights-out"))
    ui.send("Pasted", text=code)
    assert ui.sees("for a game that is missing") and ui.sees("The gallery has lights-out")
    ui.tap("OK")
    ui.send("Pasted", text=code[:-9])
    assert ui.sees("damaged or cut off")


def test_a_deals_number_is_seen_and_typed_in(ui):
    choose(ui, "Sudoku options", "4×4")
    ui.key("enter")
    first = ui.screen.match
    menu(ui, "Share")
    assert ui.sees(f"Deal {first.record.number}")
    ui.key("escape")
    menu(ui, "New game", "Deal number…")
    ui.type("Deal number", "12x", enter=True)
    assert ui.sees("is no deal number")
    ui.tap("OK")
    ui.type("Deal number", f"{first.record.number:,}", enter=True)
    assert ui.screen.match is not first and ui.screen.match.setup == first.setup


def test_scores_count_what_was_left_and_race_the_best_on_a_new_puzzle(ui):
    play(begun(ui.host, "sliding", seed=2), 1)
    ui.go("Scores")
    assert ui.sees("Started") and not ui.sees("No scores yet")
    best = finished(ui.host, "sliding")
    ui.go("Scores")
    assert ui.sees("50% of 2 started") and ui.sees("Median time")
    choose(ui, "Race your best", "On a new puzzle")
    match = ui.screen.match
    assert match.record.ghost.clock == best.record.last.clock and not match.unranked


@pytest.mark.parametrize(
    ("way", "pages"), [(["More", "Print…"], 2), (["Back", "Sudoku options", "4×4", "Print…"], 5)]
)
def test_a_book_is_saved_of_a_collection_or_of_new_puzzles(opened, tmp_path, way, pages):
    ui = opened
    choose(ui, *way, "Letter", "Save as PDF")
    ui.type("Path", str(tmp_path), enter=True)
    ui.tap("Save")
    made = pypdfium2.PdfDocument((tmp_path / "sudoku.pdf").read_bytes())
    assert (len(made), made[0].get_size()) == (pages, (612, 792)) and "Saved" in ui.toast


def test_a_game_that_does_not_suit_paper_says_so(ui):
    ui.tap("Sliding puzzle options")
    assert not ui.find("Cannot be printed")["enabled"]
