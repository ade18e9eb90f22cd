"""What a game draws, as data.

Lengths are in board units, from the top left corner of the board or of the enclosing group.
Later nodes are drawn over earlier ones.
"""

from collections.abc import Iterable
from enum import Enum
from itertools import pairwise
from math import inf
from pathlib import Path
from typing import Any, Literal, TypeAlias

from attrs import field, frozen, validators

from ludolog.api._sound import Sound


class Role(Enum):
    """A colour by its purpose; the theme picks the value.

    `INK`, `MUTED`, `ACCENT`, `GOOD`, `BAD` and `WARNING` can be read on `BACKGROUND`, `SURFACE`,
    `FAINT` and every `SOFT` role. `ON_ACCENT` can be read on each of those six and on the seats.
    """

    BACKGROUND = "background"
    SURFACE = "surface"
    LINE = "line"
    INK = "ink"
    MUTED = "muted"
    ACCENT = "accent"
    ON_ACCENT = "on_accent"
    GOOD = "good"
    BAD = "bad"
    WARNING = "warning"
    FAINT = "faint"
    SOFT = "soft"
    SOFT_GOOD = "soft_good"
    SOFT_BAD = "soft_bad"
    SOFT_WARNING = "soft_warning"
    SEAT_0 = "seat_0"
    SEAT_1 = "seat_1"
    SEAT_2 = "seat_2"
    SEAT_3 = "seat_3"

    __hash__ = object.__hash__  # Roles key the drawing caches, and an enum's own hash is slow.


@frozen
class Heat:
    """A colour on the theme's ramp, from 0 (cold) to 1 (hot). `Role.INK` can be read on it."""

    level: float


_CODE = "#[0-9A-Fa-f]{6}"


@frozen
class Colour:
    """A fixed colour such as "#B3261E", for what must not follow the theme (API version 2).

    `dark` is its value in the dark theme, if that differs.
    """

    code: str = field(validator=validators.matches_re(_CODE))
    dark: str = field(default="", validator=validators.matches_re(f"({_CODE})?"))


Paint: TypeAlias = Role | Heat | Colour
"""Any colour of a scene."""


@frozen
class Node:
    """What all shapes share.

    `key` is unique on its board, groups' children included. A node that keeps its key between
    two scenes glides to its new place; a new key fades in. `label` says what the node is, in
    words. A tap on a node with a `move` plays that move.
    """

    key: str
    label: str = field(default="", kw_only=True)
    move: Any = field(default=None, kw_only=True)
    opacity: float = field(default=1.0, kw_only=True)


@frozen
class Rect(Node):
    """A rectangle from its top left corner. The stroke is centred on its edge."""

    x: float
    y: float
    width: float
    height: float
    fill: Paint | None = None
    stroke: Paint | None = field(default=None, kw_only=True)
    stroke_width: float = field(default=0.03, kw_only=True)
    radius: float = field(default=0.0, kw_only=True)


@frozen
class Circle(Node):
    """A circle around `(x, y)`."""

    x: float
    y: float
    radius: float
    fill: Paint | None = None
    stroke: Paint | None = field(default=None, kw_only=True)
    stroke_width: float = field(default=0.03, kw_only=True)


@frozen
class Line(Node):
    """A line through `points`, with round ends, never thinner than a pixel. It takes no taps."""

    points: tuple[tuple[float, float], ...]
    stroke: Paint = Role.LINE
    stroke_width: float = field(default=0.03, kw_only=True)


@frozen
class Polygon(Node):
    """A filled shape whose edges do not cross."""

    points: tuple[tuple[float, float], ...]
    fill: Paint = Role.INK


@frozen
class Text(Node):
    """One line of plain text, centred vertically on `y`. It takes no taps.

    `size` is the font size; a digit is about 0.56 of that wide and 0.71 of it tall.
    """

    x: float
    y: float
    text: str
    size: float = 0.5
    fill: Paint = Role.INK
    bold: bool = field(default=False, kw_only=True)
    align: Literal["left", "center", "right"] = field(default="center", kw_only=True)


@frozen
class Image(Node):
    """A PNG or JPEG of the plugin's, or a `Photo`, stretched over a rectangle (API version 2).

    `part` is the x, y, width and height of what is shown, as shares of the whole picture.
    """

    x: float
    y: float
    width: float
    height: float
    source: Path
    part: tuple[float, float, float, float] = field(default=(0, 0, 1, 1), kw_only=True)


@frozen
class Photo:
    """The player's own photo: a `source` for an `Image`, and its size in pixels (API version 2)."""

    source: Path
    width: int
    height: int


def _nodes(nodes: Iterable[Node]) -> tuple[Node, ...]:
    return tuple(nodes)


