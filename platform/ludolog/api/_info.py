"""What a game says about itself."""

from collections.abc import Mapping
from typing import Any, Final, TypeAlias

from attrs import field, frozen

API_VERSION: Final = 2

CHANCE: Final = -1
"""The seat that makes chance moves."""
SPECTATOR: Final = -2
"""A viewer who knows only what is public."""
REFEREE: Final = -3
"""A viewer who knows everything. The host uses it only once a match is over."""

Options: TypeAlias = Mapping[str, Any]
"""Chosen values by option key."""


@frozen
class Option:
    """One choice in the new-game form, and one `--set KEY=VALUE`.

    `choices` maps each value (all `str`, all `int` or all `bool`) to its label. The chosen labels
    make up a match's subtitle, as in "9×9 · Medium"; a `quiet` option shows there only when it is
    not at its default. With `when`, the option applies only while each earlier option named there
    has the given value; otherwise it is hidden and takes its default. `alone` lists the values,
    other than the default, that no room may be hosted with, such as a mode that nobody can win
    (API version 2).
    """

    key: str
    label: str
    choices: Mapping[Any, str]
    default: str | int | bool
    when: Options = field(factory=dict, kw_only=True)
    quiet: bool = field(default=False, kw_only=True)
    alone: tuple[Any, ...] = field(default=(), kw_only=True)


@frozen(kw_only=True)
class Info:
    """A game's identity.

    `id` is lower-case letters, digits and hyphens, and never changes: the log stores it. `help`
    and `credits` are plain text, with a blank line between paragraphs; a line that starts with
    "# " is a heading. `shortcuts` puts extra buttons on the game's card, each a label and the
    options that it sets. Raise `rules_version` whenever a stored setup or move changes its shape
    or meaning, and give `Game.upgrade`. `api_version` is the `API_VERSION` that the game needs.
    A plugin's games are listed by `order`, the lowest first (API version 2).

    A game with several seats and a `bot` or `legal_moves` gets the option `opponent` (`computer`
    or `human`) from the host, ahead of its own.
    """

    id: str
    title: str
    tagline: str = ""
    help: str = ""
    credits: str = ""
    seats: int = 1
    options: tuple[Option, ...] = ()
    shortcuts: Mapping[str, Options] = field(factory=dict)
    rules_version: int = 1
    api_version: int = 1
    order: int = 0


@frozen
class Player:
    """Who sits in a seat. `name` is a user's text."""

    name: str
    bot: bool = False
