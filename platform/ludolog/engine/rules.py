"""A game as the host calls it: guarded, with a default for each ability that it lacks."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from types import NoneType
from typing import Any, TypeVar, TypeVarTuple

from attrs import evolve, fields, has

from ludolog.api import (
    BadOption,
    Frame,
    Game,
    Hint,
    LudologError,
    MalformedMove,
    Option,
    Options,
    Outcome,
    Player,
    Reaction,
    Review,
    Run,
    Scene,
    Solution,
    Sound,
    Work,
)
from ludolog.base import payloads
from ludolog.base.errors import PluginError
from ludolog.base.progress import Progress, Reporting
from ludolog.engine import options
from ludolog_storage.chain import canonical

MAX_MOVE_TEXT = 10_000

# Any other method may return anything but None.
_RESULTS: dict[str, type | tuple[type, ...]] = {
    "scene": Scene,
    "paper": Scene,
    "grade": str,
    "outcome": (Outcome, NoneType),
    "interact": (Reaction, NoneType),
    "turn": (int, tuple),
    "progress": (int, float),
    "hint": Hint,
    "review": Review,
    "solve": Solution,
    "concede": Outcome,
    "sound": (Sound, NoneType),
    "upgrade": tuple,
    "stats": Mapping,
    **dict.fromkeys(("check_options", "analyse", "warm_up"), object),
    **dict.fromkeys(("describe", "write_move", "position", "diagram", "par", "export"), str),
    **dict.fromkeys(("legal_moves", "read_puzzles", "play_out"), Sequence),
}
SINCE = dict.fromkeys(("concede", "export", "grade", "paper", "public_setup", "sound"), 2)
"""The API version of each later ability. An older game may have a method of that name by chance."""

Given = TypeVarTuple("Given")
Result = TypeVar("Result")


def name_of(method: Callable[..., object] | str) -> str:
    """Return a method's name. Programs that were written for 0.1.0 give the name itself."""
    return method if isinstance(method, str) else method.__name__


