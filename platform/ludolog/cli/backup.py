"""The `backup` and `restore` commands."""

from pathlib import Path
from typing import Annotated

import typer

from ludolog.api import LudologError
from ludolog.base.words import counted
from ludolog.cli.arguments import Force, offering_force
from ludolog.cli.output import progress_line, tell
from ludolog.host import Host

BackupFile = Annotated[str, typer.Argument(metavar="FILE", help="The backup file.")]


def backup(file: BackupFile, force: Force = False) -> None:
    """Write all your matches, with their names and scores, and your settings into one file."""
    from ludolog.host.backup import write

    with offering_force(), Host() as host, progress_line() as progress:
        written = write(host, _path(file), force, progress)
    print(f"Backed up {counted(written.matches, 'match', 'matches')} to {file}.")
    for match_id, fault in written.damaged.items():
        tell(f"{match_id} is damaged: {fault}.")
    if written.damaged:
        advice = "`ludolog recover` saves what it can."
        raise LudologError(f"The backup lacks {written.lacking}. {advice}")


def restore(file: BackupFile) -> None:
    """Merge a backup into this home, as your own. Nothing here is overwritten."""
    from ludolog.host.backup import restore

    with Host() as host, progress_line() as progress:
        restored = restore(host, _path(file), progress)
    print(restored.text)
    if restored.plugins:
        tell(restored.to_install)
    if restored.problem:
        raise LudologError(restored.problem)


def _path(file: str) -> Path:
    if file == "-":
        raise LudologError("A backup is read more than once, so it must be a file, and not -.")
    return Path(file)


COMMANDS = {"backup": backup, "restore": restore}
