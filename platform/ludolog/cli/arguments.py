"""The arguments that several commands share, the app's among them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from ludolog.api import BadOption, BadPuzzle, Puzzle, read_text
from ludolog.base.files import FileExists
from ludolog.cli.output import progress_line, tell
from ludolog.engine.dealing import Deal, deal, deal_puzzle, numbered_deal, read_puzzles
from ludolog.engine.options import spelled
from ludolog.engine.rules import Rules

GameId = Annotated[str, typer.Argument(metavar="GAME", help="An id from `ludolog games`.")]
MatchId = Annotated[str, typer.Argument(metavar="MATCH", help="An id, or a unique start of one.")]
FileName = Annotated[str, typer.Argument(metavar="FILE", help="A file, or - for standard input.")]
Sets = Annotated[
    list[str] | None, typer.Option("--set", metavar="K=V", help="Set an option; may be repeated.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Deal from this seed.")]
PuzzleFile = Annotated[
    str | None, typer.Option("--puzzle", metavar="FILE", help="Play a puzzle from a file.")
]
Index = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Which puzzle of the file, from 1.")
]
Names = Annotated[
    list[str] | None,
    typer.Option("--player", metavar="NAME", help="A person's name, by seat; may be repeated."),
]
At = Annotated[int | None, typer.Option(metavar="N", help="After N moves of the line.")]
Seat = Annotated[
    int | None, typer.Option(metavar="N", min=0, help="Whose view; seats count from 0.")
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the file.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def option_values(sets: Sequence[str] | None) -> dict[str, str]:
    values = {}
    for pair in sets or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise BadOption(f"--set takes KEY=VALUE, not {pair!r:.40}.")
        values[key.strip().lower()] = value
    return values


def puzzles_in(rules: Rules, file: str) -> Sequence[Puzzle]:
    """Read a file's puzzles, and pass on what the game remarks about them."""
    text = read_text(file)
    try:
        puzzles = read_puzzles(rules, text)
    except BadPuzzle as error:
        raise BadPuzzle(f"{'standard input' if file == '-' else file}: {error}") from error
    tell_notes(puzzles)
    return puzzles


def tell_notes(puzzles: Sequence[Puzzle]) -> None:
    for note in dict.fromkeys(puzzle.note for puzzle in puzzles if puzzle.note):
        tell(note)


@contextmanager
def offering_force() -> Iterator[None]:
    """Say how to overwrite a file that is in the way."""
    try:
        yield
    except FileExists as error:
        raise FileExists(f"{error} --force overwrites it.") from error


def deal_from(
    rules: Rules,
    sets: Sequence[str] | None,
    seed: int | None,
    file: str | None,
    index: int | None = None,
) -> Deal:
    """Return the deal that the arguments of `new` or `play` ask for."""
    values = option_values(sets)
    if file is None:
        if index is not None:
            raise BadOption("--index goes with --puzzle.")
        with progress_line() as progress:
            if seed is None:
                return numbered_deal(rules, values, progress)
            return deal(rules, values, seed, progress=progress)
    puzzles = puzzles_in(rules, file)
    if index is None and len(puzzles) > 1:
        tell(f"Taking the first of {len(puzzles):,} puzzles; --index picks another.")
    if (index or 1) > len(puzzles):
        raise BadOption(f"There is no puzzle {index}: {file} holds {len(puzzles):,}.")
    puzzle = puzzles[(index or 1) - 1]
    for key, value in puzzle.options.items():
        if key in values and values[key].strip().lower() != spelled(value).lower():
            raise BadOption(f"The puzzle has {key}={spelled(value)}, not {values[key]!r:.40}.")
    with progress_line() as progress:
        return deal_puzzle(rules, puzzle, values, seed=seed, progress=progress)
