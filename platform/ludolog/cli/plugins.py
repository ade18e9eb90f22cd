"""Commands that install, list and write extra games."""

from pathlib import Path
from typing import Annotated

import typer

from ludolog.cli.arguments import Json
from ludolog.cli.output import print_json, print_table, progress_line, tell
from ludolog.host import Host
from ludolog.install import gallery
from ludolog.install import installing as changes
from ludolog.plugins.discovery import Plugin
from ludolog.plugins.gallery import extras

Name = Annotated[str, typer.Argument(metavar="NAME", help="A plugin, or one of its games.")]
_STATES = {"new": "", "installed": "installed", "off": "switched off", "taken": "name taken"}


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


def list_gallery(json: Json = False) -> None:
    """List the extra games that come with Ludolog. `plugins install NAME` adds one."""
    host = Host()
    offers = gallery.offers(host.folders)
    rows = [(it.extra.name, it.title, gallery.state(host.catalog, it.extra)) for it in offers]
    if json:
        ours = "installed", "off"
        print_json([{"name": n, "title": t, "installed": state in ours} for n, t, state in rows])
    else:
        print_table([(name, title, _STATES[state]) for name, title, state in rows])


def install(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE",
            help="A gallery name, a folder, a wheel, a git URL or a package.",
        ),
    ],
) -> None:
    """Install or upgrade a plugin. It will run with your rights: install only what you trust."""
    host, extra = Host(), extras().get(source)
    if extra is None:
        tell(changes.WARNING)
    elif Path(source).is_dir():
        tell(f"This takes the gallery's game. For the folder here, write ./{source}")
    with progress_line() as progress:
        if extra:
            plugin = gallery.install(host, extra, progress=progress)
        else:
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
    "plugins gallery": list_gallery,
    "plugins install": install,
    "plugins remove": remove,
    "plugins enable": enable,
    "plugins disable": disable,
    "plugins new": new,
}
