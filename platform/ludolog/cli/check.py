"""The command that checks a game for its author."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from ludolog.api import LudologError, Puzzle, read_text
from ludolog.base.words import counted
from ludolog.cli.arguments import Sets, option_values, puzzles_in
from ludolog.cli.output import progress_line, tell
from ludolog.engine.dealing import recognise
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.matches.record import GAME_ID


def check(
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="An installed game's id, or a project's folder.")
    ],
    sets: Sets = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the first match.")] = 0,
    matches: Annotated[int, typer.Option(metavar="N", min=1, help="How many to play.")] = 6,
    puzzle: Annotated[
        str | None, typer.Option(metavar="FILE", help="Start from the puzzles of a file.")
    ] = None,
) -> None:
    """Play a game at random, and say where it breaks the contract."""
    from ludolog.check import check as check_rules

    faults = 0
    for rules, puzzles in _with_puzzles(_games(game), puzzle):
        with progress_line() as progress:
            report = check_rules(rules, matches, seed, option_values(sets), progress, puzzles)
        for fault in report.faults:
            print(f"{rules.info.id}: {fault}")
        if not report.faults:
            played = f"{counted(matches, 'match', 'matches')}, {counted(report.moves, 'move')}"
            print(f"{rules.info.id} passes: {played}, {report.finished} played to the end.")
        for note in report.notes:
            tell(f"{rules.info.id}: note: {note}")
        faults += len(report.faults)
    if faults:
        raise LudologError(f"The check found {counted(faults, 'fault')}.")


def _with_puzzles(games: list[Rules], file: str | None) -> list[tuple[Rules, Sequence[Puzzle]]]:
    """Of a project's games, only those that read the file are checked with it."""
    if file is None:
        return [(rules, ()) for rules in games]
    if len(games) == 1:
        return [(games[0], puzzles_in(games[0], file))]
    found = recognise(games, read_text(file))
    return [(rules, found[rules.info.id]) for rules in games if rules.info.id in found]


def _games(game: str) -> list[Rules]:
    """A project's folder goes before an installed copy, which may be older."""
    from ludolog.install.scaffold import load_project

    host, folder = Host(), Path(game)
    if (folder / "pyproject.toml").is_file() or (folder.is_dir() and not GAME_ID.fullmatch(game)):
        games = load_project(folder, host.folders).games
        tell(f"Checking the source in {folder.resolve()}.")
        return list(games.values())
    return [host.rules(game)]


COMMANDS = {"plugins check": check}
