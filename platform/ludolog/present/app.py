"""The whole app as a front end meets it: a display to draw, and a place to send intents.

Only this module knows the screens. It imports each when it is first shown, for a quick start.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ludolog.base.errors import DamagedDatabase, DatabaseError
from ludolog.base.words import one_line
from ludolog.base.workers import Workers
from ludolog.host import Host
from ludolog.matches.match import Match
from ludolog.matches.playback import Playback
from ludolog.present import intents
from ludolog.present import models as m
from ludolog.present.device import Device
from ludolog.present.navigator import Navigator, Pool, log
from ludolog.present.presenter import Presenter
from ludolog.present.thumbnails import Thumbnails

if TYPE_CHECKING:
    from ludolog.engine.rules import Rules
    from ludolog.host.collections import Collection
    from ludolog.network.client.remote import RemoteMatch
    from ludolog.present.connection import Connection
    from ludolog.present.gateway import Gateway


class _Stop(NamedTuple):
    label: str
    icon: str
    presenter: str


SECTIONS = {
    "home": _Stop("Play", "play", "HomeScreen"),
    "history": _Stop("History", "history", "HistoryScreen"),
    "scores": _Stop("Scores", "trophy-outline", "ScoresScreen"),
    "together": _Stop("Together", "account-multiple-outline", "TogetherScreen"),
    "plugins": _Stop("Plugins", "puzzle-outline", "PluginsScreen"),
    "settings": _Stop("Settings", "cog-outline", "SettingsScreen"),
}
"""The navigation, by the name of each section's module in `screens`."""
_NAVIGATION = 0
_MOST_ROWS = 200


