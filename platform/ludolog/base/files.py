"""Writes files whole or not at all."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ludolog.api import LudologError

BUSY_WAIT = 2.0
"""Seconds to wait for another program to close a file."""


class FileExists(LudologError):
    """A file is in the way, and overwriting was not asked for."""


@contextmanager
def writing(path: Path, *, overwrite: bool = False, private: bool = False) -> Iterator[BinaryIO]:
    """Yield a file that takes the name `path` only once it is complete and on disk.

    Only its owner can read a `private` file.
    """
    draft = None
    try:
        if path.is_char_device() or path.is_fifo():  # Such as /dev/null: never replace these.
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        _check_free(path, overwrite)
        draft = target.with_name(f".ludolog-{secrets.token_hex(6)}.part")
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(draft, flags, 0o600 if private else 0o666), "wb") as file:
            yield file
            file.flush()
            _sync(file.fileno())
        _check_free(path, overwrite)
        _replace(draft, target)
        with suppress(OSError):  # Windows and some file systems cannot sync a folder.
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                _sync(folder)
            finally:
                os.close(folder)
    except OSError as error:
        raise LudologError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        if draft is not None:
            with suppress(OSError):
                draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows replaces no file that is open, be it only for a moment in a virus scanner."""
    deadline = time.monotonic() + BUSY_WAIT
    while True:
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if os.name != "nt":
                raise
            if time.monotonic() > deadline:
                raise OSError("it is open in another program, or read-only") from error
        time.sleep(0.02)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
        import fcntl

        with suppress(OSError):  # A network share may not know it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _check_free(path: Path, overwrite: bool) -> None:
    if len(path.name) > 255:  # Windows would say that there is no such file.
        raise LudologError(f"Cannot write {path}: the name is too long.")
    if path.is_dir():
        raise LudologError(f"Cannot write {path}: it is a folder.")
    if not overwrite and path.exists():
        raise FileExists(f"{path} already exists.")
