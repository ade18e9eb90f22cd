"""Adds the app to the command line. Every command imports this, so it imports next to nothing."""

from collections import UserDict
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ludolog.api import hookimpl

if TYPE_CHECKING:
    from ludolog.host import Host


def open_app(host: "Host | None" = None) -> None:
    """Open the app."""
    from ludolog_kivy.launch import run

    run(host)


class _Commands(UserDict[str, Any]):
    """Imports a command when it is looked up, so that a bare `ludolog` starts with no Typer."""

    def __getitem__(self, name: str) -> Any:
        module, _, function = self.data[name].partition(":")
        return getattr(import_module(module), function)


@hookimpl
def ludolog_commands() -> Mapping[str, Callable[..., None]]:
    typed = {name: f"ludolog_kivy.cli:{name}" for name in ("play", "replay", "join")}
    return _Commands({"": f"{__name__}:open_app", **typed})
