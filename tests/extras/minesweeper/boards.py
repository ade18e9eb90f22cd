"""The game, boards drawn as text, and a checker that shares no code with the game."""

from fractions import Fraction
from itertools import combinations
from random import Random

from ludolog.api import Work
from ludolog.engine.rules import Rules
from tests.extras.loading import imported

GAME, rules, odds, scene = imported("minesweeper", "rules", "odds", "scene")


def custom(width, height, mines, **more):
    return {"size": "custom", "width": width, "height": height, "mines": mines, **more}


def dealt(seed, **options):
    return GAME.generate(Rules(GAME).resolve(options), Random(seed), Work())


def drawn(picture):
    """Return the setup of rows such as "S..*.", with its mines and its marked start."""
    rows = picture.split()
    cells = "".join(rows)
    mines = sum(1 << cell for cell, it in enumerate(cells) if it == "*")
    return rules.Setup(
        len(rows), len(rows[0]), (rules.Layout(f"{mines:x}", cells.index("S")),), True
    )


def played(setup, moves=""):
    state = GAME.start(setup)
    for text in moves.split():
        state = GAME.apply(state, 0, GAME.read_move(GAME.view(state, 0), text))
    return state


def touching(rows, cols, cell):
    row, col = divmod(cell, cols)
    places = ((r, c) for r in (row - 1, row, row + 1) for c in (col - 1, col, col + 1))
    return {r * cols + c for r, c in places if 0 <= r < rows and 0 <= c < cols} - {cell}


def brute_risks(view):
    """Try every way to lay the mines under the covered cells."""
    covered = [cell for cell, it in enumerate(view.cells) if not it.isdigit()]
    numbers = [
        (touching(view.rows, view.cols, cell), int(it))
        for cell, it in enumerate(view.cells)
        if it.isdigit()
    ]
    numbers.sort(key=lambda it: -it[1])
    fitting = [
        mines
        for mines in map(set, combinations(covered, view.total))
        if all(len(near & mines) == count for near, count in numbers)
    ]
    return {cell: Fraction(sum(cell in it for it in fitting), len(fitting)) for cell in covered}


def needs_no_guess(setup, first):
    """Dig only what every fitting layout leaves safe, and say whether that wins."""
    state, safe = GAME.start(setup), [first]
    while safe:
        for cell in safe:
            if not state.seen.cells[cell].isdigit():
                state = GAME.apply(state, 0, rules.Dig(*divmod(cell, setup.cols)))
        if outcome := GAME.outcome(state, 0):
            return bool(outcome.winners)
        safe = [cell for cell, risk in brute_risks(GAME.view(state, 0)).items() if not risk]
    return False
