"""Draws the minefield."""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi, sin

from ludolog.api import (
    Board,
    Circle,
    Colour,
    Control,
    Figure,
    Frame,
    Group,
    Line,
    Node,
    Paint,
    Polygon,
    Rect,
    Role,
    Scene,
    Text,
    Work,
    kit,
)
from ludolog_minesweeper.field import cells_of
from ludolog_minesweeper.gestures import MARGIN, Ui, as_shown, drawn_grid, is_upright, turned
from ludolog_minesweeper.hints import Focus
from ludolog_minesweeper.odds import QUICK, odds_of, percent
from ludolog_minesweeper.rules import BLAST, COVERED, DIGITS, FLAG, View

GROUND = Colour("#FFFFFF", "#1C2230")
TILE, TILE_EDGE = Colour("#B4C9F3", "#41568A"), Colour("#86A2DC", "#324473")
INKS = {
    "1": Colour("#1A56C4", "#86B0FF"),
    "2": Colour("#1B7232", "#6FD68A"),
    "3": Colour("#C0261F", "#FF8F87"),
    "4": Colour("#5B2DA8", "#C6A4FF"),
    "5": Colour("#8A4500", "#F2B75B"),
    "6": Colour("#0A6E78", "#5AD4DE"),
    "7": Colour("#1D2433", "#E9EDF5"),
    "8": Colour("#5F6878", "#A9B3C4"),
}
_CLOTH = Colour("#C62620", "#FF8F87")

MINE, WRONG = "M", "X"
_SAYS = {
    COVERED: "covered",
    FLAG: "flag",
    BLAST: "exploded mine",
    MINE: "mine",
    WRONG: "wrong flag",
    "0": "blank",
}


def symbols(view: View) -> list[str]:
    """Return each cell's symbol, with `MINE` and `WRONG` once the mines are no secret."""
    if not view.mines:
        return list(view.cells)
    revealed = {(COVERED, True): MINE, (FLAG, False): WRONG}
    return [revealed.get((it, cell in view.mines), it) for cell, it in enumerate(view.cells)]


def scene(view: View, frame: Frame) -> Scene:
    ui: Ui = frame.ui
    shown, upright = as_shown(view, frame), is_upright(view, frame)
    grid, places = drawn_grid(view, upright), view.field.grid.cells
    nodes: list[Node] = [_ground(grid, upright)]
    nodes += (_cell(*it, upright) for it in zip(places, symbols(shown), strict=True))
    looks_back = frame.outcome is not None or (frame.may_help and not frame.active)
    if looks_back and ui.shows_safe and view.begun:
        nodes += _what_was_safe(view, upright)
    if view.start is not None:
        nodes.append(_badge(places[view.start], upright, "start"))
    if isinstance(focus := frame.focus, Focus):
        nodes += (_badge(places[it], upright, "safe") for it in cells_of(focus.safe))
        nodes += (_badge(places[it], upright, "mine") for it in cells_of(focus.mines))
        for it in cells_of(focus.rings):
            nodes.append(grid.outline(f"ring-{it}", turned(places[it], upright), Role.WARNING))
    if ui.cursor and frame.active:
        under = nodes[1 + view.field.index(ui.cursor)].label
        nodes.append(grid.outline("cursor", turned(ui.cursor, upright), Role.INK, f"On {under}"))
    board = Board(
        "field",
        grid.cols + MARGIN + 0.1,
        grid.rows + MARGIN + 0.1,
        nodes,
        holds=True,
        double_taps=frame.preferences.get("chord") == "double",
    )
    control = Control("flag", "Flag", icon="flag-variant", on=ui.flagging, keys=("m",))
    if looks_back:
        label, icon = "Safe cells", "shield-check-outline"
        control = Control("safe", label, icon=icon, on=ui.shows_safe, keys=("s",), always=True)
    left = Figure("Mines", view.total - shown.cells.count(FLAG), key="mines")
    return Scene(
        board,
        controls=() if view.won else (control,),
        figures=(left,),
        message=_advice(view, frame),
    )


def _advice(view: View, frame: Frame) -> str:
    if not frame.active:
        return ""
    if not view.begun:
        return "Dig anywhere to start." if view.start is None else "Start at the marked cell."
    if frame.ui.flagging:
        return "A tap flags, and a hold digs."
    return "" if FLAG in view.cells else "A tap digs. A hold or a right click flags."


def _corner(place: kit.Cell, upright: bool) -> tuple[float, float]:
    row, col = turned(place, upright)
    return MARGIN + col, MARGIN + row


@lru_cache(maxsize=8)
def _ground(grid: kit.Grid, upright: bool) -> Group:
    letters = [kit.row_name(n) for n in range(max(grid.rows, grid.cols))]
    figures = [str(n + 1) for n in range(len(letters))]
    down, across = (figures, letters) if upright else (letters, figures)
    size, rim = min(0.24 + len(letters) / 150, 0.36), 0.05
    width, height = grid.cols + 2 * rim, grid.rows + 2 * rim
    nodes = (
        Rect(
            "earth",
            MARGIN - rim,
            MARGIN - rim,
            width,
            height,
            GROUND,
            stroke=Role.LINE,
            radius=0.16,
        ),
        grid.lines(width=0.02),
        *(
            Text(f"row-{n}", 0.2, MARGIN + n + 0.5, down[n], size, Role.MUTED)
            for n in range(grid.rows)
        ),
        *(
            Text(f"col-{n}", MARGIN + n + 0.5, 0.2, across[n], size, Role.MUTED)
            for n in range(grid.cols)
        ),
    )
    return Group("ground", 0, 0, nodes)


