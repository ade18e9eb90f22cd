"""A collection of 50,000 puzzles against one of 100, and a printed book."""

import os
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from ludolog.host import Host, collections
from tests.benchmarks.report import report, side_by_side, timed
from tests.command import ok, spawn
from tests.ui.driver import Driver


def sudokus(count):
    """Different puzzles, made quickly: a few dealt ones with their digits swapped about."""
    rng, dealt = Random(1), ok("generate", "sudoku", "--seed", 1, "--count", 20).split()
    swaps = (str.maketrans("123456789", "".join(rng.sample("123456789", 9))) for _ in range(count))
    return "\n".join(rng.choice(dealt).translate(swap) for swap in swaps)


def first_page(ui, name):
    ui.presenters.go("home")
    ui.presenters.collection(collections.named(ui.host, name))
    while ui.pump(1) or ui.app.pictures.busy:
        pass


def frame_times(ui, name):
    from ludolog_kivy.kit.scroll import VirtualList

    first_page(ui, name)
    [rows] = ui.boxes(VirtualList)

    def frame(number):
        rows.scroll_to(0.9 * rows.extent() + number * 24)
        ui.pump(1)

    return sorted(timed(partial(frame, n), time.process_time) for n in range(600))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LUDOLOG_HOME"] = folder
        for name, count in (("few", 100), ("many", 50_000)):
            (path := Path(folder, f"{name}.txt")).write_text(sudokus(count))
            adding = timed(partial(ok, "collections", "add", path))
        report("Keeping 50,000 puzzles", adding, "s")
        with Driver(Host()) as ui:
            pages = (partial(first_page, ui, name) for name in ("few", "many"))
            few, many = side_by_side(*pages, rounds=9, clock=time.process_time)
            detail = f"{many * 1000:.0f} ms against {few * 1000:.0f} ms"
            name = "Opening a collection, 50,000 puzzles against 100"
            report(name, many / few, at_most=1.5, detail=detail)
            frames = frame_times(ui, "many")
        detail = f"median {median(frames) * 1000:.1f} ms; CPU time, without drawing"
        name = "A frame of scrolling near its end, 95th percentile"
        report(name, frames[len(frames) * 95 // 100] * 1000, "ms", detail=detail)
        book = "print", "sudoku", "--set", "level=hard", "--count", 60, "--answers", "--force"
        run = partial(spawn, *book, "--output", Path(folder, "book.pdf"), check=True)
        slowest = max(timed(run) for _ in range(5))
        report("A book of 60 hard Sudokus with answers, the slowest of 5", slowest, "s", at_most=10)


if __name__ == "__main__":
    main()
