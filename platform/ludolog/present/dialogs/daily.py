"""What Home and the calendar share about the daily puzzles."""

from datetime import date
from functools import partial
from typing import Any

from ludolog.api import LudologError, Options, Role
from ludolog.engine.rules import Rules
from ludolog.present.dialogs.new_game import begin, offered
from ludolog.present.navigator import Navigator
from ludolog.scores.daily import Dailies, daily_deal, daily_options

STATES = {
    "new": ("calendar-star", Role.ACCENT, "Ready to play"),
    "open": ("progress-clock", Role.WARNING, "In progress"),
    "done": ("check-circle", Role.GOOD, "Done"),
    "failed": ("close-circle-outline", Role.MUTED, "Not solved"),
}
"""An icon, its colour and the words for each state of a puzzle."""


def last_level(rules: Rules, dailies: Dailies) -> dict[str, Any]:
    """Return the options of the daily puzzle that was last played, if the game still has them."""
    try:
        return daily_options(rules, offered(rules, dailies.last_options))
    except LudologError:
        return daily_options(rules, {})


def open_daily(app: Navigator, rules: Rules, day: date, options: Options) -> None:
    """Start, resume or replay a day's puzzle."""
    library = app.host.library
    if match := Dailies(library, rules.info.id).on(day, options).match:
        app.open_match(library.take_up(match))
    else:
        job = partial(daily_deal, rules, day, options)
        app.work("Setting up the daily puzzle", job, partial(begin, app))
