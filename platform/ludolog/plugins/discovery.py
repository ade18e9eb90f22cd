"""Finds games and commands on the entry-point group `ludolog`."""

import logging
import sys
from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from importlib.metadata import Distribution, EntryPoint, distributions
from pathlib import Path
from traceback import walk_tb

import pluggy
from attrs import Factory, define

from ludolog.api import LudologError, _hooks
from ludolog.base.errors import UnknownGame
from ludolog.base.folders import Folders
from ludolog.base.words import one_line
from ludolog.engine.rules import Rules
from ludolog.plugins import gallery, user_folder
from ludolog.plugins.declaration import flaw

BUNDLED = "ludolog"
GROUP = "ludolog"


@define
class Plugin:
    """A distribution with Ludolog entry points."""

    name: str
    version: str
    enabled: bool = True
    games: list[str] = Factory(list)
    errors: list[str] = Factory(list)
    summary: str = ""
    owner: str = ""
    """The installed plugin whose folder holds it: itself, or one that needs it. It is empty for
    what is in Python's own environment."""
    from_gallery: bool = False

    @property
    def removable(self) -> bool:
        return self.owner == self.name

    def require_games(self) -> None:
        """Raise unless it has loaded with no error and at least one game."""
        if self.errors:
            raise LudologError(f"{self.name} does not load: {' '.join(self.errors)}")
        if not self.games:
            raise LudologError(
                f"{self.name} has no Ludolog game. Its module needs a function ludolog_games(), "
                "marked with @api.hookimpl, that returns a list of games."
            )


@define
class Catalog:
    games: dict[str, Rules] = Factory(dict)
    commands: Mapping[str, Callable[..., None]] = Factory(dict)
    plugins: dict[str, Plugin] = Factory(dict)

    @property
    def problems(self) -> list[str]:
        return [
            f"The plugin '{plugin.name}' did not load: {error}"
            for plugin in self.plugins.values()
            for error in plugin.errors
        ]

    def rules(self, game: str) -> Rules:
        if game not in self.games:
            known = ", ".join(self.games) or "none"
            missing = f"The game {game!r:.70} is not installed. Installed: {known}."
            off = ", ".join(name for name, plugin in self.plugins.items() if not plugin.enabled)
            notes = [f"Switched off: {off}."] if off else []
            if f"{BUNDLED}-{game}" not in self.plugins and (advice := gallery.advice(game)):
                notes.append(advice)
            raise UnknownGame(" ".join([missing, *notes, *self.problems]))
        return self.games[game]

    def plugin(self, name: str) -> Plugin:
        """Return a plugin by its name, its name after "ludolog-", or the id of one of its games."""
        wanted = normal(name.strip())
        by_game = (plugin for plugin in self.plugins.values() if wanted in plugin.games)
        found = self.plugins.get(wanted) or self.plugins.get(f"{BUNDLED}-{wanted}")
        if found := found or next(by_game, None):
            return found
        raise LudologError(f"There is no plugin {name!r:.70}. `ludolog plugins list` shows them.")


def normal(name: str) -> str:
    """Return a distribution's name as package indexes compare it."""
    if name == BUNDLED:  # With no other plugin, a start is spared the import.
        return name
    from packaging.utils import canonicalize_name

    return canonicalize_name(name)


def discover(
    folders: Folders, disabled: Collection[str] = (), bundled_only: bool = False
) -> Catalog:
    """Load entry points one by one, since pluggy's own loader stops at the first broken one."""
    kept = user_folder.installed(folders.plugins)
    user_folder.activate(() if bundled_only else kept.values())
    found = list(_plugins(user_folder.host_path(), ""))
    for owner, folder in kept.items():
        inside = list(_plugins([str(folder)], owner))
        if not any(plugin.removable for plugin, _ in inside):
            damage = "its files are damaged. Install it again, or remove it."
            inside.append((Plugin(owner, "", errors=[damage], owner=owner), []))
        found += inside
    # Bundled games come first, so that no other plugin can take their ids. The rest are in the
    # order of `sys.path`, but a plugin's own folder goes before a copy that came with another.
    found.sort(key=lambda p: (p[0].name != BUNDLED, bool(p[0].owner), not p[0].removable))
    found.sort(key=lambda p: p[0].from_gallery)  # Nor does ours take another's id.
    catalog = Catalog()
    for plugin, points in found:
        if catalog.plugins.setdefault(plugin.name, plugin) is plugin:
            off = bundled_only or plugin.name in map(normal, disabled)
            plugin.enabled = plugin.name == BUNDLED or not off
            if plugin.enabled:
                load(points, plugin, catalog, folders)
    return catalog


