import re

from ludolog.api import Work
from ludolog_battleship.duel.rules import Fire
from tests.battleship.playing import PUZZLE, Seat
from tests.command import ok


def test_a_won_duel_enters_the_table_of_fewest_shots(host):
    seat = Seat(host.new("battleship", {"level": "easy"}))
    seat.keys("enter")
    for ship in seat.match.state(seat.match.cursor).fleets[1]:
        for cell in ship.cells():
            seat.table.play(Fire(*cell))
    table = ok("scores", "battleship")
    assert "Fewest shots" in table
    assert re.search(r"\b17\b", table)


def test_a_solved_puzzle_enters_the_table_of_times(host):
    match = host.new("battleship-puzzle", {"size": 6})
    match.clock.catch_up(60_000)
    match.play(0, PUZZLE.play_out(match.view(0), Work()))
    assert match.players[0].name in ok("scores", "battleship-puzzle")
