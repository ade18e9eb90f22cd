"""Challenges: a puzzle, and perhaps a run on it, as a code that fits a message or a QR code."""

import json
import re
import zlib
from base64 import b32decode, b32encode
from bisect import bisect_right
from contextlib import suppress
from typing import Any

from attrs import field, frozen, validators

from ludolog.api import Game, LudologError, Options
from ludolog.base import payloads
from ludolog.base.progress import Progress
from ludolog.base.words import one_line
from ludolog.engine.dealing import Deal, read_puzzles, secret_seed
from ludolog.engine.ghost import STEPS, Ghost
from ludolog.engine.options import recorded, unraced
from ludolog.engine.rules import Rules
from ludolog.host import same_deal
from ludolog.matches.outcomes import by_solver
from ludolog.matches.playback import Playback
from ludolog.matches.record import GAME_ID

VERSION = 1
MAX_BYTES = 64 * 1024
"""Of a code's content, unpacked."""
LINK = "#challenge="

_CODE = re.compile(r"\bLUDO([0-9]{1,3})-([A-Z0-9\s]*)", re.IGNORECASE | re.ASCII)
_DAMAGED = "This challenge code is damaged or cut off. Copy all of it again."


class BadCode(LudologError):
    """A text is no whole challenge code."""


@frozen
class Challenge:
    """What a code holds. It is stored as a list, in this order."""

    game: str = field(validator=validators.matches_re(GAME_ID))
    rules: int = field(validator=validators.ge(1))
    options: dict[str, bool | int | str]
    """Those that are not at their defaults."""
    label: str | None
    """The subtitle, unless the options give it."""
    puzzle: Any
    """The game's own line for the puzzle, or else the data of its public setup."""
    seed: str = field(validator=validators.max_len(64))
    """In a game of chance, so that both runs have the same luck."""
    ghost: Ghost | None

    @property
    def code(self) -> str:
        *parts, ghost = payloads.plain(self).values()
        data = [*parts, ghost and [*ghost.values()]]
        text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")
        if len(text) > MAX_BYTES:
            raise LudologError("This puzzle is too large for a challenge code.")
        return f"LUDO{VERSION}-{b32encode(zlib.compress(text, 9)).decode().rstrip('=')}"

    def dealt(self, rules: Rules, progress: Progress | None = None) -> Deal:
        """Return its deal, once the game has accepted the puzzle. It suits a worker."""
        defaults = {option.key: option.default for option in rules.options}
        if self.rules > rules.info.rules_version or self.options.keys() - defaults.keys():
            raise LudologError(f"This challenge needs a newer version of {rules.info.title}.")
        options = defaults | self.options
        if why := why_not(rules, options):
            raise BadCode(why)
        try:
            if isinstance(self.puzzle, str):
                setup = read_puzzles(rules, self.puzzle)[0].setup
            else:
                setup = rules.unpack("setup", self.puzzle, self.rules)
            rules.call(Game.start, setup)
        except (ValueError, LudologError) as error:
            raise BadCode(f"This challenge holds no puzzle that can be played: {error}") from error
        return Deal(
            game=self.game,
            options=recorded(rules.options, options),
            label=rules.label(options) if self.label is None else one_line(self.label),
            setup=setup,
            seed=self.seed or secret_seed(),
            origin="challenge",
            ghost=self.ghost,
        )


def why_not(rules: Rules, options: Options) -> str:
    """Say why a match with these options makes no challenge, or return ""."""
    if rules.info.seats > 1:
        return f"{rules.info.title} makes no challenge: it is not a game for one."
    choice = unraced(rules.options, options)
    return choice and f"A match with {choice} makes no challenge: it cannot be raced."


def of_deal(rules: Rules, dealt: Deal, ghost: Ghost | None = None) -> Challenge:
    if why := why_not(rules, dealt.options):
        raise LudologError(why)
    defaults = {option.key: option.default for option in rules.options}
    return Challenge(
        dealt.game,
        rules.info.rules_version,
        {key: it for key, it in dealt.options.items() if it != defaults.get(key, it)},
        None if dealt.label == rules.label({**defaults, **dealt.options}) else dealt.label,
        _puzzle(rules, dealt.setup),
        dealt.seed if rules.can(Game.chance) else "",
        ghost,
    )


def of_match(match: Playback, with_result: bool) -> Challenge:
    ghost = ghost_of(match) if with_result else None
    return of_deal(match.rules, same_deal(match, "challenge"), ghost)


def ghost_of(match: Playback) -> Ghost | None:
    """Return a match's run, if one person played it from its start to its end."""
    outcome, record = match.outcome, match.record
    whole = len(match.players) == 1 and match.header.origin != "continued"
    if outcome is None or not whole or by_solver(outcome, record.helped):
        return None
    clock, made = record.last.clock, list(record.positions.values())
    moments = (clock * step // STEPS for step in range(1, STEPS))
    reached = (made[bisect_right(made, at, key=lambda it: it.clock) - 1] for at in moments)
    shares = [match.rules.progress(match.view(0, it)) for it in (made[0], *reached, match.cursor)]
    percents = tuple(round(100 * share) for share in shares if share is not None)
    return Ghost(match.players[0].name, clock, bool(outcome.winners), bool(record.helped), percents)


def link(address: str, code: str) -> str:
    """Return the link that opens a code in the web app at an address, or "" if there is none."""
    return address and f"{address.partition('#')[0]}{LINK}{code}"


def holds_code(text: str) -> bool:
    """Tell a message or a link with a code, whole or not, from other texts."""
    return len(text) <= 2 * MAX_BYTES and _CODE.search(text) is not None


def read(text: str) -> Challenge:
    """Return the challenge in a text. Other words may surround its code, and lines may break it."""
    found = _CODE.search(text[: 2 * MAX_BYTES])
    if found is None:
        raise BadCode(f"That is no challenge code. One begins with LUDO{VERSION}-.")
    if int(found[1]) != VERSION:
        raise BadCode("This challenge code needs a newer Ludolog.")
    # The packed bytes know their own end, so what follows them does no harm.
    letters = re.sub(r"\s|9.*", "", found[2], flags=re.DOTALL).replace("8", "B")
    letters += "A" * (-len(letters) % 8)
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(b32decode(letters, casefold=True, map01="I"), MAX_BYTES + 1)
        if not unpacker.eof:
            raise ValueError("it has no end within the limit")
        *parts, ghost = json.loads(content, parse_constant=int)
        ghost = ghost and dict(zip(Ghost.__match_args__, ghost, strict=True))
        data = dict(zip(Challenge.__match_args__, [*parts, ghost], strict=True))
        challenge: Challenge = payloads.typed(data, Challenge)
    except (zlib.error, ValueError, TypeError, RecursionError) as error:
        raise BadCode(_DAMAGED) from error
    return challenge


def _puzzle(rules: Rules, setup: Any) -> Any:
    """The game's own line is shorter than its data, and holds no stored solution."""
    public = rules.public_setup(setup)
    if not rules.secrets and rules.can(Game.position):
        with suppress(LudologError):
            line = rules.position(rules.call(Game.start, setup))
            first, *more = read_puzzles(rules, line)
            same = rules.position(rules.call(Game.start, first.setup)) == line
            if rules.can(Game.public_setup):
                same = rules.public_setup(first.setup) == public
            if same and not (more or first.asks):
                return line
    return rules.plain(public)
