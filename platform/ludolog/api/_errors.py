"""Errors whose text is written for the player."""

from typing import Any


class LudologError(Exception):
    """A problem that the user can mend. Its text is shown as it is, with no traceback."""


class IllegalMove(LudologError):
    """The rules refuse a move. `focus` reaches the next scene as `Frame.focus`."""

    def __init__(self, reason: str, focus: Any = None) -> None:
        super().__init__(reason)
        self.focus = focus


class MalformedMove(LudologError):
    """A text is not a move in the game's notation."""


class BadOption(LudologError):
    """An option is unknown, or its value is not allowed."""


class BadPuzzle(LudologError):
    """A setup or a puzzle file cannot be played. Name the line and the cause."""


class UnknownFormat(BadPuzzle):
    """A text looks like none of the game's formats, so the host may ask another game.

    If no game reads the text, the player is shown each reason that is not `quiet` (API version 2).
    """

    quiet = False

    def __init__(self, *reason: object, quiet: bool = False) -> None:
        super().__init__(*reason)
        self.quiet = quiet
