"""The `export` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ludolog import savefile
from ludolog.api import LudologError
from ludolog.files import writing
from ludolog.host import Host


def export(
    matches: Annotated[list[str] | None, typer.Argument(metavar="MATCH...")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Export every match.")] = False,
    output: Annotated[str, typer.Option(metavar="FILE", help="By default, stdout.")] = "-",
) -> None:
    """Export matches."""
    if bool(matches) == everything:
        raise LudologError("Name some matches, or give --all.")
    with Host() as host:
        library = host.library
        chosen = [library.find(prefix) for prefix in matches] if matches else library.summaries()
        if output == "-":
            savefile.write(library, chosen, sys.stdout.buffer)
        else:
            with writing(Path(output)) as file:
                savefile.write(library, chosen, file)


COMMANDS = {"export": export}
