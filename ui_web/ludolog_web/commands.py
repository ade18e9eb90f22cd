"""Adds `web` to the command line. Every command imports this, so it imports next to nothing."""

from collections.abc import Callable, Mapping

from ludolog.api import hookimpl
from ludolog.plugins.commands import LazyCommands


@hookimpl
def ludolog_commands() -> Mapping[str, Callable[..., None]]:
    names = "serve", "build", "devices", "revoke"
    return LazyCommands({f"web {name}": f"ludolog_web.cli:{name}" for name in names})
