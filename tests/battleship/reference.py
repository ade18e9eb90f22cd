"""What the puzzle's solver is checked against: published answers, and brute force."""

import re
from itertools import chain, product
from random import Random
from typing import NamedTuple

from ludolog.api import read_text
from ludolog_battleship.puzzle.rules import Setup
from ludolog_battleship.ships import berths

PROLOG = "battleship-puzzle/battleship_instances.pl"
RECORDS = "battleship-puzzle/unsolvable_for_csplib.txt"
MINIZINC = "battleship-puzzle/minizinc"


class Published(NamedTuple):
    solution: str
    count_without_hints: int


def published(corpus):
    """Read each CSPLib board's answer from its picture, which the game's reader ignores."""
    found = []
    for record in read_text(corpus / RECORDS).split("Board ID:")[1:]:
        rows = re.findall(r"^([.a-zA-Z]{10}) \d+$", record, re.MULTILINE)
        solution = "/".join(re.sub("[^.]", "#", row.replace("W", ".")) for row in rows)
        found.append(Published(solution, int(re.search(r"Solutions: (\d+)", record)[1])))
    return found


def layouts(rows, cols, fleet):
    """Return every way to lay a fleet, each as a set of (row, column, letter)."""
    found = {frozenset()}
    for length in fleet:
        ships = []
        for row, col, (down, right) in product(range(rows), range(cols), [(0, 1), (1, 0)]):
            ends = "tb" if down else "lr"
            letters = "c" if length == 1 else ends[0] + "m" * (length - 2) + ends[1]
            ship = {(row + down * n, col + right * n, letters[n]) for n in range(length)}
            if all(r < rows and c < cols for r, c, _ in ship):
                ships.append(ship)
        found = {
            layout | ship
            for layout, ship in product(found, ships)
            if all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a in layout for b in ship)
        }
    return sorted(found, key=sorted)


def tallies(layout, rows, cols):
    return tuple(
        tuple(sum(part[axis] == line for part in layout) for line in range(size))
        for axis, size in enumerate((rows, cols))
    )


def crowded(size, seed):
    """Return a board of MiniZinc's kind: many long ships, laid at random, and no givens."""
    rng, ships = Random(seed), []
    fleet = tuple(n for n in range(6, 0, -1) for _ in range(4 if n > 4 else rng.randint(0, 4)))
    while len(ships) < len(fleet):
        every = berths(fleet[len(ships)], size, size)
        free = [berth for berth in every if not any(berth.meets(ship, 1) for ship in ships)]
        ships = [*ships, rng.choice(free)] if free else []
    cells = [cell for ship in ships for cell in ship.cells()]
    return Setup(fleet, *tallies(cells, size, size), "." * size * size)


def random_puzzle(rng, rows, cols, fleet, every, hidden=0.0):
    """Return a setup, whose givens may be false, and its solutions among `every` layout."""
    sums = [
        tuple(None if hidden and rng.random() < hidden else tally for tally in side)
        for side in tallies(rng.choice(every), rows, cols)
    ]

    def fits(layout):
        pairs = zip(chain(*sums), chain(*tallies(layout, rows, cols)), strict=True)
        return all(shown in (None, true) for shown, true in pairs)

    fitting = [
        "".join(letters.get(cell, "w") for cell in product(range(rows), range(cols)))
        for layout in every
        if fits(layout) and (letters := {p[:2]: p[2] for p in layout})
    ]
    givens, source = ["."] * (rows * cols), rng.choice(fitting)
    for index in rng.sample(range(rows * cols), rng.randrange(3)):
        givens[index] = rng.choice([source[index], source[index], "#", rng.choice("wcmtblr")])
    solutions = {
        re.sub("[^w]", "#", grid)
        for grid in fitting
        if all(g in (".", c) or (g == "#" and c != "w") for g, c in zip(givens, grid, strict=True))
    }
    return Setup(fleet, *sums, "".join(givens)), solutions
