"""What the player sees, and what a gesture does."""

from functools import lru_cache

from ludolog.api import (
    Board,
    Figure,
    Frame,
    Gesture,
    Group,
    IllegalMove,
    Key,
    Node,
    Polygon,
    Reaction,
    Rect,
    Role,
    Scene,
    Swipe,
    Tap,
    Text,
)
from ludolog.api.kit import ARROWS, Grid
from ludolog_sliding.rules import Shape, Slide, Tiles, heading, movable, place, run_to

_RIM = 0.06
_INSET = 0.045


def draw(tiles: Tiles, frame: Frame) -> Scene:
    """Return the board. `frame.focus` is the tile that a hint points at."""
    height, width = (side + 2 * _RIM for side in tiles.shape)
    free = movable(tiles)
    nodes: list[Node] = [Rect("tray", 0, 0, width, height, Role.LINE, radius=0.22)]
    if frame.focus in free:
        nodes.append(_arrow(tiles, frame.focus))
    for tile in range(1, len(tiles)):
        movable_now, hinted = frame.active and tile in free, tile == frame.focus and tile in free
        nodes.append(_tile(tile, tiles.find(tile), tiles.shape, movable_now, hinted))
    moves = Figure("Moves", frame.tally, key="moves")
    return Scene(Board("board", width, height, nodes), figures=(moves,))


@lru_cache(maxsize=2048)
def _tile(tile: int, cell: int, shape: Shape, free: bool, hinted: bool) -> Group:
    row, column = divmod(cell, shape.columns)
    fill, ink = (Role.ACCENT, Role.ON_ACCENT) if cell == tile - 1 else (Role.SURFACE, Role.INK)
    stroke = None
    if hinted:
        fill, ink, stroke = Role.SOFT_WARNING, Role.INK, Role.WARNING
    side = 1 - 2 * _INSET
    size = 0.38 if max(shape) < 6 else 0.46
    nodes = (
        Rect(f"face{tile}", _INSET, _INSET, side, side, fill, stroke=stroke, radius=0.14),
        Text(f"number{tile}", 0.5, 0.5, str(tile), size, ink, bold=True),
    )
    return Group(
        f"tile{tile}",
        _RIM + column,
        _RIM + row,
        nodes,
        label=f"Tile {tile}, row {row + 1}, column {column + 1}",
        move=Slide(tile) if free else None,
    )


def _arrow(tiles: Tiles, tile: int) -> Polygon:
    """Return an arrowhead in the gap that points the way in which the tile would move."""
    (row, column), (gap_row, gap_column) = place(tiles, tile), place(tiles, 0)
    down, right = gap_row - row, gap_column - column
    x, y = _RIM + column + 0.5, _RIM + row + 0.5
    points = tuple(
        (x + ahead * right + aside * down, y + ahead * down + aside * right)
        for ahead, aside in ((0.84, 0.0), (0.58, 0.2), (0.58, -0.2))
    )
    return Polygon(f"arrow{tile}", points, Role.WARNING)


def react(tiles: Tiles, gesture: Gesture) -> Reaction | None:
    """Slide the tile or the run of tiles that a gesture pushes."""
    match gesture:
        case Tap():
            tile = _tile_at(tiles, gesture)
        case Swipe(direction, start):
            tile = _tile_at(tiles, start) or _next_to_gap(tiles, direction)
            towards = heading(tiles, tile)
            if towards not in (direction, None):
                raise IllegalMove(f"Tile {tile} can only move {towards}.")
        case Key(name, shift) if name in ARROWS:
            tile = _next_to_gap(tiles, name, furthest=shift)
        case _:
            return None
    return Reaction(moves=tuple(map(Slide, run_to(tiles, tile)))) if tile else None


def _tile_at(tiles: Tiles, tap: Tap) -> int:
    """Go by the cell, so that a finger on a seam or on the rim still takes the nearest tile."""
    row, column = Grid(*tiles.shape, x=_RIM, y=_RIM).nearest(tap.x, tap.y)
    return tiles[row * tiles.shape.columns + column]


def _next_to_gap(tiles: Tiles, direction: str, furthest: bool = False) -> int:
    in_line = [tile for tile in tiles if tile and heading(tiles, tile) == direction]
    if not in_line:
        raise IllegalMove(f"No tile can move {direction}.")
    if direction in ("right", "down"):
        in_line.reverse()
    return in_line[-1 if furthest else 0]
