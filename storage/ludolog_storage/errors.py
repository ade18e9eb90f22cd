"""What can go wrong with a database, in words for its user."""

import re

_GARBLED = re.compile("decode to UTF-8|can't decode|no such (table|column)|unsupported file format")


class StorageError(Exception):
    """The database refused. Nothing of the failed write was kept."""


class Conflict(StorageError):
    """Another writer appended to the stream first."""


class Damaged(StorageError):
    """The database file cannot be read."""


class BrokenChain(StorageError):
    """A stream's events do not follow from one another."""


def explain(error: BaseException, where: str) -> StorageError:
    """Turn a driver's error into one of ours."""
    code = getattr(error, "sqlite_errorname", "") or getattr(error, "sqlstate", "") or ""
    detail = (str(error).strip() or type(error).__name__).splitlines()[0]
    if code in ("SQLITE_CONSTRAINT_PRIMARYKEY", "23505") or "already written" in detail:
        return Conflict("Another program wrote to this match first.")
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or _GARBLED.search(detail):
        return Damaged(
            f"The database {where} is damaged. `ludolog recover` keeps it aside and "
            "gets back what is left in it."
        )
    if code in ("SQLITE_FULL", "53100"):
        return StorageError(f"The disk that holds {where} is full. Free some space and try again.")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return StorageError(f"Another program has locked {where}. Close it and try again.")
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return StorageError(f"Cannot write to {where}: it or its folder is read-only or missing.")
    if code.startswith("SQLITE_IOERR"):
        return StorageError(f"Cannot write to {where}: the disk is full or failing.")
    return StorageError(f"The database {where} failed: {detail}")
