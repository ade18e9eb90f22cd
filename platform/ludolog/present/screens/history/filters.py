"""History's filters: by game, by state and by date."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

from ludolog.api import LudologError
from ludolog.present.dialogs.text import TextDialog
from ludolog.present.models import Action, Callback, Field, Section
from ludolog.present.navigator import Navigator

Query = Mapping[str, Any]
_Choices = dict[str, tuple[str, Query]]
"""A label and what it asks of the library, by key. The key "" lets all through."""

_STATES: _Choices = {
    "": ("Any state", {}),
    "open": ("In progress", {"finished": False}),
    "finished": ("Finished", {"finished": True}),
    "archived": ("Archived", {"archived": True, "begun": None}),
    "unbegun": ("Not begun", {"begun": False}),
}


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time()).astimezone()


def _periods() -> _Choices:
    today, yesterday, week, month = (
        _midnight(date.today() - timedelta(days)) for days in (0, 1, 6, 29)
    )
    return {
        "": ("Any date", {}),
        "today": ("Today", {"since": today}),
        "yesterday": ("Yesterday", {"since": yesterday, "until": today}),
        "week": ("Last 7 days", {"since": week}),
        "month": ("Last 30 days", {"since": month}),
        "older": ("Older", {"until": month}),
    }


def _typed_day(text: str, later: int = 0) -> datetime | None:
    typed = text.strip()
    try:
        return _midnight(date.fromisoformat(typed) + timedelta(later)) if typed else None
    except (ValueError, OverflowError, OSError) as error:
        raise LudologError(f"{text!r} is not a date. Write it like {date.today()}.") from error


class Filters:
    """Holds the choices, and calls `changed` after each."""

    def __init__(self, app: Navigator, changed: Callback) -> None:
        self._app, self._changed = app, changed
        self._chosen: dict[str, tuple[str, str, Query]] = {}

    @property
    def narrowed(self) -> bool:
        return bool(self._chosen)

    @property
    def archived(self) -> bool:
        return bool(self.query()["archived"])

    def query(self) -> dict[str, Any]:
        """Return the filters as the library takes them."""
        query: dict[str, Any] = {"archived": False, "begun": True}
        for *_, part in self._chosen.values():
            query.update(part)
        return query

    def clear(self) -> None:
        self._chosen.clear()
        self._changed()

    def bar(self) -> Section:
        buttons = (
            self._button("game", "Any game", "gamepad-variant-outline", self._games),
            self._button("state", "Any state", "flag-outline", lambda: _STATES),
            self._button("date", "Any date", "calendar-outline", _periods),
        )
        return Section(buttons, flow="row")

    def _games(self) -> _Choices:
        """Return the installed games, and the removed ones that have matches."""
        host = self._app.host
        titles = {game: rules.info.title for game, rules in host.catalog.games.items()}
        titles |= {game: name for game, name in host.library.games().items() if game not in titles}
        return {"": ("Any game", {}), **{id: (title, {"game": id}) for id, title in titles.items()}}

    def _button(self, kind: str, unset: str, icon: str, choices: Callable[[], _Choices]) -> Action:
        chosen, label, _ = self._chosen.get(kind, ("", unset, {}))

        def offer() -> None:
            items = [
                Action(f"{kind}/{key}", it[0], partial(self._set, kind, key, *it), on=key == chosen)
                for key, it in choices().items()
            ]
            between = Action("between", "Between two dates…", self._ask_dates)
            self._app.menu([*items, between if kind == "date" else None])

        narrow = self._app.portrait and self._app.compact
        return Action(kind, label, offer, "" if narrow else icon, "outline", on=bool(chosen))

    def _set(self, kind: str, key: str, label: str, query: Query) -> None:
        self._chosen.pop(kind, None)
        if any(value is not None for value in query.values()):
            self._chosen[kind] = key, label, query
        self._changed()

    def _ask_dates(self) -> None:
        def choose(first: str, last: str) -> None:
            query = {"since": _typed_day(first), "until": _typed_day(last, later=1)}
            self._set("date", "between", f"{first or '…'} to {last or '…'}", query)

        first = Field("first", "First day", "", hint=f"From, as in {date.today()}", limit=10)
        last = Field("last", "Last day", str(date.today()), limit=10)
        title = "Last played between"
        self._app.open(TextDialog(self._app, title, first, last, verb="Show", take=choose))
