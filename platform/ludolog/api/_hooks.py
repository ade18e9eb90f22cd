"""The hooks that a module on the entry-point group `ludolog` may implement."""

from collections.abc import Callable, Iterable, Mapping

import pluggy

from ludolog.api._game import Game

hookspec = pluggy.HookspecMarker("ludolog")
hookimpl = pluggy.HookimplMarker("ludolog")


@hookspec
def ludolog_games() -> Iterable[Game]:
    """Return the plugin's games."""
    raise NotImplementedError


@hookspec
def ludolog_commands() -> Mapping[str, Callable[..., None]]:
    """Return functions by command name, such as "chess perft".

    A parameter without a default becomes an argument and one with a default becomes a flag,
    typed by its annotation. The docstring is the help. Raise `LudologError` for a user's mistake.
    """
    raise NotImplementedError
