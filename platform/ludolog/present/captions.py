"""The words with which lists describe a match."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import TYPE_CHECKING

from ludolog.base.words import clock_text, counted, joined
from ludolog.engine.ghost import Ghost
from ludolog.matches.match import Match
from ludolog.matches.playback import Playback
from ludolog.matches.record import Header
from ludolog.matches.summary import Summary

if TYPE_CHECKING:
    from ludolog.host.collections import Collection


def ago(stamp: str, now: datetime | None = None) -> str:
    """Say when a logged time was, as in "2 hours ago" or "24 December", by the local clock."""
    now = (now or datetime.now()).astimezone()
    try:
        then = datetime.fromisoformat(stamp).astimezone()
    except (ValueError, OverflowError, OSError):
        return stamp[:10]
    minutes, days = int((now - then).total_seconds() // 60), (now.date() - then.date()).days
    if 0 <= minutes < 60:
        return f"{counted(minutes, 'minute')} ago" if minutes else "just now"
    if minutes >= 0 and days == 0:
        return f"{counted(minutes // 60, 'hour')} ago"
    if 0 < days < 7:
        return "yesterday" if days == 1 else f"{days} days ago"
    return day_and_month(then) + ("" if then.year == now.year else f" {then.year}")


def name_of(match: Summary) -> str:
    return match.name or match.header.title


def kind_of(match: Summary) -> str:
    """Return a line such as "Daily · 9×9 · Medium", with the game if the name hides it."""
    header = match.header
    return joined(header.title if match.name else "", subtitle(header))


def subtitle(header: Header) -> str:
    """Return a line such as "Daily of 3 May, late · 9×9 · Medium"."""
    occasion = "Daily" if header.day else "Challenge" if header.origin == "challenge" else ""
    if header.late:
        with suppress(ValueError):
            occasion = f"Daily of {day_and_month(date.fromisoformat(header.day))}, late"
    return joined(occasion, header.label)


def day_and_month(day: date) -> str:
    return f"{day.day} {day:%B}"


def run_of(ghost: Ghost) -> str:
    """Say how an earlier run ended."""
    deed, how = "solved it in" if ghost.won else "lost it after", ", with help" * ghost.helped
    return f"{ghost.name or 'Someone'} {deed} {clock_text(ghost.clock)}{how}."


def effort(match: Summary) -> str:
    return joined(counted(match.moves, "move"), clock_text(match.clock))


def standing(match: Playback) -> str:
    """Say why a match stays out of the tables, or out of the time table, if it does."""
    if match.unranked:
        return f"Unranked, since {match.unranked}."
    return match.untimed and f"Not timed, since {match.untimed}."


def copy_warning(match: Match) -> str:
    """Say what playing a match may cost another, if anything."""
    if not (originals := match.originals()):
        return ""
    uncovers = match.rules.secrets and match.unranked
    deed = "A move here" if uncovers else "Help here, or finishing here first,"
    return f"This is a copy of {ranked_ones(originals)}. {deed} ends that ranking."


def ranked_ones(originals: Sequence[Summary]) -> str:
    count = len(originals)
    return "an open, ranked match" if count == 1 else f"{count:,} open, ranked matches"


def solved_of(kept: "Collection") -> str:
    return f"{kept.solved:,} of {kept.count:,} solved"


def matches(count: int) -> str:
    return counted(count, "match", "matches")
