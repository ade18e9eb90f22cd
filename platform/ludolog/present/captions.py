"""The words with which lists describe a match."""

from datetime import datetime

from ludolog.api import Role
from ludolog.base.words import clock_text, counted, joined
from ludolog.matches.outcomes import ending
from ludolog.matches.summary import Summary
from ludolog.present.models import Value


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
    return f"{then.day} {then:%B}" + ("" if then.year == now.year else f" {then.year}")


def name_of(match: Summary) -> str:
    return match.name or match.header.title


def kind_of(match: Summary) -> str:
    """Return a line such as "Daily · 9×9 · Medium", with the game if the name hides it."""
    header = match.header
    return joined(header.title if match.name else "", "Daily" if header.day else "", header.label)


def effort(match: Summary) -> str:
    return joined(counted(match.moves, "move"), clock_text(match.clock))


def result_of(match: Summary) -> Value:
    """Say how a match stands."""
    if match.outcome is None:
        return Value("In progress", ink=Role.ACCENT)
    end = ending(match.outcome, match.header.players, match.helped)
    return Value(end.word, ink=end.ink)


def matches(count: int) -> str:
    return counted(count, "match", "matches")
