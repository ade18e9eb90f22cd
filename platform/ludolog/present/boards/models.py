"""The models of the two screens that are built around a board."""

from collections.abc import Callable

from attrs import frozen

from ludolog.api import Board, Role
from ludolog.present.models import (
    Action,
    Chart,
    Heading,
    Meter,
    Model,
    Rows,
    Section,
    Standings,
    behaviour,
)


@frozen
class Message(Model):
    """What speaks to the player: a game's message, a `clue`, a refusal or slow work."""

    text: str = ""
    icon: str = "information-outline"
    ink: Role = Role.ACCENT
    fill: Role = Role.SURFACE
    meter: Meter | None = None
    stop: Action | None = None
    clue: bool = False


@frozen(kw_only=True)
class Play(Model):
    """A match in play.

    `panel` fills the room that is left over, or any if it is `pinned`. `aside` shows where there
    is neither a message nor a panel. `enlargers` has an action for each board after the first, for
    a tap that the game ignores on one that is drawn small. Each new `overview` ends any zoom.
    """

    heading: Heading
    boards: tuple[Board, ...]
    tools: tuple[Action, ...]
    keys: tuple[Action, ...]
    primaries: tuple[Action, ...]
    message: Message
    panel: Section | Standings
    pinned: bool
    aside: str = ""
    enlargers: tuple[Action, ...]
    overview: int
    untouched: bool = False


@frozen
class Slider(Model):
    """A whole number from 0 to `maximum`."""

    id: str
    label: str
    value: int
    maximum: int
    edit: Callable[[int], object] | None = behaviour()


@frozen
class ReviewPane(Model):
    """A line's review: a chart with its value at the marker, or else why there is none yet."""

    text: str
    title: str = ""
    value: str = ""
    chart: Chart | None = None
    meter: Meter | None = None
    action: Action | None = None


@frozen(kw_only=True)
class Replay(Model):
    """A match to watch. With `animate`, the boards glide from the position that showed before."""

    heading: Heading
    boards: tuple[Board, ...]
    animate: bool
    steps: tuple[Action, ...]
    slider: Slider
    speed: Action
    carry_on: Action
    moves: Rows
    review: ReviewPane | None
