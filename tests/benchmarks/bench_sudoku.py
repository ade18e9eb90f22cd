"""Sudoku's solver beside sudokutools and qqwing, its hints beside hodoku-py, and the rest."""

import shutil
import subprocess
import sys
import time
from functools import partial
from random import Random
from statistics import correlation, median, quantiles

from ludolog.api import Frame, Work
from ludolog.engine.rules import Rules
from ludolog_sudoku import practice
from ludolog_sudoku.grading import judge
from ludolog_sudoku.grid import fits, read_grid
from ludolog_sudoku.lessons import LESSONS
from ludolog_sudoku.rules import Setup, Tally, is_won
from ludolog_sudoku.selection import only
from ludolog_sudoku.shape import shape_for
from ludolog_sudoku.techniques import ALL
from ludolog_sudoku.ui import Ui
from tests.benchmarks.report import report, side_by_side, timed
from tests.corpus import corpus_folder
from tests.sudoku import reglib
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


def variants():
    kinds = {"6x6": {"size": 6}, **{it: {"variant": it} for it in ("x", "jigsaw", "killer")}}
    for name, options in kinds.items():
        for level in ("hard", "expert", "master"):
            deal = partial(dealt, level=level, **options)
            times = [timed(partial(deal, seed=seed), time.process_time) for seed in range(30)]
            detail, most = f"median {each(median(times), 1)}", 3 if level == "hard" else None
            report(f"the slowest {level} {name}", max(times), "s", at_most=most, detail=detail)


def follow_hints(text, times):
    """Play hints alone. Tell whether they finish, and add each one's CPU time to `times`."""
    state = state_of(text)
    while not is_won(state):
        start = time.process_time()
        hint = GAME.hint(state, 0, Work())
        times.append(time.process_time() - start)
        if "trial and error" in hint.clues[-1].text:
            return False
        state = played(state, *hint.moves)
        assert fits(state.grid, state.solution), text
        assert all(state.solution[cell] != digit for cell, digit in hint.clues[-1].focus.struck)
    return True


def hinting():
    banks = {
        "hard": ([text for text, _ in exchange(corpus_folder(), "hard")], 100),
        "top95": ((corpus_folder() / "sudoku" / "top95.txt").read_text().split(), 90),
        "diabolical": ([text for text, _ in exchange(corpus_folder(), "diabolical")], 98),
    }
    for bank, (texts, least) in banks.items():
        times = []
        share = 100 * sum(follow_hints(text, times) for text in texts) / len(texts)
        report(f"{bank} puzzles that hints finish, never wrong", share, "%", at_least=least)
        detail = f"{len(times):,} hints; the slowest {each(max(times), 1)}"
        slow = quantiles(times, n=100)[-1]
        report(f"99% of {bank} hints", slow, "s of CPU", at_most=0.5, detail=detail)


def graded(text):
    return judge(shape_for(9), read_grid(text), Work()).grade


def grading():
    banks = [exchange(corpus_folder(), it) for it in ("easy", "medium", "hard", "diabolical")]
    texts, ratings = zip(*(pair for bank in banks for pair in bank), strict=True)
    grades, last = list(map(graded, texts)), -len(banks[-1])
    rho, top = (correlation(ranks(grades[n:]), ranks(ratings[n:])) for n in (0, last))
    name, detail = "grades against Sudoku Explainer's ratings", f"{top:.2f} within diabolical"
    report(name, rho, "rank correlation", at_least=0.95, detail=detail)

    from hodoku import Solver

    some, solver = texts[last::3], Solver()
    ours, peer = side_by_side(
        lambda: list(map(graded, some)),
        lambda: [solver.solve(text.replace(".", "0")) for text in some],
        rounds=1,
        clock=time.process_time,
    )
    detail = f"CPU for each of {len(some)}: {each(ours, len(some))} against {each(peer, len(some))}"
    report("diabolical, grading speed over hodoku-py", peer / ours, at_least=3, detail=detail)


def regression_library():
    library = list(reglib.cases(corpus_folder()))
    verdicts = [
        reglib.is_sound(step, case.solution)
        for case in library
        for technique in ALL
        for step in technique.find(case.marks)
    ]
    detail = f"of {len(verdicts):,} in {len(library):,} positions"
    report("HoDoKu's library", verdicts.count(False), "wrong steps", at_most=0, detail=detail)
    for forms, table, least in (("basic", reglib.BASIC, 95), ("further", reglib.FURTHER, None)):
        for name, codes in table.items():
            total, found, same = reglib.hits(library, name, codes)
            detail = f"{found} of {total}; {same} with the library's candidate"
            report(
                f"{name}, {forms} forms", 100 * found / total, "%", at_least=least, detail=detail
            )


def practising():
    times = [
        timed(
            lambda key=key, seed=seed: practice.deal(key, Random(seed), Work()), time.process_time
        )
        for key in LESSONS
        for seed in range(5)
    ]
    detail = f"of {len(times)}; median {each(median(times), 1)}"
    report("the slowest deal of a practice position", max(times), "s of CPU", detail=detail)


def drawing():
    state, rng = played(GAME.start(dealt(16, "hard")), "notes"), Random(0)
    uis = (only(Ui(), rng.randrange(256)) for _ in range(200))
    frames = [Rules(GAME).completed(Frame(ui=ui, tally=Tally())) for ui in uis]
    times = [timed(lambda f=frame: GAME.scene(state, f), time.process_time) for frame in frames]
    report("the scene for a tap on a 16x16 full of notes", 1000 * median(times), "ms of CPU")


def main():
    solving()
    generating()
    variants()
    hinting()
    grading()
    regression_library()
    practising()
    drawing()


if __name__ == "__main__":
    main()