class Rules:
    """Calls a game. Whatever that raises leaves as a `LudologError`. It pickles, for workers."""

    def __init__(self, game: Game, cache: Path | None = None) -> None:
        self.game = game
        self.info = game.info
        self.cache = cache
        self._abilities = frozenset(
            name
            for name, default in vars(Game).items()
            if callable(default)
            and getattr(type(game), name) is not default
            and SINCE.get(name, 1) <= game.info.api_version
        )
        self._names = {kind: name for name, kind in game.moves.items()}
        self.secrets = self.can(Game.view)
        self.seat_counts = range(self.info.seats, (self.info.most_seats or self.info.seats) + 1)
        self.options = self._all_options()
        self.redeals = self.secrets and not self.info.free_undo
        """Whether a restart needs a new deal, since the player has seen some of the old one."""
        self.concedes = self.info.seats > 1 or self.can(Game.concede)
        """Whether a player outside a room may give up."""

    def can(self, ability: Callable[..., object]) -> bool:
        """Say whether the game overrides a method, as in `can(Game.hint)`."""
        return name_of(ability) in self._abilities

    def call(self, method: Callable[[Game, *Given], Result], *arguments: *Given) -> Result:
        """Call the game's own version of a method, as in `call(Game.start, setup)`."""
        result: Result = self.call_named(name_of(method), *arguments)
        return result

    def slow(
        self,
        method: Callable[[Game, *Given, Work], Result],
        *arguments: *Given,
        progress: Progress | None = None,
    ) -> Result:
        """Call a method whose last parameter is `work`."""
        result: Result = self.call_named(name_of(method), *arguments, self._work(progress))
        return result

    def job(
        self, method: Callable[[Game, *Given, Work], Result], *arguments: *Given
    ) -> Callable[..., Result]:
        """Return a slow call for a worker. It takes the keyword `progress`."""
        return partial(self.slow, method, *arguments)

    def call_named(self, method: str, *arguments: Any) -> Any:
        """Call a method of the game by its name, and check the type of its result."""
        result = self.guard(method, getattr(self.game, method), *arguments)
        expected = _RESULTS.get(method)
        if not (isinstance(result, expected) if expected else result is not None):
            raise self.fault(f"{method}() returned {result!r:.60}", returned_by=method)
        return result

    def guard(self, name: str, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call any function of the game's."""
        try:
            return function(*arguments)
        except LudologError:
            raise
        except (Exception, SystemExit) as error:
            logging.getLogger("ludolog").info("%s raised", self.info.id, exc_info=True)
            raise self.fault(f"{name}() raised {type(error).__name__}: {error!s:.200}") from error

    def fault(self, what: str, returned_by: str = "") -> PluginError:
        error = PluginError(f"The game '{self.info.id}' has a fault: {what}")
        error.what, error.returned_by = what, returned_by
        return error

    def resolve(self, given: Options) -> dict[str, Any]:
        """Return every option's value, or raise `BadOption`."""
        values = options.resolve(self.options, given)
        if self.info.most_seats and values.get("people", 0) > values["players"]:
            raise BadOption(f"{values['people']} people do not fit {values['players']} seats.")
        self.call(Game.check_options, values)
        return values

    def seating(self, values: Options) -> tuple[int, int]:
        """Return how many people and computers play with these options. People sit first."""
        if self.info.most_seats:
            people = values.get("people", values["players"])
            return people, values["players"] - people
        people = 1 if values.get("opponent") == "computer" else self.info.seats
        return people, self.info.seats - people

    def concede(self, state: Any, seat: int, players: Sequence[Player]) -> Outcome:
        """Return the outcome of a match that a seat gives up."""
        outcome = Outcome(tuple(other for other in range(len(players)) if other != seat))
        if self.can(Game.concede):
            outcome = self.call(Game.concede, state, seat)
        if seat in outcome.winners:
            raise self.fault("concede() lets the seat win that gave up")
        return evolve(outcome, message=f"{players[seat].name} gave up. {outcome.message}".strip())

    def public_setup(self, setup: Any) -> Any:
        return self.call(Game.public_setup, setup) if self.can(Game.public_setup) else setup

    def sound(self, before: Any, after: Any) -> Sound | None:
        return self.call(Game.sound, before, after) if self.can(Game.sound) else Sound.PLACE

    def label(self, values: Options) -> str:
        return options.label(self.options, values)

    def turn(self, state: Any) -> tuple[int, ...]:
        seats = self.call(Game.turn, state) if "turn" in self._abilities else 0
        return seats if isinstance(seats, tuple) else (seats,)

    def scene(self, view: Any, frame: Frame) -> Scene:
        scene: Scene = self.call(Game.scene, view, self.completed(frame))
        if not scene.boards:
            raise self.fault("scene() returned no board")
        return scene

    def completed(self, frame: Frame) -> Frame:
        """Return a frame with the default of each preference that it lacks."""
        if len(frame.preferences) == len(self.info.preferences):
            return frame
        defaults = {option.key: option.default for option in self.info.preferences}
        return evolve(frame, preferences={**defaults, **frame.preferences})

    def run(self, request: Run, rng: Random, progress: Progress | None = None) -> Reaction:
        result = self.guard(request.label, request.task, rng, self._work(progress))
        if not isinstance(result, Reaction):
            raise self.fault(f"the task '{request.label}' returned {result!r:.60}")
        return result

    def bot(
        self, view: Any, seat: int, values: Options, rng: Random, progress: Progress | None = None
    ) -> Any:
        if self.can(Game.bot):
            values = options.with_added(self.options, values)
            return self.slow(Game.bot, view, seat, values, rng, progress=progress)
        from ludolog.engine.montecarlo import choose

        level = values.get("level")
        return self.guard("bot", choose, self.game, view, seat, level, rng, self._work(progress))

    def pack(self, move: Any) -> tuple[str, Any]:
        """Return a move's declared name and its data."""
        if type(move) not in self._names:
            raise self.fault(f"{move!r:.60} is of no class in its `moves`")
        return self._names[type(move)], self.plain(move)

    def plain(self, value: Any) -> Any:
        """Return a setup, move, view or tally as the data that JSON would give back."""
        try:
            return payloads.stored(value)
        except Exception as error:
            raise self.fault(f"{value!r:.60} cannot be stored: {error}") from error

    def unpack(self, name: str, data: Any, version: int | None = None) -> Any:
        """Return the move with this name, or the setup for "setup". Raises `ValueError`."""
        current = self.info.rules_version
        if version is not None and version != current:
            if version > current:
                raise LudologError(
                    f"This match needs rules version {version} of '{self.info.id}', and version "
                    f"{current} is installed. Upgrade its plugin."
                )
            for old in range(version, current):
                name, data = self.call(Game.upgrade, old, name, payloads.stored(data))
        kind = self.game.setup_type if name == "setup" else self.game.moves.get(name)
        if kind is None:
            raise ValueError(f"there is no move called {name!r:.40}")
        return payloads.typed(data, kind)

    def describe(self, before: Any, seat: int, move: Any, after: Any) -> str:
        if self.can(Game.describe):
            return str(self.call(Game.describe, before, seat, move, after))
        name, _ = self.pack(move)
        if self.secrets:
            return name.capitalize()
        return f"{name.capitalize()} {self.write_move(move).removeprefix(name + ':')}".strip()

    def write_move(self, move: Any) -> str:
        """By default "2,3", or "name:2,3" in a game with several kinds of move."""
        if self.can(Game.write_move):
            return str(self.call(Game.write_move, move))
        name, data = self.pack(move)
        values = (data.get(it.name, payloads.plain(it.default)) for it in fields(type(move)))
        text = ",".join(payloads.word(value) for value in values)
        return text if len(self._names) == 1 and text else f"{name}:{text}"

    def read_move(self, view: Any, text: str) -> Any:
        """Return a move or a `Reaction`."""
        if len(text) > MAX_MOVE_TEXT:
            raise MalformedMove(f"A move is at most {MAX_MOVE_TEXT:,} characters long.")
        if self.can(Game.read_move):
            return self.call(Game.read_move, view, text.strip())
        forms = []
        for kind, name in self._names.items():
            prefix = f"{name}:" if len(self._names) > 1 or not fields(kind) else ""
            keys = [field.name for field in fields(kind)]
            forms.append(prefix + ",".join(keys).upper())
            if found := re.fullmatch(f"(?:{re.escape(name)}:?)?(.*)", text.strip()):
                with suppress(ValueError):
                    if text.strip().startswith(prefix.rstrip(":")):
                        values = payloads.words(found[1])
                        return self.unpack(name, dict(zip(keys, values, strict=True)))
        raise MalformedMove(f"{text!r:.40} is not a move. Write {' or '.join(forms)}.")

    def position(self, view: Any) -> str:
        if self.can(Game.position):
            return str(self.call(Game.position, view))
        return canonical(self.plain(view)) if has(type(view)) else repr(view)

    def diagram(self, view: Any) -> str:
        return str(self.call(Game.diagram, view)) if self.can(Game.diagram) else self.position(view)

    def progress(self, view: Any) -> float | None:
        if not self.can(Game.progress):
            return None
        return min(max(float(self.call(Game.progress, view)), 0.0), 1.0)

    def _all_options(self) -> tuple[Option, ...]:
        info, own = self.info, self.info.options
        searches = self.can(Game.legal_moves) and not (self.secrets or self.can(Game.bot))
        computers = info.seats > 1 and (searches or self.can(Game.bot))
        levels = computers and searches and all(option.key != "level" for option in own)
        if info.most_seats:
            level = evolve(options.LEVEL, when={})
            return (*options.company(info, computers), *[level] * levels, *own)
        return (options.opponent(info.seats), *[options.LEVEL] * levels, *own) if computers else own

    def _work(self, progress: Progress | None) -> Work:
        cache = self.cache
        if cache is not None:
            try:
                cache.mkdir(parents=True, exist_ok=True)
            except OSError:
                cache = None
        return Reporting(cache, progress)
