"""What the duel looks like: the fleet being arranged, and then the two seas."""

from functools import lru_cache

from ludolog.api import (
    REFEREE,
    SPECTATOR,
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
from ludolog.api.kit import Cell, cell_name
from ludolog_battleship.drawing import MARGIN, tint
from ludolog_battleship.duel import effects, rules, vessels
from ludolog_battleship.duel.gestures import DOCK, SEA, TARGET, Ui, dropped, guns, marked
from ludolog_battleship.duel.hints import HeatMap
from ludolog_battleship.duel.notation import accuracy, effort, report
from ludolog_battleship.duel.rules import LENGTHS, NAMES, SHORT_NAMES, SIZE, Shot, View, Waters
from ludolog_battleship.duel.sea import BRASS, DEPTHS, FLAME, FOAM, centre, hit, miss, sea, sights
from ludolog_battleship.ships import Ship, ship_name

_SIDE = MARGIN + SIZE
_LETTERING, _SMALL_LETTERING = 0.3, 0.48
_ROSTER_WIDTH = 5.9


def scene(view: View, frame: Frame) -> Scene:
    ui = frame.ui if frame.active and frame.ui else Ui()
    return _arranging(view, ui, frame.active) if view.draft else _battle(view, ui, frame)


def _arranging(view: View, ui: Ui, active: bool) -> Scene:
    fleet = ui.fleet or view.draft
    nodes: list[Node] = [sea(_LETTERING)]
    for index in sorted(range(len(fleet)), key=lambda index: index == ui.selected):
        if index == ui.selected:
            nodes += _picked(fleet, index, ui.carried, view.touching)
        else:
            nodes.append(_ship(index, fleet[index]))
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


def _picked(
    fleet: rules.Fleet, index: int, carried: tuple[float, float] | None, touching: bool
) -> list[Node]:
    """Draw the selected ship in a frame. While it is carried, the frame is where it would land."""
    ship, shape = fleet[index], _ship(index, fleet[index])
    shape = evolve(shape, label=f"{shape.label}, selected")
    if carried is None:
        return [_berth(ship), shape]
    x = min(max(shape.x + carried[0], ship.width / 2), _SIDE - ship.width / 2)
    y = min(max(shape.y + carried[1], ship.height / 2), _SIDE - ship.height / 2)
    landing, shape = dropped(ship, carried), evolve(shape, x=x, y=y)
    if rules.fault(rules.replaced(fleet, index, landing), touching):
        left, top = x - ship.width / 2, y - ship.height / 2
        return [evolve(_berth(ship), x=left, y=top, fill=FLAME, stroke=None), shape]
    return [_berth(landing), shape]


def _berth(ship: Ship) -> Rect:
    x, y = SEA.corner((ship.row, ship.col))
    size = ship.width, ship.height
    return Rect("berth", x, y, *size, stroke=BRASS, stroke_width=0.06, radius=0.16)


def _battle(view: View, ui: Ui, frame: Frame) -> Scene:
    near, far = view.near, 1 - view.near
    names = [_name(frame, seat) for seat in (0, 1)]
    enemy, own = view.waters[far], view.waters[near]
    marks = marked(view, ui)
    target: list[Node] = [sea(_LETTERING)]
    if isinstance(frame.focus, HeatMap):
        target += _heat(frame.focus)
    target += _waters(enemy, incoming=False, seen=view.seat == REFEREE)
    target += _aiming(enemy, ui.aim, marks, guns(view))
    home = [sea(_SMALL_LETTERING), *_waters(own, incoming=True, seen=view.seat != SPECTATOR)]
    titles = ("Enemy waters", "Your fleet", "Enemy ships")
    if view.seat < 0:
        titles = (f"Fleet of {names[far]}", f"Fleet of {names[near]}", f"Ships of {names[far]}")
    label = "Fire" if guns(view) == 1 else f"Fire {len(marks)}/{guns(view)}"
    if marks and guns(view) == 1:
        label = f"Fire at {cell_name(marks[0])}"
    fire = Control("fire", label, "primary", icon="crosshairs", enabled=len(marks) == guns(view))
    return Scene(
        (
            Board(TARGET, _SIDE, _SIDE, target, title=titles[0]),
            Board("home", _SIDE, _SIDE, home, title=titles[1]),
            _roster(titles[2], frozenset(rules.sunk(enemy.shots)), rules.latest(enemy.shots)),
        ),
        controls=(fire,) if view.seat >= 0 and rules.winner(view.shots) is None else (),
        figures=tuple(
            _figure("Your" if seat == view.seat else f"{names[seat]}’s", view, seat)
            for seat in (near, far)
        ),
        message=_message(view, names, frame),
    )


def _name(frame: Frame, seat: int) -> str:
    return frame.players[seat].name if seat < len(frame.players) else f"Player {seat + 1}"


def _figure(whose: str, view: View, seat: int) -> Figure:
    shots, hits, ratio = accuracy(view.waters[1 - seat])
    return Figure(f"{whose} hits", f"{hits}/{shots} · {ratio}", key=f"hits_{seat}")


def _message(view: View, names: list[str], frame: Frame) -> str:
    if view.placing:
        waiting = [names[seat] for seat in (0, 1) if not view.waters[seat].placed]
        return f"Waiting for {' and '.join(waiting)} to place a fleet."
    who = ["You" if seat == view.seat else names[seat] for seat in (0, 1)]
    if (won := rules.winner(view.shots)) is not None:
        shots = view.shots[1 - won]
        return f"{who[won]} {report(rules.latest(shots))} and won in {effort(shots, view.salvo)}."
    gunner = rules.gunner(view.shots)
    # While the answer is awaited, the enemy's older shot would only be in the way.
    recent = (1 - gunner,) if view.seat == 1 - gunner else (gunner, 1 - gunner)
    fired = [rules.latest(shots) for shots in view.shots]
    news = [f"{who[seat]} {report(fired[1 - seat])}." for seat in recent if fired[1 - seat]]
    if gunner != view.seat:
        return " ".join([*news, f"{names[gunner]} fires next."])
    if frame.active and not view.shots[1 - gunner]:
        salvo = f"Tap {guns(view)} cells, then Fire."
        news.append(salvo if guns(view) > 1 else "Tap a cell to aim, and again to fire.")
    elif frame.active and sum(not player.bot for player in frame.players) > 1:
        news.append("Your turn.")  # A computer answers at once, but a person may take long.
    return " ".join(news)


def _aiming(enemy: Waters, aim: Cell | None, marks: tuple[Cell, ...], count: int) -> list[Node]:
    """Draw the cursor, and sights on each cell that Fire would fire at."""
    nodes: list[Node] = []
    for cell in marks:
        name = cell_name(cell)
        key, label = (f"mark-{name}", f"{name}: marked") if count > 1 else ("mark", "")
        nodes.append(Group(key, *centre(cell), sights(key), label=label))
    if aim:
        under = next((_label(shot) for shot in enemy.shots if shot.cell == aim), cell_name(aim))
        cursor = SEA.outline("aim", aim, BRASS, f"Aiming at {under}")
        nodes.append(evolve(cursor, stroke_width=0.035))
    return nodes


@lru_cache(maxsize=16)
def _waters(waters: Waters, incoming: bool, seen: bool) -> tuple[Node, ...]:
    """Draw a grid's ships and shots. The last turn's make an entrance, when they are new.

    If the ships are `seen`, the viewer could see them before they sank."""
    gone, turn = rules.sunk(waters.shots), rules.latest(waters.shots)
    wrecks: dict[Ship, Node] = {}
    nodes: list[Node] = []
    for index, ship in enumerate(waters.ships):
        if ship and index in gone:
            wrecks[ship] = _wreck(index, ship, turn if index in rules.sunk(turn) else (), seen)
        elif ship and seen:
            nodes.append(_ship(index, ship))
        elif ship:  # The end shows it, but must not give the last shot away.
            nodes.append(evolve(_ship(index, ship), delay=effects.settling(turn)))
    nodes += wrecks.values()
    under = {cell for ship in wrecks for cell in ship.cells()}
    for shot in waters.shots:
        mark = _shot(shot, shot.cell in under)
        if shot in turn:
            number = turn.index(shot)
            shell = effects.shell(shot, number, incoming)
            mark = evolve(mark, delay=effects.landing(number), effects=shell)
        nodes.append(mark)
    for number, shot in enumerate(turn if incoming else ()):
        nodes.append(SEA.outline(f"latest-{number}", shot.cell, BRASS))
    return tuple(nodes)


@lru_cache(maxsize=64)
def _ship(index: int, ship: Ship) -> Group:
    parts, label = vessels.afloat(index, ship.down), f"{NAMES[index]}, {ship_name(ship)}"
    return Group(f"ship-{index}", *vessels.middle(ship), parts, label=label)


@lru_cache(maxsize=64)
def _wreck(index: int, ship: Ship, turn: tuple[Shot, ...], seen: bool) -> Group:
    """Draw a sunk ship. `turn` holds the shots that have just sunk it, if any."""
    return Group(
        f"wreck-{index}",
        *vessels.middle(ship),
        vessels.wrecked(index, ship.down),
        label=f"{NAMES[index]}, {ship_name(ship)}, sunk",
        delay=effects.settling(turn) if turn else 0,
        effects=effects.sinking(index, ship, turn, seen) if turn else (),
    )


def _label(shot: Shot) -> str:
    return f"{cell_name(shot.cell)}: {'hit' if shot.hit else 'miss'}"


@lru_cache(maxsize=512)
def _shot(shot: Shot, on_wreck: bool) -> Group:
    """A wreck has its own marks, so a shot on one is only there for a screen reader."""
    key = f"shot-{cell_name(shot.cell)}"
    marks = hit(key, shot.cell) if shot.hit else miss(key)
    blank = [Circle(f"{key}-place", 0, 0, 0.3)]
    return Group(key, *centre(shot.cell), blank if on_wreck else marks, label=_label(shot))


def _heat(heat: HeatMap) -> list[Node]:
    top = max(chance for _, chance in heat.chances) or 1
    nodes: list[Node] = []
    for cell, chance in heat.chances:
        name, (x, y) = cell_name(cell), centre(cell)
        nodes.append(tint(f"heat-{name}", cell, Heat(round(chance / top, 2))))
        nodes.append(Text(f"odds-{name}", x, y, f"{100 * chance:.0f}", 0.38, bold=chance == top))
    return [*nodes, *(SEA.outline(f"best-{n}", it, Role.INK) for n, it in enumerate(heat.best))]


@lru_cache(maxsize=16)
def _roster(title: str, gone: frozenset[int], turn: tuple[Shot, ...]) -> Board:
    """List a fleet, in a board as tall as a sea. `turn` holds the last shots at it."""
    nodes = []
    for index, name in enumerate(NAMES):
        state, y = "sunk" if index in gone else "afloat", MARGIN + 2.03 * index - 0.04
        parts = _roster_line(index, index in gone)
        line = Group(f"{name}-{state}", 0, y, parts, label=f"{name}, {state}")
        if index in rules.sunk(turn):
            line = evolve(line, effects=effects.struck_off(_roster_line(index, False), turn))
        nodes.append(line)
    return Board("roster", _ROSTER_WIDTH, _SIDE, nodes, title=title)


def _roster_line(index: int, sunk: bool) -> list[Node]:
    name, parts = SHORT_NAMES[index], (vessels.wrecked if sunk else vessels.afloat)(index)
    text, fill, ink = (f"{name} · sunk", Role.LINE, Role.INK) if sunk else (name, DEPTHS[-1], FOAM)
    return [
        Rect(f"card-{index}", 0, 0, _ROSTER_WIDTH, 1.92, fill, radius=0.2),
        Text(f"name-{index}", 0.4, 0.45, text, 0.44, ink, align="left"),
        Group(f"model-{index}", 0.35 + LENGTHS[index] / 2, 1.28, parts),
    ]
