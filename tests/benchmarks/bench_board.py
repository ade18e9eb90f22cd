"""The CPU that a tap and a seek cost in the app, from the touch to an up-to-date canvas.

Each figure covers the game, the log, the board, the buttons and the lists. It leaves out
painting the canvas, which is the graphics card's work.
"""

import os
import tempfile
import time
from random import Random
from statistics import median, quantiles

from ludolog.present.intents import Edited
from tests.benchmarks.report import report, timed

MOVES = 100_000


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["LUDOLOG_HOME"] = home
        from tests.ui.driver import Driver

        with Driver() as ui:
            ui.until(lambda: not ui.presenters.workers.busy)
            taps(ui, every_digit=False)
            taps(ui, every_digit=True)
            seeks(ui)


def taps(ui, every_digit):
    """Each blank has its candidates as notes, or at worst all sixteen digits."""
    from tests.ui.driver import Touch
    from tests.ui.playing import blanks, cell, move, play

    match = play(ui, ui.host.new("sudoku", {"size": 16, "level": "hard"}, seed=1))
    empty = blanks(match)
    worst = [f"r{index // 16 + 1}c{index % 16 + 1}:123456789ABCDEFG" for index in empty]
    move(match, *(worst if every_digit else ["notes"]))
    ui.presenters.attempt(ui.screen.table.sync)
    ui.pump()
    title = f"16x16 Sudoku with {sum(notes.bit_count() for notes in match.view(0).notes):,} notes"

    def tap(place):
        def act():
            Touch(*place).lift()
            ui.pump(1)

        seconds = timed(act, time.process_time)
        ui.until(lambda: not ui.view.views[0].animating)
        return seconds * 1000

    selecting, entering = [], []
    for index in Random(1).sample(empty, 60):
        selecting.append(tap(cell(ui, index, 16)))
        depth = match.cursor.depth
        digit = ".123456789ABCDEFG"[match.view(0).solution[index]]
        entering.append(tap(ui.find(digit).center))
        assert match.cursor.depth > depth
        match.undo()
        ui.presenters.attempt(ui.screen.table.sync)
        ui.pump()
    for name, times, target in (("select a cell", selecting, 8), ("enter a digit", entering, 6)):
        tail = f"90th percentile {quantiles(times, n=10)[-1]:.1f} ms"
        report(f"{title}, {name}", median(times), "ms", at_most=target, detail=tail)


def seeks(ui):
    from ludolog_sliding.rules import Slide, movable

    match, rng = ui.host.new("sliding", {"size": 4}, seed=1), Random(1)
    tiles, moves = match.view(0), []
    for _ in range(MOVES):
        moves.append(Slide(rng.choice(sorted(movable(tiles)))))
        tiles = match.rules.game.apply(tiles, 0, moves[-1])
    match.play(0, moves)
    ui.presenters.replay(ui.host.open(match.id))
    ui.pump()

    def seek():
        ui.presenters.send(Edited(ui.screen.number, "position", rng.randrange(MOVES)))
        ui.pump(1)

    times = [timed(seek, time.process_time) * 1000 for _ in range(100)]
    tail = f"90th percentile {quantiles(times, n=10)[-1]:.1f} ms"
    report(f"Replay screen, seek in {MOVES:,} moves", median(times), "ms", at_most=16, detail=tail)


if __name__ == "__main__":
    main()
