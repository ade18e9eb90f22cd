"""Adds the app to the command line. Every command imports this, so it imports next to nothing."""

import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from ludolog.api import hookimpl

if TYPE_CHECKING:
    from ludolog.host import Host


def open_app(host: "Host | None" = None) -> None:
    """Open the app."""
    from ludolog_kivy.launch import run

    run(host)


@hookimpl
def ludolog_commands() -> Mapping[str, Callable[..., None]]:
    # The others declare their arguments with Typer, which a bare `ludolog` starts sooner without.
    if "typer" not in sys.modules:
        return {"": open_app}
    from ludolog_kivy.cli import join, play, replay

    return {"": open_app, "play": play, "replay": replay, "join": join}
