"""Finds games and commands on the entry-point group `ludolog`."""

import importlib
import logging
import sys
from collections.abc import Callable, Collection
from importlib.metadata import EntryPoint, entry_points

import pluggy
from attrs import Factory, define, has

from ludolog.api import API_VERSION, Game, Info, _hooks
from ludolog.errors import UnknownGame
from ludolog.folders import Folders
from ludolog.record import GAME_ID, MAX_SEATS
from ludolog.rules import Rules

BUNDLED = "ludolog"


@define
class Plugin:
    """A distribution with Ludolog entry points."""

    name: str
    version: str
    enabled: bool = True
    games: list[str] = Factory(list)
    errors: list[str] = Factory(list)


@define
class Catalog:
    games: dict[str, Rules] = Factory(dict)
    commands: dict[str, Callable[..., None]] = Factory(dict)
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
            raise UnknownGame(" ".join([missing, *self.problems]))
        return self.games[game]


def discover(
    folders: Folders, disabled: Collection[str] = (), bundled_only: bool = False
) -> Catalog:
    """Load entry points one by one, since pluggy's own loader stops at the first broken one."""
    if not bundled_only and str(folders.plugins) not in sys.path:
        sys.path.append(str(folders.plugins))
    importlib.invalidate_caches()
    catalog = Catalog()
    # Bundled games come first, so that no other plugin can take their ids.
    for point in sorted(entry_points(group="ludolog"), key=lambda p: _owner(p) != BUNDLED):
        name = _owner(point)
        enabled = name == BUNDLED or not (bundled_only or name in disabled)
        version = point.dist.version if point.dist else ""
        plugin = catalog.plugins.setdefault(name, Plugin(name, version, enabled))
        if enabled:
            try:
                _load(point, plugin, catalog, folders)
            except (Exception, SystemExit) as error:
                logging.getLogger("ludolog").info("%s did not load", name, exc_info=True)
                plugin.errors.append(f"{type(error).__name__}: {error}")
    return catalog


def _owner(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.name


def _load(point: EntryPoint, plugin: Plugin, catalog: Catalog, folders: Folders) -> None:
    hooks = pluggy.PluginManager("ludolog")
    hooks.add_hookspecs(_hooks)
    hooks.register(point.load(), point.name)
    hooks.check_pending()
    for games in hooks.hook.ludolog_games():
        for game in games:
            if fault := _fault(game, catalog):
                plugin.errors.append(fault)
            else:
                catalog.games[game.info.id] = Rules(game, folders.cache / game.info.id)
                plugin.games.append(game.info.id)
    for commands in hooks.hook.ludolog_commands():
        for name, function in commands.items():
            catalog.commands.setdefault(name, function)


def _fault(game: object, catalog: Catalog) -> str:
    if not isinstance(game, Game) or not isinstance(getattr(game, "info", None), Info):
        return f"{game!r} is not an instance of a Game with an `info`."
    info = game.info
    if not 1 <= info.api_version <= API_VERSION:
        return f"'{info.id}' needs API version {info.api_version}; this Ludolog has {API_VERSION}."
    if not GAME_ID.fullmatch(info.id):
        return f"the game id {info.id!r} is not lower-case letters, digits and hyphens."
    if info.id in catalog.games:
        return f"the game id '{info.id}' is already taken."
    if not 1 <= info.seats <= MAX_SEATS:
        return f"'{info.id}' must have 1 to {MAX_SEATS} seats."
    if "setup" in game.moves or not all(map(has, (game.setup_type, *game.moves.values()))):
        return f"'{info.id}' needs attrs classes for its setup and moves, and no move 'setup'."
    for option in info.options:
        if option.default not in option.choices:
            return f"the default of '{info.id}' for {option.key} is not among its choices."
    return ""
