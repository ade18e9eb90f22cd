"""Adds the app to the command line. Every command imports this, so it imports next to nothing."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from ludolog.api import hookimpl
from ludolog.plugins.commands import LazyCommands

if TYPE_CHECKING:
    from ludolog.host import Host


def open_app(host: "Host | None" = None) -> None:
    """Open the app."""
    from ludolog_kivy.launch import run

    run(host)


@hookimpl
def ludolog_commands() -> Mapping[str, Callable[..., None]]:
    typed = {name: f"ludolog_kivy.cli:{name}" for name in ("play", "replay", "join")}
    return LazyCommands({"": f"{__name__}:open_app", **typed})
