"""The settings and plugins in a backup, and how they merge into a home."""

from typing import Any

from ludolog.base import payloads
from ludolog.base.settings import Settings
from ludolog.host import Host
from ludolog.host.backup.file import Belongings
from ludolog.plugins import user_folder
from ludolog.plugins.discovery import BUNDLED, normal

PERSONAL = (
    "player",
    "company",
    "theme",
    "motion",
    "last_options",
    "preferences",
    "disabled_plugins",
)
"""The settings that follow the user. The others, such as the scale, belong to a device."""


def of(host: Host) -> Belongings:
    values = payloads.plain(host.settings.values)
    plugins = (
        name
        for name, plugin in host.catalog.plugins.items()
        if name not in ("", BUNDLED) and (plugin.removable or not plugin.owner)
    )
    return Belongings({name: values[name] for name in PERSONAL}, tuple(sorted(plugins)))


def new_settings(host: Host, theirs: Belongings) -> dict[str, Any]:
    """Return the settings to take: those for which this home has made no choice of its own.

    It raises `ValueError` for a value that is not valid.
    """
    known = {name: value for name, value in theirs.settings.items() if name in PERSONAL}
    given: Settings = payloads.typed(known, Settings)
    own, default = host.settings.values, Settings()
    merged = {n: getattr(given, n) for n in PERSONAL if getattr(own, n) == getattr(default, n)}
    merged["last_options"] = given.last_options | own.last_options
    merged["preferences"] = given.preferences | own.preferences
    # To install a plugin here was a choice to have it on.
    chosen = {*map(normal, own.disabled_plugins), *user_folder.installed(host.folders.plugins)}
    off = sorted(set(map(normal, given.disabled_plugins)) - chosen)
    merged["disabled_plugins"] = (*own.disabled_plugins, *off)
    return {name: value for name, value in merged.items() if value != getattr(own, name)}


def missing_plugins(host: Host, theirs: Belongings) -> tuple[str, ...]:
    return tuple(name for name in theirs.plugins if name not in host.catalog.plugins)
