"""What the player does, and what a game asks for in return."""

from collections.abc import Callable
from random import Random
from typing import Any, Literal, TypeAlias

from attrs import field, frozen

from ludolog.api._info import Options, Player
from ludolog.api._results import Outcome, Puzzle
from ludolog.api._scene import Control
from ludolog.api._work import Work


@frozen(kw_only=True)
class Frame:
    """All that `scene` and `interact` know besides the view.

    `seat` is the viewer. `active` is true while the viewer may move: it is false in replays,
    in thumbnails, on another's turn and after the end. `ui` is the game's own selection or mode,
    which is never logged; it survives undo, so do not trust it to fit the view. `focus` is what
    the current clue or refusal points at. `may_help` is false in a room, which refuses a `Reaction`
    that is `helped`: offer no control that leads to one. It is also false in the replay of an open
    match that ranks. `preferences` has a value for each of `Info.preferences`. Those two need API
    version 2.
    """

    seat: int = 0
    players: tuple[Player, ...] = (Player("Player"),)
    active: bool = True
    ui: Any = None
    tally: Any = 0
    outcome: Outcome | None = None
    focus: Any = None
    analysis: Any = None
    may_help: bool = True
    preferences: Options = field(factory=dict, hash=False)


@frozen
class Tap:
    """A tap at a point of a board. `node` is the key of the outermost node there, if any."""

    board: str
    x: float
    y: float
    node: str | None = None


@frozen
class Hold:
    """A long press or a right click, on a board that `holds` (API version 2)."""

    at: Tap


@frozen
class DoubleTap:
    """A quick second tap at one place, on a board with `double_taps` (API version 2).

    The first came as a `Tap`. So does this one, if `interact` answers `None`.
    """

    at: Tap


@frozen
class Swipe:
    """A stroke that began at `start`."""

    direction: Literal["left", "right", "up", "down"]
    start: Tap


@frozen
class Drag:
    """A finger that went down at `start` is now at `(x, y)`, which may be off the board.

    The last one, as the finger lifts, has `done` set.
    """

    start: Tap
    x: float
    y: float
    done: bool = False


@frozen
class Press:
    """A press on the control with this key."""

    key: str


@frozen
class Key:
    """A key: a lower-case letter, a digit, or one of `left`, `right`, `up`, `down`, `enter`,
    `space`, `backspace` and `delete`."""

    name: str
    shift: bool = False


Gesture: TypeAlias = Tap | Swipe | Drag | Press | Key | Hold | DoubleTap
"""Anything that `Game.interact` is given."""


@frozen
class Run:
    """Asks for slow or random work, whose `Reaction` is carried out if the position still stands.

    `task` runs in another process: give a module-level function or a `functools.partial` of one.
    """

    task: Callable[[Random, Work], "Reaction"]
    label: str = "Working"


@frozen
class Begin:
    """Asks for a new, unranked match of this game."""

    puzzle: Puzzle


@frozen
class Save:
    """Asks the player where to save a text, suggesting a file name."""

    name: str
    text: str


@frozen
class Copy:
    """Asks to put a text on the clipboard."""

    text: str


@frozen
class GoBack:
    """Asks to undo as far as the latest position whose view passes `test`, which is quick."""

    test: Callable[[Any], bool]


@frozen
class Ask:
    """Asks the player to choose, as for a suit or a promotion (API version 2).

    The chosen control plays its `move`, or else sends `Press`. The player may also choose none.
    """

    question: str
    controls: tuple[Control, ...]


Request: TypeAlias = Run | Begin | Save | Copy | GoBack | Ask
"""Something that a pure function cannot do itself."""


@frozen(kw_only=True)
class Reaction:
    """What comes of a gesture.

    `ui` replaces `Frame.ui`, unless it is `None`. `moves` are played as one undo step, all or
    none. `message` is shown briefly. `helped` makes the match unranked.
    """

    ui: Any = None
    moves: tuple[Any, ...] = field(default=())
    request: Request | None = None
    message: str = ""
    helped: bool = False
