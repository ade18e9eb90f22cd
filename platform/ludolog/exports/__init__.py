"""Writes matches to files, in every format. It needs no display, and writes nothing to the log."""

import os
import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from attrs import evolve, field, frozen

from ludolog.api import LudologError, Options
from ludolog.base.errors import DamagedDatabase, DatabaseError
from ludolog.base.files import FileExists, writing
from ludolog.base.progress import Progress, unheard
from ludolog.exports.damage import Damage, sift
from ludolog.exports.showing import Look, Showing
from ludolog.host import Host, savefile
from ludolog.host.preferences import for_frames
from ludolog.matches.record import moment
from ludolog.matches.summary import Summary

__all__ = ["FORMATS", "Export", "Format", "Look", "file_name", "secrets_notice"]


@frozen
class Format:
    title: str
    purpose: str
    drawn: bool = False
    """Whether it is made of scenes, and so needs the game."""
    single: bool = False
    """Whether a file holds only one match."""


FORMATS = {
    "jsonl": Format("Save file", "Everything, to keep or to import elsewhere"),
    "html": Format("Web page", "A replay that plays in any browser", drawn=True),
    "gif": Format("Animation", "The match as a moving picture", drawn=True, single=True),
    "svg": Format("Picture", "One position, sharp at any size", drawn=True, single=True),
    "csv": Format("Spreadsheet", "A row an event, with moves in words"),
}
_OWN = Format("", "", drawn=True, single=True)
"""What each of a game's own formats is like."""


@frozen
class Export:
    """What to export. It pickles. Each method returns notes for the user, such as what it left out.

    One match that is damaged or cannot be drawn is an error; among several, it is left out.
    """

    host: Host
    matches: Sequence[Summary]
    format: str
    look: Look = field(factory=Look)
    preferences: dict[str, Options] = field()
    """By game. They are read at once, since a worker does not have a paired device's settings."""

    @preferences.default
    def _preferences(self) -> dict[str, Options]:
        games = self.host.catalog.games if described(self.format).drawn else {}
        return {
            game: for_frames(self.host, games[game], helping=False, photo=self.look.photo)
            for game in games.keys() & {match.header.game for match in self.matches}
        }

    def save(
        self, path: Path, overwrite: bool = False, progress: Progress | None = None
    ) -> list[str]:
        """Write a file, whole or not at all. A name that ends in .zip gets a file a match."""
        write = partial(self._sifted, Export._zip if path.suffix.lower() == ".zip" else Export._one)
        database = self.host.database
        if isinstance(database, Path) and os.path.realpath(path) == os.path.realpath(database):
            raise LudologError(f"Cannot write {path}: it is the log itself.")
        if not described(self.format).drawn:
            with writing(path, overwrite=overwrite) as file:
                return write(file, progress)
        if not overwrite and os.path.isfile(path):  # noqa: PTH113 (it never raises)
            raise FileExists(f"{path} already exists.")
        # A worker that is cancelled while it loads a long match is killed, and cannot tidy up.
        # So the drawing goes to a file with no name.
        try:
            with tempfile.TemporaryFile() as work:
                notes = write(work, progress)
                work.seek(0)
                with writing(path, overwrite=overwrite) as file:
                    shutil.copyfileobj(work, file)
        except OSError as error:
            raise LudologError(f"Cannot write {path}: {error.strerror or error}.") from error
        return notes

    def write(self, out: BinaryIO, progress: Progress | None = None) -> list[str]:
        """Write all the matches as one file."""
        return self._sifted(Export._one, out, progress)

    def _sifted(self, write: "_Write", out: BinaryIO, progress: Progress | None) -> list[str]:
        """Leave out the damaged matches first, since a file cannot take back what it has begun."""
        sound, notes = sift(self.host.library, self.matches, progress or unheard)
        if notes:
            _check_any(sound, notes)
        return notes + write(evolve(self, matches=sound), out, progress)

    def _one(self, out: BinaryIO, progress: Progress | None) -> list[str]:
        report = progress or unheard
        if self.format == "jsonl":
            savefile.write(self.host.library, self.matches, out, progress)
            return []
        if self.format == "csv":
            from ludolog.exports.rows import write_rows

            return write_rows(self.host, self._in_order(), out, report)
        if self.format == "html":
            return self._page(out, report)
        matches = self._in_order()
        if len(matches) > 1:
            raise LudologError(
                f"One {self.format} file shows one match. For several, write to a .zip file."
            )
        showing = self._showing(matches[0], report)
        if self.format not in FORMATS:
            out.write(showing.in_own_format(self.format).encode())
            return []
        if self.format == "svg":
            from ludolog.exports.svg import picture

            out.write(picture(showing).encode())
            return []
        from ludolog.exports.gif import write_animation

        return write_animation(showing, out, report)

    def _page(self, out: BinaryIO, progress: Progress) -> list[str]:
        from ludolog.exports.page import Page

        page, notes, matches = Page(self.look.dark), list[str](), self._in_order()
        for index, match in enumerate(matches):
            part = _part(progress, index, len(matches))
            with _skipping(match, matches, notes):
                notes += page.add(self._showing(match, part), part)
            page.check_size()
        _check_any(page.matches, notes)
        out.write(page.text().encode())
        return notes

    def _zip(self, out: BinaryIO, progress: Progress | None) -> list[str]:
        notes, matches = list[str](), self._in_order()
        now = max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0))  # A zip knows no earlier day.
        with zipfile.ZipFile(out, "w") as archive:
            for index, match in enumerate(matches):
                one = evolve(self, matches=[match])
                with _skipping(match, matches, notes), tempfile.TemporaryFile() as work:
                    notes += one._one(work, _part(progress or unheard, index, len(matches)))
                    entry = zipfile.ZipInfo(file_name([match], self.format), now)
                    entry.file_size, entry.compress_type = work.tell(), zipfile.ZIP_DEFLATED
                    entry.external_attr = 0o644 << 16
                    work.seek(0)
                    with archive.open(entry, "w") as member:
                        shutil.copyfileobj(work, member)
            _check_any(archive.namelist(), notes)
        return notes

    def _in_order(self) -> list[Summary]:
        if not self.matches and described(self.format).drawn:
            raise LudologError("There is no match to export.")
        unique = {match.id: match for match in self.matches}
        return sorted(unique.values(), key=lambda match: (match.started, match.id))

    def _showing(self, match: Summary, progress: Progress) -> Showing:
        progress(None, "Reading the match")
        game = match.header.game
        if game not in self.host.catalog.games:
            raise LudologError(
                f"Drawing it needs the game '{game}', which is not installed. "
                "The formats jsonl and csv do without."
            )
        return Showing(self.host.open(match.id), self.look, self.preferences.get(game))


