"""What a game's functions answer with."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Literal

from attrs import field, frozen

from ludolog.api._info import Options, Player
from ludolog.api._scene import Figure


@frozen
class Score:
    """One seat's entry for a score table. `key` names the table for good; `label` heads it."""

    key: str
    label: str
    value: int
    best: Literal["low", "high"] = "low"
    seat: int = field(default=0, kw_only=True)


@frozen
class Outcome:
    """How a match ended. `winners` is empty for a draw or a lost one-seat game.

    With `timed`, the host enters the winners in a table of least time. `helped` keeps the match
    out of the tables, as when the player had the solution shown.
    """

    winners: tuple[int, ...] = (0,)
    message: str = ""
    scores: tuple[Score, ...] = field(default=(), kw_only=True)
    timed: bool = field(default=False, kw_only=True)
    helped: bool = field(default=False, kw_only=True)


@frozen
class Puzzle:
    """A setup that was not dealt: one read from a file, or designed.

    `options` holds those that the setup settles, such as its size. `title` names it in a picker
    and in the match's subtitle. `asks` names options that the player must choose before
    `Game.complete` turns it into a setup to play. `note` is shown once as it loads, to say what the
    reader had to assume.
    """

    setup: Any
    options: Options = field(factory=dict)
    title: str = field(default="", kw_only=True)
    note: str = field(default="", kw_only=True)
    asks: tuple[str, ...] = field(default=(), kw_only=True)


@frozen
class Clue:
    """One stage of a hint. While it shows, `focus` is the scene's `Frame.focus`."""

    text: str
    focus: Any = None


@frozen
class Hint:
    """Clues that the player reveals one by one; a further press plays `moves` as one step."""

    clues: tuple[Clue, ...]
    moves: tuple[Any, ...] = ()


@frozen
class Solution:
    """The answer of `ludolog solve`: how many solutions, up to the limit, and one of them.

    `optimal` is for games in which solutions differ in length. `note` may say why there is none.
    With `count_unknown`, the solver gave up before the limit, and there may be more than `count`.
    """

    count: int
    text: str | None = None
    optimal: bool | None = field(default=None, kw_only=True)
    note: str = field(default="", kw_only=True)
    count_unknown: bool = field(default=False, kw_only=True)


@frozen
class Played:
    """A move under review: the viewer's views around it, and the seconds that it took.

    `rewound` holds the moves that were made since the line's move before and then taken back, in
    the order of their making. The last move of the current line also has those made after it.
    """

    before: Any
    seat: int
    move: Any
    after: Any
    seconds: float
    rewound: tuple["Played", ...] = field(default=(), kw_only=True)


@frozen(kw_only=True)
class Transcript:
    """A match as one viewer knows it, for `Game.export` (API version 2).

    `first` and `last` are the views at the two ends of the `line`. While a match with secrets is
    open, the viewer is `SPECTATOR` and each `Played.move` is `None`.
    """

    players: tuple[Player, ...]
    options: Options
    day: date
    first: Any
    line: tuple[Played, ...]
    last: Any
    outcome: Outcome | None


@frozen
class Remark:
    """A judgement of one move."""

    text: str
    tone: Literal["good", "bad", "neutral"] = "neutral"


@frozen
class Review:
    """A judgement of a line, which the host draws as a graph and as marks in the move list.

    `values[0]` belongs to the start and `values[n]` to the position after `n` moves; `None`
    leaves a point out. `remarks` and `estimates`, the values that are not proved, use the same
    numbers.
    """

    title: str
    values: tuple[float | None, ...]
    remarks: Mapping[int, Remark] = field(factory=dict)
    estimates: frozenset[int] = field(default=frozenset(), kw_only=True)
    figures: tuple[Figure, ...] = field(default=(), kw_only=True)
    summary: str = field(default="", kw_only=True)
