"""What the duel looks like: the fleet being arranged, and then the two seas."""

from functools import lru_cache

from ludolog.api import (
    Board,
    Circle,
    Control,
    Figure,
    Frame,
    Group,
    Heat,
    Node,
    Rect,
    Role,
    Scene,
    Text,
    evolve,
)
from ludolog.api.kit import cell_name, counted
from ludolog_battleship.drawing import MARGIN, cross, hull, sea, tint
from ludolog_battleship.duel import rules
from ludolog_battleship.duel.gestures import DOCK, SEA, TARGET, Ui, dropped
from ludolog_battleship.duel.hints import HeatMap
from ludolog_battleship.duel.notation import accuracy, report
from ludolog_battleship.duel.rules import LENGTHS, NAMES, SIZE, Shot, View, Waters
from ludolog_battleship.ships import ship_name

_SIDE = MARGIN + SIZE
_SMALL_LETTERING = 0.48


def scene(view: View, frame: Frame) -> Scene:
    ui = frame.ui if frame.active and frame.ui else Ui()
    return _arranging(view, ui, frame.active) if view.draft else _battle(view, ui, frame)


def _arranging(view: View, ui: Ui, active: bool) -> Scene:
    fleet = ui.fleet or view.draft
    nodes: list[Node] = [sea(SIZE, SIZE)]
    for index in sorted(range(len(fleet)), key=lambda index: index == ui.selected):
        ship, picked = fleet[index], index == ui.selected
        fill = Role.ACCENT if picked else Role.MUTED
        label = f"{NAMES[index]}, {ship_name(ship)}" + ", selected" * picked
        shape = hull(f"ship-{index}", ship, fill, Role.INK if picked else None, label=label)
        if picked and ui.carried:
            landing = dropped(ship, ui.carried)
            legal = not rules.fault(rules.replaced(fleet, index, landing), view.touching)
            if legal:
                nodes.append(hull("landing", landing, None, Role.ACCENT, inset=0.06))
            x = min(max(shape.x + ui.carried[0], 0), _SIDE - shape.width)
            y = min(max(shape.y + ui.carried[1], 0), _SIDE - shape.height)
            shape = evolve(shape, x=x, y=y, fill=fill if legal else Role.BAD, opacity=0.85)
        nodes.append(shape)
    subject = "a ship" if ui.selected is None else f"the {NAMES[ui.selected]}"
    message = f"Drag {subject} to move it, and tap it to turn it."
    message += "" if view.touching else " Ships may not touch."
    return Scene(
        Board(DOCK, _SIDE, _SIDE, nodes, title="Place your fleet", drags=True),
        controls=(
            Control("shuffle", "Shuffle", icon="shuffle-variant", keys=("s",)),
            Control(
                "turn", "Turn", icon="rotate-right", enabled=ui.selected is not None, keys=("t",)
            ),
            Control("ready", "Ready", "primary", icon="check", keys=("enter",)),
        ),
        message=message if active else "The fleet is not placed yet.",
    )


def _battle(view: View, ui: Ui, frame: Frame) -> Scene:
    near, far = view.near, 1 - view.near
    names = [_name(frame, seat) for seat in (0, 1)]
    enemy = view.waters[far]
    target: list[Node] = [sea(SIZE, SIZE)]
    if isinstance(frame.focus, HeatMap):
        target += _heat(frame.focus)
    target += _waters(enemy)
    if ui.aim:
        under = next((_shot(it).label for it in enemy.shots if it.cell == ui.aim), None)
        label = f"Aiming at {under or cell_name(ui.aim)}"
        target.append(SEA.outline("aim", ui.aim, Role.WARNING, label))
    home = [sea(SIZE, SIZE, _SMALL_LETTERING), *_waters(view.waters[near])]
    if received := view.waters[near].shots:
        home.append(SEA.outline("latest", received[-1].cell, Role.INK))
    titles = ("Enemy waters", "Your fleet", "Enemy ships")
    if view.seat < 0:
        titles = (f"Fleet of {names[far]}", f"Fleet of {names[near]}", "Ships")
    aimed = ui.aim if all(shot.cell != ui.aim for shot in enemy.shots) else None
    label = f"Fire at {cell_name(aimed)}" if aimed else "Fire"
    fire = Control("fire", label, "primary", icon="crosshairs", enabled=aimed is not None)
    return Scene(
        (
            Board(TARGET, _SIDE, _SIDE, target, title=titles[0]),
            Board("home", _SIDE, _SIDE, home, title=titles[1]),
            _roster(titles[2], rules.sunk(enemy.shots)),
        ),
        controls=(fire,) if view.seat >= 0 and rules.winner(view.shots) is None else (),
        figures=tuple(
            _figure("Your" if seat == view.seat else f"{names[seat]}’s", view, seat)
            for seat in (near, far)
        ),
        message=_message(view, names, frame.active),
    )


