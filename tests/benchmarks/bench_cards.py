"""The CPU that a table of 60 cards costs each front end, from a new board to what is drawn or sent.

It leaves out the game's own work, and the painting.
"""

import json
import os
import tempfile
import time
from functools import partial
from statistics import median

from ludolog.api import Board, evolve
from ludolog.api.kit import cards
from ludolog_web.boards import BoardDrawing
from ludolog_web.frames import merge_patch
from tests.benchmarks.report import report, timed

TABLE = [
    cards.face(cards.DECK[n % 52], n % 7 * 1.1, n // 7 * 0.45, key=f"card{n}") for n in range(60)
]


def carrying(count, step):
    """The first cards, moved a little and drawn last."""
    moved = [evolve(it, x=it.x + step * 0.013, y=it.y + step * 0.007) for it in TABLE[:count]]
    return Board("table", 8, 6, TABLE[count:] + moved)


def milliseconds(calls):
    return 1000 * median(timed(call, time.process_time) for call in calls)


def in_kivy():
    import tests.ui.driver  # noqa: F401
    from ludolog_kivy.board.drawing import Drawing

    drawing = Drawing()

    def show(board, animate=False):
        drawing.show(board.nodes, 110, False, animate)

    for count in (1, 13):
        drags = [partial(show, carrying(count, step)) for step in range(60)]
        report(f"Kivy, a drag of {count} of 60 cards", milliseconds(drags), "ms", at_most=8)
    deals = [partial(show, carrying(52, step * 9), True) for step in range(9)]
    report("Kivy, 52 cards set off", milliseconds(deals), "ms")
    assert drawing.moving
    frames = [partial(drawing.advance, step / 20) for step in range(20)]
    report("Kivy, a frame of their glide", milliseconds(frames), "ms", at_most=8)


def for_a_page():
    drawing, sent, sizes = BoardDrawing(), {}, []

    def send(board):
        nonlocal sent
        old, sent = sent, drawing.draw(board, 900, False)
        sizes.append(len(json.dumps(merge_patch(old, sent))))

    for count in (1, 13):
        drags = milliseconds([partial(send, carrying(count, step)) for step in range(60)])
        name = f"For a page, a drag of {count} of 60 cards"
        report(name, drags, "ms", at_most=8, detail=f"{sizes[-1]:,} bytes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["LUDOLOG_HOME"] = home
        in_kivy()
        for_a_page()
