"""Rules that check the calls into the game, whoever makes them."""

import pickle
import re
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial
from inspect import formatannotation
from pathlib import Path
from random import Random
from typing import Any, get_type_hints

from attrs import frozen

from ludolog.api import (
    CHANCE,
    Game,
    IllegalMove,
    Image,
    LudologError,
    Options,
    Reaction,
    Run,
    Scene,
    Work,
)
from ludolog.base import payloads
from ludolog.base.errors import PluginError
from ludolog.base.progress import Progress
from ludolog.check import legibility, pictures, scenes, versions
from ludolog.check.reach import Reach
from ludolog.check.sameness import difference
from ludolog.check.typed import mistyped
from ludolog.drawing.shapes import walk
from ludolog.engine.rules import Rules, name_of

# Help may improve as `work.cache` fills. `generate` is repeated in another process instead.
_NOT_REPEATED = {"generate", "hint", "play_out", "par", "review", "analyse", "solve"}
# Copying a call's arguments costs far more than the call, so later ones are only sampled.
_FIRST_CALLS, _THEN_EVERY = 200, 7
_STORABLE = "Give each field a value of its declared type, such as a tuple and not a list."
# What to return, where the annotation says only `Any`.
_RESULTS = {
    **dict.fromkeys(("generate", "complete"), "the setup"),
    **dict.fromkeys(("start", "apply"), "the new state"),
    **dict.fromkeys(("chance", "bot", "read_move"), "a move"),
    "view": "the view",
    "tally": "the new tally",
}
_PICKLABLE = "Use classes and functions from the top level of a module, and no lambda."


@frozen
class Fault:
    """A breach of the contract: the check that found it, what to mend, and where it showed."""

    check: str
    text: str
    where: str

    def __str__(self) -> str:
        return f"{self.check}: {self.text}" + (f" ({self.where})" if self.where else "")


