"""The calendar, a collection and a book in a browser."""

from datetime import date

import pypdfium2

from tests.command import ok
from tests.exports.playing import play
from tests.web.driver import SIZES
from tests.web.offline.tablet import download


def fits_everywhere(tab):
    for size in SIZES:
        tab.resize(*size)
        assert tab.layout_faults() == [], size
    assert tab.faults() == []


def test_a_day_of_the_calendar_is_played(host, tab):
    tab.tap("Sliding puzzle calendar", "Earlier month")
    fits_everywhere(tab)
    tab.tap("15 …")
    header = host.library.find(tab.match_id).header
    assert header.late and date.fromisoformat(header.day).day == 15


def test_every_game_still_shows_once_the_last_match_is_dismissed(host, tab):
    play(host.new("sliding"), 1)
    tab.go("Play")
    tab.tap("Dismiss Sliding puzzle")
    tab.resize(800, 360)
    assert not tab.sees("just now") and tab.sees("Deduce the fleet")


def test_a_collection_is_listed_and_comes_down_as_a_pdf(tab):
    ok("collections", "add", "-", stdin=ok("generate", "sudoku", "--count", 30, "--seed", 1))
    tab.go("Play")
    tab.tap("Puzzles")
    tab.until("Grade")
    fits_everywhere(tab)
    tab.tap("More", "Print…")
    fits_everywhere(tab)
    assert len(pypdfium2.PdfDocument(download(tab, "Save as PDF").read_bytes())) == 5


def test_a_challenge_s_qr_code_is_whole_on_a_low_screen(host, tab):
    tab.resume(host.new("sudoku", seed=1))
    tab.resize(800, 360)
    tab.tap("More", "This match…", "Share")
    tab.until("Challenge a friend")
    tab.rest()
    code, button = (
        tab.page.locator(".qr").bounding_box(),
        tab.control("Copy the code").bounding_box(),
    )
    assert code["height"] > 160 and code["y"] + code["height"] < button["y"]
