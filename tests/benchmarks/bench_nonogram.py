"""The nonogram's deals, its solver and its scene, in CPU time."""

from functools import partial
from statistics import median
from time import process_time

from ludolog.api import Drag, Tap, Work, read_text
from tests.benchmarks.report import report, timed
from tests.corpus import corpus_folder
from tests.extras.nonogram.puzzles import GAME, LEVELS, dealt, discs, frame, noise, setup_of

DEALS = 30


def seconds(call, *arguments):
    return timed(partial(call, *arguments), process_time)


def dealing():
    for level in LEVELS:
        times = [seconds(dealt, 25, 25, level, seed) for seed in range(DEALS)]
        detail = f"median of {DEALS}; the slowest took {max(times):.2f} s"
        report(f"Deal 25×25, {level}", median(times), "s", detail=detail)


def solving():
    swing = read_text(corpus_folder() / "nonogram" / "webpbn_529.non")
    for name, setup in {
        "45×45 of the corpus": GAME.read_puzzles(swing)[0].setup,
        "100×100 by lines": setup_of(noise(100, 100, 0.75, 1)),
        "100×100 by search": setup_of(discs(100, 1)),
        "30×30 of noise": setup_of(noise(30, 30, 0.5, 1)),
    }.items():
        report(f"Solve {name}", seconds(GAME.solve, setup, 2, Work()), "s")


def dragging():
    state = GAME.start(dealt(25, 25, "hard", 1))
    board = GAME.scene(state, frame()).boards[0]
    start = Tap(board.key, board.width - 1, board.height - 1)

    def step(cells):
        reaction = GAME.interact(state, frame(), Drag(start, start.x - cells, start.y))
        GAME.scene(state, frame(reaction.ui))

    report("A step of a drag, 25×25", 1000 * median(seconds(step, n) for n in range(24)), "ms")


if __name__ == "__main__":
    dealing()
    solving()
    dragging()
