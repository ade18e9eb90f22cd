"""The settings, which take effect and are saved as they change."""

from typing import Any

from kivy.clock import Clock

from ludolog.api import Role
from ludolog.base.words import MAX_NAME
from ludolog_kivy import window
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import (
    Box,
    Button,
    Card,
    Choice,
    Column,
    Label,
    Narrow,
    Screen,
    Scroll,
    Switch,
    TextField,
    TopBar,
)
from ludolog_kivy.launch import ANDROID

_SCALES = (0.8, 1.0, 1.25, 1.5, 2.0, 3.0)


def _titled(title: str, *parts: Box) -> Box:
    return Column(Label(title, 14, Role.MUTED, bold=True), *parts, gap=6)


class SettingsScreen(Screen):
    title = "Settings"

    def __init__(self, app: LudologApp) -> None:
        super().__init__(app)
        self._name = app.host.settings.values.player
        self._save_name_soon = Clock.create_trigger(lambda _: self._save_name(), 1)

    def build(self) -> Box:
        host = self.app.host
        values = host.settings.values
        themes = {"light": "Light", "dark": "Dark"}
        scales = {scale: f"{scale:.0%}" for scale in sorted({*_SCALES, values.scale})}
        lock = Switch("Lock the window's size", values.lock_size, self._lock)
        looks = Card(
            _titled("Theme", Choice(themes, values.theme, lambda v: self._change(theme=v))),
            _titled("Scale", Choice(scales, values.scale, self._rescale)),
            Switch(
                "Motion",
                values.motion,
                lambda on: self._change(motion=on),
                note="Pieces glide to their places",
            ),
            None if ANDROID else lock,
            gap=16,
        )
        field = TextField("Player name", self._name, changed=self._renamed, limit=MAX_NAME)
        use = Label("Shown in score tables, and to those you play with.", 13, Role.MUTED, lines=2)
        folder = Label(str(host.folders.data), 14, lines=4)
        data = Card(
            _titled("Your matches and settings are kept in", folder),
            Button("About Ludolog", self.app.about, "soft", icon="information-outline"),
            gap=16,
        )
        cards = Column(Card(_titled("Player name", field, use)), looks, data, gap=16, pad=(16, 0))
        return Scroll(Narrow(Column(TopBar("Settings"), cards, gap=0, pad=(0, 0, 0, 16))))

    def hidden(self) -> None:
        self._save_name()

    def backgrounded(self) -> None:
        self._save_name()

    def _change(self, **changes: Any) -> None:
        try:
            self.app.host.settings.change(**changes)
        finally:
            self.app.apply_settings()

    def _rescale(self, scale: float) -> None:
        self._change(scale=scale)
        if (fitting := window.fitting_scale(scale)) < scale:
            self.app.toast(f"This window has room for {fitting:.0%}.")

    def _lock(self, locked: bool) -> None:
        if not window.set_resizable(not locked):
            self.app.toast("This takes effect when Ludolog next starts.")
        self._change(lock_size=locked, window=window.size())

    def _renamed(self, name: str) -> None:
        self._name = name
        self._save_name_soon()

    def _save_name(self) -> None:
        if self._name != self.app.host.settings.values.player:
            self._save_name_soon.cancel()
            self.app.host.settings.change(player=self._name)
