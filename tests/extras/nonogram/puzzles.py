"""The game, puzzles to try it on, and a slow checker that shares no code with it."""

from itertools import combinations, groupby, product
from random import Random

from ludolog.api import Frame, Work
from tests.extras.loading import imported

GAME, rules, generator, lines, solver = imported(
    "nonogram", "rules", "generator", "lines", "solver"
)
Setup = rules.Setup
LEVELS = ("easy", "medium", "hard")
HOUSE = ["..#..", ".###.", "#####", "#.#.#", "#.###"]
HOUSE_ID = "5x5:3/2/5/2.1/3/1/3/5/1.1.1/1.3"
TWO_WAYS = "2x2:1/1/1/1"
PLAIN = {"cross_out": False, "mistakes": False}


def runs(cells):
    return tuple(len(list(run)) for mark, run in groupby(cells) if mark == "#")


def setup_of(picture):
    return Setup(tuple(map(runs, picture)), tuple(map(runs, zip(*picture, strict=True))))


def dealt(width, height, level, seed):
    options = {"size": "custom", "width": width, "height": height, "level": level}
    return GAME.generate(options, Random(seed), Work())


def started(text):
    return GAME.start(GAME.read_puzzles(text)[0].setup)


def played(state, *texts):
    for text in texts:
        state = GAME.apply(state, 0, GAME.read_move(state, text))
    return state


def frame(ui=None, **preferences):
    return Frame(ui=ui, preferences=PLAIN | preferences)


def noise(width, height, share, seed):
    rng = Random(seed)
    return ["".join(".#"[rng.random() < share] for _ in range(width)) for _ in range(height)]


def discs(side, seed):
    """Overlapping discs that cancel each other, on which line logic gets almost nowhere."""
    rng = Random(seed)
    found = [
        (rng.uniform(0, side), rng.uniform(0, side), rng.uniform(3, side / 6)) for _ in range(30)
    ]

    def mark(x, y):
        return ".#"[sum((x - a) ** 2 + (y - b) ** 2 < r * r for a, b, r in found) % 2]

    return ["".join(mark(x, y) for x in range(side)) for y in range(side)]


def spellings(clue, size):
    """List every line that has a clue."""
    found = []
    for gaps in combinations(range(size - sum(clue) + 1), len(clue)):
        line = ""
        for gap, before, run in zip(gaps, (0, *gaps), clue, strict=False):
            line += "." * (gap - before) + "#" * run
        found.append(line.ljust(size, "."))
    return found


def agrees(marks, line):
    """Tell whether a whole line suits marks, in which a dot is a blank."""
    return all(mark + cell not in ("#.", "x#") for mark, cell in zip(marks, line, strict=True))


def by_lines(setup):
    """Strike out spellings, rows and columns by turns. Return the cells that this settles, and
    the number of turns that settled any. If that is all cells, there is no other solution."""
    height, width = len(setup.rows), len(setup.columns)
    rows = [
        ([(r, c) for c in range(width)], spellings(it, width)) for r, it in enumerate(setup.rows)
    ]
    columns = [
        ([(r, c) for r in range(height)], spellings(it, height))
        for c, it in enumerate(setup.columns)
    ]
    known, turns, idle = {}, 0, 0
    while idle < 2:
        before = len(known)
        for cells, left in rows:
            sure = [(place, known[cell]) for place, cell in enumerate(cells) if cell in known]
            left[:] = [line for line in left if all(line[place] == it for place, it in sure)]
            assert left, "The puzzle has no solution."
            for cell, seen in zip(cells, zip(*left, strict=True), strict=True):
                if len(set(seen)) == 1:
                    known[cell] = seen[0]
        turns, idle = (turns + 1, 0) if len(known) > before else (turns, idle + 1)
        rows, columns = columns, rows
    return known, turns


def all_solutions(setup):
    pictures = product(*(spellings(clue, len(setup.columns)) for clue in setup.rows))
    return [it for it in pictures if tuple(map(runs, zip(*it, strict=True))) == setup.columns]
