"""The commands that open the app on something. A mistake is refused before any window opens."""

from pathlib import Path
from typing import Annotated

import typer

from ludolog.api import LudologError
from ludolog.cli.arguments import GameId, Index, PuzzleFile, Seed, Sets, deal_from
from ludolog.cli.output import tell
from ludolog.host import Host
from ludolog.matches.playback import Playback
from ludolog_kivy.launch import run


def play(
    game: GameId,
    sets: Sets = None,
    seed: Seed = None,
    puzzle: PuzzleFile = None,
    index: Index = None,
) -> None:
    """Open the app on a new match."""
    host = Host()
    dealt = deal_from(host.rules(game), sets, seed, puzzle, index)
    run(host, lambda app: app.play(host.begin(dealt)))


def replay(
    source: Annotated[
        str, typer.Argument(metavar="MATCH|FILE", help="A match's id, or a save file.")
    ],
    index: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Which match of the file, from 1.")
    ] = None,
) -> None:
    """Watch a match in the app. A file is played without being imported."""
    host = Host()
    is_id = all(letter in "0123456789abcdef" for letter in source.strip().lower())
    from_file = not is_id or Path(source).is_file()
    match = _from_file(host, source, index) if from_file else host.open(source)
    run(host, lambda app: app.replay(match))


def _from_file(host: Host, source: str, index: int | None) -> Playback:
    from ludolog.host import savefile

    if source != "-" and not Path(source).exists():
        raise LudologError(f"There is no match or file {source!r:.200}.")
    found = savefile.read(host, source)
    if (index or 1) > len(found):
        raise LudologError(f"There is no match {index or 1}: {source} holds {len(found):,}.")
    if index is None and len(found) > 1:
        tell(f"Taking the first of {len(found):,} matches; --index picks another.")
    saved = found[(index or 1) - 1]
    return saved.playback or Playback(saved.record, host.rules(saved.record.header.game))


def join(
    address: Annotated[str, typer.Argument(metavar="ADDRESS", help="As the room shows it.")],
    code: Annotated[str, typer.Argument(metavar="CODE", help="The room's code.")],
    name: Annotated[str, typer.Option(help="Your name, if not the one in Settings.")] = "",
    watch: Annotated[bool, typer.Option("--watch", help="Join as a spectator.")] = False,
) -> None:
    """Open the app in a room that someone hosts."""
    from ludolog.network.client.tickets import for_joining

    host = Host()
    ticket = for_joining(host.folders, address, code, name or host.settings.values.player, watch)
    run(host, lambda app: app.go("together", join=ticket))
