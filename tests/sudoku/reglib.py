"""HoDoKu's regression library: positions with their candidates, each for a named technique."""

from typing import NamedTuple

from ludolog.api import Work
from ludolog_sudoku import techniques
from ludolog_sudoku.deduction import Marks
from ludolog_sudoku.grid import read_grid
from ludolog_sudoku.shape import shape_for
from ludolog_sudoku.solver import solve

BASIC = {
    "Last cell": "0000",
    "Hidden single": "0002",
    "Naked single": "0003",
    "Pointing": "0100",
    "Claiming": "0101",
    "Naked pair": "0200 0110-1 0110-2",
    "Naked triple": "0201 0111-1 0111-2",
    "Naked quad": "0202",
    "Hidden pair": "0210",
    "Hidden triple": "0211",
    "Hidden quad": "0212",
    "X-Wing": "0300",
    "Swordfish": "0301",
    "Jellyfish": "0302",
    "Finned X-Wing": "0310",
    "Finned Swordfish": "0311",
    "Finned Jellyfish": "0312",
    "Sashimi X-Wing": "0320",
    "Sashimi Swordfish": "0321",
    "Sashimi Jellyfish": "0322",
    "Skyscraper": "0400",
    "Two-string kite": "0401",
    "Empty rectangle": "0402 0402-1",
    "Turbot fish": "0403",
    "Colouring": "0500 0501",
    "Unique rectangle": "0600-1 0601-1 0602-1 0603-1",
    "BUG+1": "0610",
    "X-Chain": "0701",
    "XY-Chain": "0702 0703",
    "Alternating chain": "0708-1 0708-2",
    "Grouped chain": "0711-1 0711-2",
    "XY-Wing": "0800",
    "XYZ-Wing": "0801",
    "W-Wing": "0803",
    "ALS-XZ": "0901-1",
}
"""The library's codes for the plain form of each of our techniques."""
FURTHER = {
    "Finned Swordfish": "03111",
    "Finned Jellyfish": "03121",
    "Sashimi Swordfish": "03211",
    "Sashimi Jellyfish": "03221",
    "Two-string kite": "0404",
    "Empty rectangle": "0405",
    "Colouring": "0502 0503",
    "Unique rectangle": "0600-2 0601-2 0602-2 0603 0603-2 0604-1 0604-2 0605-1 0605-2 0606-1 "
    "0606-2",
    "Alternating chain": "0706 0707-1 0707-2",
    "Grouped chain": "0709-1 0709-2 0710-1 0710-2 0710-3 0710-4 0711-3 0711-4",
    "ALS-XZ": "0901-2",
}
"""Siamese and dual forms, multi-colouring, rectangles that lack candidates or are of other types,
loops, chains through almost locked sets, and doubly linked sets."""


class Case(NamedTuple):
    code: str
    marks: Marks
    solution: tuple[int, ...] | None
    """`None` unless the digits have just one."""
    expected: set[tuple[int, int]]


def cases(corpus):
    shape = shape_for(9)
    for line in (corpus / "sudoku" / "hodoku_reglib.txt").read_text("latin-1").splitlines():
        if line.startswith(":"):
            _, code, _, cells, deleted, struck, placed, *_ = line.split(":")
            grid = read_grid(cells.replace("+", ""))
            total, found = solve(shape, grid, 2, Work())
            marks = Marks.of(shape, grid).without(_candidates(deleted))
            expected = set(_candidates(f"{struck} {placed}"))
            yield Case(code, marks, found[0] if total == 1 else None, expected)


def _candidates(text):
    return tuple(((int(r) - 1) * 9 + int(c) - 1, int(d)) for d, r, c in text.split())


def steps(name, marks):
    return [step for it in techniques.ALL if it.name == name for step in it.find(marks)]


def is_sound(step, solution):
    kept = all(solution[cell] != digit for cell, digit in step.struck)
    return kept and (not step.placed or solution[step.placed[0]] == step.placed[1])


def hits(library, name, codes):
    """Count a technique's positions, those where we find a step, and those where a step of ours
    places or strikes a candidate that the library names."""
    own = [case for case in library if case.code in codes.split()]
    found = [
        {pair for step in steps(name, case.marks) for pair in (*step.struck, step.placed)}
        for case in own
    ]
    same = sum(bool(pairs & case.expected) for pairs, case in zip(found, own, strict=True))
    return len(own), sum(map(bool, found)), same
