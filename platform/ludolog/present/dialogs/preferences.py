"""A game's preferences at one table: which of them are in force, and the dialog to change them."""

from functools import partial
from typing import Any

from ludolog.api import Option
from ludolog.engine.options import applies, without
from ludolog.host.preferences import prefer, preferred
from ludolog.present.dialogs.forms import chooser
from ludolog.present.models import Action, Dialog, Part
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.table import Table

_WARNING = (
    "This is help. It unranks the match in play, and each that you begin while it is on. "
    "Other open matches keep their rank, and do without it."
)


def apply_preferences(app: Navigator, table: Table, helping: bool) -> None:
    """Give a table the player's preferences: with `helping`, also those that are help."""
    table.prefer(preferred(app.host.settings, table.rules, helping=helping and table.may_help))


def preferences_action(app: Navigator, table: Table) -> Action | None:
    """Return the menu's line, if the game has a preference to offer at this table."""
    dialog = _Preferences(app, table)
    if not dialog.offered():
        return None
    return Action("preferences", "Preferences", partial(app.open, dialog), "tune-variant")


class _Preferences(Presenter):
    revealing = True

    def __init__(self, app: Navigator, table: Table) -> None:
        self._app, self._table = app, table
        self._typed: dict[str, str] = {}

    def offered(self) -> list[Option]:
        table = self._table
        options = [it for it in table.rules.info.preferences if applies(it, table.preferences)]
        if not table.may_help:
            options = [without(it, it.helps) for it in options]
        return [it for it in options if len(it.choices) > 1]

    def model(self) -> Dialog:
        return Dialog(
            "Preferences",
            map(self._part, self.offered()),
            [Action("done", "Done", self._close)],
            520,
        )

    def _close(self) -> None:
        self._app.close(self)

    def _part(self, option: Option) -> Part:
        id, value = f"prefer/{option.key}", self._table.preferences[option.key]
        if not isinstance(value, bool):
            return chooser(
                id, option, self._typed.get(option.key, value), partial(self._ask, option)
            )
        flip, note = partial(self._ask, option, not value), "Unranks" * (True in option.helps)
        return Action(id, option.label, flip, style="switch", on=value, note=note)

    def _ask(self, option: Option, value: Any) -> None:
        self._typed = {} if value in option.choices else {option.key: value}
        if value in option.helps and not self._table.helped_by_preference:
            self._app.confirm(
                "Switch help on?", _WARNING, "Switch on", partial(self._set, option, value)
            )
        elif value in option.choices:
            self._set(option, value)

    def _set(self, option: Option, value: Any) -> None:
        table = self._table
        prefer(self._app.host.settings, table.rules, {option.key: value})
        apply_preferences(self._app, table, value in option.helps or table.helped_by_preference)
