"""The daily puzzles. Their state comes straight from the list of matches."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any, Literal

from attrs import evolve, frozen

from ludolog.api import BadOption, LudologError, Options
from ludolog.base.progress import Progress
from ludolog.engine.dealing import Deal, deal
from ludolog.engine.options import recorded, unraced
from ludolog.engine.rules import Rules
from ludolog.matches.library import Library
from ludolog.matches.outcomes import by_solver
from ludolog.matches.summary import Summary
from ludolog.scores.tables import Streak, day_streak
from ludolog_storage.chain import canonical


@frozen
class Daily:
    day: date
    state: Literal["new", "open", "done", "failed"]
    """"failed" is a puzzle that was lost, or left to the solver."""
    match: str
    """The match to resume or to replay, or "" while the state is "new"."""
    streak: Streak
    late: bool = False
    """Whether that match was begun after its day."""


class Dailies:
    """A game's tries at its daily puzzles."""

    def __init__(self, library: Library, game: str, today: date | None = None) -> None:
        self.today = today or date.today()
        tries = [match for match in library.summaries(game=game, daily=True) if match.counts]
        tries.sort(key=lambda match: (match.updated, match.head), reverse=True)
        self._by_day: dict[date, list[Summary]] = {}
        for match in tries:
            with suppress(ValueError):
                self._by_day.setdefault(date.fromisoformat(match.header.day), []).append(match)
        self.last_options: Options = tries[0].header.options if tries else {}
        self.streak = day_streak(filter(self.kept, self._by_day), self.today)

    def kept(self, day: date) -> bool:
        """Say whether a day counts for the streak: a puzzle of any level was done on time."""
        return any(_done(it) and not it.header.late for it in self._by_day.get(day, ()))

    def on(self, day: date, options: Options | None = None) -> Daily:
        """Return how a day's puzzle stands: that with some recorded options, or else any."""
        tries = [it for it in self._by_day.get(day, ()) if options in (None, it.header.options)]
        done = [match for match in reversed(tries) if _done(match)]
        unfinished = [match for match in tries if match.outcome is None]
        found: Sequence[tuple[Literal["done", "open", "failed"], list[Summary]]]
        found = ("done", done), ("open", unfinished), ("failed", tries)
        for state, matches in found:
            if matches:
                return Daily(day, state, matches[0].id, self.streak, matches[0].header.late)
        return Daily(day, "new", "", self.streak)


def has_daily(rules: Rules) -> bool:
    return rules.info.seats == 1


def daily_options(rules: Rules, options: Options) -> dict[str, Any]:
    """Return a daily puzzle's options as its match records them, or raise `BadOption`."""
    if not has_daily(rules):
        raise LudologError(f"{rules.info.title} has no daily puzzle: it is not a game for one.")
    values = rules.resolve(options)
    if choice := unraced(rules.options, values):
        raise BadOption(f"There is no daily puzzle with {choice}.")
    return recorded(rules.options, values)


def daily_job(rules: Rules, day: date | None = None) -> "partial[Deal]":
    """Return a slow call that deals a day's usual puzzle as on that day, by default today."""
    return partial(deal, rules, daily_options(rules, {}), day=day or date.today())


def daily_deal(rules: Rules, day: date, options: Options, progress: Progress | None = None) -> Deal:
    """Deal a day's puzzle now. Each level has a seed of its own, or one would give another away."""
    if day > (today := date.today()):
        raise LudologError(f"The puzzle of {day} is not out yet.")
    values, usual = daily_options(rules, options), daily_options(rules, {})
    if level := {key: value for key, value in values.items() if value != usual.get(key)}:
        seed = f"daily/{rules.info.id}/{rules.info.rules_version}/{day}/{canonical(level)}"
        dealt = deal(rules, values, seed, progress=progress)
    else:
        dealt = deal(rules, values, day=day, progress=progress)
    return evolve(dealt, origin="daily", day=day.isoformat(), late=day < today)


def daily_status(library: Library, game: str, today: date | None = None) -> Daily:
    """Return how today's puzzles stand, at whatever level."""
    dailies = Dailies(library, game, today)
    return dailies.on(dailies.today)


def _done(match: Summary) -> bool:
    """A game that is played for points until it is lost is done when it has a score."""
    outcome = match.outcome
    if outcome is None or by_solver(outcome, match.helped):
        return False
    return bool(outcome.winners or outcome.scores)
