"""Hints: quick at any size, and sure to finish although each is worked out afresh.

A hint is the first move of the first of these plans that applies to the unsolved corner:

1. its shortest solution, if that is found within a fixed effort;
2. the shortest solution of its own corner of up to nine cells, if only that is unsolved;
3. the shortest way to finish its first unfinished stage.

No plan makes the corner larger. Once a search of (1) fits its effort, so do those further along
its solution, and (2) and (3) never undo a stage. So every hint lowers, in this order of weight:
the corner's size, the plan's number, the stages left, or the moves left in the plan. When the
tables become ready, (1) changes its search, but that happens once.
"""

from contextlib import suppress

from ludolog.api import Clue, Hint, Work, frozen
from ludolog.api.kit import Effort, TooHard, counted
from ludolog_sliding.rules import Slide, Tiles, heading, is_solved
from ludolog_sliding.solver import arrays, rectangles, small, stages
from ludolog_sliding.solver.corner import unsolved_corner

_WITH_TABLES = 150_000
_WITHOUT_TABLES = 15_000


@frozen
class Advice:
    """Moves that solve the board, or else place the tiles of `stage`."""

    moves: list[int]
    stage: list[int]
    optimal: bool


def advise(tiles: Tiles, work: Work) -> Advice:
    """Return the plan that a hint follows."""
    corner, names = unsolved_corner(tiles, 16)
    if len(corner) > small.CELLS:
        with suppress(TooHard):
            moves = [names[tile] for tile in _shortest_if_easy(corner, work)]
            return Advice(moves, [], corner == tiles or len(moves) == small.manhattan(tiles))
    corner, names = unsolved_corner(tiles, small.CELLS)
    if len(corner) <= small.CELLS:
        moves = small.shortest(corner, Effort(work))
        return Advice([names[tile] for tile in moves], [], corner == tiles)
    stage, moves = stages.next_stage(corner, Effort(work))
    return Advice([names[tile] for tile in moves], [names[tile] for tile in stage], False)


def _shortest_if_easy(tiles: Tiles, work: Work) -> list[int]:
    if rectangles.suits(tiles):
        return rectangles.shortest(tiles, Effort(work, _WITH_TABLES))
    if tiles.shape == (4, 4) and arrays.available():
        from ludolog_sliding.solver import fifteen, patterns

        if tables := patterns.ready(work.cache):
            return fifteen.shortest_if_easy(tiles, tables, _WITH_TABLES, work)
    return small.shortest(tiles, Effort(work, _WITHOUT_TABLES))


def hint(tiles: Tiles, work: Work) -> Hint:
    if is_solved(tiles):
        return Hint((Clue("The board is already solved."),))
    advice = advise(tiles, work)
    tile, length = advice.moves[0], counted(len(advice.moves), "move")
    if advice.optimal:
        reason = f"The shortest solution from here takes {length}."
    elif not advice.stage:
        reason = f"This way takes {length} to finish."
    else:
        *first, last = map(str, advice.stage)
        names = f"tiles {', '.join(first)} and {last}" if first else f"tile {last}"
        reason = f"This way takes {length} to place {names}."
    return Hint((Clue(f"Slide {tile} {heading(tiles, tile)}. {reason}", tile),), (Slide(tile),))
