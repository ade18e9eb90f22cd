"""Finds the save files in a .zip: one that `export` wrote, or that someone packed again."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ludolog.api import LudologError
from ludolog.base.words import one_line

MAX_FILES = 100_000
_ENTRY = b"PK\1\2"

# Besides its own error, zipfile lets all of these out of a damaged archive.
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    OverflowError,
    NotImplementedError,
    OSError,
)


class BadZip(LudologError):
    """A .zip cannot be read. The text follows the file's name in a sentence."""


def names_a_save(file: IO[bytes]) -> bool:
    try:
        with ZipFile(file) as archive:
            return any(name.lower().endswith(".jsonl") for name in archive.namelist())
    except _DAMAGE:
        return False


@contextmanager
def saves(
    file: IO[bytes], most_bytes: int, starts_a_save: Callable[[bytes], bool]
) -> Iterator[Iterator[tuple[str, IO[bytes]]]]:
    """Yield the name and content of each file that is named or begins like a save file."""
    try:
        with ZipFile(file) as archive:
            entries = archive.infolist()
            if len(entries) > MAX_FILES or sum(it.file_size for it in entries) > most_bytes:
                limits = f"{MAX_FILES:,} files, {most_bytes >> 30} GiB unpacked"
                raise BadZip(f"is over a limit: {limits}")
            if any(_ENTRY in it.comment + it.extra + it.orig_filename.encode() for it in entries):
                raise BadZipFile("an entry of its list runs into the next")  # Which zipfile drops.
            yield _saves(archive, starts_a_save)
    except _DAMAGE as error:
        raise BadZip(f"is a damaged or cut-off .zip: {one_line(str(error), 200)}") from error


def _saves(
    archive: ZipFile, starts_a_save: Callable[[bytes], bool]
) -> Iterator[tuple[str, IO[bytes]]]:
    found = False
    for entry in filter(_is_users, archive.infolist()):
        name = one_line(entry.filename, 200)
        if entry.flag_bits & 1:
            raise BadZip("has a password. Unpack it, and import the files")
        # Of the other methods, zipfile would unpack any amount in one step.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZip(
                "is packed by another method than Deflate. Unpack it, and import the files"
            )
        if name.lower().endswith(".zip"):
            raise BadZip(f"holds another .zip, {name}. Unpack it, and import that")
        with archive.open(entry) as member:
            if name.lower().endswith(".jsonl") or starts_a_save(member.read(1000)):
                found = True
                member.seek(0)
                yield name, member
    if not found:
        raise BadZip("holds no save file. Only the format jsonl can be imported")


def _is_users(entry: ZipInfo) -> bool:
    """Pass over folders, and the files in which macOS keeps attributes."""
    last = entry.filename.replace("\\", "/").rpartition("/")[2]
    return bool(last) and not last.startswith("._")
