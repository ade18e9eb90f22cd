"""Forcing nets: a candidate that leads by singles to a dead end is false."""

from collections.abc import Iterator
from typing import NamedTuple

from ludolog_sudoku.deduction import Marks, Pairs, Stage, Step, link
from ludolog_sudoku.grid import SYMBOLS, mask_of, members

_COMPARED = 12
"""How many of the quickest dead ends are traced, to find the shortest argument."""

Pair = tuple[int, int]


class _Forced(NamedTuple):
    """Of a need's `options`, each but `pair` falls to the earlier candidate in `killers`."""

    pair: Pair | None
    options: Pairs
    killers: dict[Pair, Pair]


def forcing_net(marks: Marks) -> Iterator[Step]:
    """Yield a step for each candidate that leads to a dead end, the short ones first."""
    cover, failures = marks.cover, []
    for pair in marks.within(-1, marks.shape.all_digits):
        placed = [cover.candidate(*pair)]
        if cover.singles(marks.position & cover.placing[placed[0]], placed) is None:
            failures.append(placed)
    failures.sort(key=len)
    for start in range(0, len(failures), _COMPARED):
        batch = failures[start : start + _COMPARED]
        traces = [(cover.choice[placed[0]], _trace(marks, placed)) for placed in batch]
        for pair, trace in sorted(traces, key=lambda it: len(it[1])):
            yield _step(marks, pair, trace)


def _trace(marks: Marks, placed: list[int]) -> list[_Forced]:
    """Return just the singles that the dead end needs, in order, and then the dead end."""
    cover, sees, position = marks.cover, marks.shape.sees, marks.position
    width = cover.span + 1
    for count, bit in enumerate(placed, 1):
        position &= cover.placing[bit]
        needs = position & cover.guards
        if empty := needs & ~(position - (needs >> cover.span)):
            placed = placed[:count]
            break
    pairs = [cover.choice[bit] for bit in placed]
    used = {0}

    def explain(pair: Pair | None, bit: int, before: int) -> _Forced:
        base = (bit - 1) // width * width
        field = marks.position >> base & (1 << cover.span) - 1
        options = tuple(cover.choice[base + at + 1] for at in members(field))
        killers = {}
        for cell, digit in options:
            if (cell, digit) != pair:
                able = [
                    number
                    for number, (other, its) in enumerate(pairs[:before])
                    if other == cell or (its == digit and sees[cell] >> other & 1)
                ]
                used.add(number := next((it for it in able if it in used), able[0]))
                killers[cell, digit] = pairs[number]
        return _Forced(pair, options, killers)

    trace = [explain(None, empty.bit_length(), len(pairs))]
    for number in reversed(range(1, len(pairs))):
        if number in used:
            trace.append(explain(pairs[number], placed[number], number))
    return trace[::-1]


def _step(marks: Marks, start: Pair, trace: list[_Forced]) -> Step:
    name, symbol = marks.shape.name(start[0]), SYMBOLS[start[1]]
    stages = (Stage(f"Suppose that {name} is {symbol}."), *(_stage(marks, it) for it in trace))
    return Step(
        f"Try {symbol} in {name}, and follow the singles that it forces.",
        f"That is a dead end, so {name} cannot be {symbol}.",
        (),
        tuple(dict.fromkeys([start[0], *(cell for it in trace for cell, _ in it.options)])),
        1 << start[1],
        (start,),
        links=tuple(link for stage in stages for link in stage.links),
        stages=stages,
    )


def _stage(marks: Marks, forced: _Forced) -> Stage:
    shape, (pair, options, killers) = marks.shape, forced
    links = [link(killer, option, False) for option, killer in killers.items()]
    cells, (cell, digit) = mask_of(cell for cell, _ in options), pair or options[0]
    name, symbol = shape.name(cell), SYMBOLS[digit]
    if cells.bit_count() == 1:
        text = f"Then only {symbol} fits in {name}." if pair else f"Then nothing fits in {name}."
    else:
        unit = next(it for it in shape.units_of[cell] if marks.cells[digit] & it.mask == cells)
        place = f"is in {name}" if pair else "has no place"
        text = f"Then the {symbol} of {unit} {place}."
    if pair:
        links += [link(option, pair, True) for option in killers]
    return Stage(text, tuple(links))
