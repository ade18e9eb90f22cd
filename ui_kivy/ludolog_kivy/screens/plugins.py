"""The plugins: install one, see what it brings, switch it off or remove it."""

from functools import partial
from pathlib import Path

from ludolog.api import Role
from ludolog.install.installing import WARNING, install, remove, switch
from ludolog.plugins import user_folder
from ludolog.plugins.discovery import BUNDLED, Plugin
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import (
    Box,
    Button,
    Card,
    Column,
    Dialog,
    Grid,
    Icon,
    IconButton,
    Label,
    Narrow,
    Notice,
    ProgressDialog,
    Row,
    Screen,
    Scroll,
    Switch,
    TextField,
    TopBar,
)
from ludolog_kivy.screens.files import choose_file
from ludolog_kivy.screens.new_game import last_options, start

_HOW = (
    "Choose a game’s .whl file or its folder, or drop it here. A package name or git URL works too."
)
_SAFE_MODE = "Ludolog was started with --no-plugins, so only the bundled games are loaded."


class PluginsScreen(Screen):
    title = "Plugins"

    def __init__(self, app: LudologApp) -> None:
        super().__init__(app)
        self._typed = self._newest = ""

    def build(self) -> Box:
        host = self.app.host
        ways = Grid(
            Button("Choose a file or folder", self._browse, icon="folder-open-outline"),
            Button("Enter a name or URL", self._enter, "soft", icon="link-variant"),
            cell=220,
        )
        adding = Card(
            Label("Install a game", 17, bold=True), Label(_HOW, 14, Role.MUTED, lines=0), ways
        )
        plugins = sorted(host.catalog.plugins.values(), key=self._place)
        cards = Column(
            Notice(_SAFE_MODE, tone="warning") if host.bundled_only else None,
            adding,
            *map(self._card, plugins),
            gap=16,
            pad=(16, 0),
        )
        return Scroll(Narrow(Column(TopBar("Plugins"), cards, gap=0, pad=(0, 0, 0, 16))))

    def shown(self) -> None:
        """The command line may have changed the plugins since the app last looked."""
        if not user_folder.is_active(self.app.host.folders.plugins):
            self._changed()

    def dropped(self, path: Path) -> bool:
        taken = path.is_dir() or path.suffix.lower() == ".whl"
        if taken:
            self._offer(path)
        return taken

    def _ask(self, source: str, name: str) -> None:
        """Say what a plugin may do, and install only if the player agrees."""
        dialog = Dialog("Install this plugin?", Label(name, 15, bold=True, lines=4), WARNING)
        # It is not primary, so that the Enter that gave the name cannot agree as well.
        agree = Button("Install", dialog.closing(partial(self._install, source)), "soft")
        dialog.set_buttons(Button("Cancel", dialog.close, "outline"), agree)
        self.app.open(dialog)

    def _place(self, plugin: Plugin) -> tuple[bool, bool, str]:
        return plugin.name != self._newest, plugin.name == BUNDLED, plugin.name

    def _card(self, plugin: Plugin) -> Box:
        bundled = plugin.name == BUNDLED
        games = self.app.host.catalog.games
        titles = ", ".join(games[game].info.title for game in plugin.games)
        facts = [
            plugin.name if titles and not bundled else "",
            f"Version {plugin.version}" if plugin.version else "",
            _origin(plugin),
        ]
        words = Column(
            Label("Bundled games" if bundled else titles or plugin.name, 17, bold=True, lines=2),
            Label(" · ".join(filter(None, facts)), 13, Role.MUTED, lines=2),
            gap=0,
            grow=1,
        )
        tint = Role.BAD if plugin.errors else Role.ACCENT if plugin.enabled else Role.MUTED
        icon = Icon("package-variant-closed" if bundled else "puzzle-outline", 28, tint)
        asking = partial(self._ask_to_remove, plugin)
        trash = IconButton("trash-can-outline", f"Remove {plugin.name}", asking)
        buttons = [
            Button(games[game].info.title, partial(self._play, game), "soft", icon="play")
            for game in plugin.games
        ]
        onoff = Switch("Switched on", plugin.enabled, partial(self._switch, plugin))
        return Card(
            Row(icon, words, trash if plugin.removable else None, gap=12),
            Label(plugin.summary, 14, lines=3) if plugin.summary and not bundled else None,
            *(Notice(f"It did not load: {error}", tone="bad") for error in plugin.errors),
            Grid(*buttons, cell=200) if buttons else None,
            None if bundled or self.app.host.bundled_only else onoff,
        )

    def _play(self, game: str) -> None:
        rules = self.app.host.rules(game)
        start(self.app, rules, last_options(self.app.host, rules))

    def _browse(self) -> None:
        choose_file(self.app, self._offer, title="Install a game", suffixes=(".whl",), folders=True)

    def _offer(self, path: Path) -> None:
        self._ask(str(path.absolute()), path.name)

    def _enter(self) -> None:
        def go_on() -> None:
            if text := field.text.strip():
                self._typed = text
                dialog.close()
                self._ask(text, text)

        field = TextField("Package name or git URL", self._typed, entered=go_on)
        dialog = Dialog("Install a game", field)
        dialog.set_buttons(Button("Cancel", dialog.close, "outline"), Button("Next", go_on))
        self.app.open(dialog)
        field.set_focus(True)

    def _install(self, source: str) -> None:
        app = self.app

        def done(plugin: Plugin) -> None:
            dialog.close()
            self._typed, self._newest = "", plugin.name
            try:
                switch(app.host, plugin.name, on=True)
            finally:
                self._changed()
            app.toast(f"Installed {plugin.name} {plugin.version}")

        def failed(error: Exception) -> None:
            dialog.close()
            app.report(error)

        def cancel() -> None:
            job.cancel()
            self._changed()  # It may have been too late.

        app.workers.recycle()  # An older process may hold modules that the new plugin replaces.
        dialog = app.open(ProgressDialog("Installing", cancel))
        job = app.workers.submit(partial(install, app.host, source), done, failed, dialog.update)

    def _ask_to_remove(self, plugin: Plugin) -> None:
        text = "Its matches stay in your history, and play again if you install it again."
        self.app.confirm(f"Remove {plugin.name}?", text, "Remove", partial(self._remove, plugin))

    def _remove(self, plugin: Plugin) -> None:
        remove(self.app.host, plugin.name)
        self._changed()
        self.app.toast(f"Removed {plugin.name}")

    def _switch(self, plugin: Plugin, on: bool) -> None:
        try:
            switch(self.app.host, plugin.name, on)
        finally:
            self._changed()

    def _changed(self) -> None:
        self.app.host.rediscover()
        self.app.workers.recycle()
        self.rebuild()


def _origin(plugin: Plugin) -> str:
    if plugin.name == BUNDLED or plugin.removable:
        return ""
    return f"Came with {plugin.owner}" if plugin.owner else "Installed by another tool"
