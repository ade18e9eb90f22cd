"""The sliding puzzle's solvers: published lengths, a peer, large boards, hints, no NumPy.

Times are CPU times: every solver runs on one thread.
"""

import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from ludolog.api import Work
from ludolog_sliding.rules import SIZES, is_solved
from tests.benchmarks.report import report, side_by_side, timed
from tests.corpus import corpus_folder
from tests.sliding.boards import GAME, dealt, line_of, published, solution

PEER = """
import sys, time
sys.path.insert(0, sys.argv[1])
import slidingpuzzle
board = slidingpuzzle.from_iter(4, 4, map(int, sys.argv[2:]))
start = time.process_time()
result = slidingpuzzle.search(board, "a*", heuristic=slidingpuzzle.linear_conflict_distance)
print(time.process_time() - start, len(result.solution))
"""

WITHOUT_NUMPY = """
import json, sys
sys.modules["numpy"] = None
sys.path[:] = sys.argv[1:]
from tests.benchmarks.bench_sliding import measure_without_numpy
print(json.dumps(measure_without_numpy()))
"""


def solve(tiles, work):
    """Return the seconds, the length, and whether it is called optimal."""
    start = time.process_time()
    moves, optimal = solution(tiles, work)
    return time.process_time() - start, len(moves), optimal


def korfs_hundred(instances, work):
    results = [solve(tiles, work) for tiles, _ in instances.values()]
    right = sum(
        (length, optimal) == (expected, True)
        for (_, length, optimal), (_, expected) in zip(results, instances.values(), strict=True)
    )
    seconds, lengths, _ = zip(*results, strict=True)
    report(
        "Korf's 100, solved optimally",
        right,
        "boards",
        at_least=100,
        detail=f"{sum(lengths)} moves",
    )
    spread = f"median {median(seconds):.2f} s, worst {max(seconds):.1f} s"
    report("Korf's 100, in all", sum(seconds), "s", detail=spread)


def against_the_peer(instances, work, folder):
    # The package pins an old NumPy, so it goes beside ours with no dependencies of its own.
    install = ["pip", "install", "--quiet", "--no-deps", "--target", folder, "slidingpuzzle"]
    subprocess.run([sys.executable, "-m", *install], check=True)
    for number in (55, 42):
        tiles, length = instances[number]
        command = [sys.executable, "-c", PEER, folder, *map(str, tiles)]
        theirs, their_length = map(float, subprocess.check_output(command).split())
        (ours,) = side_by_side(partial(solution, tiles, work), clock=time.process_time)
        detail = f"{ours * 1000:.0f} ms against {theirs:.1f} s"
        detail += f"; it took {their_length:.0f} moves, and the best is {length}"
        report(
            f"Korf's {number}, against slidingpuzzle's A*",
            theirs / ours,
            at_least=100,
            detail=detail,
        )


def large_boards(instances, work):
    results = [(*solve(tiles, work), best) for tiles, best in instances.values()]
    ratios = [length / best for _, length, _, best in results]
    report(
        "24-puzzles, worst length over optimal",
        max(ratios),
        at_most=1.5,
        detail=f"mean {sum(ratios) / len(ratios):.2f}",
    )
    report("24-puzzles, slowest", max(result[0] for result in results), "s", at_most=2)
    seconds, lengths, _ = zip(*(solve(dealt(10, seed), work) for seed in range(5)), strict=True)
    report(
        "10x10, slowest of 5",
        max(seconds),
        "s",
        at_most=2,
        detail=f"{min(lengths)} to {max(lengths)} moves",
    )


def hints(work):
    boards = [dealt(size, seed) for size in SIZES for seed in range(30 if size == 4 else 5)]
    for name, link in (("with", work), ("without", Work())):
        times = [timed(partial(GAME.hint, tiles, 0, link), time.process_time) for tiles in boards]
        report(
            f"First hint of a deal {name} the tables, slowest at any size",
            max(times),
            "s",
            at_most=0.3,
            detail=f"median {median(times):.2f} s",
        )


def following_hints(instances, work):
    made = 0
    for tiles, _ in instances:
        while not is_solved(tiles):
            tiles = GAME.apply(tiles, 0, GAME.hint(tiles, 0, work).moves[0])
            made += 1
    report(
        "Following hints on Korf's first 10, length over optimal",
        made / sum(best for _, best in instances),
    )


def play_out(size):
    """Return the slowest time and the total length of five deals, with no tables."""
    seconds, length = [], 0
    for seed in range(5):
        start = time.process_time()
        length += len(GAME.play_out(dealt(size, seed), Work()))
        seconds.append(time.process_time() - start)
    return max(seconds), length


def measure_without_numpy():
    def slowest(calls):
        return max(timed(call, time.process_time) for call in calls)

    boards = [dealt(size, seed) for size in SIZES for seed in range(5)]
    starts = [dealt(4, 0), dealt(5, 0)]
    lines = [line_of(tiles, solution(tiles, Work())[0]) for tiles in starts]
    return (
        slowest(partial(GAME.hint, tiles, 0, Work()) for tiles in boards),
        slowest(partial(GAME.review, line, Work()) for line in lines),
        [(size, *play_out(size)) for size in (4, 5, 10)],
    )


def without_numpy():
    command = [sys.executable, "-c", WITHOUT_NUMPY, *sys.path]
    hint, review, solutions = json.loads(subprocess.check_output(command))
    report("Without NumPy, slowest first hint at any size", hint, "s", at_most=0.3)
    report("Without NumPy, slower review of a 4x4 and a 5x5", review, "s", at_most=5)
    for size, seconds, length in solutions:
        report(
            f"Without NumPy, {size}x{size}, slowest of 5",
            seconds,
            "s",
            at_most=5,
            detail=f"{length / play_out(size)[1]:.2f} times the length of the beam with NumPy",
        )


def main():
    korf = published(corpus_folder() / "sliding" / "korf100.csv")
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as peer:
        work = Work(Path(cache))
        report(
            "Building the tables",
            timed(partial(GAME.warm_up, dealt(4, 0), work), time.process_time),
            "s",
        )
        korfs_hundred(korf, work)
        large_boards(published(corpus_folder() / "sliding" / "korf_taylor_24puzzle.csv"), work)
        hints(work)
        following_hints(list(korf.values())[:10], work)
        without_numpy()
        against_the_peer(korf, work, peer)


if __name__ == "__main__":
    main()
