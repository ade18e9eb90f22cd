"""What the player sees, and what a gesture does."""

from collections.abc import Iterator
from functools import lru_cache

from ludolog.api import (
    Board,
    Colour,
    Figure,
    Frame,
    Gesture,
    Group,
    IllegalMove,
    Key,
    Node,
    Photo,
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
from ludolog_sliding.picture import chosen, piece
from ludolog_sliding.rules import Shape, Slide, Tiles, heading, is_solved, movable, place, run_to

_RIM = 0.06
_INSET = 0.045
_SEAM = 0.015
_BADGE, _ON_BADGE = Colour("#1D2433"), Colour("#FFFFFF")


def draw(tiles: Tiles, frame: Frame) -> Scene:
    """Return the board. `frame.focus` is the tile that a hint points at."""
    shape, picture, free = tiles.shape, chosen(frame.preferences), movable(tiles)
    height, width = (side + 2 * _RIM for side in shape)
    radius = _RIM if picture else 0.22
    nodes: list[Node] = [Rect("tray", 0, 0, width, height, Role.LINE, radius=radius)]
    if frame.focus in free:
        nodes.append(_arrow(tiles, frame.focus))
    numbered = frame.preferences.get("numbers", True)
    for tile in range(1, len(tiles)):
        movable_now, hinted = frame.active and tile in free, tile == frame.focus and tile in free
        nodes.append(_tile(tile, tiles.find(tile), shape, movable_now, hinted, picture, numbered))
    guides = []
    if picture:
        box = 0, 0, shape.columns, shape.rows
        whole = piece("whole", picture, shape, (_RIM, _RIM), box)
        guides.append(Board("goal", width, height, [whole], title="Goal"))
        nodes += [whole] * is_solved(tiles)
    moves = Figure("Moves", frame.tally, key="moves")
    return Scene([Board("board", width, height, nodes), *guides], figures=(moves,))


@lru_cache(maxsize=2048)
def _tile(
    tile: int,
    cell: int,
    shape: Shape,
    free: bool,
    hinted: bool,
    picture: Photo | None,
    numbered: bool,
) -> Group:
    row, column = divmod(cell, shape.columns)
    if picture:
        nodes = _picture_face(tile, shape, hinted, picture, numbered)
    else:
        nodes = _plain_face(tile, shape, hinted, cell == tile - 1)
    return Group(
        f"tile{tile}",
        _RIM + column,
        _RIM + row,
        nodes,
        label=f"Tile {tile}, row {row + 1}, column {column + 1}",
        move=Slide(tile) if free else None,
    )


def _plain_face(tile: int, shape: Shape, hinted: bool, home: bool) -> Iterator[Node]:
    fill, ink = (Role.ACCENT, Role.ON_ACCENT) if home else (Role.SURFACE, Role.INK)
    stroke = None
    if hinted:
        fill, ink, stroke = Role.SOFT_WARNING, Role.INK, Role.WARNING
    side, size = 1 - 2 * _INSET, 0.38 if max(shape) < 6 else 0.46
    yield Rect(f"face{tile}", _INSET, _INSET, side, side, fill, stroke=stroke, radius=0.14)
    yield Text(f"number{tile}", 0.5, 0.5, str(tile), size, ink, bold=True)


def _picture_face(
    tile: int, shape: Shape, hinted: bool, picture: Photo, numbered: bool
) -> Iterator[Node]:
    row, column = divmod(tile - 1, shape.columns)
    side = 1 - 2 * _SEAM
    box = column + _SEAM, row + _SEAM, side, side
    yield piece(f"piece{tile}", picture, shape, (_SEAM, _SEAM), box)
    if hinted:  # One ring or the other stands out from any picture.
        for key, paint, width in (("halo", Role.SOFT_WARNING, 0.1), ("ring", Role.WARNING, 0.05)):
            yield Rect(f"{key}{tile}", 0.05, 0.05, 0.9, 0.9, None, stroke=paint, stroke_width=width)
    if numbered:
        size = 0.08 + 0.018 * max(shape)
        wide, tall = size * 1.6, size * 1.35
        yield Rect(f"badge{tile}", 0.06, 0.06, wide, tall, _BADGE, radius=size / 3, opacity=0.8)
        at = 0.06 + wide / 2, 0.06 + tall / 2
        yield Text(f"number{tile}", *at, str(tile), size, _ON_BADGE, bold=True)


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
        case Tap("goal") | Swipe(start=Tap("goal")):
            return None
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
