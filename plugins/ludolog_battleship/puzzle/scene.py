"""What the puzzle looks like: the grid with its tallies, and the fleet to tick off."""

from collections import Counter
from functools import lru_cache

from ludolog.api import (
    Board,
    Circle,
    Control,
    Frame,
    Group,
    Line,
    Node,
    Rect,
    Role,
    Scene,
    Text,
    evolve,
    frozen,
)
from ludolog.api.kit import Cell, cell_name
from ludolog_battleship.drawing import HULL_INSET, MARGIN, cross, grid, hull, sea, tint
from ludolog_battleship.puzzle import rules
from ludolog_battleship.puzzle.gestures import GRID, Ui
from ludolog_battleship.puzzle.rules import INWARD, OPEN, SHAPES, SHIP, WATER, Ink, Lane, State
from ludolog_battleship.ships import Ship

_SEA = grid(rules.MAX_SIDE_IN_PLAY, rules.MAX_SIDE_IN_PLAY)
_TALLY = 0.9
_RADIUS = 0.5 - HULL_INSET
_WAVE = tuple((x / 25, y / 100) for x, y in enumerate((3, -2, -5, -5, -2, 2, 5, 5, 2, -3), -5))
_PENS = ((Ink.WATER, "Water", "waves"), (Ink.SHIP, "Ship", "ferry"), (Ink.CLEAR, "Erase", "eraser"))
_FLEET_WIDTH = 11.4
_MAX_ALIKE = 6


@frozen
class Focus:
    """What a clue points at: cells to look at, and marks to show faintly."""

    about: tuple[Cell, ...]
    ship: tuple[Cell, ...] = ()
    water: tuple[Cell, ...] = ()


def scene(state: State, frame: Frame) -> Scene:
    setup, ui = state.setup, frame.ui or Ui()
    if frame.active and ui.stroke:
        state = rules.apply(state, ui.stroke)
    if rules.solved(state):
        state = State(setup, state.marks.replace(OPEN, WATER))
    focus = frame.focus if isinstance(frame.focus, Focus) else Focus(())
    found = Counter(run.length for run in state.runs if _whole(state, run))
    spare = found - Counter(setup.fleet)
    faults = {run: fault for run in state.runs if (fault := _fault(state, run, spare))}
    wrong = {cell for run in faults for cell in run.cells()}

    nodes: list[Node] = [sea(setup.rows, setup.cols)]
    about = set(focus.about)
    nodes += [_cell(c, state.at(c), setup.given(c), c in about) for c in setup.cells()]
    nodes += [_run(state, run, run in faults) for run in state.runs]
    for cell in setup.cells():
        if setup.given(cell) not in (OPEN, WATER):
            nodes.append(_given(cell, setup.given(cell), cell in wrong))
    for cell in focus.ship:
        ghost = hull(f"maybe-{cell_name(cell)}", Ship(*cell, 1), Role.MUTED, inset=0.22)
        nodes.append(evolve(ghost, opacity=0.55))
    for cell in focus.water:
        nodes.append(evolve(_wave(f"maybe-{cell_name(cell)}", cell, Role.ACCENT), opacity=0.7))
    for lane in rules.lanes(setup):
        nodes.append(_tally(state, lane))
    if frame.active and ui.cursor:
        under = _cell(ui.cursor, state.at(ui.cursor), setup.given(ui.cursor), False)
        nodes.append(_SEA.outline("cursor", ui.cursor, label=f"On {under.label}"))

    size = MARGIN + setup.cols + _TALLY, MARGIN + setup.rows + _TALLY
    return Scene(
        (Board(GRID, *size, nodes, drags=True), _fleet(setup.fleet, found)),
        controls=tuple(
            Control(ink.value, label, icon=icon, on=ui.pen is ink) for ink, label, icon in _PENS
        ),
        message=next(iter(faults.values()), "") or (_advice(state) if frame.active else ""),
    )


def on_paper(state: State, *, with_fleet: bool) -> Scene:
    """Draw the givens, any marked ships and the tallies, with nothing that a pencil would hide."""
    setup, lines = state.setup, grid(state.setup.rows, state.setup.cols).lines(Role.LINE)
    frame = Rect("frame", MARGIN, MARGIN, setup.cols, setup.rows, stroke=Role.INK)
    nodes: list[Node] = [lines, evolve(frame, stroke_width=0.05)]
    if rules.solved(state):
        nodes += [hull(f"ship-{n}", run, Role.LINE, Role.INK) for n, run in enumerate(state.runs)]
    for cell in setup.cells():
        if (given := setup.given(cell)) != OPEN:
            piece = (
                _cell(cell, WATER, WATER, False) if given == WATER else _given(cell, given, False)
            )
            nodes.append(piece)
    for lane in rules.lanes(setup):
        nodes.append(Text(lane.name, *_tally_place(lane), rules.tally_text(lane.tally), 0.54))
    size = MARGIN + setup.cols + _TALLY, MARGIN + setup.rows + _TALLY
    return Scene((Board(GRID, *size, nodes), *[_fleet(setup.fleet, Counter())] * with_fleet))