class Watched(Rules):
    """Rules that check each call, keep the first fault of each kind, and let play go on."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules.game, rules.cache)
        self.faults: dict[tuple[str, str], Fault] = {}
        self.remarks: dict[str, str] = {}
        """What an author should know, though it is no fault: the first of each kind."""
        self.reached = Reach()
        self.pictures = set[Path]()
        self.nodes_drawn = 0
        self.seats = self.info.seats
        """Of the match that is being played."""
        self.stand_in: Callable[[int, Callable[[], Any]], Any] = lambda _, think: think()
        """Gives a computer's move from its seat and a call that asks the computer itself."""
        self.where = ""
        self._changes = scenes.Changes()
        self._calls = Counter[str]()

    def note(self, check: str, kind: str, text: str) -> None:
        self.faults.setdefault((check, kind), Fault(check, text, self.where))

    def needs_version_2(self, used: Iterable[str]) -> None:
        for name in used if self.info.api_version < 2 else ():
            self.note("api version", "", versions.advice(name))

    def legible(self, texts: Iterable[str]) -> None:
        for glyph, text in legibility.missing_glyphs(texts):
            self.remarks.setdefault(glyph, text)

    def note_error(self, error: BaseException, check: str = "errors", advice: str = "") -> None:
        """Note an exception, with the line that raised it."""
        cause = error
        while cause.__cause__ is not None:
            cause = cause.__cause__
        frames = traceback.extract_tb(cause.__traceback__) if cause is not error else []
        line = f" at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
        fault = error if isinstance(error, PluginError) else PluginError()
        text = (fault.what or str(error)).rstrip(".")
        if method := fault.returned_by:
            result = get_type_hints(getattr(Game, method))["return"]
            name = re.sub(r"[\w.]+\.(?=\w)", "", formatannotation(result))
            check, advice = "errors", f"Return {_RESULTS.get(method, name)}."
        self.note(check, line or text[:20], f"{text}{line}. {advice}".strip())

    def can(self, ability: Callable[..., object]) -> bool:
        return name_of(ability) != "warm_up" and super().can(ability)  # It may take minutes.

    def call_named(self, method: str, *arguments: Any) -> Any:
        if getattr(type(self.game), method) is getattr(Game, method):
            return super().call_named(method, *arguments)
        self._calls[method] += 1
        if self._calls[method] > _FIRST_CALLS and self._calls[method] % _THEN_EVERY:
            return self._inspected(method, super().call_named(method, *arguments))
        given = [value for value in arguments if not isinstance(value, Random | Work)]
        before = self.pickled(f"What {method}() is given", [vars(self.game), given])
        again = [copy(value) if isinstance(value, Random) else value for value in arguments]
        try:
            result = super().call_named(method, *arguments)
        finally:
            pure = self._untouched(method, before, given)
        if pure and method not in _NOT_REPEATED:
            try:
                self._repeats(method, result, super().call_named(method, *again))
            except IllegalMove as refusal:
                self._repeats(method, result, refusal)
        if arguments and isinstance(arguments[-1], Work):
            self.pickled(f"The result of {method}()", result)
        return self._inspected(method, result)

    def run(self, request: Run, rng: Random, progress: Progress | None = None) -> Reaction:
        name, twin = f"The task '{request.label}'", copy(rng)
        self.pickled(name, request)
        result = super().run(request, rng, progress)
        self.pickled(f"The result of the task '{request.label}'", result)
        self._repeats(request.label, result, super().run(request, twin, progress))
        return result

    def bot(
        self, view: Any, seat: int, values: Options, rng: Random, progress: Progress | None = None
    ) -> Any:
        # The host's own opponent is not under test, so it need not think hard.
        values = values if self.can(Game.bot) else {**values, "level": "easy"}
        return self.stand_in(seat, partial(super().bot, view, seat, values, rng, progress))

    def turn(self, state: Any) -> tuple[int, ...]:
        seats = super().turn(state)
        if self.info.most_seats and any(seat not in range(CHANCE, self.seats) for seat in seats):
            text = f"turn() gives {seats} in a match of {self.seats} seats."
            self.note("errors", "seats", f'{text} In generate(), read options["players"].')
        return seats

    def pack(self, move: Any) -> tuple[str, Any]:
        if type(move) in self.game.moves.values():
            self.stores("The move", move, type(move))
        return super().pack(move)

    def pickled(self, what: str, value: Any) -> bytes | None:
        """Return a value as it would go to a worker process, or note that it cannot."""
        try:
            return pickle.dumps(value)
        except Exception as error:
            text = f"{what} cannot go to a worker process: {error}. {_PICKLABLE}"
            self.note("workers", str(error)[:40], text)
            return None

    def stores(self, what: str, value: Any, kind: type) -> None:
        """Note a value that does not come back from its stored form as it was."""
        try:
            problem = difference(value, payloads.typed(payloads.stored(value), kind))
        except Exception as error:
            problem = str(error).rstrip(".")
        if problem:
            text = f"{what} {value!r:.80} does not survive the log: {problem}. {_STORABLE}"
            self.note("round trip", what, text)

    def _untouched(self, method: str, before: bytes | None, given: Sequence[Any]) -> bool:
        now = [vars(self.game), given]
        if before is None or before == self.pickled(f"What {method}() is given", now):
            return True
        old_game, old_given = pickle.loads(before)
        if change := difference(old_game, vars(self.game), "self"):
            text = f"{method}() changed the game object: {change}. Keep data in the state."
        elif change := difference(old_given, given, "argument"):
            text = f"{method}() changed what it was given: {change}. Return a new value instead."
        else:
            return True
        self.note("purity", method, text)
        return False

    def _repeats(self, method: str, first: Any, second: Any) -> None:
        if change := difference(first, second, "result"):
            text = (
                f"{method}() gave two answers for the same arguments: {change}. Draw only from "
                "`rng`, and read no clock or global variable."
            )
            self.note("determinism", method, text)

    def _inspected(self, method: str, result: Any) -> Any:
        if method == "scene":
            self._inspect_scene(result)
        elif method in ("generate", "complete"):
            self.stores("The setup", result, self.game.setup_type)
        elif method == "tally":
            self.stores("The tally", result, type(self.game.first_tally))
        else:
            for kind, text in mistyped(result):
                self.note("errors", kind, f"In the result of {method}(): {text}")
        return result

    def _inspect_scene(self, scene: Scene) -> None:
        changed = self._changes.of(scene)
        if flaws := list(scenes.flaws(scene, changed)):
            for kind, text in flaws:
                self.note("scenes", kind, text)
            self._changes = scenes.Changes()
            return
        self.reached.see(scene)
        self.needs_version_2(versions.later_in_scene(changed))
        self.legible(legibility.texts_of_scene(changed))
        for board, part in zip(scene.boards, changed.boards, strict=True):
            self.nodes_drawn += len(scenes.keys_of(board.nodes))
            if (board.holds or board.double_taps) and not self.can(Game.interact):
                text = f"The board {board.key!r} asks for holds or double taps. Write interact()."
                self.note("scenes", "interact", text)
            if self._calls["scene"] % _THEN_EVERY**2 == 1:
                for text in legibility.lost_colours(board):
                    self.remarks.setdefault("colour", text)
            for node, *_ in walk(part.nodes):
                if isinstance(node, Image) and node.source not in self.pictures:
                    self.pictures.add(node.source)
                    if text := pictures.flaw(self.game, node.source):
                        self.note("pictures", text[:12], text)


def refusal(rules: Watched, method: str, *arguments: Any) -> LudologError | None:
    """Call the game, and return the error that it raises, if any."""
    try:
        rules.call_named(method, *arguments)
    except LudologError as error:
        return error
    return None