def _name(frame: Frame, seat: int) -> str:
    return frame.players[seat].name if seat < len(frame.players) else f"Player {seat + 1}"


def _figure(whose: str, view: View, seat: int) -> Figure:
    shots, hits, ratio = accuracy(view.waters[1 - seat])
    return Figure(f"{whose} hits", f"{hits}/{shots} · {ratio}", key=f"hits_{seat}")


def _message(view: View, names: list[str], active: bool) -> str:
    if view.placing:
        waiting = [names[seat] for seat in (0, 1) if not view.waters[seat].placed]
        return f"Waiting for {' and '.join(waiting)} to place a fleet."
    who = ["You" if seat == view.seat else names[seat] for seat in (0, 1)]
    if (won := rules.winner(view.shots)) is not None:
        shots = view.shots[1 - won]
        return f"{who[won]} {report(shots[-1])} and won in {counted(len(shots), 'shot')}."
    gunner = rules.gunner(view.shots)
    # While the answer is awaited, the enemy's older shot would only be in the way.
    recent = (1 - gunner,) if view.seat == 1 - gunner else (gunner, 1 - gunner)
    news = [f"{who[s]} {report(view.shots[1 - s][-1])}." for s in recent if view.shots[1 - s]]
    if gunner != view.seat:
        return " ".join([*news, f"{names[gunner]} fires next."])
    if active and not view.shots[1 - gunner]:
        news.append("Tap a cell to aim, and again to fire.")
    return " ".join(news)


def _waters(waters: Waters) -> list[Node]:
    gone = rules.sunk(waters.shots)
    nodes: list[Node] = []
    for index, ship in enumerate(waters.ships):
        if ship and index in gone:
            label = f"{NAMES[index]}, {ship_name(ship)}, sunk"
            nodes.append(
                hull(f"ship-{index}", ship, Role.SOFT_BAD, Role.BAD, label=label, inset=0.08)
            )
        elif ship:
            label = f"{NAMES[index]}, {ship_name(ship)}"
            nodes.append(hull(f"ship-{index}", ship, Role.MUTED, label=label))
    return [*nodes, *map(_shot, waters.shots)]


@lru_cache(maxsize=512)
def _shot(shot: Shot) -> Group:
    name = cell_name(shot.cell)
    marks: list[Node] = [Circle(f"splash-{name}", 0, 0, 0.13, Role.ACCENT)]
    if shot.hit:
        fire = Circle(f"fire-{name}", 0, 0, 0.29, Role.BAD)
        marks = [fire, *cross(f"cross-{name}", 0, 0, 0.12, Role.ON_ACCENT)]
    x, y = MARGIN + shot.col + 0.5, MARGIN + shot.row + 0.5
    return Group(f"shot-{name}", x, y, marks, label=f"{name}: {'hit' if shot.hit else 'miss'}")


def _heat(heat: HeatMap) -> list[Node]:
    top = dict(heat.chances)[heat.best] or 1
    nodes: list[Node] = []
    for cell, chance in heat.chances:
        name, x, y = cell_name(cell), MARGIN + cell[1] + 0.5, MARGIN + cell[0] + 0.5
        nodes.append(tint(f"heat-{name}", cell, Heat(round(chance / top, 2))))
        nodes.append(Text(f"odds-{name}", x, y, f"{100 * chance:.0f}", 0.38, bold=chance == top))
    return [*nodes, SEA.outline("best", heat.best, Role.INK)]


def _roster(title: str, gone: set[int]) -> Board:
    """List a fleet, in a board as tall as a sea."""
    nodes = []
    for index, (name, length) in enumerate(zip(NAMES, LENGTHS, strict=True)):
        sunk = index in gone
        role = Role.BAD if sunk else Role.MUTED
        parts: list[Node] = [
            Text(f"name-{index}", 0.1, 0.55, name.split()[-1], 0.8, role, align="left"),
            Rect(f"bar-{index}", 0.1, 1.15, length, 0.66, role, radius=0.33),
        ]
        for part in range(length * sunk):
            parts += cross(f"sunk-{index}-{part}", part + 0.6, 1.48, 0.15, Role.ON_ACCENT)
        y = index * _SIDE / len(NAMES)
        nodes.append(Group(name, 0, y, parts, label=f"{name}, {'sunk' if sunk else 'afloat'}"))
    return Board("roster", 5.9, _SIDE, nodes, title=title)
