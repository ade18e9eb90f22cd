"""Installs, removes and switches plugins. A call that raises has changed nothing."""

from pathlib import Path

from ludolog.api import LudologError
from ludolog.base.progress import Progress, unheard
from ludolog.host import Host
from ludolog.plugins import user_folder
from ludolog.plugins.discovery import BUNDLED, GROUP, Catalog, Plugin, describe, load, normal

WARNING = (
    "A plugin is a program. It runs with your rights, so it can read and change your files and "
    "use the network. Install only what you trust."
)


def install(host: Host, source: str, progress: Progress | None = None) -> Plugin:
    """Install or upgrade a plugin whose games all load. It suits a worker: `switch` it on next."""
    # These two are slow to import.
    from ludolog.install.sources import parse
    from ludolog.install.staging import Staging

    report, root = progress or unheard, host.folders.plugins
    parsed = parse(source)
    try:
        with user_folder.scratch(root) as scratch:
            kept = user_folder.installed(root)
            staging = Staging(scratch, kept, report)
            package = staging.add_plugin(parsed)
            plugin = describe(package, normal(package.name))
            report(None, "Loading its games")
            trial = _without(host.catalog, plugin.name)
            with user_folder.trying(staging.site, kept.get(plugin.name)):
                load(package.entry_points.select(group=GROUP), plugin, trial, host.folders)
            plugin.require_games()
            report(None, "Finishing")
            user_folder.commit(root, plugin.name, staging.site)
    except OSError as error:
        raise _unwritable(root, error) from error
    return plugin


def remove(host: Host, name: str) -> Plugin:
    """Delete a plugin's files. Its matches stay in the log."""
    plugin = host.catalog.plugin(name)
    if plugin.name == BUNDLED:
        raise LudologError("The bundled games cannot be removed.")
    if not plugin.removable:
        raise LudologError(
            f"{plugin.name} came with {plugin.owner}. Remove that, or switch this one off."
            if plugin.owner
            else f"{plugin.name} was installed by another tool, such as pip. "
            "Remove it with that tool, or switch it off."
        )
    try:
        user_folder.discard(host.folders.plugins, plugin.name)
    except OSError as error:
        raise _unwritable(host.folders.plugins, error) from error
    host.rediscover()
    return plugin


def switch(host: Host, name: str, on: bool) -> None:
    """Switch a plugin on or off by its full name, and have the host look for games again."""
    if name == BUNDLED and not on:
        raise LudologError("The bundled games cannot be switched off.")
    host.rediscover()
    off = set(map(normal, host.settings.values.disabled_plugins))
    if on == (name in off):
        host.settings.change(disabled_plugins=tuple(sorted(off ^ {name})))


def _without(catalog: Catalog, name: str) -> Catalog:
    own = catalog.plugins[name].games if name in catalog.plugins else []
    return Catalog({game: rules for game, rules in catalog.games.items() if game not in own})


def _unwritable(root: Path, error: OSError) -> LudologError:
    return LudologError(f"Cannot change the plugins in {root}: {error.strerror or error}.")
