"""Deals puzzles that have one solution, and that need the deductions of their level."""

from contextlib import suppress
from itertools import islice
from random import Random

from ludolog.api import Work, evolve
from ludolog.api.kit import Cell, TooHard
from ludolog_battleship.puzzle import rules, solver
from ludolog_battleship.puzzle.logic import LEVELS, Logic
from ludolog_battleship.puzzle.rules import OPEN, WATER, Setup, Tallies
from ludolog_battleship.ships import Ship, berths

_SHIP_GIVENS = 0.7
"""How often a new given is a part of a ship, which tells more than water does."""
_QUICK_LOOK = 500_000


def generate(
    size: int, fleet: tuple[int, ...], level: str, hidden: int, rng: Random, work: Work
) -> Setup:
    """Deal a puzzle in which `hidden` rows, and as many columns, show no tally.

    Sound deductions that fill the grid also prove that it has no second solution.
    """
    while True:
        ships = _scatter(size, fleet, rng)
        answer = {
            cell: shape
            for ship in ships
            for cell, shape in zip(ship.cells(), rules.shapes(ship.length, ship.down), strict=True)
        }
        row_tallies = _tallies([row for row, _ in answer], size, hidden, rng)
        col_tallies = _tallies([col for _, col in answer], size, hidden, rng)
        blank = Setup(fleet, row_tallies, col_tallies, OPEN * size * size)
        givens = _enough(blank, answer, "medium" if level == "hard" else level, rng, work)
        for cell in rng.sample(sorted(givens), len(givens)):
            fewer = {other: given for other, given in givens.items() if other != cell}
            if yields(_with(blank, fewer), level, work):
                givens = fewer
        setup = _with(blank, givens)
        if level == LEVELS[0] or not yields(setup, LEVELS[LEVELS.index(level) - 1], work):
            return setup


def yields(setup: Setup, level: str, work: Work) -> bool:
    """Tell whether a level's deductions fill the whole grid."""
    # Trials are slow to fail, and the solver is quick to find a second solution.
    if level == "hard":
        with suppress(TooHard):
            if any(islice(solver.solutions(setup, solver.allowance(work, _QUICK_LOOK)), 1, 2)):
                return False
    logic = Logic(setup)
    ship, water = logic.finish(*logic.known(rules.first_state(setup)), level, work)
    return ship | water == logic.grid


def _scatter(size: int, fleet: tuple[int, ...], rng: Random) -> list[Ship]:
    while True:
        ships: list[Ship] = []
        for length in fleet:
            free = [b for b in berths(length, size, size) if not any(b.meets(s, 1) for s in ships)]
            if not free:
                break
            ships.append(rng.choice(free))
        else:
            return ships


def _tallies(lines: list[int], size: int, hidden: int, rng: Random) -> Tallies:
    """Count the ship cells in each row or column, given the one in which each lies."""
    unseen = rng.sample(range(size), hidden)
    return tuple(None if line in unseen else lines.count(line) for line in range(size))


def _with(blank: Setup, givens: dict[Cell, str]) -> Setup:
    return evolve(blank, givens="".join(givens.get(cell, OPEN) for cell in blank.cells()))


def _enough(
    blank: Setup, answer: dict[Cell, str], level: str, rng: Random, work: Work
) -> dict[Cell, str]:
    """Give away a cell each time that the deductions run out."""
    givens: dict[Cell, str] = {}
    while True:
        logic = Logic(setup := _with(blank, givens))
        ship, water = logic.finish(*logic.known(rules.first_state(setup)), level, work)
        if not (unknown := logic.cells(logic.grid ^ ship ^ water)):
            return givens
        as_ship = rng.random() < _SHIP_GIVENS
        cell = rng.choice([cell for cell in unknown if (cell in answer) == as_ship] or unknown)
        givens[cell] = answer.get(cell, WATER)
