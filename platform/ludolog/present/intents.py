"""What a player does, as a front end reports it.

An intent names the layer that the player saw. If that is no longer on top, or no longer offers
the control, the intent does nothing. `row` is the number of the list's row that holds the control.
"""

from typing import TypeAlias

from attrs import frozen

from ludolog.api import Drag, Hold, Swipe, Tap

Touch: TypeAlias = Tap | Hold | Swipe | Drag


@frozen
class Pressed:
    layer: int
    id: str
    row: int | None = None


@frozen
class Edited:
    """A field has a new text, or a slider or a chart a new number."""

    layer: int
    id: str
    value: str | int


@frozen
class Touched:
    """A gesture on a board, in the board's units."""

    layer: int
    gesture: Touch


@frozen
class Keystroke:
    """A key that no focused control used: a lower-case character, or a name such as `left`,
    `enter`, `escape`, `pageup` or `f1`. The Command key counts as `ctrl`."""

    name: str
    ctrl: bool = False
    shift: bool = False


@frozen
class Dismissed:
    """A tap on a dialog's cross, or outside a dialog or a menu."""

    layer: int


@frozen
class Pasted:
    """Text that was dropped on the app."""

    text: str


@frozen
class Resized:
    """The window's shape. It is `compact` when it is as small as a phone's."""

    portrait: bool
    compact: bool

    @classmethod
    def to(cls, width: float, height: float) -> "Resized":
        """Return the shape of a window of this size, in the units of a layout."""
        return cls(height > width, min(width, height) < (600 if height > width else 480))


@frozen
class Away:
    """The app went to the background, or came back."""

    away: bool


Intent: TypeAlias = Pressed | Edited | Touched | Keystroke | Dismissed | Pasted | Resized | Away
