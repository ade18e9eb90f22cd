"""The messages on the wire. Each is one JSON object, whose `type` names a class here."""

import json
import re
import secrets
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from attrs import field, frozen, validators

from ludolog.api import CHANCE, LudologError, Outcome
from ludolog.base import payloads
from ludolog.base.words import one_line
from ludolog.matches.record import GAME_ID, MAX_SEATS
from ludolog.plugins import gallery
from ludolog_storage.chain import canonical

VERSION = 2
OLDEST = 1
"""Servers and clients speak every version from this one on."""
DEFAULT_PORT = 8642
MAX_NAME = 24
MAX_STEP = 500
"""Moves in one `play`."""
MAX_REQUEST = 64 * 1024
MAX_REPLY = 16 * 1024 * 1024
USUAL_LIMIT, MAX_LIMIT = 1800, 24 * 3600
"""The seconds that a race stays open."""
MAX_SPECTATORS = 64
MAX_TOLD = 100
"""Moves that one `view` tells of."""
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without those that are taken for one another when read aloud or off a screen."""
CODE = re.compile(f"[{CODE_LETTERS}]{{6}}")
TOKEN = re.compile(r"[A-Za-z0-9_-]{32,128}")


class Refusal(LudologError):
    """A request is not carried out. `why` is a word for programs; docs/protocol.md lists them."""

    def __init__(self, why: str, reason: str) -> None:
        super().__init__(reason)
        self.why = why


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(6))


def _number(least: int = 0, most: int = 2**53, **more: Any) -> Any:
    return field(validator=[validators.ge(least), validators.le(most)], **more)


def _name(text: str) -> str:
    return one_line(text, MAX_NAME) or "Player"


def _names(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(_name, texts))


def _sentence(text: str) -> str:
    return one_line(text, 400)


# From a client


@frozen(kw_only=True)
class Hello:
    """What both first messages hold. `games` gives the rules version of each installed game."""

    protocol: int
    name: str = field(converter=_name)
    token: str = field(validator=validators.matches_re(TOKEN), repr=False)
    games: dict[str, int]
    spectator: bool = False


@frozen(kw_only=True)
class Create(Hello):
    game: str = field(validator=validators.matches_re(GAME_ID))
    options: dict[str, bool | int | str] = field(factory=dict)
    limit: int = _number(1, MAX_LIMIT, default=USUAL_LIMIT)
    """Seconds that a race stays open."""


@frozen(kw_only=True)
class Join(Hello):
    code: str = field(validator=validators.matches_re(CODE))


@frozen
class Ready:
    round: int
    """The round to come."""
    ready: bool = True


@frozen(kw_only=True)
class Change:
    """Sets what the room plays, from `round` on. The other fields are those of `Create`."""

    round: int
    game: str = field(validator=validators.matches_re(GAME_ID))
    options: dict[str, bool | int | str] = field(factory=dict)
    limit: int = _number(1, MAX_LIMIT, default=USUAL_LIMIT)


@frozen
class Move:
    move: str
    data: Any


@frozen(kw_only=True)
class Action:
    """A seat's change to its match. `id` rises with each; `after` is the one that it builds on."""

    round: int
    id: int = _number(1)
    after: int = _number()


@frozen(kw_only=True)
class Play(Action):
    moves: tuple[Move, ...] = field(validator=[validators.min_len(1), validators.max_len(MAX_STEP)])


@frozen(kw_only=True)
class Undo(Action):
    pass


@frozen(kw_only=True)
class Redo(Action):
    pass


@frozen
class Concede:
    round: int


@frozen
class Claim:
    """Takes the win of a duel whose rival has vanished."""

    round: int


@frozen
class Watch:
    member: int


@frozen
class Remove:
    member: int


@frozen
class Leave:
    close: bool = False
    """Whether the room ends for everyone."""


# From the server


@frozen(kw_only=True)
class Welcome:
    """The terms of the messages that follow. From version 2 on, it comes again when they change."""

    code: str = field(validator=validators.matches_re(CODE))
    member: int
    game: str = field(validator=validators.matches_re(GAME_ID))
    rules: int
    options: dict[str, bool | int | str]
    label: str = field(converter=_sentence)
    limit: int = _number(0, MAX_LIMIT)
    """0 in a duel."""


Status: TypeAlias = Literal[
    "", "playing", "won", "lost", "drew", "gave-up", "timed-out", "called-off"
]


@frozen(kw_only=True)
class Person:
    """A member of a room. `status` and the figures after it are those of the latest round."""

    member: int
    name: str = field(converter=_name)
    spectator: bool
    ready: bool
    online: bool
    left: bool
    status: Status = ""
    moves: int = _number(default=0)
    progress: float | None = field(
        default=None, validator=validators.optional([validators.ge(0), validators.le(1)])
    )
    time: int = _number(default=0)
    points: int = _number(default=0)
    """Over all the rounds."""


Phase: TypeAlias = Literal["lobby", "countdown", "playing", "over"]


