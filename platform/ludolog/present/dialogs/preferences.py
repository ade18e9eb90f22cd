"""A game's preferences at one table: which of them are in force, and the dialog to change them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ludolog.api import Option, Photo
from ludolog.engine.options import applies, without
from ludolog.host import photos
from ludolog.host.preferences import for_frames, prefer
from ludolog.present.device import FileRequest
from ludolog.present.dialogs.forms import chooser
from ludolog.present.models import Action, Dialog, Part, Section
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.table import Table

_WARNING = (
    "This is help. It unranks the match in play, and each that you begin while it is on. "
    "Other open matches keep their rank, and do without it."
)


def apply_preferences(app: Navigator, table: Table, helping: bool) -> None:
    """Give a table the player's preferences: with `helping`, also those that are help."""
    table.prefer(for_frames(app.host, table.rules, helping=helping and table.may_help))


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
        takes_photo = any(it.photo for it in table.rules.info.preferences)
        self._has_photo = takes_photo and photos.current(app.host) is not None

    def offered(self) -> list[Option]:
        table = self._table
        options = [it for it in table.rules.info.preferences if applies(it, self._values)]
        if not table.may_help:
            options = [without(it, it.helps) for it in options]
        if not (self._has_photo or self._can_choose):
            options = [without(it, [it.photo]) if it.photo else it for it in options]
        return [it for it in options if len(it.choices) > 1]

    def model(self) -> Dialog:
        return Dialog("Preferences", self._parts(), [Action("done", "Done", self._close)], 520)

    @property
    def _values(self) -> dict[str, Any]:
        """The choices that are in force."""
        given = ((it, self._table.preferences[it.key]) for it in self._table.rules.info.preferences)
        return {it.key: it.photo if isinstance(value, Photo) else value for it, value in given}

    @property
    def _can_choose(self) -> bool:
        return photos.can_read() and not self._app.guest

    def _parts(self) -> Iterator[Part]:
        for option in self.offered():
            yield self._part(option)
            if option.photo and self._values[option.key] == option.photo:
                yield Section(self._photo_actions(option), flow="row")

    def _photo_actions(self, option: Option) -> Iterator[Action]:
        change, remove = partial(self._choose_photo, option), partial(self._remove_photo, option)
        if self._can_choose:
            yield Action(f"change/{option.key}", "Change photo", change, style="outline")
        yield Action(f"remove/{option.key}", "Remove photo", remove, style="outline")

    def _close(self) -> None:
        self._app.close(self)

    def _part(self, option: Option) -> Part:
        id, value = f"prefer/{option.key}", self._values[option.key]
        if not isinstance(value, bool):
            return chooser(
                id, option, self._typed.get(option.key, value), partial(self._ask, option)
            )
        flip, note = partial(self._ask, option, not value), "Unranks" * (True in option.helps)
        return Action(id, option.label, flip, style="switch", on=value, note=note)

    def _ask(self, option: Option, value: Any) -> None:
        self._typed = {} if value in option.choices else {option.key: value}
        if option.photo and value == option.photo and not self._has_photo:
            self._choose_photo(option)
        elif value in option.helps and not self._table.helped_by_preference:
            self._app.confirm(
                "Switch help on?", _WARNING, "Switch on", partial(self._set, option, value)
            )
        elif value in option.choices:
            self._set(option, value)

    def _choose_photo(self, option: Option) -> None:
        def keep(photo: photos.Stored) -> None:
            photos.keep(self._app.host, photo)
            self._has_photo = True
            self._ask(option, option.photo)

        def read(path: Path) -> None:
            self._app.work("Reading the photo", partial(photos.read, path), keep)

        self._app.choose_file(FileRequest("Choose a photo", suffixes=photos.SUFFIXES), read)

    def _remove_photo(self, option: Option) -> None:
        def remove() -> None:
            photos.remove(self._app.host)
            self._has_photo = False
            self._set(option, option.default)

        text = "No game will show it any more. It stays in the log and its backups."
        self._app.confirm("Remove your photo?", text, "Remove", remove)

    def _set(self, option: Option, value: Any) -> None:
        table = self._table
        prefer(self._app.host.settings, table.rules, {option.key: value})
        apply_preferences(self._app, table, value in option.helps or table.helped_by_preference)
