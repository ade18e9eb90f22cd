"""The command that checks a game for its author."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from ludolog.api import LudologError, Puzzle, read_text
from ludolog.base.words import counted
from ludolog.cli.arguments import Sets, option_values, puzzles_in
from ludolog.cli.output import progress_line, tell
from ludolog.engine.dealing import recognise
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.matches.record import GAME_ID

if TYPE_CHECKING:  # Every command loads this module, and these are slow to import.
    from ludolog.check import Report
    from ludolog.install.project import Project

_PACKAGING = "Keep files in the package, and see that pyproject.toml and .gitignore let them in."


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
    """Play a game in many ways, and say where it breaks the contract."""
    from ludolog.check import check as check_rules
    from ludolog.install.project import Project

    host, folder, fixed = Host(), Path(game), option_values(sets)
    faults, pictures, project = 0, set[Path](), None
    with TemporaryDirectory() as scratch, progress_line() as progress:
        # A project's folder goes before an installed copy, which may be older.
        if (folder / "pyproject.toml").is_file() or (
            folder.is_dir() and not GAME_ID.fullmatch(game)
        ):
            project = Project(folder, Path(scratch), progress)
            with progress_line():  # It wipes the line.
                games = list(
                    project.load(host.folders, project.gather(host.folders)).games.values()
                )
            tell(f"Checking the source in {project.folder}.")
        else:
            games = [host.rules(game)]
        for rules, puzzles in _with_puzzles(games, puzzle):
            with progress_line() as progress:
                report = check_rules(rules, matches, seed, fixed, progress, puzzles)
            _print(rules.info.id, report, matches)
            faults += len(report.faults)
            pictures |= report.pictures
        if project and not faults:
            faults = _check_wheel(project, pictures)
    if faults:
        raise LudologError(f"The check found {counted(faults, 'fault')}.")


def _print(game: str, report: "Report", matches: int) -> None:
    for note in report.notes:
        tell(f"{game}: note: {note}")
    for fault in report.faults:
        print(f"{game}: {fault}")
    if not report.faults:
        played = f"{counted(matches, 'match', 'matches')}, {counted(report.moves, 'move')}"
        print(f"{game} passes: {played}, {report.finished} played to the end.")


def _check_wheel(project: "Project", pictures: set[Path]) -> int:
    """Tell of the files that an install would lack, and count the faults."""
    name, drawn = project.folder.name, {path.resolve() for path in pictures}
    try:
        with progress_line():
            lacking = project.left_out(drawn)
    except LudologError as error:
        tell(f"{name}: note: It is not known whether its wheel has its data files. {error}")
        return 0
    for files, fault in (([*{*lacking} - drawn], False), ([*{*lacking} & drawn], True)):
        names = sorted(str(file.relative_to(project.folder)) for file in files)
        more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
        text = f"Its wheel would lack {', '.join(names[:5])}{more}. {_PACKAGING}"
        if names and fault:
            print(f"{name}: pictures: {text}")
        elif names:
            tell(f"{name}: note: {text}")
    return int(not drawn.isdisjoint(lacking))


def _with_puzzles(games: list[Rules], file: str | None) -> list[tuple[Rules, Sequence[Puzzle]]]:
    """Of a project's games, only those that read the file are checked with it."""
    if file is None:
        return [(rules, ()) for rules in games]
    if len(games) == 1:
        return [(games[0], puzzles_in(games[0], file))]
    found = recognise(games, read_text(file))
    return [(rules, found[rules.info.id]) for rules in games if rules.info.id in found]


COMMANDS = {"plugins check": check}
