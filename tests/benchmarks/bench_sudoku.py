"""Sudoku's solver beside sudokutools and qqwing, its generator, its hints and its scene."""

import shutil
import subprocess
import sys
import time
from random import Random
from statistics import correlation, median

from ludolog.api import Frame, Work
from ludolog_sudoku.rules import Setup, Tally, is_won
from ludolog_sudoku.techniques import grade
from ludolog_sudoku.ui import Ui
from tests.benchmarks.report import report, side_by_side, timed
from tests.corpus import corpus_folder
from tests.sudoku.puzzles import GAME, dealt, exchange, played, ranks, state_of

DEALS = 100
FIRST_DEAL = """
import time
from tests.sudoku.puzzles import dealt
start = time.perf_counter()
dealt(16, "hard")
print(time.perf_counter() - start)
"""


def qqwing(*arguments, stdin=""):
    subprocess.run(["qqwing", *arguments], input=stdin, capture_output=True, text=True, check=True)


def each(seconds, count):
    return f"{1000 * seconds / count:.2f} ms"


def solving():
    from sudokutools.solve import dlx
    from sudokutools.sudoku import Sudoku

    texts = (corpus_folder() / "sudoku" / "top95.txt").read_text().split()
    theirs = [Sudoku.decode(text.replace(".", "0")) for text in texts]

    def ours(limit):
        return lambda: [GAME.solve(Setup(text), limit, Work()) for text in texts]

    first, proved, peer = side_by_side(
        ours(1), ours(2), lambda: [next(dlx(s)) for s in theirs], rounds=3
    )
    detail = f"a puzzle: {each(first, 95)} against {each(peer, 95)}, each to its first solution"
    report("top95, speed over sudokutools' DLX", peer / first, at_least=5, detail=detail)
    report("top95, proving the solution unique as well", 1000 * proved / 95, "ms a puzzle")
    if shutil.which("qqwing"):
        first, peer = side_by_side(
            ours(1), lambda: qqwing("--solve", "--one-line", stdin="\n".join(texts) + "\n")
        )
        detail = f"a puzzle: {each(first, 95)} against {each(peer, 95)}"
        report("top95, time over qqwing's", first / peer, detail=detail)


def generating():
    def deal(level):
        return lambda: [dealt(9, level, seed) for seed in range(DEALS)]

    if shutil.which("qqwing"):
        ours, peer = side_by_side(
            deal("hard"), lambda: qqwing("--generate", str(DEALS), "--one-line"), rounds=3
        )
        detail = f"a puzzle: {each(ours, DEALS)} against {each(peer, DEALS)}"
        report("a hard 9x9, time over qqwing's", ours / peer, at_most=5, detail=detail)
    else:
        print("a hard 9x9, time over qqwing's: not measured, as qqwing is not installed")
    report("an expert 9x9", 1000 * timed(deal("expert")) / DEALS, "ms")
    fresh = subprocess.run([sys.executable, "-c", FIRST_DEAL], capture_output=True, check=True)
    times = [
        timed(lambda level=level, seed=seed: dealt(16, level, seed))
        for level in ("easy", "medium", "hard")
        for seed in range(DEALS)
    ]
    detail = f"{len(times)} deals and a new process's first; median {each(median(times), 1)}"
    report("the slowest 16x16", max(*times, float(fresh.stdout)), "s", at_most=3, detail=detail)


def hints_alone_finish(text):
    state = state_of(text)
    while not is_won(state):
        hint = GAME.hint(state, 0, Work())
        if "trial and error" in hint.clues[-1].text:
            return False
        state = played(state, *hint.moves)
    return True


def teaching():
    banks = {
        bank: exchange(corpus_folder(), bank) for bank in ("easy", "medium", "hard", "diabolical")
    }
    for bank, least in (("easy", 100), ("medium", 100), ("hard", 80)):
        finished = sum(hints_alone_finish(text) for text, _ in banks[bank])
        share = 100 * finished / len(banks[bank])
        report(f"{bank} Sudoku Exchange puzzles that hints finish", share, "%", at_least=least)
    texts, ratings = zip(*(pair for bank in banks.values() for pair in bank), strict=True)
    grades = [grade(it.shape, it.grid, it.solution, Work())[0] for it in map(state_of, texts)]
    rho = correlation(ranks(grades), ranks(ratings))
    report("grades against Sudoku Explainer's ratings", rho, "rank correlation", at_least=0.85)


def drawing():
    state, rng = played(GAME.start(dealt(16, "hard")), "notes"), Random(0)
    frames = [Frame(ui=Ui(cell=rng.randrange(256)), tally=Tally()) for _ in range(200)]
    times = [timed(lambda f=frame: GAME.scene(state, f), time.process_time) for frame in frames]
    report("the scene for a tap on a 16x16 full of notes", 1000 * median(times), "ms of CPU")


def main():
    solving()
    generating()
    teaching()
    drawing()


if __name__ == "__main__":
    main()
