"""The models of the two screens that are built around a board."""

from collections.abc import Callable
from typing import Literal

from attrs import frozen

from ludolog.api import Board, Role
from ludolog.present import models as m


@frozen
class Message(m.Model):
    """What speaks to the player: a game's message, a `clue`, a `brief` notice or slow work."""

    text: str = ""
    icon: str = "information-outline"
    ink: Role = Role.ACCENT
    fill: Role = Role.SURFACE
    meter: m.Meter | None = None
    stop: m.Action | None = None
    clue: bool = False
    brief: bool = False


@frozen(kw_only=True)
class Play(m.Model):
    """A match in play.

    `panel` shows where room is left over, or always if it is `pinned`. `aside` shows where there
    is neither a message nor a panel. `enlargers` has an action for each board after the first, for
    a tap that the game ignores on one that is drawn small. Each new `overview` ends any zoom.
    A screen reader says each new `spoken`.
    """

    heading: m.Heading
    boards: tuple[Board, ...]
    tools: tuple[m.Action, ...]
    keys: tuple[m.Action, ...]
    primaries: tuple[m.Action, ...]
    message: Message
    panel: m.Section | m.Standings
    pinned: bool
    aside: str = ""
    spoken: str = ""
    enlargers: tuple[m.Action, ...]
    overview: int
    untouched: bool = False

    @property
    def moves(self) -> Literal["open", "folded"] | None:
        """How the list of moves shows, if that is the panel."""
        if isinstance(self.panel, m.Standings):
            return None
        return "open" if self.panel.parts else "folded"


@frozen
class Slider(m.Model):
    """A whole number from 0 to `maximum`."""

    id: str
    label: str
    value: int
    maximum: int
    edit: Callable[[int], object] | None = m.behaviour()


@frozen
class ReviewPane(m.Model):
    """A line's review: a chart with its value at the marker, or else why there is none yet."""

    text: str
    title: str = ""
    value: str = ""
    chart: m.Chart | None = None
    meter: m.Meter | None = None
    action: m.Action | None = None


@frozen(kw_only=True)
class Replay(m.Model):
    """A match to watch. With `animate`, the boards glide from the position that showed before."""

    heading: m.Heading
    boards: tuple[Board, ...]
    animate: bool
    steps: tuple[m.Action, ...]
    slider: Slider
    speed: m.Action
    carry_on: m.Action
    moves: m.Rows
    review: ReviewPane | None
