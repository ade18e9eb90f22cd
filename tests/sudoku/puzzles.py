"""Puzzles made for the tests, and a checker that shares no code with the game."""

from math import isqrt
from random import Random

from ludolog.api import Work
from ludolog_sudoku.game import Sudoku
from ludolog_sudoku.grid import read_grid
from ludolog_sudoku.rules import Setup

GAME = Sudoku()

SMALL = "1..4.4.22.4..3.1"
SMALL_SOLUTION = "1234341221434321"
# The four blanks take 1 and 2 either way round.
TWO_WAYS = "..343412..434321"


def dealt(size=9, level="medium", seed=0, holes="unique", variant="classic"):
    options = {"mode": "play", "size": size, "level": level, "holes": holes, "variant": variant}
    return GAME.generate(options, Random(seed), Work())


def state_of(text, *moves, design=False):
    return played(GAME.start(Setup(text, design=design)), *moves)


def played(state, *moves):
    for move in moves:
        state = GAME.apply(state, 0, GAME.read_move(state, move) if isinstance(move, str) else move)
    return state


def count(text, limit=2):
    return GAME.solve(Setup(text), limit, Work()).count


def solves(solution, puzzle):
    """Tell whether one text is a full, valid grid that keeps the digits of another."""
    size = isqrt(len(solution))
    box = isqrt(size)
    units = {}
    for cell, symbol in enumerate(solution):
        row, column = divmod(cell, size)
        for unit in (("row", row), ("column", column), (row // box, column // box)):
            units.setdefault(unit, set()).add(symbol)
    digits = set("123456789ABCDEFG"[:size])
    kept = all(given in (".", "0", digit) for given, digit in zip(puzzle, solution, strict=True))
    return kept and all(unit == digits for unit in units.values())


def exchange(corpus, bank):
    """Return a Sudoku Exchange bank as (grid text, rating) pairs."""
    lines = (corpus / "sudoku" / f"exchange_{bank}.txt").read_text().splitlines()
    return [(line.split()[1].replace("0", "."), float(line.split()[2])) for line in lines]


def quiet_mistake(state):
    """Return a move whose digit repeats nothing but is not the solution's."""
    solution = read_grid(GAME.solve(Setup(GAME.position(state)), 1, Work()).text)
    shape = state.shape
    return next(
        f"{shape.name(cell)}={digit}"
        for cell in shape.cells
        for digit in shape.digits
        if not state.grid[cell]
        and digit != solution[cell]
        and all(state.grid[peer] != digit for peer in shape.peers[cell])
    )


def right_moves(state):
    shape = state.shape
    return [f"{shape.name(c)}={state.solution[c]}" for c in shape.cells if not state.grid[c]]


def ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) + ordered.count(value) / 2 for value in values]
