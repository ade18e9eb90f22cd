"""The `export` command."""

import os
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from ludolog.api import REFEREE, LudologError
from ludolog.base.words import counted
from ludolog.cli.arguments import At, Force, Seat, offering_force
from ludolog.cli.output import progress_line, tell
from ludolog.exports import (
    FORMATS,
    Export,
    Look,
    described,
    file_name,
    secrets_notice,
    usable_formats,
)
from ludolog.exports.damage import Damage, every_match
from ludolog.host import Host
from ludolog.matches.summary import Summary

_THEMES = {"light": False, "dark": True}
_ALIASES = {"htm": "html"}
_NOT_WRITTEN = ("png", "jpg", "jpeg", "webp", "pdf", "mp4", "xlsx")
"""Whoever names such a file does not expect a save file in it."""


def export(
    matches: Annotated[list[str] | None, typer.Argument(metavar="MATCH...")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Export every match.")] = False,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="F",
            help=f"{', '.join(FORMATS)}, or a game's own. By default the ending, or jsonl.",
        ),
    ] = None,
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="By default, stdout. A .zip gets a file a match; a folder, a suitable name.",
        ),
    ] = "-",
    force: Force = False,
    at: At = None,
    event: Annotated[
        int | None, typer.Option(metavar="SEQ", help="After this event, on any line.")
    ] = None,
    seat: Seat = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Show every seat's secrets.")] = False,
    theme: Annotated[str | None, typer.Option(metavar="NAME", help="light or dark.")] = None,
    photo: Annotated[
        bool, typer.Option("--photo", help="Show your own photo, where a game is set to it.")
    ] = False,
) -> None:
    """Write matches as a save file, a spreadsheet, a web page, an animation or a picture."""
    if bool(matches) == everything:
        raise LudologError("Name some matches, or give --all.")
    if (at is not None and event is not None) or (seat is not None and reveal):
        raise LudologError("Give at most one of --at and --event, and of --seat and --reveal.")
    if theme is not None and theme not in _THEMES:
        raise LudologError(f"There is no theme {theme!r:.40}. It is light or dark.")
    path, dark = Path(output), _THEMES.get(theme or "")
    look = Look(viewer=REFEREE if reveal else seat, dark=dark, moves=at, event=event, photo=photo)
    with Host() as host:
        library = host.library
        chosen, notes = ([*map(library.find, matches)], []) if matches else every_match(library)
        chosen = list({match.id: match for match in chosen}.values())
        format = _format(format, output, usable_formats(host, chosen))
        if look != Look() and not described(format).drawn:
            flags = "--at, --event, --seat, --reveal, --theme and --photo"
            raise LudologError(f"{flags} are for pictures, and not for {format}.")
        if output == "-" and format == "gif" and sys.stdout.isatty():
            raise LudologError("A gif is not text. Give --output FILE, or redirect it.")
        job = Export(host, chosen, format, look)
        named = output != "-" and (path.is_dir() or output.endswith(("/", os.sep)))
        if named:
            path /= file_name(chosen, format)
        with offering_force(), progress_line() as progress:
            if output == "-":
                notes += job.write(sys.stdout.buffer, None if sys.stdout.isatty() else progress)
            else:
                notes += job.save(path, force, progress)
        if format == "jsonl":
            notes.append(secrets_notice([m for m in chosen if _has_secrets(host, m)], format))
    for note in filter(None, notes):
        tell(note)
    if named:
        print(path)
    if damaged := sum(isinstance(note, Damage) for note in notes):
        lacking = counted(damaged, "damaged match", "damaged matches")
        raise LudologError(f"The export lacks {lacking}. `ludolog recover` saves what it can.")


def _format(given: str | None, output: str, known: Collection[str]) -> str:
    if given is None:
        ending = Path(output).suffix.lower().lstrip(".")
        given = ending if ending in (*known, *_NOT_WRITTEN) else _ALIASES.get(ending, "jsonl")
    if given.lower() not in known:
        raise LudologError(f"There is no format {given!r:.40}. It is one of: {', '.join(known)}.")
    return given.lower()


def _has_secrets(host: Host, match: Summary) -> bool:
    if match.outcome is not None:
        return False
    rules = host.catalog.games.get(match.header.game)
    return rules is None or rules.secrets


COMMANDS = {"export": export}
