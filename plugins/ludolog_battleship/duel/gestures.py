"""What taps, drags and keys do: first arrange the fleet, then aim and fire."""

from functools import partial
from random import Random

from ludolog.api import (
    Drag,
    Gesture,
    IllegalMove,
    Key,
    Press,
    Reaction,
    Run,
    Tap,
    Work,
    evolve,
    frozen,
)
from ludolog.api.kit import ARROWS, Cell
from ludolog_battleship.drawing import grid
from ludolog_battleship.duel import rules
from ludolog_battleship.duel.rules import NAMES, SIZE, Fire, Fleet, Place, View
from ludolog_battleship.ships import Ship

SEA = grid(SIZE, SIZE)
DOCK, TARGET = "dock", "target"
"""The keys of the boards that take gestures."""


@frozen
class Ui:
    """What the player is doing to their fleet.

    `fleet` is the arrangement so far, if it is no longer the view's draft. `carried` is how
    far a finger has dragged the `selected` ship, across and down. `marks` are the cells picked
    for a salvo."""

    fleet: Fleet = ()
    selected: int | None = None
    carried: tuple[float, float] | None = None
    aim: Cell | None = None
    marks: tuple[Cell, ...] = ()


def interact(view: View, ui: Ui, gesture: Gesture) -> Reaction | None:
    if view.draft:
        return _arrange(ui.fleet or view.draft, view.touching, ui.selected, gesture)
    if view.placing:
        return None
    if isinstance(gesture, Key) and gesture.name in ARROWS:
        return Reaction(ui=evolve(ui, aim=SEA.step(ui.aim or _last_aim(view), gesture.name)))
    return _aim(view, ui, gesture) if guns(view) == 1 else _aim_salvo(view, ui, gesture)


def guns(view: View) -> int:
    return rules.guns(view.shots, view.near, view.salvo)


def marked(view: View, ui: Ui) -> tuple[Cell, ...]:
    """Return the cells that Fire would fire at. After an undo or a hint, `ui` may hold others."""
    fired = {shot.cell for shot in view.waters[1 - view.near].shots}
    cells = ui.marks if guns(view) > 1 else (ui.aim,)
    return tuple(cell for cell in cells if cell and cell not in fired)[: guns(view)]


def place_at_random(touching: bool, rng: Random, work: Work) -> Reaction:
    return Reaction(moves=(Place(rules.random_fleet(touching, rng)),))


def _shuffle(touching: bool, rng: Random, work: Work) -> Reaction:
    return Reaction(ui=Ui(rules.random_fleet(touching, rng)))


def dropped(ship: Ship, carried: tuple[float, float]) -> Ship:
    """Return where a carried ship would land."""
    return evolve(ship, row=ship.row + round(carried[1]), col=ship.col + round(carried[0]))


def _ship_at(fleet: Fleet, cell: Cell) -> int | None:
    return next((index for index, ship in enumerate(fleet) if cell in ship.cells()), None)


