"""Backs a home up into one file, and merges such a file into a home.

`write` and `restore` pickle, and suit a worker. They need no thread, process or game.
"""

import os
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from attrs import frozen

from ludolog.api import LudologError
from ludolog.base.errors import BadRecord, DamagedDatabase
from ludolog.base.files import FileExists, writing
from ludolog.base.progress import Progress
from ludolog.base.words import counted
from ludolog.host import Host, savefile
from ludolog.host.backup import belongings, file
from ludolog.host.backup.file import BadBackup
from ludolog.matches.assets import LIST, Assets, Streams
from ludolog.matches.library import Library, arrivals_in_words
from ludolog.matches.merging import merge
from ludolog.matches.stored import StoredMatch
from ludolog.plugins import gallery
from ludolog_storage.chain import Event
from ludolog_storage.errors import Damaged


@frozen
class Written:
    matches: int
    damaged: dict[str, str]
    """What is wrong with each match or asset that was left out, by its stream's name."""

    @property
    def lacking(self) -> str:
        """What was left out, in a few words."""
        assets = sum(name.startswith(LIST) for name in self.damaged)
        matches = len(self.damaged) - assets
        parts = [counted(matches, "damaged match", "damaged matches")] if matches else []
        return " and ".join(parts + ["any damaged collections or photos"] * bool(assets))


@frozen
class Restored:
    results: dict[str, int]
    """How many matches came to each of `merge`'s results."""
    settings: dict[str, Any]
    """The settings that were taken."""
    plugins: tuple[str, ...]
    """Those that the other home had, and this one lacks."""
    problem: str
    """Why the settings could not be saved, or ""."""
    assets: tuple[str, ...] = ()
    """The kind of each asset that was added or changed."""

    @property
    def text(self) -> str:
        parts = arrivals_in_words(self.results, "added")
        parts += (f"{counted(n, kind)} taken" for kind, n in Counter(self.assets).items())
        taken = [f"{counted(len(self.settings), 'setting')} taken"] if self.settings else []
        return f"{', '.join(parts + taken) or 'The backup holds no matches'}."

    @property
    def to_install(self) -> str:
        again = f"Install these plugins again: {', '.join(self.plugins)}."
        return f"{again} {gallery.advice(*self.plugins)}".rstrip() if self.plugins else ""


def write(
    host: Host, path: Path, overwrite: bool = False, progress: Progress | None = None
) -> Written:
    """Write the home as it is at one moment, whole or not at all, and read it back.

    Without `overwrite`, it replaces only an earlier backup of which nothing would be lost.
    """
    _check_place(host, path, overwrite)
    damaged: dict[str, str] = {}
    try:
        with TemporaryFile(dir=path.parent) as draft:
            with host.library.snapshot():
                assets = _sound_assets(host.library, damaged)
                matches = _sound(host.library, damaged, progress)
                file.pack(draft, belongings.of(host), matches, assets)
            reader = file.Reader(draft, "The new backup", progress)
            count = sum(map(len, reader.matches()))
            if not overwrite and path.is_file():
                overwrite = _may_replace(reader, path, progress)
            draft.seek(0)
            with writing(path, overwrite=overwrite, private=True) as out:
                shutil.copyfileobj(draft, out)
    except OSError as error:
        raise LudologError(f"Cannot write {path}: {error.strerror}.") from error
    with file.opened(path):  # The seal shows that the copy is the draft that was checked.
        return Written(count, damaged)


def restore(
    host: Host, path: Path, progress: Progress | None = None, *, with_settings: bool = True
) -> Restored:
    """Merge a backup into the home: all of its matches or none, and then its settings."""
    refuse_save_file(path, "`ludolog import`")
    results = Counter[str]()
    with file.opened(path, progress) as reader:
        try:
            settings = belongings.new_settings(host, reader.belongings) if with_settings else {}
        except ValueError as error:
            raise BadBackup(f"{path} is damaged: in its settings, {error}.") from error
        with host.library.transaction():
            kinds = tuple(asset.kind for asset in Assets(host.library).merge(reader.assets))
            for lines in reader.matches("Restoring"):
                results.update(merge(host.library, lines).values())
    problem = ""
    try:
        if settings:
            host.settings.change(**settings)
    except LudologError as error:
        settings, problem = {}, f"The settings were not restored. {error}"
    plugins = belongings.missing_plugins(host, reader.belongings)
    return Restored(dict(results), settings, plugins, problem, kinds)


def refuse_save_file(path: Path, importer: str) -> None:
    """Raise for a save file that is given as a backup, and name what does read it."""
    if path.is_file() and savefile.is_save_file(path):
        raise BadBackup(f"{path.name} is a save file, not a backup. {importer} adds its matches.")


def streams(path: Path) -> Iterator[tuple[str, list[Event]]]:
    """Yield each checked stream of a backup, by its name in the home that wrote it."""
    with file.opened(path) as reader:
        yield from reader.streams()


def _check_place(host: Host, path: Path, overwrite: bool) -> None:
    own = (str(host.folders.settings), *(f"{host.database}{end}" for end in ("", "-wal", "-shm")))
    if os.path.realpath(path) in map(os.path.realpath, own):
        raise LudologError(f"{path} is one of Ludolog's own files. Choose another name.")
    if path.exists() and not path.is_file():
        raise LudologError(f"Cannot write {path}: it is not a file.")
    if not overwrite and path.is_file() and not file.is_backup(path):
        raise FileExists(f"{path} already exists.")


def _may_replace(new: file.Reader, path: Path, progress: Progress | None) -> bool:
    with suppress(BadBackup), file.opened(path, progress) as old:
        if file.continues(new, old):
            return True
    raise FileExists(f"{path} already exists, and may hold something that this backup lacks.")


def _sound_assets(library: Library, damaged: dict[str, str]) -> Streams:
    try:
        return Assets(library).sound_streams(damaged)
    except DamagedDatabase:  # The matches may still be readable.
        damaged[LIST] = "the database cannot read the list of collections and photos"
        return {}


def _sound(
    library: Library, damaged: dict[str, str], progress: Progress | None
) -> Iterator[StoredMatch]:
    """Yield the sound matches, with the lines of each together, and note the others."""
    listed: dict[str, int] = {}
    with suppress(Damaged):
        listed = {str(row["id"]): row["events"] for row in library.log.rows()}
    try:
        found = {*listed, *library.ids()}
    except DamagedDatabase:  # One bad page stops the search of the log, and the list may still do.
        if not (found := set(listed)):
            raise
    ids = sorted(found, key=lambda match_id: (_root(library, match_id), match_id))
    for done, match_id in enumerate(ids):
        if progress:
            progress(done / len(ids), "Backing up")
        try:
            match = StoredMatch.read(library, match_id)
            match.check()
            if len(match.events) < listed.get(match_id, 0):
                raise BadRecord(f"its events from {len(match.events)} on are missing")
        except BadRecord as error:
            damaged[match_id] = str(error)
        except DamagedDatabase:
            damaged[match_id] = "the database cannot read it"
        else:
            yield match


def _root(library: Library, match_id: str) -> str:
    with suppress(Damaged):
        if first := library.log.event(match_id, 0):
            return str(first.hash)
    return ""
