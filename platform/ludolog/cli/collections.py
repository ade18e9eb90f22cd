"""The `collections` commands."""

from pathlib import Path
from typing import Annotated

import typer

from ludolog.api import BadOption, read_text
from ludolog.base.words import counted
from ludolog.cli.arguments import FileName, Json, puzzles_in, tell_notes
from ludolog.cli.output import print_json, print_table, progress_line, tell
from ludolog.cli.scores import warn_of_copy
from ludolog.engine.dealing import recognise
from ludolog.host import Host, collections

Name = Annotated[str, typer.Argument(metavar="NAME", help="A name from `collections list`.")]


def add(
    file: FileName,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="By default, the file's.")
    ] = None,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="If several games read the file.")
    ] = None,
) -> None:
    """Keep a file's puzzles as a collection."""
    with Host() as host:
        if game is None:
            with progress_line() as progress:
                found = recognise(host.catalog.games.values(), read_text(file), progress)
            if len(found) > 1:
                raise BadOption(f"Several games read it. Give --game: {' or '.join(found)}.")
            game, puzzles = found.popitem()
            tell_notes(puzzles)
        else:
            puzzles = puzzles_in(host.rules(game), file)
        usual = "" if file == "-" else Path(file).stem
        with progress_line() as progress, host.library.transaction():
            kept = collections.add(host, host.rules(game), puzzles, usual, progress)
            if name is not None:
                kept = collections.rename(host, kept, name)
    print(f"{kept.name}: {counted(kept.count, 'puzzle')} of {host.rules(game).info.title}")


def list_all(json: Json = False) -> None:
    """List the collections, with how many of their puzzles are solved."""
    with Host() as host:
        rows = [(it.name, it.game, it.count, it.solved) for it in collections.listed(host)]
    if json:
        keys = "name", "game", "puzzles", "solved"
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    elif rows:
        print_table([("Name", "Game", "Puzzles", "Solved"), *rows])
    else:
        tell("No collections yet. `ludolog collections add FILE` keeps one.")


def next_puzzle(name: Name) -> None:
    """Start or resume a collection's first unsolved puzzle, and print the match's id."""
    with Host() as host:
        kept = collections.named(host, name)
        with progress_line() as progress:
            turn = collections.next_up(host, kept, progress=progress)
        for note in turn.notes:
            tell(note)
        if isinstance(turn.play, str):
            host.library.take_up(turn.play)
            print(turn.play)
        else:
            warn_of_copy(match := host.begin(turn.play))
            print(match.id)


def rename(
    name: Name, new: Annotated[str, typer.Argument(metavar="NEW", help="Its new name.")]
) -> None:
    """Rename a collection."""
    with Host() as host:
        print(collections.rename(host, collections.named(host, name), new).name)


def remove(name: Name) -> None:
    """Take a collection off the list. Its matches stay."""
    with Host() as host:
        collections.remove(host, kept := collections.named(host, name))
    print(f"Removed {kept.name}.")


COMMANDS = {
    "collections add": add,
    "collections list": list_all,
    "collections next": next_puzzle,
    "collections rename": rename,
    "collections remove": remove,
}
