"""The plugins: install one, see what it brings, switch it off or remove it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ludolog.api import LudologError, Role
from ludolog.base.words import joined
from ludolog.install.installing import WARNING, install
from ludolog.plugins import gallery
from ludolog.plugins.discovery import BUNDLED, Plugin
from ludolog.present import models as m
from ludolog.present.device import FileRequest
from ludolog.present.dialogs import plugins
from ludolog.present.dialogs.text import TextDialog
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter, Prompt

_GALLERY = "The games that come with Ludolog install with one tap."
_HOW = (
    "Choose a game’s .whl file or its folder, or drop it here. A package name or git URL works too."
)
_AT_THE_COMPUTER = "Other games are installed, removed and switched in Ludolog on the computer."
_BUILT_IN = "Other games come with this site. Whoever builds it can add more."


class PluginsScreen(Presenter):
    title = "Plugins"

    def __init__(self, app: Navigator) -> None:
        self.app = app
        self._typed = self._newest = ""
        self._elsewhere = _BUILT_IN if app.standalone else _AT_THE_COMPUTER

    def shown(self) -> None:
        plugins.catch_up(self.app)

    def dropped(self, path: Path) -> bool:
        taken = path.is_dir() or path.suffix.lower() == ".whl"
        if taken and not self.app.on_computer:
            self.app.toast(self._elsewhere)
        elif taken:
            self._offer(path)
        return taken

    def model(self) -> m.Page:
        host, here = self.app.host, self.app.on_computer
        request = FileRequest("Install a game", suffixes=(".whl",), folders=True)
        browse = partial(self.app.choose_file, request, self._offer)
        ways = (
            m.Action("browse", "Choose a file or folder", browse, "folder-open-outline"),
            m.Action("enter", "Enter a name or URL", self._enter, "link-variant", "soft"),
        )
        how = m.Paragraph(_HOW, "note"), m.Section(ways, flow="grid", cell=220)
        more = m.Action("more", "More games", self.app.more_games)
        ours = m.Item(more.label, (_GALLERY,), "card", "view-grid-plus-outline", action=more)
        found = sorted(host.catalog.plugins.values(), key=self._place)
        body = (
            m.Notice(plugins.SAFE_MODE, "warning") if host.bundled_only else None,
            ours,
            m.Section(how, "Install a game", boxed=True) if here else m.Notice(self._elsewhere),
            *(m.Section([*self._about(plugin)], boxed=True) for plugin in found),
        )
        return m.Page(self.title, body)

    def _place(self, plugin: Plugin) -> tuple[bool, bool, str]:
        return plugin.name != self._newest, plugin.name == BUNDLED, plugin.name

    def _about(self, plugin: Plugin) -> Iterator[m.Part]:
        name, bundled, host = plugin.name, plugin.name == BUNDLED, self.app.host
        managed = self.app.on_computer
        removable = plugin.removable and (managed or plugin.from_gallery)
        titles = {game: host.rules(game).info.title for game in plugin.games}
        version = f"Version {plugin.version}" if plugin.version else ""
        origin = "" if self.app.standalone else _origin(plugin)
        yield m.Item(
            "Bundled games" if bundled else ", ".join(titles.values()) or name,
            (joined(name if titles and not bundled else "", version, origin),),
            icon="package-variant-closed" if bundled else "puzzle-outline",
            ink=Role.BAD if plugin.errors else Role.ACCENT if plugin.enabled else Role.MUTED,
            actions=[plugins.remove_button(self.app, plugin, name) if removable else None],
        )
        if plugin.summary and not bundled:
            yield m.Paragraph(plugin.summary)
        for error in plugin.errors:
            yield m.Notice(f"It did not load: {error}", "bad")
        if titles:
            games = [
                m.Action(f"play/{id}", title, partial(plugins.play, self.app, id), "play", "soft")
                for id, title in titles.items()
            ]
            yield m.Section(games, flow="grid", cell=200)
        if managed and not (bundled or host.bundled_only):
            flip = partial(plugins.set_on, self.app, name, not plugin.enabled)
            yield m.Action(f"switch/{name}", "Switched on", flip, style="switch", on=plugin.enabled)

    def _offer(self, path: Path) -> None:
        self._ask(str(path.absolute()), path.name)

    def _enter(self) -> None:
        def go_on(text: str) -> None:
            if not text.strip():
                raise LudologError("Enter the name of a package, or a git URL.")
            self._typed = text.strip()
            if self._typed in gallery.extras():  # An index may have a stranger's of that name.
                self.app.more_games()
            else:
                self._ask(self._typed, self._typed)

        field = m.Field("source", "Package name or git URL", self._typed, focus=True)
        self.app.open(TextDialog(self.app, "Install a game", field, verb="Next", take=go_on))

    def _ask(self, source: str, name: str) -> None:
        """Say what a plugin may do, and install only if the player agrees."""
        # It is not primary, so that the Enter that gave the name cannot agree as well.
        agree = m.Action("install", "Install", partial(self._install, source), style="soft")
        actions = m.Action("cancel", "Cancel", style="outline"), agree
        body = m.Paragraph(name, "strong"), m.Paragraph(WARNING)
        self.app.open(Prompt(m.Dialog("Install this plugin?", body, actions)))

    def _install(self, source: str) -> None:
        def done(plugin: Plugin) -> None:
            self._typed, self._newest = "", plugin.name
            self.app.toast(f"Installed {plugin.name} {plugin.version}")

        plugins.install(self.app, partial(install, self.app.host, source), done)


def _origin(plugin: Plugin) -> str:
    if plugin.from_gallery:
        return "From the gallery"
    if plugin.name == BUNDLED or plugin.removable:
        return ""
    return f"Came with {plugin.owner}" if plugin.owner else "Installed by another tool"
