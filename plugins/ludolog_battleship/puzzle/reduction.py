"""Turns a formula into a puzzle with one solution for each satisfying assignment.

docs/games/battleship-reduction.md has the construction and its proof.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from ludolog.api import BadPuzzle
from ludolog_battleship.puzzle.rules import OPEN, SHIP, WATER

Clause = Sequence[int]
MAX_ROWS = 1_000_000
MAX_TEXT = 2 * 1024 * 1024


def read_dimacs(text: str) -> tuple[int, list[list[int]]]:
    """Return the number of variables and the clauses of a DIMACS CNF file."""
    if len(text) > MAX_TEXT:
        raise BadPuzzle(f"The formula is over the limit of {MAX_TEXT >> 20} MiB.")
    header = None
    clauses: list[list[int]] = [[]]
    for number, line in enumerate(text.lower().split("\n"), 1):
        words = re.findall(r"[^\s,;]+", line)
        if not words or words[0][0] in "c#":
            continue
        if header is None:
            if match := re.fullmatch(r"p cnf ([0-9]{1,9}) ([0-9]{1,9})", " ".join(words)):
                header = int(match[1]), int(match[2])
            elif words[0] == "p" or re.fullmatch(r"[-0-9\s]+", line):
                raise BadPuzzle(f"Line {number}: expected 'p cnf VARIABLES CLAUSES'.")
            continue
        if words[0] == "%":  # SATLIB's files end so, and have a stray 0 after it.
            break
        for word in words:
            if not re.fullmatch(r"[-+]?[0-9]{1,9}", word) or abs(int(word)) > header[0]:
                raise BadPuzzle(
                    f"Line {number}: {word[:20]!r} is no literal of {header[0]} variables."
                )
            if int(word):
                clauses[-1].append(int(word))
            else:
                clauses.append([])
    if header is None:
        raise BadPuzzle("This is no DIMACS file: it has no line 'p cnf VARIABLES CLAUSES'.")
    if not clauses[-1]:
        clauses.pop()
    if len(clauses) != header[1]:
        raise BadPuzzle(f"The header announces {header[1]} clauses, but there are {len(clauses)}.")
    return header[0], clauses


def _equations(variables: int, clauses: Sequence[Clause]) -> tuple[int, list[tuple[Clause, int]]]:
    """Return the new number of variables, and for each clause some literals of which exactly so
    many are true. The added variables spell, in binary, how many of the clause's are false."""
    equations: list[tuple[Clause, int]] = []
    for clause in clauses:
        digits = max(len(clause) - 1, 0).bit_length()
        terms = [*clause, *clause][: 2**digits]
        for digit in range(digits):
            variables += 1
            terms += [variables] * 2**digit
        equations.append((terms, 2**digits))
    if not variables:  # A fleet needs a ship: add a variable that can only be true.
        return 1, [*equations, ([1], 1)]
    return variables, equations


def reduce(variables: int, clauses: Sequence[Clause]) -> str:
    """Return the puzzle in one-line notation. Clauses may have any length."""
    variables, equations = _equations(variables, clauses)
    # The even columns are used: one for each variable, one for each equation, and the drain.
    drain = 2 * (variables + len(equations))
    uses = defaultdict(list)
    for index, (terms, _) in enumerate(equations):
        for literal in terms:
            uses[literal].append(2 * (variables + index))
    k = max([2, *map(len, uses.values())])
    if 4 * k * variables > MAX_ROWS:
        raise BadPuzzle(f"The formula is too large: its puzzle would have over {MAX_ROWS:,} rows.")

    grid, row_tallies = [], []
    for variable in range(1, variables + 1):
        col = 2 * variable - 2
        for literal in (variable, -variable):
            for term, outlet in enumerate([*uses[literal], *[drain] * k][:k], 1):
                grid.append(_row({col: OPEN, outlet: OPEN}, drain + 1))
                grid.append(_row({col: SHIP} if term < k else {}, drain + 1))
                row_tallies += [1, int(term < k)]

    totals = [total for _, total in equations]
    col_tallies = [0] * (drain + 1)
    col_tallies[::2] = [3 * k - 2] * variables + totals + [max(variables * k - sum(totals), 0)]
    fleet = f"{2 * k - 1}x{variables},1x{variables * (2 * k - 1)}"
    tallies = (",".join(map(str, side)) for side in (row_tallies, col_tallies))
    return ":".join([fleet, *tallies, "/".join(grid)])


def _row(cells: dict[int, str], width: int) -> str:
    """Write a row of water with a few other cells, which are given from left to right."""
    text, done = "", 0
    for col, symbol in [*cells.items(), (width, "")]:
        text += (f"{col - done}{WATER}" if col > done else "") + symbol
        done = col + 1
    return text