def _advice(state: State) -> str:
    if state == rules.first_state(state.setup):
        return "Tap or drag to mark cells. Tap a ringed number to fill its line with water."
    if OPEN not in state.marks and not rules.solved(state):
        return "The grid is full, but not right yet: check the tallies and the fleet."
    return ""


def _closed(state: State, cell: Cell, down: int, right: int) -> bool:
    """Tell whether a ship is known to go no further from a cell in some direction."""
    given = state.setup.given(cell)
    return (
        state.at((cell[0] + down, cell[1] + right)) == WATER
        or given == "c"
        or INWARD.get(given, (down, right)) != (down, right)
    )


def _open_ends(state: State, run: Ship) -> list[tuple[Cell, int, int]]:
    """List each end cell from which a run may yet grow, with the direction."""
    if run.length >= max(state.setup.fleet):
        return []
    first, last = run.cells()[0], run.cells()[-1]
    axes = [(0, 1), (1, 0)] if run.length == 1 else [(1, 0) if run.down else (0, 1)]
    ends = [end for down, right in axes for end in ((first, -down, -right), (last, down, right))]
    return [end for end in ends if not _closed(state, *end)]


def _whole(state: State, run: Ship) -> bool:
    return not _open_ends(state, run) and not rules.touches(state, run)


def _fault(state: State, run: Ship, spare: Counter[int]) -> str:
    """Say which rule a run breaks, if any. `spare` has the lengths that were found too often."""
    if rules.touches(state, run):
        return "Ships may not touch."
    if _open_ends(state, run):
        return ""
    if not rules.suits_givens(state.setup, run):
        return "A ship does not match the shape of its given."
    if run.length not in state.setup.fleet:
        return f"The fleet has no ship of length {run.length}."
    return f"There are too many ships of length {run.length}." if run.length in spare else ""


def _wave(key: str, cell: Cell, stroke: Role, width: float = 0.05, lower: float = 0.0) -> Line:
    x, y = MARGIN + cell[1] + 0.52, MARGIN + cell[0] + 0.5 + lower
    return Line(key, tuple((x + dx, y + dy) for dx, dy in _WAVE), stroke, stroke_width=width)


@lru_cache(maxsize=4096)
def _cell(cell: Cell, mark: str, given: str, lit: bool) -> Group:
    name = cell_name(cell)
    nodes: list[Node] = []
    if mark == OPEN:
        tile = tint(f"tile-{name}", cell, Role.SOFT_WARNING if lit else Role.SURFACE)
        nodes.append(evolve(tile, stroke=Role.LINE))
    if lit:
        nodes.append(evolve(_SEA.outline(f"lit-{name}", cell, Role.WARNING), stroke_width=0.05))
    if given == WATER:
        nodes += [_wave(f"given-{name}-{n}", cell, Role.INK, 0.07, n / 10) for n in (-1, 1)]
    elif mark == WATER:
        nodes.append(_wave(f"wave-{name}", cell, Role.ACCENT))
    word = {OPEN: "empty", WATER: "water", SHIP: "ship"}[mark]
    return Group(f"cell-{name}", 0, 0, nodes, label=f"{name}: {SHAPES.get(given, word)}")


def _square_end(key: str, cell: Cell, down: int, right: int, fill: Role) -> Rect:
    """Square off one side of a cell's round hull."""
    x = MARGIN + cell[1] + (0.5 if right > 0 else HULL_INSET)
    y = MARGIN + cell[0] + (0.5 if down > 0 else HULL_INSET)
    return Rect(key, x, y, _RADIUS * (2 - abs(right)), _RADIUS * (2 - abs(down)), fill, radius=0.04)


def _run(state: State, run: Ship, wrong: bool) -> Group:
    """Draw a run of ship marks: round where it is known to end, and square where it may grow."""
    key = f"run-{cell_name((run.row, run.col))}{'-down' * run.down}"
    fill = Role.BAD if wrong else Role.MUTED
    nodes: list[Node] = [hull(f"{key}-hull", run, fill)]
    for cell, down, right in _open_ends(state, run):
        nodes.append(_square_end(f"{key}-end{down}{right}", cell, down, right, fill))
    for row, col in run.cells() if wrong else ():
        x, y = MARGIN + col + 0.5, MARGIN + row + 0.5
        nodes += cross(f"{key}-wrong-{row}-{col}", x, y, 0.13, Role.ON_ACCENT)
    return Group(key, 0, 0, nodes)