@frozen(kw_only=True)
class Roster:
    """The state of a room. `clock` counts milliseconds from the start, so it begins negative."""

    round: int = _number()
    phase: Phase
    clock: int = _number(-(2**53))
    people: tuple[Person, ...] = field(validator=validators.max_len(2 * MAX_SEATS + MAX_SPECTATORS))
    fastest: int | None = None
    fewest: int | None = None
    notice: str = field(default="", converter=_sentence)
    claim: int | None = field(
        default=None, validator=validators.optional([validators.ge(0), validators.le(2**53)])
    )
    """The clock from which a duel can be claimed, while one of its players is away."""
    games: tuple[str, ...] = ()
    """Those that the room can change to."""


@frozen(kw_only=True)
class Start:
    """Opens the match that the updates after it belong to.

    `members` sit in its first seats, and computers in any others.
    """

    round: int
    seat: int
    members: tuple[int, ...]
    players: tuple[str, ...] = field(converter=_names)
    setup: Any = None


@frozen(kw_only=True)
class Update:
    """News of a match. `acked` is the id of the receiver's last action that the log holds."""

    acked: int = _number()
    clock: int = _number()


@frozen
class Entry:
    kind: str
    payload: dict[str, Any]


@frozen(kw_only=True)
class Events(Update):
    """The events of a game without secrets, from number `first` on."""

    first: int = _number(1)
    events: tuple[Entry, ...]


@frozen(kw_only=True)
class Told:
    """The match's move with this `number`, in the words that the game has for the receiver."""

    number: int = _number(1)
    seat: int = _number(CHANCE, MAX_SEATS - 1)
    text: str = field(converter=_sentence)


@frozen(kw_only=True)
class View(Update):
    """All that the receiver may know of a game with secrets."""

    view: Any
    tally: Any
    turn: tuple[int, ...]
    outcome: Outcome | None
    told: tuple[Told, ...] = field(default=(), validator=validators.max_len(MAX_TOLD))
    """The moves since the last update, where several play."""


@frozen
class Transcript:
    """The whole match, as the text of a save file."""

    text: str


@frozen
class Refused:
    """Turns down a request, or the action `id`. After a `final` one, do not connect again."""

    why: str
    reason: str = field(converter=_sentence)
    id: int | None = None
    final: bool = False


REQUESTS: Mapping[str, type] = {
    "create": Create,
    "join": Join,
    "ready": Ready,
    "change": Change,
    "play": Play,
    "undo": Undo,
    "redo": Redo,
    "concede": Concede,
    "claim": Claim,
    "watch": Watch,
    "remove": Remove,
    "leave": Leave,
}
REPLIES: Mapping[str, type] = {
    "welcome": Welcome,
    "room": Roster,
    "start": Start,
    "events": Events,
    "view": View,
    "record": Transcript,
    "refused": Refused,
}
_TYPES = {kind: name for name, kind in (*REQUESTS.items(), *REPLIES.items())}


def encode(message: object, version: int = VERSION) -> str:
    """Return a message without the fields that came after a version, which would refuse them."""
    data = payloads.plain(message)
    if version < 2 and isinstance(message, Roster):
        del data["claim"], data["games"]
        for person in data["people"]:
            del person["points"]
    if version < 2 and isinstance(message, View):
        del data["told"]
    return canonical({"type": _TYPES[type(message)], **data})


def decode(text: str | bytes, kinds: Mapping[str, type]) -> Any:
    """Return one of `REQUESTS` or `REPLIES`, or raise `Refusal`."""
    try:
        if not isinstance(text, str):
            raise ValueError("it is not text")
        data = json.loads(text, parse_constant=int)
        if not isinstance(data, dict):
            raise ValueError("it is not a JSON object")
        # Before all else, since another version may have other fields.
        if (version := data.get("protocol", VERSION)) not in range(OLDEST, VERSION + 1):
            raise Refusal(
                "protocol",
                f"The server speaks protocol {VERSION}, and this program {version!r:.20}. "
                "Install the same version of Ludolog on both.",
            )
        name = data.pop("type", None)
        if not isinstance(name, str) or name not in kinds:
            raise ValueError(f"there is no type {name!r:.40}")
        return payloads.typed(data, kinds[name])
    except (ValueError, RecursionError) as error:
        raise Refusal("malformed", f"A message cannot be read: {error!s:.200}.") from error


def check_game(game: str, title: str, wanted: int, installed: int | None) -> None:
    """Raise a `Refusal` that says what to install, unless a player has the room's rules."""
    if installed is None:
        raise Refusal(
            "game",
            f"This room plays {title}. Install the plugin with the game '{game}', rules version "
            f"{wanted}, from the Plugins screen or with `ludolog plugins install`. "
            f"{gallery.advice(game)}".rstrip(),
        )
    if installed != wanted:
        raise Refusal(
            "game",
            f"This room plays {title} by rules version {wanted}, and you have version "
            f"{installed}. Install the release of '{game}' that has version {wanted}.",
        )