class App(Navigator):
    """Call `start`. Then draw `display()` whenever the device hears `changed`."""

    lacking: tuple[str, ...] = ()
    """The sections that cannot work where this app runs."""

    def __init__(
        self, host: Host, device: Device, pool: Pool = Workers, gateway: "Gateway | None" = None
    ) -> None:
        super().__init__(host, device, pool, gateway)
        self.thumbnails = Thumbnails(self.workers)
        self._display: m.Display | None = None
        self._parts: dict[int, dict[str, m.Model]] = {}

    def start(self, first: "Callable[[App], object] | None" = None) -> None:
        """Show Home, unless `first` opens something else."""
        if first:
            self.attempt(partial(first, self))
        if not self.stack:
            self.go("home")

    # What a front end reads

    def display(self) -> m.Display:
        # Making a model may start work that ends at once.
        while self._stale or self._display is None:
            self._stale, self._parts = False, {}
            values = self.host.settings.values
            self._display = m.Display(
                title=" - ".join(filter(None, [self.screen.title, "Ludolog"])),
                dark=self.dark,
                motion=values.motion,
                scale=values.scale,
                navigation=self._navigation(),
                screen=self._layer(self.screen),
                overlays=tuple(map(self._layer, self.overlays)),
                covered=tuple(screen.number for screen in self.stack[:-1]),
                depth=len(self.stack) + len(self.overlays) - (self.section == "home"),
            )
        return self._display

    def place(self) -> str:
        """Name where the player is, for `revisit`: a section, and the match in play if any."""
        match = self.screen.subject
        return f"{self.section or 'home'}/{match.id if isinstance(match, Match) else ''}"

    def revisit(self, place: str) -> None:
        """Go where an earlier app was, as far as that is still there."""
        section, _, match = place.partition("/")
        self.go(section if section in SECTIONS.keys() - self.lacking else "home")
        for summary in self.host.library.summaries(id=one_line(match)) if match else ():
            self.open_match(summary)

    def rows(self, layer: int, id: str, first: int, count: int) -> list[m.Item | m.Move | None]:
        """Return some rows of a list. One that has gone since the list was counted is `None`."""
        rows = self._find(layer, id)
        if not isinstance(rows, m.Rows):
            return []
        wanted = range(max(first, 0), min(first + min(count, _MOST_ROWS), rows.count))
        return [self._row(rows, index) for index in wanted]

    def thumbnail(
        self, layer: int, id: str, row: int | None, take: Callable[[m.Thumbnail | None], object]
    ) -> None:
        """Give `take` a picture's thumbnail, now or later. It gets `None` if there is none."""
        if isinstance(picture := self._find(layer, id, row), m.Picture):
            self.thumbnails.fetch(picture, take)

    # What a front end sends

    def send(self, intent: intents.Intent) -> bool:
        """Act on an intent, and say whether it was used."""
        return bool(self.attempt(partial(self._take, intent)))

    def drop(self, path: Path) -> None:
        """Open a file that was dropped on the app. It is no intent, since it names a path."""
        from ludolog.present.dialogs.opening import open_path

        if not self.attempt(partial(self.screen.dropped, path)):
            self.attempt(partial(open_path, self, path))

    def link(self, linked: bool) -> None:
        """Note that the link to a browser has dropped, or is back."""
        self.linked = linked
        for screen in self.stack[:]:
            self.attempt(screen.link_changed)

    def _take(self, intent: intents.Intent) -> bool:
        top = self.overlays[-1] if self.overlays else self.screen
        navigation = None if self.overlays else _NAVIGATION
        match intent:
            case intents.Keystroke():
                return self._key(top, intent)
            case intents.Resized():
                self.portrait, self.compact = intent.portrait, intent.compact
            case intents.Away() if intent.away != self.in_background:
                self.in_background = intent.away
                (self.screen.backgrounded if intent.away else self.screen.foregrounded)()
            case intents.Pasted():
                from ludolog.present.dialogs.opening import open_text

                open_text(self, intent.text)
            case intents.Touched() if intent.layer == top.number:
                return top.touch(intent.gesture)
            case intents.Dismissed() if intent.layer == top.number and self.overlays:
                self.back()
            case intents.Pressed() if intent.layer == top.number or intent.layer == navigation:
                return self._press(top, self._find(intent.layer, intent.id, intent.row))
            case intents.Edited() if intent.layer == top.number:
                return self._edit(self._find(intent.layer, intent.id), intent.value)
            case _:
                return False
        return True

    def _key(self, top: Presenter, key: intents.Keystroke) -> bool:
        if key.name == "escape":
            return self.back()
        if top.key(key):
            return True
        if key.name == "enter" and self.overlays:
            dialog = self.display().overlays[-1].model
            last = dialog.actions[-1] if isinstance(dialog, m.Dialog) and dialog.actions else None
            return last is not None and last.style == "primary" and self._press(top, last)
        if key.name == "f1" and not self.overlays:
            self.about()
            return True
        return False

    def _press(self, top: Presenter, control: m.Model | None) -> bool:
        if not isinstance(control, m.Field | m.Action) or not getattr(control, "enabled", True):
            return False
        self._pressed = control.id
        if top.closes_on_press:
            self.close(top)
        if control.run:
            control.run()
        return True

    def _edit(self, control: m.Model | None, value: str | int) -> bool:
        edit = getattr(control, "edit", None)
        if edit is None or isinstance(value, str) != isinstance(control, m.Field):
            return False
        edit(str(value)[: control.limit] if isinstance(control, m.Field) else value)
        return True

    def _find(self, number: int, id: str, row: int | None = None) -> m.Model | None:
        """Return the part of an open layer's current model that has an id."""
        if not self.stack:  # A front end's timer may outlive `stop`.
            return None
        display = self.display()
        if number not in self._parts:
            covered = (self._layer(it) for it in self.stack[:-1] if it.number == number)
            layers = (display.screen, display.navigation, *display.overlays, *covered)
            model = next((it.model for it in layers if it and it.number == number), None)
            if model is None:
                return None
            self._parts[number] = _by_id(model)
        parts = self._parts[number]
        if row is not None:
            rows = next((it for it in parts.values() if isinstance(it, m.Rows)), None)
            parts = _by_id(self._row(rows, row) if rows and 0 <= row < rows.count else None)
        return parts.get(id)

    # Models

    def _layer(self, presenter: Presenter) -> m.Layer:
        try:
            return m.Layer(presenter.number, presenter.model())
        except Exception as error:
            # Not in a dialog: that would open again each time that it was closed.
            if isinstance(error, DamagedDatabase):
                self.report(error)
            title, text = "This screen failed to open", self.explain(error)[1]
            if presenter in self.overlays:
                return m.Layer(presenter.number, m.Dialog(title, (m.Paragraph(text),)))
            leave = m.Action("back", "Back", self.pop)
            empty = m.Empty("alert-circle-outline", title, text, (leave,))
            return m.Layer(presenter.number, m.Page("", (empty,)))

    def _row(self, rows: m.Rows, index: int) -> m.Item | m.Move | None:
        try:
            return rows.row(index) if rows.row else None
        except Exception as error:
            self.report(error)
            return None

    def _navigation(self) -> m.Layer | None:
        if not self.section or len(self.stack) > 1:
            return None
        sections = tuple(
            m.Action(name, stop.label, partial(self.go, name), stop.icon, on=name == self.section)
            for name, stop in SECTIONS.items()
            if name not in self.lacking
        )
        about = m.Action("about", "About Ludolog", self.about)
        return m.Layer(_NAVIGATION, m.Navigation(sections, about))

    # Routes

    def go(self, section: str, **arguments: Any) -> Presenter:
        """Close every screen and show a section, such as "home" or "history"."""
        module = import_module(f"ludolog.present.screens.{section}")
        screen: Presenter = getattr(module, SECTIONS[section].presenter)(self, **arguments)
        self._change(0, screen, section)
        return screen

    def play(self, match: Match, *, replace: bool = False) -> None:
        from ludolog.present.screens.play import PlayScreen

        self.push(PlayScreen(self, match), replace=replace)

    def replay(self, match: Playback, *, replace: bool = False, seat: int | None = None) -> None:
        from ludolog.present.screens.replay import ReplayScreen

        self.push(ReplayScreen(self, match, seat), replace=replace)

    def enter_room(self, connection: "Connection") -> None:
        from ludolog.present.screens.room import RoomScreen

        self.push(RoomScreen(self, connection))

    def play_round(self, connection: "Connection", match: "RemoteMatch") -> None:
        from ludolog.present.screens.round import RoundScreen

        self.push(RoundScreen(self, connection, match))

    def calendar(self, rules: "Rules") -> None:
        from ludolog.present.screens.calendar import CalendarScreen

        self.push(CalendarScreen(self, rules))

    def collection(self, kept: "Collection") -> None:
        from ludolog.present.screens.collection import CollectionScreen

        self.push(CollectionScreen(self, kept))

    def pair_devices(self) -> None:
        from ludolog.present.screens.devices import DevicesScreen

        self.push(DevicesScreen(self))

    def more_games(self) -> None:
        from ludolog.present.screens.gallery import open_gallery

        open_gallery(self)

    def database_failed(self, error: DatabaseError) -> None:
        from ludolog.present.screens.trouble import TroubleScreen

        log.info("The database failed", exc_info=error)
        self._change(0, TroubleScreen(self, error), None)

    def about(self) -> None:
        from ludolog.present.dialogs.help import open_about

        open_about(self)


def _by_id(model: m.Model | None) -> dict[str, m.Model]:
    return {id: part for part in (model.walk() if model else ()) if (id := getattr(part, "id", ""))}
