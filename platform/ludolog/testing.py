"""Checks a game from a plugin's own tests."""

import sys
from pathlib import Path

from ludolog.api import Game, LudologError, Options, read_text

__all__ = ["check_game"]


def check_game(
    game: Game,
    *,
    matches: int = 6,
    seed: int = 0,
    options: Options | None = None,
    puzzle: str | Path | None = None,
) -> None:
    """Do what `ludolog plugins check` does, and raise `AssertionError` with what to mend.

    The game need not be installed. `options` fixes options that would otherwise vary by match.
    With `puzzle`, the matches start from the puzzles of that file. Notes go to standard error.
    """
    from ludolog.check import check
    from ludolog.engine.dealing import read_puzzles
    from ludolog.engine.rules import Rules
    from ludolog.plugins.declaration import flaw

    __tracebackhide__ = True  # pytest then points at the caller.
    if problem := flaw(game):
        raise AssertionError(f"The host would not load this game: {problem}")
    if matches < 1:
        raise LudologError("A check takes at least one match.")
    rules = Rules(game)
    puzzles = () if puzzle is None else read_puzzles(rules, read_text(puzzle))
    report = check(rules, matches, seed, options, puzzles=puzzles)
    for note in report.notes:
        print(f"{game.info.id}: note: {note}", file=sys.stderr)
    if faults := report.faults:
        raise AssertionError("\n".join([f"'{game.info.id}' has faults:", *map(str, faults)]))
