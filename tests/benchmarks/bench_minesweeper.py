"""Minesweeper's deals, first digs, hints and scenes, in processor time."""

import time
from functools import partial

from ludolog.api import Frame, Work
from tests.benchmarks.report import report, timed
from tests.extras.minesweeper.boards import GAME, custom, dealt, played, rules

SEEDS = 100
CORNERS = (0, 0), (0, 29), (15, 0), (15, 29)

spent = partial(timed, clock=time.process_time)


def spread(name, seconds, at_most=None):
    times = sorted(1000 * it for it in seconds)
    middle, high = times[len(times) // 2], times[len(times) * 95 // 100]
    detail = f"median {middle:.3g} ms, p95 {high:.3g} ms, of {len(times)}"
    report(f"{name}, at worst", times[-1], "ms", at_most=at_most, detail=detail)


def dealing():
    for start in "marked", "anywhere":
        deals = (partial(dealt, seed, size="expert", start=start) for seed in range(SEEDS))
        spread(f"An expert deal, start {start}", map(spent, deals), at_most=2000)
    for start, count in ("marked", 20), ("anywhere", 3):
        deals = (partial(dealt, seed, **custom(40, 30, 300, start=start)) for seed in range(count))
        spread(f"The largest and densest deal, start {start}", map(spent, deals))


def first_digs():
    states = (GAME.start(dealt(seed, size="expert", start="anywhere")) for seed in range(20))
    digs = (
        partial(GAME.apply, state, 0, rules.Dig(*cell))
        for seed, state in enumerate(states)
        for cell in (*CORNERS, divmod(seed * 23, 30))
    )
    spread("A free first dig on an expert board", map(spent, digs), at_most=100)


def playing():
    hints, scenes, frame = [], [], Frame(ui=GAME.first_ui)
    for seed in range(5):
        state = played(dealt(seed, size="expert"))
        while not GAME.outcome(state, 0):
            view, began = GAME.view(state, 0), time.process_time()
            moves = GAME.hint(view, 0, Work()).moves
            hints.append(time.process_time() - began)
            scenes.append(spent(partial(GAME.scene, view, frame)))
            for move in moves:
                state = GAME.apply(state, 0, move)
    spread("A hint on an expert board", hints)
    spread("A scene of an expert board", scenes)


if __name__ == "__main__":
    dealing()
    first_digs()
    playing()