@lru_cache(maxsize=4096)
def _cell(place: kit.Cell, symbol: str, upright: bool) -> Group:
    key = kit.cell_name(place)
    parts: list[Node] = []
    if symbol in INKS:
        parts.append(Text(f"{key}-digit", 0.5, 0.5, symbol, 0.64, INKS[symbol], bold=True))
    elif symbol in (COVERED, FLAG):
        parts.append(Rect(f"{key}-edge", 0.03, 0.03, 0.94, 0.94, TILE_EDGE, radius=0.13))
        parts.append(Rect(f"{key}-tile", 0.03, 0.03, 0.94, 0.86, TILE, radius=0.13))
    elif symbol not in DIGITS:
        fill = {BLAST: Role.BAD, MINE: Role.SOFT, WRONG: Role.SOFT_BAD}[symbol]
        parts.append(Rect(f"{key}-pit", 0.03, 0.03, 0.94, 0.94, fill, radius=0.13))
    if symbol in (FLAG, WRONG):
        parts += _flag(key, Role.MUTED if symbol == WRONG else _CLOTH)
    if symbol == WRONG:
        for name, ends in ("down", (0.18, 0.82)), ("up", (0.82, 0.18)):
            points = (0.18, ends[0]), (0.82, ends[1])
            parts.append(Line(f"{key}-{name}", points, Role.BAD, stroke_width=0.09))
    if symbol == MINE:
        parts += _mine(key, Role.INK, Role.SOFT)
    if symbol == BLAST:
        parts += _mine(key, Role.ON_ACCENT, Role.BAD)
    if symbol in DIGITS:  # It gives a screen reader the cell's bounds.
        parts.append(Rect(f"{key}-bounds", 0, 0, 1, 1))
    return Group(key, *_corner(place, upright), parts, label=f"{key}, {_SAYS.get(symbol, symbol)}")


def _flag(key: str, cloth: Paint) -> Iterator[Node]:
    yield Polygon(f"{key}-cloth", ((0.38, 0.16), (0.8, 0.35), (0.38, 0.54)), cloth)
    yield Line(f"{key}-pole", ((0.37, 0.18), (0.37, 0.73)), Role.INK, stroke_width=0.07)
    yield Line(f"{key}-foot", ((0.25, 0.74), (0.55, 0.74)), Role.INK, stroke_width=0.08)


def _mine(key: str, ink: Paint, glint: Paint) -> Iterator[Node]:
    for spike in range(4):
        x, y = 0.31 * cos(spike * pi / 4), 0.31 * sin(spike * pi / 4)
        ends = (0.5 - x, 0.5 - y), (0.5 + x, 0.5 + y)
        yield Line(f"{key}-spike{spike}", ends, ink, stroke_width=0.08)
    yield Circle(f"{key}-shell", 0.5, 0.5, 0.24, ink)
    yield Circle(f"{key}-glint", 0.42, 0.42, 0.06, glint)


@lru_cache(maxsize=1024)
def _badge(place: kit.Cell, upright: bool, kind: str) -> Group:
    """Draw over a cell that it is the "start", "safe", a "mine", or of some risk such as "25%"."""
    name = kit.cell_name(place)
    key = f"{name}-{kind}-mark"
    fill = Role.GOOD if kind in ("start", "safe") else Role.SOFT_WARNING
    parts: list[Node] = [Rect(f"{key}-face", 0.03, 0.03, 0.94, 0.94, fill, radius=0.13)]
    if kind == "start":
        parts.append(
            Circle(f"{key}-ring", 0.5, 0.5, 0.26, stroke=Role.ON_ACCENT, stroke_width=0.07)
        )
        parts.append(Circle(f"{key}-dot", 0.5, 0.5, 0.1, Role.ON_ACCENT))
    elif kind == "safe":
        tick = (0.27, 0.52), (0.44, 0.68), (0.74, 0.34)
        parts.append(Line(f"{key}-tick", tick, Role.ON_ACCENT, stroke_width=0.11))
    elif kind == "mine":
        parts += _mine(key, Role.WARNING, fill)
    else:
        parts.append(Text(f"{key}-risk", 0.5, 0.5, kind, 0.36, bold=True))
    return Group(key, *_corner(place, upright), parts, label=f"{name}: {kind}")


@lru_cache(maxsize=2)
def _what_was_safe(view: View, upright: bool) -> list[Group]:
    """Tick the cells that the numbers prove safe. If there are none, give the risks beside them."""
    odds, places = odds_of(view, Work(), QUICK), view.field.grid.cells
    if safe := odds.at(0):
        return [_badge(places[cell], upright, "safe") for cell in cells_of(safe)]
    return [
        _badge(places[cell], upright, percent(risk))
        for cell, risk in odds.risks.items()
        if risk < 1 and view.cells[cell] != BLAST and view.beside(cell, DIGITS)
    ]
