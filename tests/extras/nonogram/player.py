import re

from ludolog.api import Game

OPTIONS, SEED = {"size": "custom", "width": 6, "height": 5}, 2


def gestures(match):
    """Cross one empty cell by a hold and one by the pen, then tap or drag each run."""
    rows = match.rules.slow(Game.solve, match.setup, 1).text.split("/")
    board = match.scene().boards[0]
    corner = next(node for node in board.nodes if node.key == "lines")

    def at(row, col):
        return corner.x + col + 0.5, corner.y + row + 0.5

    def until(row, col, mark, *gesture):
        yield gesture
        while match.view(0).marks[row][col] != mark:
            yield ("wait",)

    one, other, *_ = (divmod(it.start(), len(rows[0])) for it in re.finditer(r"\.", "".join(rows)))
    yield from until(*one, "x", "hold", "grid", *at(*one))
    yield "press", "Cross"
    yield from until(*other, "x", "tap", "grid", *at(*other))
    yield "press", "Fill"
    for row, text in enumerate(rows):
        for run in re.finditer("#+", text):
            first, last = at(row, run.start()), at(row, run.end() - 1)
            gesture = ("tap", "grid", *first) if first == last else ("drag", "grid", *first, *last)
            yield from until(row, run.end() - 1, "#", *gesture)
