"""Commands that look after the log."""

from collections.abc import Iterable
from typing import Annotated

import typer

from ludolog.api import LudologError
from ludolog.base.words import counted, joined
from ludolog.cli.arguments import FileName, MatchId
from ludolog.cli.output import progress_line, tell
from ludolog.host import Host, savefile, upkeep
from ludolog.matches.assets import Assets

_ARRIVALS = {
    "unchanged": "is already here",
    "extended": "was extended by the longer copy",
    "diverged": "went another way than the copy that was here; both are kept",
}


def import_file(file: FileName) -> None:
    """Add the matches of a save file or a .zip of them, all or none, and print their ids."""
    with Host() as host:
        with progress_line() as progress:
            arrivals = savefile.import_file(host, file, progress=progress)
        missing = host.library.games().keys() - host.catalog.games.keys()
        for match_id, result in arrivals:
            print(match_id)
            if result in _ARRIVALS:
                tell(f"{match_id} {_ARRIVALS[result]}.")
            if missing and (game := host.library.find(match_id).header.game) in missing:
                tell(f"{match_id} needs the game '{game}' to be played or replayed.")


def rename(match: MatchId, name: Annotated[str, typer.Argument(help="Empty for none.")]) -> None:
    """Name a match."""
    with Host() as host:
        host.library.rename(host.library.find(match).id, name)


def archive(
    matches: Annotated[list[str], typer.Argument(metavar="MATCH...")],
    restore: Annotated[bool, typer.Option("--restore", help="Bring them back.")] = False,
) -> None:
    """Take matches off the list. Nothing is deleted."""
    with Host() as host, host.library.transaction():
        for prefix in matches:
            host.library.archive(host.library.find(prefix).id, not restore)


def verify() -> None:
    """Check every chain, and replay every match."""
    with Host() as host:
        print(f"{_sound(upkeep.verify(host))} verified.")
        damaged: dict[str, str] = {}
        Assets(host.library).sound_streams(damaged)
    for stream, fault in damaged.items():
        tell(f"{stream}: {fault}")
    if damaged:
        raise LudologError("A collection or a photo is damaged. Restoring a backup may mend it.")


def rebuild() -> None:
    """Make the list of matches again from the events."""
    with Host() as host:
        print(f"{_sound(upkeep.rebuild(host))} listed.")


def recover() -> None:
    """Keep a damaged database aside, get back all that is left, and name what was lost."""
    from ludolog.host import recovery
    from ludolog.network.server import own_database

    player = Host()
    hosts, refusals, verdicts = [player, Host(player.folders, own_database(player.folders))], [], []
    for host in hosts:
        try:
            with progress_line() as progress:
                report = recovery.recover(host, progress)
        except LudologError as error:
            refusals.append(error)
            continue
        print(report.text, flush=True)
        for loss in report.losses:
            tell(f"{joined(loss.id, loss.about)}: {loss.text}")
        if report.complete:
            print(report.verdict, flush=True)
        else:
            verdicts.append(report.verdict)
        recovery.dismiss(host)
    verdicts += (str(error) for error in refusals if not isinstance(error, recovery.NotDamaged))
    if verdicts or len(refusals) == len(hosts):
        raise LudologError(" ".join(verdicts) or str(refusals[0]))


def _sound(verdicts: Iterable[upkeep.Verdict]) -> str:
    total = faults = 0
    for match_id, fault, missing_game in verdicts:
        total += 1
        if fault:
            faults += 1
            tell(f"{match_id}: {fault}")
        elif missing_game:
            tell(f"{match_id}: the chain holds; replaying it needs the game '{missing_game}'")
    if faults:
        raise LudologError(f"{faults} of {counted(total, 'match', 'matches')} failed the check.")
    return counted(total, "match", "matches")


COMMANDS = {
    "import": import_file,
    **{command.__name__: command for command in (rename, archive, verify, rebuild, recover)},
}