@lru_cache(maxsize=1024)
def _given(cell: Cell, given: str, wrong: bool) -> Group:
    key = f"given-{cell_name(cell)}"
    x, y = MARGIN + cell[1] + 0.5, MARGIN + cell[0] + 0.5
    nodes: list[Node] = []
    fill = Role.BAD if wrong else Role.INK
    if given != SHIP:
        nodes.append(Circle(f"{key}-hull", x, y, _RADIUS, fill))
    for way in INWARD.values() if given == "m" else [INWARD[given]] if given in INWARD else []:
        nodes.append(_square_end(f"{key}-end{way[0]}{way[1]}", cell, *way, fill))
    nodes.append(Circle(f"{key}-rivet", x, y, 0.09, Role.ON_ACCENT))
    return Group(key, 0, 0, nodes)


def _tally(state: State, lane: Lane) -> Group:
    """Draw a tally: struck through once it is met, and on a red disc if it cannot be."""
    key, text = f"tally-{lane.name.replace(' ', '-')}", rules.tally_text(lane.tally)
    ships, empty = (len(state.marked(lane.cells, symbol)) for symbol in (SHIP, OPEN))
    nodes: list[Node] = [Rect(f"{key}-area", -_TALLY / 2, -_TALLY / 2, _TALLY, _TALLY)]
    if lane.tally is None:
        status = "hidden"
        nodes.append(Text(f"{key}-text", 0, 0, text, 0.5, Role.MUTED))
    elif not ships <= lane.tally <= ships + empty:
        status = "exceeded" if ships > lane.tally else "out of reach"
        nodes.append(Circle(f"{key}-alarm", 0, 0, 0.37, Role.BAD))
        nodes.append(Text(f"{key}-text", 0, 0, text, 0.5, Role.ON_ACCENT, bold=True))
    elif ships == lane.tally:
        status = "met"
        if empty:
            nodes.append(Circle(f"{key}-ready", 0, 0, 0.37, Role.SOFT_GOOD, stroke=Role.GOOD))
        else:
            strike = (-0.26, 0.12), (0.26, -0.12)
            nodes.append(Line(f"{key}-strike", strike, Role.MUTED, opacity=0.6))
        nodes.append(Text(f"{key}-text", 0, 0, text, 0.5, Role.GOOD if empty else Role.MUTED))
    else:
        status = f"{lane.tally - ships} to find"
        nodes.append(Text(f"{key}-text", 0, 0, text, 0.54, bold=True))
    return Group(key, *_tally_place(lane), nodes, label=f"{lane.name}: {text}, {status}")


def _tally_place(lane: Lane) -> tuple[float, float]:
    (row, col), past = lane.cells[-1], 1 + _TALLY / 2
    x, y = (col + past, row + 0.5) if lane.is_row else (col + 0.5, row + past)
    return MARGIN + x, MARGIN + y


def _fleet(fleet: tuple[int, ...], found: Counter[int]) -> Board:
    """List the ships like words in a paragraph. A crowd of one length is one ship and a count."""
    nodes: list[Node] = []
    width, x, y = max(_FLEET_WIDTH, *fleet), 0.0, 0.0
    for length, number in sorted(Counter(fleet).items(), reverse=True):
        crowd = number > _MAX_ALIKE
        for index in range(1 if crowd else number):
            key, room = f"ship-{length}-{index}", length + 3 * crowd
            done = found[length] >= (number if crowd else index + 1)
            if x and x + room > width:
                x, y = 0.0, y + 1.1
            fill, stroke = (Role.SOFT_GOOD, Role.GOOD) if done else (Role.MUTED, None)
            parts: list[Node] = [
                Rect(f"{key}-hull", 0.1, 0.1, length - 0.2, 0.8, fill, stroke=stroke, radius=0.4)
            ]
            if done:
                tick = tuple(
                    (length / 2 + dx, dy) for dx, dy in ((-0.2, 0.5), (-0.05, 0.66), (0.2, 0.35))
                )
                parts.append(Line(f"{key}-tick", tick, Role.GOOD, stroke_width=0.1))
            else:
                parts.append(
                    Text(f"{key}-length", length / 2, 0.5, str(length), 0.56, Role.ON_ACCENT)
                )
            if crowd:
                text = f"{found[length]}/{number}"
                parts.append(Text(f"{key}-count", length + 0.1, 0.5, text, 0.7, align="left"))
            nodes.append(Group(key, x, y, parts, label=f"{length}-cell ship{', found' * done}"))
            x += room + 0.2
    return Board("fleet", width, y + 1, nodes, title="Fleet")
