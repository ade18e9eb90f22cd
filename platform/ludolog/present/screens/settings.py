"""The settings, which take effect and are saved as they change."""

import re
from functools import partial

from ludolog.api import LudologError
from ludolog.base.words import MAX_NAME
from ludolog.present.device import Window
from ludolog.present.dialogs.backup import ask_for_backup, back_up, open_rolling
from ludolog.present.dialogs.text import TextDialog
from ludolog.present.models import Action, Field, Page, Paragraph, Part, Section, choice
from ludolog.present.navigator import Navigator, Timer
from ludolog.present.presenter import Presenter

_SCALES = (0.8, 1.0, 1.25, 1.5, 2.0, 3.0)
_THEMES = {"light": "Light", "dark": "Dark"}


class SettingsScreen(Presenter):
    title = "Settings"

    def __init__(self, app: Navigator) -> None:
        self.app, self._settings = app, app.host.settings
        self._name = self._settings.values.player
        self._saver = Timer(app, self._save_name)

    def hidden(self) -> None:
        self._save_name()

    def backgrounded(self) -> None:
        self._save_name()

    def model(self) -> Page:
        values, change = self._settings.values, self._settings.change
        scales = {scale: f"{scale:.0%}" for scale in sorted({*_SCALES, values.scale})}
        motion, glide = partial(change, motion=not values.motion), "Pieces glide to their places"
        sound = partial(change, sound=not values.sound)
        player: list[Part] = [
            Paragraph("Player name", "label"),
            Field("name", "Player name", self._name, self._renamed, limit=MAX_NAME),
            Paragraph("Shown in score tables, and to those you play with.", "note"),
        ]
        looks: list[Part] = [
            self._theme(),
            choice("scale", "Scale", scales, values.scale, self._rescale),
            Action("motion", "Motion", motion, style="switch", on=values.motion, note=glide),
            Action("sound", "Sound", sound, style="switch", on=values.sound),
        ]
        if window := self.app.device.window:
            lock, on = partial(self._lock, window), values.lock_size
            looks.append(Action("lock", "Lock the window's size", lock, style="switch", on=on))
        data: list[Part] = [
            Paragraph("Your matches and settings are kept in", "label"),
            Paragraph(self.app.data_place()),
            Action("about", "About Ludolog", self.app.about, "information-outline", "soft"),
        ]
        groups = player, looks, self._backups(), self._sharing(), data
        return Page(self.title, [Section(parts, boxed=True) for parts in groups if parts])

    def _sharing(self) -> list[Part]:
        def save(text: str) -> None:
            if (address := text.strip()) and not re.fullmatch(r"https?://[!-~]+", address):
                raise LudologError(f"{text!r} is no web address. One begins with https://.")
            self._settings.change(web_address=address)

        def ask() -> None:
            field = Field("address", "Address", self.app.address, limit=200, focus=True)
            self.app.open(TextDialog(self.app, title, field, verb="Save", take=save, note=why))

        title = "The web app’s address"
        why = "If you have published the offline app, challenges and printed puzzles link to it."
        parts: list[Part] = [
            Paragraph(title, "label"),
            Paragraph(self.app.address) if self.app.address else Paragraph(why, "note"),
            Action("address", "Set the address", ask, "link-variant", "soft"),
        ]
        return parts if self.app.on_computer else []

    def _theme(self) -> Part:
        def choose(theme: str) -> None:
            named = {} if theme == "system" else {"theme": theme}
            self._settings.change(follow_system=not named, **named)

        values, known = self._settings.values, self.app.device.prefers_dark is not None
        themes = {"system": "System", **_THEMES} if known else _THEMES
        chosen = "system" if known and values.follow_system else values.theme
        return choice("theme", "Theme", themes, chosen, choose)

    def _backups(self) -> list[Part]:
        app = self.app
        actions = [
            Action("backup", "Back up", partial(back_up, app), "content-save-outline", "soft"),
            Action("restore", "Restore", partial(ask_for_backup, app), "backup-restore", "soft"),
        ]
        if not app.standalone:  # A browser would erase them along with the matches.
            rolling = partial(open_rolling, app)
            actions.append(Action("rolling", "Automatic backups", rolling, "history", "soft"))
        about = "One file with your matches, scores and settings, to keep or for another device."
        return [
            Paragraph("Backup", "label"),
            Paragraph(about, "note"),
            Section(actions, flow="grid", cell=180),
        ]

    def _rescale(self, scale: float) -> None:
        self._settings.change(scale=scale)
        if (fitting := self.app.device.fitting_scale(scale)) < scale:
            self.app.toast(f"This window has room for {fitting:.0%}.")

    def _lock(self, window: Window) -> None:
        locked = not self._settings.values.lock_size
        if not window.lock(locked):
            self.app.toast("This takes effect when Ludolog next starts.")
        self._settings.change(lock_size=locked, window=window.size())

    def _renamed(self, name: str) -> None:
        self._name = name
        self._saver.start(1)

    def _save_name(self) -> None:
        self._saver.cancel()
        if self._name != self._settings.values.player:
            self._settings.change(player=self._name)
