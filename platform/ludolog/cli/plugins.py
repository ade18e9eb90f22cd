"""Commands that install, list and write extra games."""

from pathlib import Path
from typing import Annotated

import typer

from ludolog.cli.arguments import Json
from ludolog.cli.output import print_json, print_table, progress_line, tell
from ludolog.host import Host
from ludolog.install import installing as changes
from ludolog.plugins.discovery import Plugin

Name = Annotated[str, typer.Argument(metavar="NAME", help="A plugin, or one of its games.")]


def list_plugins(json: Json = False) -> None:
    """List the plugins, with their games and any errors."""
    plugins = Host().catalog.plugins.values()
    if json:
        keys = ("name", "version", "enabled", "removable", "games", "errors")
        print_json([{key: getattr(plugin, key) for key in keys} for plugin in plugins])
    else:
        print_table([row for plugin in plugins for row in _rows(plugin)])


def _rows(plugin: Plugin) -> list[tuple[str, str, str]]:
    games = ", ".join(plugin.games) if plugin.enabled else "(switched off)"
    errors = [("", "", f"error: {error}") for error in plugin.errors]
    return [(plugin.name, plugin.version, games), *errors]


def install(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A folder, a wheel, a git URL or a package.")
    ],
) -> None:
    """Install or upgrade a plugin. It will run with your rights: install only what you trust."""
    host = Host()
    tell(changes.WARNING)
    with progress_line() as progress:
        plugin = changes.install(host, source, progress)
    changes.switch(host, plugin.name, on=True)
    print(f"Installed {plugin.name} {plugin.version}: {', '.join(plugin.games)}")


def remove(name: Name) -> None:
    """Remove a plugin. Its matches stay, and play again once it is back."""
    print(f"Removed {changes.remove(Host(), name).name}. Its matches are kept.")


def enable(name: Name) -> None:
    """Switch a plugin on again."""
    _switch(name, on=True)


def disable(name: Name) -> None:
    """Switch a plugin off, so that none of its code runs."""
    _switch(name, on=False)


def _switch(name: str, on: bool) -> None:
    host = Host()
    plugin = host.catalog.plugin(name)
    changes.switch(host, plugin.name, on)
    print(f"{plugin.name} is switched {'on' if on else 'off'}.")


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The id of the game.")],
) -> None:
    """Make a folder with a small working game and its test."""
    from ludolog.install.scaffold import create

    print(create(name, Path(), Host().catalog))
    tell(f"Try it: ludolog plugins install ./{name} && ludolog play {name}")


COMMANDS = {
    "plugins list": list_plugins,
    "plugins install": install,
    "plugins remove": remove,
    "plugins enable": enable,
    "plugins disable": disable,
    "plugins new": new,
}
