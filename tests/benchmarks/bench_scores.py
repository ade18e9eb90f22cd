"""What judging matches beside each other costs, with 5,000 of them."""

import tempfile
import time
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from attrs import evolve

from ludolog import scores
from ludolog.base.folders import Folders
from ludolog.engine.dealing import deal
from ludolog.host import Host, restart_job
from ludolog.matches import summary
from tests.benchmarks.report import report, side_by_side, timed
from tests.exports.playing import begun
from tests.host.toys import Add, install

MATCHES, OPEN = 5_000, 200


def filled(folder):
    """A fifth of the matches are daily puzzles, and a tenth of those are second tries."""
    host = install(Host(Folders.under(folder)))
    dealt = deal(host.rules("count"), {"goal": 6})
    with host.library.transaction():
        for number in range(MATCHES):
            day = date(2020, 1, 1) + timedelta(number * 9 // 50)
            match = host.begin(dealt if number % 5 else evolve(dealt, origin="daily", day=str(day)))
            match.clock.catch_up(5000 + number)
            match.play(0, [Add(3)] * 2)
        return host, [begun(host, "sudoku", seed=seed) for seed in range(OPEN)]


def main():
    with tempfile.TemporaryDirectory() as folder:
        host, opened = filled(Path(folder))
        library, clock = host.library, time.process_time

        def rows(**page):
            return [summary.from_row(row) for row in library.log.rows(**page)]

        for name, ours, plain in [
            ("A page of History", partial(library.summaries, limit=20), partial(rows, limit=20)),
            ("The whole list", library.summaries, rows),
            ("Scores", partial(scores.load, host), rows),
        ]:
            judged, bare = side_by_side(ours, plain, rounds=9, clock=clock)
            detail = f"{judged * 1000:.1f} ms against {bare * 1000:.1f} ms of CPU"
            report(f"{name}, against reading its rows alone", judged / bare, detail=detail)
        copy = host.begin(restart_job(opened[0])())
        for name in ("first", "next"):
            took = timed(copy.originals, clock) * 1000
            report(f"A copy's {name} look for its original among {OPEN} open Sudokus", took, "ms")


if __name__ == "__main__":
    main()