_Write = Callable[[Export, BinaryIO, Progress | None], list[str]]


def described(format: str) -> Format:
    """Return what a format is like. One that is not the host's is a game's own."""
    return FORMATS.get(format, _OWN)


def usable_formats(host: Host, matches: Sequence[Summary]) -> dict[str, Format]:
    """Return the formats that some matches can be written in here, their game's own among them.

    Pictures need Pillow, which a browser lacks.
    """
    formats = {key: it for key, it in FORMATS.items() if not it.drawn or find_spec("PIL")}
    games = {match.header.game for match in matches}
    if len(games) == 1 and (rules := host.catalog.games.get(games.pop())):
        for own in rules.info.exports:
            formats[own.key] = evolve(_OWN, title=own.title, purpose=own.purpose)
    return formats


def file_name(matches: Sequence[Summary], format: str) -> str:
    """Suggest a name. It holds no user's text, so any file system takes it."""
    if len(matches) != 1:
        return f"ludolog-{len(matches)}-matches.{'zip' if described(format).single else format}"
    match = matches[0]
    return f"{match.header.game}-{moment(match.started).date()}-{match.id}.{format}"


def secrets_notice(matches: Sequence[Summary], format: str) -> str:
    """Say what a format gives away of the unfinished matches, if there are any."""
    if all(match.outcome is not None for match in matches):
        return ""
    if format == "jsonl":
        return (
            "A save file holds all of an unfinished match, its secrets too. "
            "The other formats leave those out."
        )
    return "This format leaves out the secrets of an unfinished match. Only a save file holds them."


@contextmanager
def _skipping(match: Summary, matches: Sequence[Summary], notes: list[str]) -> Iterator[None]:
    """Turn one match's error into a note, if there are other matches."""
    try:
        yield
    except LudologError as error:
        damaged = isinstance(error, DamagedDatabase)
        if len(matches) == 1 or (isinstance(error, DatabaseError) and not damaged):
            raise
        notes.append((Damage if damaged else str)(f"{match.id} was left out. {error}"))


def _check_any(written: Sequence[object], notes: list[str]) -> None:
    if not written:
        raise LudologError(" ".join(["No match could be exported.", *notes[:1]]))


def _part(progress: Progress, index: int, count: int) -> Progress:
    if count == 1:
        return progress
    text = f"Match {index + 1:,} of {count:,}"
    return lambda done, _: progress((index + (done or 0)) / count, text)
