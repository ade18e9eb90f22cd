"""The next step towards a safe cell, and its reason. A flag is believed only if it is proved."""

from contextlib import suppress
from math import dist

from ludolog.api import Clue, Hint, Work, frozen, kit
from ludolog_minesweeper.field import cells_of
from ludolog_minesweeper.odds import PATIENT, Odds, odds_of, percent, settles
from ludolog_minesweeper.rules import COVERED, DIGITS, FLAG, Chord, Dig, Flag, Move, View
from ludolog_minesweeper.solver import Number, Step, given, numbers_of, pairs, rounds, singles

_MOST_NAMED = 4


@frozen
class Focus:
    """Masks of the cells that a clue rings, and of those that it shows as safe or as mines."""

    rings: int = 0
    safe: int = 0
    mines: int = 0


def hint(view: View, work: Work) -> Hint:
    cells = view.field.grid.cells
    if not view.begun:
        middle = view.field.index((view.rows // 2, view.cols // 2))
        cell = middle if view.start is None else view.start
        clue = Clue("The first dig is always safe, and opens an area.", Focus(safe=1 << cell))
        return Hint((clue,), (Dig(*cells[cell]),))
    odds, flags = odds_of(view, work), view.showing(FLAG)
    safe, mines = odds.at(0), odds.at(1)
    if flags & safe:
        return _wrong_flag(view, next(cells_of(flags & safe)), mines, work)
    for number in numbers_of(view):
        if (number.cells & flags).bit_count() > number.need:
            return _too_many_flags(view, number, number.cells & flags & ~mines)
    if not safe:
        return _guess(view, odds)
    numbers = given(numbers_of(view), 0, flags & mines)
    step = _first_step(view, numbers)
    if step is None and mines & ~flags:
        step = next(iter(next(rounds(numbers), ())), None)
    if step:
        clues = _step_clues(view, step)
    else:
        step, clues = _deeper(view, numbers, safe, mines & flags, work)
    moves: list[Move] = [Flag(*cells[cell]) for cell in cells_of(step.mines)]
    if len(step.numbers) == 1 and step.safe.bit_count() > 1:
        moves.append(Chord(*cells[step.numbers[0].at]))
    elif step.safe:  # Only one, since a dig may open the next one's cell.
        moves.append(Dig(*cells[next(cells_of(step.safe))]))
    return Hint(clues, tuple(moves))


def _first_step(view: View, numbers: list[Number]) -> Step | None:
    """Return a step that gives a safe cell, or else the first one that such a step rests on."""
    earlier: list[Step] = []
    for steps in rounds(numbers):
        if step := next((it for it in steps if it.safe), None):
            for other in reversed(earlier):
                if any(view.field.near[it.at] & other.mines & ~it.cells for it in step.numbers):
                    step = other
            return step
        earlier += steps
    return None


def _step_clues(view: View, step: Step) -> tuple[Clue, ...]:
    one, other = step.numbers[0], step.numbers[-1]
    first, second, wanted = _named(view, one), _named(view, other), _wanted(view, one)
    rings = 1 << one.at | 1 << other.at
    safe = f"{_are(view, step.safe)} safe"
    mines = f"{_are(view, step.mines)} {'mines' if step.mines.bit_count() > 1 else 'a mine'}"
    shown = Focus(rings, step.safe, step.mines)
    if one is other:
        why = f"It needs {wanted} and has only {kit.counted(one.need, 'cell')} left, so {mines}."
        if step.safe:
            why = f"It already touches {_its(view, one)}, so {safe}."
        return Clue(f"Look at the {first}.", Focus(rings)), Clue(why, shown)
    if step.mines:
        why = f"The {second} allows only {_wanted(view, other)} in the shared cells."
        so = f"The {first} needs {wanted}, so {mines}."
        so += f" The shared cells then fill the {second}, so {safe}." if step.safe else ""
    else:
        why = f"The {first} needs {wanted}, and all its cells touch the {second} too."
        so = f"That is all the {second} needs, so {safe}."
    look = Clue(f"Look at the {first} and the {second}.", Focus(rings))
    return look, Clue(why, Focus(rings | one.cells & other.cells)), Clue(so, shown)


def _deeper(
    view: View, numbers: list[Number], safe: int, mines: int, work: Work
) -> tuple[Step, tuple[Clue, ...]]:
    """Explain a safe cell by the fewest numbers that are found to prove it, or by the count."""
    effort, edge = kit.Effort(work, PATIENT, "Thinking"), 0
    for number in numbers:
        edge |= number.cells
    left = view.total - mines.bit_count()
    cell = next(cells_of(safe & edge or safe))
    with suppress(kit.TooHard):
        local = (it for it in cells_of(safe & edge) if left and settles(numbers, it, effort))
        if (found := next(local, None)) is None:
            return Step((), 1 << cell, 0), _count_clues(view, left, cell, edge)
        cell, places = found, view.field.grid.cells
        numbers = sorted(numbers, key=lambda it: dist(places[it.at], places[cell]))
        enough = next(n for n in range(len(numbers) + 1) if settles(numbers[:n], cell, effort))
        numbers = numbers[:enough]
        for number in numbers[::-1]:
            rest = [it for it in numbers if it != number]
            numbers = rest if settles(rest, cell, effort) else numbers
    rings, name = sum(1 << it.at for it in numbers), view.field.name(cell)
    look = Clue(f"Take the numbers at {_listed(view, rings)} together.", Focus(rings))
    why = f"With a mine at {name}, they could not all get their mines. So {name} is safe."
    return Step((), 1 << cell, 0), (look, Clue(why, Focus(rings, 1 << cell)))


def _count_clues(view: View, left: int, cell: int, edge: int) -> tuple[Clue, ...]:
    name = view.field.name(cell)
    if not left:
        why = "Every mine is found"
    elif edge >> cell & 1:
        why = f"With a mine at {name}, the numbers could not be met with exactly {left}"
    else:
        those = {1: "that one", 2: "both"}.get(left, f"all {left}")
        why = f"The numbers need {those} beside them"
    look = f"Count the mines: {left} {'is' if left == 1 else 'are'} left to find."
    return Clue(look, Focus(edge)), Clue(f"{why}, so {name} is safe.", Focus(edge, 1 << cell))


def _wrong_flag(view: View, cell: int, mines: int, work: Work) -> Hint:
    numbers = given(numbers_of(view), 0, mines)
    step = next((it for it in (*singles(numbers), *pairs(numbers)) if it.safe >> cell & 1), None)
    why = _step_clues(view, step) if step else _deeper(view, numbers, 1 << cell, mines, work)[1]
    # The reason may rest on mines that have no flag yet.
    unflagged = mines & view.showing(COVERED) & view.field.spread(why[0].focus.rings)
    why = tuple(
        Clue(it.text, Focus(it.focus.rings, it.focus.safe, it.focus.mines | unflagged))
        for it in why
    )
    wrong = Clue(f"The flag at {view.field.name(cell)} is wrong.", Focus(1 << cell))
    return Hint((wrong, *why), (Flag(*view.field.grid.cells[cell], False),))


def _too_many_flags(view: View, number: Number, unproved: int) -> Hint:
    look = Clue(f"The {_named(view, number)} has too many flags round it.", Focus(1 << number.at))
    why = Clue(f"Nothing proves those at {_listed(view, unproved)}.", Focus(unproved))
    places = view.field.grid.cells
    return Hint((look, why), tuple(Flag(*places[cell], False) for cell in cells_of(unproved)))


def _guess(view: View, odds: Odds) -> Hint:
    if not odds.exact:
        text = "No number or pair of numbers proves a cell safe, and the rest is too much to count."
        return Hint((Clue(text),))
    # Of equal risks, the cell with the fewest covered neighbours most often opens an area.
    covered, near = ~view.showing(DIGITS), view.field.near
    cell = min(odds.risks, key=lambda it: (odds.risks[it], (near[it] & covered).bit_count()))
    name, place = view.field.name(cell), view.field.grid.cells[cell]
    best = f"The safest is {name}, with a {percent(odds.risks[cell])} risk of a mine."
    clues = Clue("No cell is certainly safe, so you must guess."), Clue(best, Focus(1 << cell))
    return Hint(clues, (*[Flag(*place, False)] * (view.cells[cell] == FLAG), Dig(*place)))


def _named(view: View, number: Number) -> str:
    return f"{view.cells[number.at]} at {view.field.name(number.at)}"


def _its(view: View, number: Number) -> str:
    count = int(view.cells[number.at])
    return "its mine" if count == 1 else f"its {count} mines"


def _wanted(view: View, number: Number) -> str:
    more = number.need < int(view.cells[number.at])
    return kit.counted(number.need, "more mine" if more else "mine")


def _listed(view: View, mask: int) -> str:
    names = [view.field.name(cell) for cell in cells_of(mask)]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _are(view: View, mask: int) -> str:
    return f"{_listed(view, mask)} {'are' if mask.bit_count() > 1 else 'is'}"
