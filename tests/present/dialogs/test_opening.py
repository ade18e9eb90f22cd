import os

import pytest

from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog.host.savefile import write
from tests.exports.playing import play
from tests.needs import live_in, posix
from tests.present.looking import playing, showing

SMALL = ".234341221434321"


@pytest.fixture
def saved(tmp_path):
    """Return a function that saves some matches of another user's to a file."""

    def save(count, finished=False):
        path = tmp_path / "saved.jsonl"
        with Host(Folders.under(tmp_path / "other")) as other, path.open("wb") as file:
            for match in [other.new("sliding", {"size": 2}) for _ in range(count)]:
                if finished:
                    play(match)
            write(other.library, other.library.summaries(), file)
        return path

    return save


def drop(ui, tmp_path, text, encoding="utf-8"):
    (tmp_path / "puzzle.txt").write_bytes(text.encode(encoding))
    ui.drop(tmp_path / "puzzle.txt")


def test_a_saved_match_is_imported_once_and_resumed(ui, saved, monkeypatch):
    path = saved(1)
    live_in(monkeypatch, path.parent)
    ui.tap("Open file")
    ui.tap(path.name)
    assert playing(ui).source == "import"
    ui.drop(path)
    assert ui.sees("1 match already here")
    assert ui.host.library.count() == 1


def test_a_finished_match_opens_as_a_replay(ui, saved):
    ui.device.clipboard = saved(1, finished=True).read_text()
    ui.tap("Paste")
    assert showing(ui) == "ReplayScreen"


def test_several_saved_matches_lead_to_history(ui, saved):
    ui.drop(saved(3))
    assert ui.sees("3 matches imported")
    assert ui.screen.title == "History"


def test_a_cut_off_save_file_imports_nothing(ui, saved):
    path = saved(2)
    path.write_bytes(path.read_bytes()[:-40])
    ui.drop(path)
    assert ui.sees("is cut off")
    assert ui.host.library.count() == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("text", "game"), [("1 2 3 4 5 6 7 0 8", "sliding"), (SMALL, "sudoku")])
def test_a_puzzle_goes_to_the_game_that_reads_it(ui, tmp_path, text, game, encoding):
    drop(ui, tmp_path, f"{text}\r\n", encoding)
    header = playing(ui).header
    assert (header.game, header.origin) == (game, "file")


def test_a_pasted_collection_opens_at_any_number(ui):
    ui.device.clipboard = "\n".join([SMALL] * 29 + ["1.34341221434321"])
    ui.key("ctrl+v")
    assert ui.sees("0 of 30 solved")
    ui.type("Go to number", "30")
    ui.tap("Puzzle 30")
    match = ui.screen.match
    assert match.rules.position(match.view(0)) == "1.34341221434321"


def test_a_puzzle_that_asks_gets_a_form(ui, tmp_path):
    drop(ui, tmp_path, "1234341221434321")
    assert ui.sees("Level")
    assert not ui.sees("16×16")
    ui.tap("Hard")
    ui.tap("Play")
    assert playing(ui).header.options["level"] == "hard"


def test_a_text_that_two_games_read_asks_which(ui, tmp_path, monkeypatch):
    ui.app.workers.threads = True
    other = ui.host.rules("battleship-puzzle").game
    puzzles = other.read_puzzles("1:1,0:1,0:../..")
    monkeypatch.setattr(type(other), "read_puzzles", lambda *_: puzzles)
    drop(ui, tmp_path, SMALL)
    assert ui.sees("Which game is this for?")
    ui.tap("Battleship puzzle")
    assert playing(ui).header.game == "battleship-puzzle"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear diary", "neither a saved match nor a puzzle"),
        ("", "neither a saved match nor a puzzle"),
        ("\x89PNG\0\0\0\r", "not a text file"),
        ("2 1 3 4 5 6 7 8 0", "solve"),
    ],
)
def test_what_cannot_be_played_says_why(ui, tmp_path, text, message):
    drop(ui, tmp_path, text)
    assert ui.sees("That did not work")
    assert ui.sees(message), ui.texts()
    assert ui.host.library.count() == 0


@posix("named pipes among its files")
def test_only_files_are_opened(ui, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, message in [("pipe", "not a file"), ("", "not a file"), ("gone", "not there")]:
        ui.drop(tmp_path / name)
        assert ui.sees(message)
        ui.tap("OK")


def test_an_empty_clipboard_says_what_to_do(ui):
    ui.device.clipboard = " "
    ui.tap("Paste")
    assert "clipboard is empty" in ui.toast


def test_dropped_text_is_opened_and_a_key_asks_for_a_file(ui):
    ui.key("ctrl+o")
    assert ui.overlay["title"] == "Open a saved match or a puzzle"
    ui.key("escape")
    ui.send("Pasted", text=SMALL)
    assert playing(ui).header.game == "sudoku"


@pytest.mark.parametrize("typed", ["0", "999", "x", "²"])
def test_the_picker_keeps_to_its_rows_whatever_number_is_typed(ui, typed):
    ui.send("Pasted", text="\n".join([SMALL] * 30))
    ui.type("Go to number", typed)
    assert 0 <= ui.model["body"][1]["start"][0] < 30
