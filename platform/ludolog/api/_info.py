"""What a game says about itself."""

from collections.abc import Iterator, Mapping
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


@frozen(eq=False)
class Numbers(Mapping[int, str]):
    """The choices of an option that is a whole number, drawn as a stepper (API version 2).

    `label` words a value for the subtitle, as in "{} mines".
    """

    least: int
    most: int
    step: int = 1
    label: str = field(default="{}", kw_only=True)

    def __iter__(self) -> Iterator[int]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, value: int) -> str:
        if type(value) is not int or value not in self._values:
            raise KeyError(value)
        return self.label.format(value)

    @property
    def _values(self) -> range:
        return range(self.least, self.most + 1, self.step)


@frozen
class Option:
    """One choice in the new-game form, and one `--set KEY=VALUE`.

    `choices` maps each value (all `str`, all `int` or all `bool`) to its label. The chosen labels
    make up a match's subtitle, as in "9×9 · Medium"; a `quiet` option shows there only when it is
    not at its default. With `when`, the option applies only while each earlier option named there
    has the given value; otherwise it is hidden and takes its default. `alone` lists the values,
    other than the default, that no room may be hosted with, such as a mode that nobody can win
    (API version 2).

    An option in `Info.preferences` lists in `helps` the values, other than the default, that are
    help and so unrank a match. An option that a released game gains is `added`: a match records
    it only while it is not at its default, and so shares its score tables with older ones. Both
    need API version 2.

    In a preference, `photo` names the choice that stands for the player's own photo. The game gets
    a `Photo` in its place, or the default where there is none to show (API version 2).
    """

    key: str
    label: str
    choices: Mapping[Any, str]
    default: str | int | bool
    when: Options = field(factory=dict, kw_only=True)
    quiet: bool = field(default=False, kw_only=True)
    alone: tuple[Any, ...] = field(default=(), kw_only=True)
    helps: tuple[Any, ...] = field(default=(), kw_only=True)
    added: bool = field(default=False, kw_only=True)
    photo: str = field(default="", kw_only=True)


@frozen
class FileFormat:
    """A text format that `Game.export` writes. `key` is the files' ending (API version 2)."""

    key: str
    title: str
    purpose: str = ""


@frozen(kw_only=True)
class Info:
    """A game's identity.

    `id` is lower-case letters, digits and hyphens, and never changes: the log stores it. `help`
    and `credits` are plain text, with a blank line between paragraphs; a line that starts with
    "# " is a heading. `shortcuts` puts extra buttons on the game's card, each a label and the
    options that it sets. Raise `rules_version` whenever a stored setup or move changes its shape
    or meaning, and give `Game.upgrade`. `api_version` is the `API_VERSION` that the game needs.

    A game with several seats and a `bot` or `legal_moves` gets the option `opponent` (`computer`
    or `human`) from the host, ahead of its own.

    The fields from `order` on need API version 2. A plugin's games are listed by `order`, the
    lowest first. With `most_seats`, the game is for `seats` to that many, and in place of
    `opponent` it gets the options `players`, which `generate` must read, and `people`. A computer
    waits `pace` seconds before it moves. With `free_undo`, undo over a secret does not unrank.
    `preferences` are choices that the player keeps from match to match, and that reach the game
    as `Frame.preferences`.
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
    most_seats: int = 0
    pace: float = 0.6
    free_undo: bool = False
    preferences: tuple[Option, ...] = ()
    exports: tuple[FileFormat, ...] = ()


@frozen
class Player:
    """Who sits in a seat. `name` is a user's text."""

    name: str
    bot: bool = False