def _arrange(
    fleet: Fleet, touching: bool, selected: int | None, gesture: Gesture
) -> Reaction | None:
    match gesture:
        case Press("shuffle"):
            return Reaction(request=Run(partial(_shuffle, touching), "Shuffling"))
        case Press("ready"):
            return Reaction(ui=Ui(fleet), moves=(Place(fleet),))
        case Press("turn"):
            if selected is None:
                raise IllegalMove("Pick a ship first.")
            ship = fleet[selected]
            return _turn(fleet, touching, selected, ship.cells()[(ship.length - 1) // 2])
        case Tap(board, x, y) if board == DOCK:
            index = _ship_at(fleet, SEA.at(x, y))
            if index is None:
                return Reaction(ui=Ui(fleet))
            return _turn(fleet, touching, index, SEA.at(x, y))
        case Drag(start, x, y, done) if start.board == DOCK:
            index = _ship_at(fleet, SEA.at(start.x, start.y))
            if index is None:
                return None
            carried = x - start.x, y - start.y
            if not done:
                return Reaction(ui=Ui(fleet, index, carried))
            moved = rules.replaced(fleet, index, dropped(fleet[index], carried))
            reason = rules.fault(moved, touching)
            return Reaction(ui=Ui(fleet if reason else moved, index), message=reason)
        case Key("1" | "2" | "3" | "4" | "5" as digit):
            return Reaction(ui=Ui(fleet, int(digit) - 1))
        case Key(name) if name == "space" or (name in ARROWS and selected is None):
            return Reaction(ui=Ui(fleet, 0 if selected is None else (selected + 1) % len(fleet)))
        case Key(name) if name in ARROWS and selected is not None:
            # The ship hops over whatever is in its way.
            (down, right), ship = ARROWS[name], fleet[selected]
            places = [dropped(ship, (right * far, down * far)) for far in range(1, SIZE)]
            return _settle(fleet, touching, selected, places, "move that way")
    return None


def _turn(fleet: Fleet, touching: bool, index: int, pivot: Cell) -> Reaction:
    """Turn a ship about a cell or, if it is blocked there, as near to that as it can."""
    ship = fleet[index]
    along = ship.cells().index(pivot)
    row, col = (pivot[0], pivot[1] - along) if ship.down else (pivot[0] - along, pivot[1])
    places = [
        berth
        for berth in rules.all_berths(ship.length)
        if berth.down != ship.down and berth.meets(ship)
    ]
    places.sort(key=lambda p: (pivot not in p.cells(), abs(p.row - row) + abs(p.col - col)))
    return _settle(fleet, touching, index, places, "turn here")


def _settle(fleet: Fleet, touching: bool, index: int, places: list[Ship], deed: str) -> Reaction:
    """Put a ship in the first of some places that is legal."""
    for place in places:
        if not rules.fault(moved := rules.replaced(fleet, index, place), touching):
            return Reaction(ui=Ui(moved, index))
    return Reaction(ui=Ui(fleet, index), message=f"The {NAMES[index]} has no room to {deed}.")


def _aim(view: View, ui: Ui, gesture: Gesture) -> Reaction | None:
    match gesture:
        case Tap(board, x, y) if board == TARGET and (cell := SEA.at(x, y)) in SEA:
            rules.check_target(view.waters[1 - view.seat].shots, cell)
            if cell == ui.aim:
                return Reaction(moves=(Fire(*cell),))
            return Reaction(ui=evolve(ui, aim=cell))
        case Press("fire") | Key("enter" | "space"):
            if ui.aim is None:
                raise IllegalMove("Pick a cell first.")
            return Reaction(moves=(Fire(*ui.aim),))
    return None


def _aim_salvo(view: View, ui: Ui, gesture: Gesture) -> Reaction | None:
    marks, count = marked(view, ui), guns(view)
    match gesture:
        case Press("fire") | Key("enter") if len(marks) == count:
            return Reaction(ui=evolve(ui, marks=()), moves=(Fire.at(marks),))
        case Tap(board, x, y) if board == TARGET and SEA.at(x, y) in SEA:
            cell = SEA.at(x, y)
        case Key("enter" | "space") if ui.aim:
            cell = ui.aim
        case Press("fire") | Key("enter" | "space"):
            raise IllegalMove(f"Mark {count} cells first.")
        case _:
            return None
    rules.check_target(view.waters[1 - view.near].shots, cell)
    if cell not in marks and len(marks) == count:
        raise IllegalMove(f"All {count} shots are aimed. Fire, or take a mark off.")
    marks = tuple(it for it in marks if it != cell) if cell in marks else (*marks, cell)
    return Reaction(ui=evolve(ui, aim=cell, marks=marks))


def _last_aim(view: View) -> Cell | None:
    shots = view.waters[1 - view.near].shots
    return shots[-1].cell if shots else None
