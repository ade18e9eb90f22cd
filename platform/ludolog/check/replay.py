"""Deals and replays matches in another process, where nothing is left of the live play."""

from collections.abc import Callable, Sequence
from functools import partial
from queue import SimpleQueue
from typing import Any

from attrs import frozen

from ludolog.api import LudologError, Options, Puzzle
from ludolog.base.progress import Progress
from ludolog.base.workers import Workers
from ludolog.check.sameness import difference
from ludolog.check.watched import Watched
from ludolog.engine.dealing import Deal, deal, deal_puzzle
from ludolog.engine.rules import Rules
from ludolog.matches.match import Match
from ludolog.matches.playback import Playback
from ludolog.matches.record import Record
from ludolog_storage.chain import Event

_ADVICE = (
    "Keep all that play depends on in the setup and the moves, not in a global variable, and sort "
    "a set of strings before going through it."
)


@frozen
class Trace:
    """A match as it was played live."""

    where: str
    options: Options
    seed: int
    setup: Any
    events: Sequence[Event]
    end: dict[str, Any]
    puzzle: Puzzle | None = None


def dealt(rules: Rules, options: Options, seed: int, puzzle: Puzzle | None) -> Deal:
    return deal_puzzle(rules, puzzle, options, seed=seed) if puzzle else deal(rules, options, seed)


def _ending(match: Playback) -> dict[str, Any]:
    return {"state": match.state(match.cursor), "tally": match.tally}


def trace(where: str, seed: int, setup: Any, match: Match, events: Sequence[Event]) -> Trace:
    return Trace(where, match.header.options, seed, setup, events, _ending(match))


def check_replays(rules: Watched, traces: Sequence[Trace]) -> None:
    posted, answers = SimpleQueue[Callable[[], None]](), list[Any]()
    workers = Workers(posted.put)
    try:
        job = partial(_repeat, Rules(rules.game, rules.cache), traces)
        workers.submit(job, answers.append, answers.append)
        while not answers:
            posted.get()()
    finally:
        workers.close()
    if isinstance(answers[0], Exception):
        reason = str(answers[0]).strip().splitlines()[-1]
        rules.note("workers", "game", f"The game does not run in a worker process: {reason}")
        return
    for live, (setup, end) in zip(traces, answers[0], strict=True):
        rules.where = live.where
        if change := difference(live.setup, setup, "setup"):
            text = f"One seed gave two setups: {change}. In generate(), draw only from `rng`."
            rules.note("determinism", "generate", text)
        if change := end if isinstance(end, str) else difference(live.end, end):
            rules.note("replay", "end", f"The replay is not the live match: {change}. {_ADVICE}")


def _repeat(
    rules: Rules, traces: Sequence[Trace], progress: Progress | None = None
) -> list[tuple[Any, Any]]:
    ends: list[Any] = []
    for live in traces:  # All replays come first, as they must not lean on `generate`.
        try:
            ends.append(_ending(Playback(Record(live.events), rules, strict=True)))
        except LudologError as error:
            ends.append(str(error).rstrip("."))
    setups = [dealt(rules, live.options, live.seed, live.puzzle).setup for live in traces]
    return list(zip(setups, ends, strict=True))
