"""All games compete for a dropped file, and only its own may claim it."""

import pytest

from ludolog.api import BadPuzzle, UnknownFormat, read_text
from ludolog.engine.dealing import recognise
from ludolog.engine.rules import Rules
from tests.battleship import test_formats as battleship
from tests.host.toys import Count
from tests.sliding import test_formats as sliding
from tests.sudoku import test_formats as sudoku

TEXTS = {
    "sudoku": [text for text, _ in sudoku.READABLE.values()],
    "sliding": sliding.SPELLINGS,
    "battleship-puzzle": [
        habit(text) for text in battleship.SAMPLES.values() for habit in battleship.HABITS.values()
    ],
}


def claims(host, text):
    return list(recognise(host.catalog.games.values(), text))


@pytest.mark.parametrize("game", TEXTS)
def test_each_spelling_goes_to_its_own_game(host, game):
    for text in TEXTS[game]:
        assert claims(host, text) == [game], text


def test_each_published_file_goes_to_its_own_game(host, corpus):
    # The corpus also holds statistics, which no game reads.
    for game in TEXTS:
        paths = [p for p in (corpus / game).rglob("*.*") if p.name != "eight_puzzle_depths.csv"]
        assert paths
        for path in paths:
            assert claims(host, read_text(path)) == [game], path


def test_a_text_that_suits_two_games_is_offered_to_both(host):
    assert sorted(claims(host, "1 2 3 0\n3 0 1 2\n2 1 0 3\n0 3 2 1")) == ["sliding", "sudoku"]


def test_a_puzzle_that_a_spreadsheet_rounded_is_explained(host):
    with pytest.raises(BadPuzzle, match="Sudoku: Line 2: a spreadsheet has rounded"):
        claims(host, "puzzle,solution\n4.30021E+78,8.64371E+80")


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (UnknownFormat("Line 3 is odd."), True),
        (UnknownFormat("Zeile 3 ist seltsam."), True),
        (UnknownFormat("Lines are not my thing.", quiet=True), False),
    ],
)
def test_a_games_reason_is_shown_unless_it_is_quiet_whatever_its_words(host, error, shown):
    class Reader(Count):
        def read_puzzles(self, text):
            raise error

    games = [*host.catalog.games.values(), Rules(Count()), Rules(Reader())]
    with pytest.raises(UnknownFormat, match="neither a saved match") as refusal:
        recognise(games, "Dear Ann,")
    assert str(refusal.value).splitlines()[1:] == [f"{Count.info.title}: {error}"] * shown
