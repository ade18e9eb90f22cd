"""Replaces a damaged SQLite file with one that holds all that can still be proven.

A stop at any point is safe, and the next try finishes. The report waits on disk until `dismiss`,
so that it reaches the user even then.
"""

import json
from contextlib import closing, suppress
from pathlib import Path

from ludolog.api import LudologError
from ludolog.base import payloads
from ludolog.base.files import writing
from ludolog.base.progress import Progress
from ludolog.host import Host
from ludolog.host.backup import rolling
from ludolog.host.recovery.refill import Refill
from ludolog.host.recovery.report import Loss, Report
from ludolog.matches.library import Library
from ludolog_storage import salvage
from ludolog_storage.database import sqlite_file
from ludolog_storage.errors import StorageError
from ludolog_storage.pages import Pages
from ludolog_storage.remains import Remains
from ludolog_storage.spare import successor, unused_name

__all__ = ["Loss", "NotDamaged", "Report", "dismiss", "file_of", "recover"]


class NotDamaged(LudologError):
    """There is nothing to recover."""


def file_of(host: Host) -> Path:
    """Return the host's SQLite file."""
    with suppress(StorageError):
        if path := sqlite_file(host.database):
            return path.resolve() if path.is_symlink() else path
    raise LudologError("Only a SQLite file can be recovered, and the database URL names none.")


def recover(host: Host, progress: Progress | None = None) -> Report:
    """Recover a host's database, which no other program may have open. It pickles."""
    path, report = file_of(host), progress or (lambda done, text: None)
    # The rolling backups are of a player's own matches, and never of a server's.
    backups = rolling.kept(host.folders) if host.database == Host(host.folders).database else []
    host.close()
    try:
        report(None, "Checking the database")
        if not successor(path).exists() and not salvage.is_sound(path):
            _make_successor(path, backups, report)
        if successor(path).exists():
            salvage.put_in_place(path)
    except OSError as error:
        raise LudologError(f"Cannot recover {path}: {error.strerror}.") from error
    except StorageError as error:
        raise LudologError(str(error)) from error
    with suppress(OSError, ValueError):
        waiting: Report = payloads.typed(json.loads(_report_file(path).read_bytes()), Report)
        if Path(waiting.kept).exists():
            return waiting
    raise NotDamaged(f"{path} is not damaged.")


def dismiss(host: Host) -> None:
    """Note that the user has been given the report."""
    with suppress(OSError):
        _report_file(file_of(host)).unlink()


def _report_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.report")


def _make_successor(path: Path, backups: list[Path], progress: Progress) -> None:
    with salvage.locked(path), Pages(path) as pages, salvage.draft(path) as draft:
        remains = Remains(pages, lambda done: progress(done, "Reading the pages"))
        library = Library(draft)
        with closing(library.log):
            library.log.database.leave_wal()
            refill = Refill(library, remains, progress)
            with library.transaction():
                refill.from_pages()
                for backup in backups:
                    refill.from_backup(backup)
                losses = tuple(refill.finish())
            kept = str(unused_name(path, "damaged").absolute())
            backed = len(refill.from_backups)
            report = Report(kept, library.count(), backed, losses, not remains.all_listed)
        with writing(_report_file(path), overwrite=True) as file:
            file.write(json.dumps(payloads.plain(report)).encode())
