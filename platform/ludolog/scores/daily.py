"""The daily puzzles. Their state comes straight from the list of matches."""

from contextlib import suppress
from datetime import date
from functools import partial
from typing import Literal

from attrs import frozen

from ludolog.api import LudologError
from ludolog.engine.dealing import Deal, deal
from ludolog.engine.rules import Rules
from ludolog.matches.library import Library
from ludolog.matches.outcomes import by_solver
from ludolog.matches.summary import Summary
from ludolog.scores.tables import Streak, day_streak


@frozen
class Daily:
    day: date
    state: Literal["new", "open", "done", "failed"]
    """"failed" is a puzzle that was lost, or left to the solver."""
    match: str
    """The match to resume or to replay, or "" while the state is "new"."""
    streak: Streak


def has_daily(rules: Rules) -> bool:
    return rules.info.seats == 1


def daily_job(rules: Rules, day: date | None = None) -> "partial[Deal]":
    """Return a slow call that deals a day's puzzle, by default today's."""
    if not has_daily(rules):
        raise LudologError(f"{rules.info.title} has no daily puzzle: it is not a game for one.")
    return partial(deal, rules, {}, day=day or date.today())


def daily_status(library: Library, game: str, today: date | None = None) -> Daily:
    today = today or date.today()
    tries = [match for match in library.summaries(game=game, daily=True) if match.counts]
    tries.sort(key=lambda match: (match.updated, match.head), reverse=True)
    days = []
    for match in filter(_done, tries):
        with suppress(ValueError):
            days.append(date.fromisoformat(match.header.day))
    streak = day_streak(days, today)
    todays = [match for match in tries if match.header.day == today.isoformat()]
    if done := list(filter(_done, todays)):
        return Daily(today, "done", done[-1].id, streak)
    if unfinished := [match for match in todays if match.outcome is None]:
        return Daily(today, "open", unfinished[0].id, streak)
    return (
        Daily(today, "failed", todays[0].id, streak) if todays else Daily(today, "new", "", streak)
    )


def _done(match: Summary) -> bool:
    """A game that is played for points until it is lost is done when it has a score."""
    outcome = match.outcome
    if outcome is None or by_solver(outcome, match.helped):
        return False
    return bool(outcome.winners or outcome.scores)
