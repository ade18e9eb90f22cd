"""Short solutions for large boards, by beam search. Nothing here is proved to be shortest."""

from ludolog.api import frozen
from ludolog.api.kit import Effort
from ludolog_sliding.rules import Shape, Tiles, neighbours, slide_all
from ludolog_sliding.solver import arrays, beam_lists, small, stages
from ludolog_sliding.solver.aim import Aim
from ludolog_sliding.solver.corner import is_placed, lines, unsolved_corner


@frozen
class Style:
    """How a beam ranks positions: what a tile's distance and its square cost.

    `wanted` is for the tiles being placed and `others` for the rest. Squares bring the furthest
    tiles along on the way. On boards of up to `whole` cells, every tile is wanted.
    """

    wanted: tuple[int, int]
    others: tuple[int, int]
    whole: int


STYLES = (Style((20, 0), (2, 1), 16), Style((8, 2), (2, 1), 25), Style((6, 0), (2, 0), 25))
"""No style is best on every board, so it pays to try several."""


def solve(tiles: Tiles, style: Style, width: int, effort: Effort) -> list[int]:
    """Return a solution, a line at a time. `width` is at most 10,000.

    A beam can stall on a line's last tiles; the stages then finish it, so this always ends.
    """
    moves: list[int] = []
    while True:
        corner, names = unsolved_corner(tiles, small.CELLS)
        if len(corner) <= small.CELLS:
            return _trim(moves + [names[tile] for tile in small.shortest(corner, effort)])
        first, *rest = lines(corner.shape)
        line, locked = (rest[0], first) if is_placed(corner, first) else (first, range(0))
        homes = range(len(corner) - 1) if len(corner) <= style.whole else line
        part = _approach(corner, _aim(corner.shape, homes, locked, style), width, effort)
        while not is_placed(after := slide_all(corner, part), line):
            part += stages.next_stage(after, effort)[1]
        part = [names[tile] for tile in part]
        tiles = slide_all(tiles, part)
        moves += part


def _trim(moves: list[int]) -> list[int]:
    """Drop each move that the next takes back, as happens where two parts meet."""
    kept: list[int] = []
    for tile in moves:
        if kept and kept[-1] == tile:
            kept.pop()
        else:
            kept.append(tile)
    return kept


def _aim(shape: Shape, homes: range, locked: range, style: Style) -> Aim:
    wanted = [tile - 1 in homes for tile in range(shape.cells)]
    cost, away = [], []
    for is_wanted, steps in zip(wanted, small.steps_home(shape), strict=True):
        one, square = style.wanted if is_wanted else style.others
        cost.append([one * step + square * step**2 for step in steps])
        away.append(steps if is_wanted else [0] * shape.cells)
    doors = [[cell for cell in near if cell not in locked] for near in neighbours(shape)]
    return Aim(wanted, cost, away, doors)


def _approach(tiles: Tiles, aim: Aim, width: int, effort: Effort) -> list[int]:
    if not arrays.available():
        return beam_lists.approach(tiles, aim, width, effort)
    from ludolog_sliding.solver import beam_arrays

    return beam_arrays.approach(tiles, aim, width, effort)
