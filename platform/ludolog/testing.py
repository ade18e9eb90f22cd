"""Checks a game from a plugin's own tests."""

from ludolog.api import Game, LudologError, Options

__all__ = ["check_game"]


def check_game(
    game: Game, *, matches: int = 6, seed: int = 0, options: Options | None = None
) -> None:
    """Do what `ludolog plugins check` does, and raise `AssertionError` with what to mend.

    The game need not be installed. `options` fixes options that would otherwise vary by match.
    """
    from ludolog.check import check
    from ludolog.engine.rules import Rules
    from ludolog.plugins.declaration import flaw

    __tracebackhide__ = True  # pytest then points at the caller.
    if problem := flaw(game):
        raise AssertionError(f"The host would not load this game: {problem}")
    if matches < 1:
        raise LudologError("A check takes at least one match.")
    if faults := check(Rules(game), matches, seed, options).faults:
        raise AssertionError("\n".join([f"'{game.info.id}' has faults:", *map(str, faults)]))
