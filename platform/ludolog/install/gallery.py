"""Installs the gallery's games, and keeps them the same as Ludolog's own copies."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from attrs import frozen

from ludolog.api import LudologError
from ludolog.base.folders import Folders
from ludolog.base.progress import Progress
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.install import installing
from ludolog.plugins import gallery, user_folder
from ludolog.plugins.discovery import Catalog, Plugin
from ludolog.plugins.gallery import Extra

State = Literal["new", "installed", "off", "taken"]


@frozen
class Offer:
    """An extra as the gallery shows it. It has no `rules` if they cannot be loaded."""

    extra: Extra
    rules: Rules | None

    @property
    def title(self) -> str:
        return self.rules.info.title if self.rules else self.extra.name.replace("-", " ").title()


def offers(folders: Folders, progress: Progress | None = None) -> list[Offer]:
    """Import each extra, whether it is installed or not."""
    return [Offer(extra, preview(extra, folders)) for extra in gallery.extras().values()]


def preview(extra: Extra, folders: Folders) -> Rules | None:
    try:
        module = gallery.borrow(extra)
        return Rules(module.ludolog_games()[0], folders.cache / extra.name) if module else None
    except Exception:
        logging.getLogger("ludolog").info("No preview of %s", extra.name, exc_info=True)
        return None


def rival(catalog: Catalog, extra: Extra) -> Plugin | None:
    """Return the plugin from elsewhere that has an extra's name, or its game's id."""
    others = (it for it in catalog.plugins.values() if not it.from_gallery)
    return next((it for it in others if it.name == extra.plugin or extra.name in it.games), None)


def state(catalog: Catalog, extra: Extra) -> State:
    """One that is installed and does not load is "new", since installing again mends it."""
    if rival(catalog, extra):
        return "taken"
    if extra.name in catalog.games:
        return "installed"
    plugin = catalog.plugins.get(extra.plugin)
    return "off" if plugin and not plugin.enabled else "new"


def in_the_way(other: Plugin, extra: Extra) -> str:
    what = "has the same name" if other.name == extra.plugin else f"has a game '{extra.name}' too"
    return f"The plugin {other.name} {what}, and did not come from the gallery."


def install(
    host: Host, extra: Extra, replace: bool = False, progress: Progress | None = None
) -> Plugin:
    """Install an extra as its wheel would be. Only with `replace` may it take a rival's name."""
    if not replace and (other := rival(host.catalog, extra)):
        way = f"`ludolog plugins remove {other.name}`" if other.removable else "its own tool"
        advice = f"Remove it first, with {way}. Its matches are kept."
        raise LudologError(f"{in_the_way(other, extra)} {advice}")
    return _install(host, extra, progress)


def update(host: Host) -> None:
    """Replace each game from the gallery that differs from Ludolog's copy, before any is loaded.

    One that cannot be replaced stays as it is, and the next start tries again.
    """
    kept = {} if host.bundled_only else user_folder.installed(host.folders.plugins)
    for extra in gallery.extras().values() if kept else ():
        try:
            if extra.plugin in kept and _digest_in(kept[extra.plugin]) not in ("", extra.digest()):
                _install(Host(host.folders, bundled_only=True), extra, None)
        except (LudologError, OSError):
            logging.getLogger("ludolog").info("%s was not updated", extra.plugin, exc_info=True)


def _digest_in(installed: Path) -> str:
    marks = installed.glob(f"*.dist-info/{gallery.MARK}")
    return "".join(mark.read_text("ascii", "replace") for mark in marks)


def _install(host: Host, extra: Extra, progress: Progress | None) -> Plugin:
    from ludolog.install.packing import pack

    with TemporaryDirectory() as scratch:
        return installing.install(host, str(pack(extra, Path(scratch))), progress)