def optional_plugins(folders: Folders) -> list[str]:
    """Return the name of each plugin that can be switched off. It loads none."""
    kept = user_folder.installed(folders.plugins)
    path = [*user_folder.host_path(), *map(str, kept.values())]
    return sorted({*kept, *(plugin.name for plugin, _ in _plugins(path, ""))} - {BUNDLED})


def describe(distribution: Distribution, owner: str) -> Plugin:
    about = distribution.metadata.json
    name, version, summary = (str(about.get(key, "")) for key in ("name", "version", "summary"))
    summary, ours = one_line(summary, 200), bool(distribution.read_text(gallery.MARK))
    return Plugin(normal(name), version, summary=summary, owner=owner, from_gallery=ours)


def load(points: Iterable[EntryPoint], plugin: Plugin, catalog: Catalog, folders: Folders) -> None:
    """Add a plugin's games and commands to a catalog, and what goes wrong to its `errors`."""
    for point in points:
        try:
            with redirect_stdout(sys.stderr):  # A stray print() must not spoil a command's result.
                _load(point, plugin, catalog, folders)
        except (Exception, SystemExit) as error:
            logging.getLogger("ludolog").info("%s did not load", plugin.name, exc_info=True)
            plugin.errors.append(one_line(_reason(error, point), 500))
    plugin.games.sort(key=lambda game: catalog.games[game].info.order)
    catalog.games.update({game: catalog.games.pop(game) for game in plugin.games})


def _reason(error: BaseException, point: EntryPoint) -> str:
    if isinstance(error, pluggy.PluginValidationError):
        hooks = "The hooks are ludolog_games() and ludolog_commands()."
        return f"{str(error).partition(' in plugin')[0]}. {hooks}"
    package, line = point.module.partition(".")[0], ""
    for frame, number in walk_tb(error.__traceback__):
        if str(frame.f_globals.get("__name__")).partition(".")[0] == package:
            line = f" ({Path(frame.f_code.co_filename).name}, line {number})"
    return f"{type(error).__name__}: {error}{line}"


def _plugins(path: list[str], owner: str) -> Iterator[tuple[Plugin, list[EntryPoint]]]:
    for distribution in distributions(path=path):
        try:
            if points := list(distribution.entry_points.select(group=GROUP)):
                yield describe(distribution, owner), points
        except Exception:  # Any package at all may have damaged metadata.
            logging.getLogger("ludolog").info("Unreadable package metadata", exc_info=True)


def _load(point: EntryPoint, plugin: Plugin, catalog: Catalog, folders: Folders) -> None:
    hooks = pluggy.PluginManager("ludolog")
    hooks.add_hookspecs(_hooks)
    if not plugin.from_gallery:
        gallery.give_back(point.module.partition(".")[0])
    hooks.register(point.load(), point.name)
    hooks.check_pending()
    for games in hooks.hook.ludolog_games():
        for game in games if isinstance(games, Iterable) else [games]:
            if problem := flaw(game):
                plugin.errors.append(problem)
            elif game.info.id in catalog.games:
                plugin.errors.append(f"the game id '{game.info.id}' is already taken.")
            else:
                catalog.games[game.info.id] = Rules(game, folders.cache / game.info.id)
                plugin.games.append(game.info.id)
    for commands in hooks.hook.ludolog_commands():
        if not isinstance(commands, Mapping):
            raise TypeError("ludolog_commands() must return functions by name")
        # Chained and not copied, since a mapping may import a command only when it is looked up.
        catalog.commands = ChainMap(catalog.commands, commands)  # type: ignore[arg-type]
