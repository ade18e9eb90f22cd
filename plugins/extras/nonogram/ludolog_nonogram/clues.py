"""Draws the clues, and places the grid beside them."""

from functools import lru_cache

from ludolog import api
from ludolog.api import Role, kit
from ludolog_nonogram.lines import Runs, ticks
from ludolog_nonogram.notation import spelled
from ludolog_nonogram.rules import Line, Setup

_FONT = 0.62
_PAD = 0.16


def _slots(clue: Runs, upright: bool) -> list[float]:
    """Return the room that each number takes along its line."""
    return [0.76 if upright else 0.66 + 0.3 * (run > 9) for run in clue or (0,)]


def reach(clues: tuple[Runs, ...], upright: bool) -> float:
    """Return the room that the longest of some clues takes."""
    return max(sum(_slots(clue, upright)) for clue in clues) + 2 * _PAD


@lru_cache(maxsize=32)
def grid_beside_clues(setup: Setup) -> kit.Grid:
    return api.evolve(setup.grid, x=reach(setup.rows, False), y=reach(setup.columns, True))


@lru_cache(maxsize=1024)
def beside(line: Line, grid: kit.Grid) -> api.Group:
    """Draw a clue at the head of its row or column."""
    length = reach((line.clue,), line.upright)
    if line.upright:
        return clue(line, grid.x + line.index, grid.y - length, upright=True)
    return clue(line, grid.x - length, grid.y + line.index, upright=False)


def clue(line: Line, x: float, y: float, *, upright: bool) -> api.Group:
    """Draw a clue's numbers: struck out once they are placed, or on red if they cannot be."""
    key, placed = line.name.replace(" ", "-"), ticks(line.clue, line.marks)
    slots = _slots(line.clue, upright)

    def turned(along: float, across: float) -> tuple[float, float]:
        return (across, along) if upright else (along, across)

    fill = Role.BAD if placed is None else None
    box = *turned(_PAD / 2, 0.06), *turned(sum(slots) + _PAD, 0.88)
    nodes: list[api.Node] = [api.Rect(f"{key}-ground", *box, fill, radius=0.2)]
    for index, run in enumerate(line.clue or (0,)):
        cx, cy = turned(_PAD + sum(slots[:index]) + slots[index] / 2, 0.5)
        done = placed is not None and (not run or placed[index])
        ink = Role.ON_ACCENT if placed is None else Role.MUTED if done else Role.INK
        nodes.append(api.Text(f"{key}-{index}", cx, cy, str(run), _FONT, ink, bold=not done))
        if done and run:
            half = 0.36 if run > 9 else 0.23
            ends = (cx - half, cy + 0.17), (cx + half, cy - 0.17)
            nodes.append(api.Line(f"{key}-{index}-tick", ends, Role.MUTED, stroke_width=0.045))
    if placed is None:
        status = "does not fit the marks"
    else:
        status = "finished" if line.finished else f"{sum(placed)} of {len(placed)} placed"
    label = f"Clue of {line.name}: {spelled(line.clue, ', ')}; {status}"
    return api.Group(key, x, y, nodes, label=label)