@frozen
class Pose:
    """Where an `Effect` is, `time` seconds after its group came (API version 2).

    Its nodes are scaled around their origin, which lies at `(x, y)` in the group.
    """

    time: float
    x: float = 0.0
    y: float = 0.0
    scale: float = field(default=1.0, kw_only=True)
    opacity: float = field(default=1.0, kw_only=True)


def _poses(given: Iterable[Pose]) -> tuple[Pose, ...]:
    poses = tuple(given)
    if len(poses) < 2 or not all(0 <= a.time <= b.time < inf for a, b in pairwise(poses)):
        raise ValueError("An effect needs two poses or more, in the order of their times.")
    return poses


@frozen
class Effect:
    """Nodes that pass over the board, evenly from each pose to the next (API version 2).

    They show only from the first pose to the last, and take no taps. `sound` is heard at the first.
    """

    nodes: tuple[Node, ...] = field(converter=_nodes)
    poses: tuple[Pose, ...] = field(converter=_poses)
    sound: Sound | None = field(default=None, kw_only=True)


@frozen
class Group(Node):
    """Nodes that move, fade and take taps as one, placed relative to `(x, y)`.

    The host skips a group that is the very object that it drew last time, so a large board
    stays quick if its cells come from a cached function.

    One of a board's own groups may make an entrance when its key is new: it shows only after
    `delay` seconds, and its `effects` play (API version 2). With motion off, it is simply there.
    """

    x: float
    y: float
    nodes: tuple[Node, ...] = field(converter=_nodes)
    delay: float = field(default=0.0, kw_only=True)
    effects: tuple[Effect, ...] = field(default=(), kw_only=True)


@frozen
class Board:
    """A drawing that the host scales to fit.

    A finger that travels over it makes a `Swipe`, or a series of `Drag`s if `drags` is set.
    With `holds` the game gets `Hold`s, and with `double_taps`, `DoubleTap`s (API version 2).
    """

    key: str
    width: float
    height: float
    nodes: tuple[Node, ...] = field(converter=_nodes)
    title: str = field(default="", kw_only=True)
    drags: bool = field(default=False, kw_only=True)
    holds: bool = field(default=False, kw_only=True)
    double_taps: bool = field(default=False, kw_only=True)


@frozen
class Control:
    """A button beside the board. It plays its `move` if it has one, and else sends `Press`.

    A `tool` sits beside Undo and Redo, a `key` in the keypad, a `primary` is a wide button, and
    a `menu` item is in the overflow menu. `icon` is a Material Design Icons name such as
    "eraser". `note` is small print under the label, `on` shows a toggle as pressed, and `keys`
    are the `Key` names that press it.

    One that is `always` there also works out of turn, after the end and in a replay. At those times
    its `Reaction` may only set `ui`, say a message, `Save` or `Copy`. A `key` may have a
    `fill`, on which `Role.INK` can be read, or be `dim`: spent, though it can still be pressed.
    These three need API version 2.
    """

    key: str
    label: str
    kind: Literal["tool", "key", "primary", "menu"] = "tool"
    icon: str = field(default="", kw_only=True)
    note: str = field(default="", kw_only=True)
    on: bool = field(default=False, kw_only=True)
    enabled: bool = field(default=True, kw_only=True)
    move: Any = field(default=None, kw_only=True)
    keys: tuple[str, ...] = field(default=(), kw_only=True)
    always: bool = field(default=False, kw_only=True)
    fill: Colour | None = field(default=None, kw_only=True)
    dim: bool = field(default=False, kw_only=True)


@frozen
class Figure:
    """A number that is always on screen, such as points.

    `key` names it for programs, whatever its label says (API version 2). A replay counts the moves
    itself, and leaves out the figure "moves".
    """

    label: str
    value: str | int
    key: str = field(default="", kw_only=True, eq=False)


def _boards(boards: Board | Iterable[Board]) -> tuple[Board, ...]:
    return (boards,) if isinstance(boards, Board) else tuple(boards)


@frozen
class Scene:
    """All that a game shows. The first board takes most of the room, and is the thumbnail.

    With `analyse`, the host runs `Game.analyse` in the background and then asks for the scene
    again, with the result in `Frame.analysis`. Without `clock`, the player is not shown the time
    until the match is over (API version 2).
    """

    boards: tuple[Board, ...] = field(converter=_boards)
    controls: tuple[Control, ...] = field(default=(), kw_only=True)
    figures: tuple[Figure, ...] = field(default=(), kw_only=True)
    message: str = field(default="", kw_only=True)
    analyse: bool = field(default=False, kw_only=True)
    clock: bool = field(default=True, kw_only=True)
