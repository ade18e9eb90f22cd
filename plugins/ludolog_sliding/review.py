"""Judges a line by the moves still needed after each move, on a budget of work."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise

from ludolog.api import Figure, Played, Remark, Review, Work
from ludolog.api.kit import Effort, TooHard
from ludolog_sliding.rules import Tiles, goal, heading, movable, slide
from ludolog_sliding.solver import arrays, beam, rectangles, routes, small

_TEXT = "Reviewing"
_WITH_TABLES = 40_000_000
_WITHOUT_TABLES = 300_000
_WITHOUT_NUMPY = 50_000
"""A* keeps every position that it meets, and the offline app has little memory."""
_RECTANGLES = 3_000_000
"""For all the searches on a small rectangle, none of which may pass `_WITHOUT_TABLES`."""
_ESTIMATES = 1200
"""Divided by the board's cells, this is how many positions get an estimate."""
_ESTIMATE_WIDTH = 200
_ESTIMATE_WIDTH_WITHOUT_NUMPY = 100


def review(line: Sequence[Played], work: Work) -> Review:
    """Prove values from the end backwards, where that is easiest, then estimate some others."""
    positions: list[Tiles] = [line[0].before, *(played.after for played in line)]
    proved = _prove(positions, work)
    values: list[int | None] = [proved.get(tiles) for tiles in positions]
    remarks = dict(_remarks(positions, proved, work))
    estimates = _estimate(positions, values, work)
    for number, value in estimates.items():
        values[number] = value
    wasted, rewound = len(remarks), sum(len(played.rewound) for played in line)
    if estimates:
        summary = "Shorter ways may exist, and only certain waste is marked."
    elif wasted:
        summary = f"Wasted moves: {wasted:,}, which made the way {2 * wasted:,} longer."
    else:
        summary = f"Every move{' that stayed' * bool(rewound)} was on a shortest way to the goal."
    if rewound:
        summary += f" Moves taken back: {rewound:,}."
    return Review(
        "Moves still needed",
        tuple(values),
        remarks,
        estimates=frozenset(estimates),
        figures=(Figure("Best found" if 0 in estimates else "Best", values[0] or 0, key="best"),),
        summary=summary,
    )


def _prove(positions: list[Tiles], work: Work) -> dict[bytes, int]:
    """Return the exact distances that the budget allows. Each comes with its way to the goal."""
    start = positions[0]
    if len(start) <= small.CELLS:
        return small.depths(goal(start.shape), Effort(work, text=_TEXT))
    proved: dict[bytes, int] = {}
    with suppress(TooHard):
        if start.shape == (4, 4) and arrays.available():
            _prove_with_tables(positions, proved, work)
        else:
            _prove_by_search(positions, proved, work)
    return proved


def _prove_by_search(positions: list[Tiles], proved: dict[bytes, int], work: Work) -> None:
    search, budget = small.shortest, _WITHOUT_TABLES if arrays.available() else _WITHOUT_NUMPY
    if rectangles.suits(positions[0]):
        search, budget = rectangles.shortest, _RECTANGLES
    for tiles in reversed(positions):
        if tiles not in proved:
            effort = Effort(work, min(budget, _WITHOUT_TABLES), _TEXT)
            _note(tiles, search(tiles, effort), proved)
            budget -= effort.spent


def _prove_with_tables(positions: list[Tiles], proved: dict[bytes, int], work: Work) -> None:
    from ludolog_sliding.solver import fifteen, patterns

    tables = patterns.ensure(work)
    # The start comes first: it gives the figure that the player wants most.
    for tiles in (positions[0], positions[-1]):
        with suppress(TooHard):
            _note(tiles, fifteen.shortest(tiles, tables, Effort(work, _WITH_TABLES)), proved)
    if positions[-1] not in proved:
        return
    effort = Effort(work, _WITH_TABLES, _TEXT)
    after = proved[positions[-1]]
    for done, tiles in enumerate(reversed(positions[:-1])):
        effort.done = max(done / len(positions), 1 - effort.left / _WITH_TABLES)
        if tiles not in proved:
            # A move changes the distance by exactly one, so a single search settles which way.
            moves = fifteen.within(tiles, after - 1, tables, effort)
            if moves is None:
                proved[tiles] = after + 1
            else:
                _note(tiles, moves, proved)
        after = proved[tiles]


def _note(tiles: Tiles, shortest: list[int], proved: dict[bytes, int]) -> None:
    """Every position along a shortest solution is proved with it."""
    proved[tiles] = len(shortest)
    for done, tile in enumerate(shortest, 1):
        tiles = slide(tiles, tile)
        proved[tiles] = len(shortest) - done


def _remarks(
    positions: list[Tiles], proved: dict[bytes, int], work: Work
) -> Iterator[tuple[int, Remark]]:
    # The way so far, with its loops cut out: a position may be met again on purpose after one.
    way = {positions[0]: 0}
    onward: dict[Tiles, int] = {}
    for number, (last, tiles) in enumerate(pairwise(positions), 1):
        before, after = proved.get(last), proved.get(tiles)
        earlier = way.setdefault(tiles, number)
        while next(reversed(way)) != tiles:
            way.popitem()
        if before is not None and after is not None:
            if after > before:
                best = next(it for it in movable(last) if proved.get(slide(last, it)) == before - 1)
                yield number, _remark("Wasted. Better", last, best)
        elif earlier < number:
            onward = onward or _onward(positions, work)
            at = number - 1
            while slide(positions[at], onward[positions[at]]) == positions[at + 1]:
                at -= 1
            lead = "A loop. Better" + f" at move {at + 1}" * (at + 1 < number)
            yield number, _remark(lead, positions[at], onward[positions[at]])


def _remark(lead: str, tiles: Tiles, better: int) -> Remark:
    return Remark(f"{lead}: {better} {heading(tiles, better)}", "bad")


def _onward(positions: list[Tiles], work: Work) -> dict[Tiles, int]:
    """Return the tile that moves on the last visit to each position, if the solver ends the line.

    These moves lead to the goal with no loop. So in any loop, the player once chose another.
    """
    ending = beam.solve(positions[-1], beam.STYLES[0], _width(), Effort(work, text=_TEXT))
    whole = [*positions[:-1], *accumulate(ending, slide, initial=positions[-1])]
    return {tiles: tiles[after.find(0)] for tiles, after in pairwise(whole)}


def _width() -> int:
    return _ESTIMATE_WIDTH if arrays.available() else _ESTIMATE_WIDTH_WITHOUT_NUMPY


def _estimate(positions: list[Tiles], values: list[int | None], work: Work) -> dict[int, int]:
    """Return upper bounds for evenly spread positions among those that are not proved."""
    open_numbers = [number for number, value in enumerate(values) if value is None]
    if not open_numbers:
        return {}
    count = min(_ESTIMATES // len(positions[0]), len(open_numbers))
    chosen = [
        open_numbers[(len(open_numbers) - 1) * at // max(count - 1, 1)] for at in range(count)
    ]
    bounds = {number: value for number, value in enumerate(values) if value is not None}
    effort = Effort(work, text=_TEXT)
    for done, number in enumerate(chosen):
        effort.done = done / count
        tiles = positions[number]
        if number == 0:
            bounds[0] = len(routes.route(tiles, work).moves)
        else:
            bounds[number] = len(beam.solve(tiles, beam.STYLES[0], _width(), effort))
    # Walking along the line to another position and solving that is a solution too.
    return {
        number: min(bound + abs(other - number) for other, bound in bounds.items())
        for number in chosen
    }
