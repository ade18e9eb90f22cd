"""Rewrites the practice positions of the rare techniques: `python -m tests.sudoku.make_stock`.

It takes some minutes. Run it after a change of the techniques' order makes the stock's test fail.
"""

from itertools import islice
from pathlib import Path
from random import Random

from ludolog.api import Work
from ludolog_sudoku import practice, stock
from ludolog_sudoku.deduction import Marks
from ludolog_sudoku.grid import members, write_grid
from ludolog_sudoku.lessons import LESSONS

EACH = 6
COMMON = (
    *("hidden-single", "naked-single", "pointing", "claiming", "naked-pair", "hidden-pair"),
    *("x-wing", "skyscraper", "two-string-kite", "xy-wing", "unique-rectangle", "w-wing"),
    *("xy-chain", "alternating-chain"),
)
SEARCHES = ((9, 12_000), (6, 120_000))
"""The hardest rating to solve with, and the positions to look at."""


def written(marks):
    plain = Marks.of(marks.shape, marks.grid).digits
    gone = (f"{c}{d}" for c, left in enumerate(marks.digits) for d in members(plain[c] ^ left))
    return ",".join([write_grid(marks.grid), *gone])


def main():
    found = {name: {} for key, (name, _) in LESSONS.items() if key not in COMMON}
    rng = Random(1)
    for hardest, count in SEARCHES:
        for technique, marks in islice(practice.positions(hardest, rng, Work()), count):
            if technique.name in found:
                found[technique.name].setdefault(marks.grid, written(marks))
    path = Path(stock.__file__)
    head = path.read_text().partition("STOCK")[0]
    entries = (
        f'    "{key}": """\n' + "\n".join(sorted(found[name].values(), key=len)[:EACH]) + '\n""",\n'
        for key, (name, _) in LESSONS.items()
        if name in found
    )
    path.write_text(f"{head}STOCK = {{\n{''.join(entries)}}}\n")
    print({name: len(positions) for name, positions in found.items()})


if __name__ == "__main__":
    main()
