"""History's filters: by game, by state and by date."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

from ludolog.api import LudologError
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import Action, Box, Button, Dialog, Menu, MenuItem, Row, TextField

Query = Mapping[str, Any]

_STATES: dict[str, Query] = {
    "Any state": {},
    "In progress": {"finished": False},
    "Finished": {"finished": True},
    "Archived": {"archived": True},
}


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time()).astimezone()


def _periods() -> dict[str, Query]:
    today, yesterday, week, month = (
        _midnight(date.today() - timedelta(days)) for days in (0, 1, 6, 29)
    )
    return {
        "Any date": {},
        "Today": {"since": today},
        "Yesterday": {"since": yesterday, "until": today},
        "Last 7 days": {"since": week},
        "Last 30 days": {"since": month},
        "Older": {"until": month},
    }


def _typed_day(text: str, later: int = 0) -> datetime | None:
    try:
        return (
            _midnight(date.fromisoformat(text.strip()) + timedelta(later)) if text.strip() else None
        )
    except (ValueError, OverflowError, OSError) as error:
        raise LudologError(f"{text!r} is not a date. Write it like {date.today()}.") from error


class Filters:
    """Holds the choices, and calls `changed` after each."""

    def __init__(self, app: LudologApp, changed: Action) -> None:
        self._app, self._changed = app, changed
        self._chosen: dict[str, tuple[str, Query]] = {}

    @property
    def narrowed(self) -> bool:
        return bool(self._chosen)

    @property
    def archived(self) -> bool:
        return bool(self.query()["archived"])

    def query(self) -> dict[str, Any]:
        """Return the filters as the library takes them."""
        query = {"archived": False}
        for _, part in self._chosen.values():
            query.update(part)
        return query

    def clear(self) -> None:
        self._chosen.clear()
        self._changed()

    def bar(self) -> Box:
        return Row(
            self._button("game", "gamepad-variant-outline", self._games),
            self._button("state", "flag-outline", lambda: _STATES),
            self._button("date", "calendar-outline", _periods),
        )

    def _games(self) -> dict[str, Query]:
        """Return the installed games, and the removed ones that have matches."""
        host = self._app.host
        titles = {game: rules.info.title for game, rules in host.catalog.games.items()}
        titles |= {game: name for game, name in host.library.games().items() if game not in titles}
        return {"Any game": {}} | {title: {"game": game} for game, title in titles.items()}

    def _button(self, kind: str, icon: str, choices: Callable[[], Mapping[str, Query]]) -> Box:
        def offer() -> None:
            items = [
                MenuItem(name, partial(self._choose, kind, name, query), on=name == label)
                for name, query in choices().items()
            ]
            if kind == "date":
                items.append(MenuItem("Between two dates…", self._ask_dates))
            self._app.open(Menu(items, button))

        label = self._chosen[kind][0] if kind in self._chosen else f"Any {kind}"
        narrow = self._app.portrait and self._app.compact
        button = Button(label, offer, "outline", icon="" if narrow else icon, grow=narrow)
        button.on = kind in self._chosen
        return button

    def _choose(self, kind: str, label: str, query: Query) -> None:
        self._chosen.pop(kind, None)
        if any(value is not None for value in query.values()):
            self._chosen[kind] = label, query
        self._changed()

    def _ask_dates(self) -> None:
        def choose() -> None:
            query = {"since": _typed_day(first.text), "until": _typed_day(last.text, later=1)}
            dialog.close()
            self._choose("date", f"{first.text or '…'} to {last.text or '…'}", query)

        first = TextField("First day", hint=f"From, as in {date.today()}", entered=choose, limit=10)
        last = TextField("Last day", str(date.today()), entered=choose, limit=10)
        dialog = Dialog("Last played between", first, last, buttons=[Button("Show", choose)])
        self._app.open(dialog)
