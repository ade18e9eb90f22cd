"""The backups that the app makes by itself: one on each day that it runs, and a few kept."""

import filecmp
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from datetime import date
from functools import partial
from itertools import pairwise
from pathlib import Path

from ludolog.api import LudologError
from ludolog.base.folders import Folders
from ludolog.base.progress import Progress
from ludolog.base.workers import Workers
from ludolog.host import Host, backup
from ludolog.host.backup import file
from ludolog.matches import assets

MOST = 5
MOST_BYTES = 200_000_000
"""For them all, except that two are always kept."""
FIRST_WAIT, LATER_WAIT = 20, 600
"""Seconds before the first look at whether one is due, and between looks."""

Action = Callable[[], object]
log = logging.getLogger("ludolog")


def kept(folders: Folders) -> list[Path]:
    """Return the rolling backups, the newest first."""
    try:
        return sorted(folders.backups.glob(f"????-??-??{file.SUFFIX}"), reverse=True)
    except OSError:
        return []


def start(
    host: Host,
    after: Callable[[float, Action], Action],
    pool: Callable[[Callable[[Action], object]], Workers] = Workers,
) -> Action:
    """Make rolling backups from now on, and return a function that stops them.

    `after` runs an action later, as a `Device`'s does. This only sets a timer, and any number of
    apps and programs may call it for one home. The work has a worker of its own, so that no hint
    or computer's move waits for it.
    """
    workers = pool(lambda action: action())
    cancel: Action

    def ended(trouble: object) -> None:
        if trouble:
            log.warning("The rolling backup is not whole: %s", trouble)
        workers.recycle()

    def look() -> None:
        nonlocal cancel
        cancel = after(LATER_WAIT, look)
        if _claim(host.folders):
            workers.submit(partial(roll, host), ended, ended)

    def stop() -> None:
        cancel()
        workers.close()

    cancel = after(FIRST_WAIT, look)
    return stop


def roll(host: Host, day: date | None = None, progress: Progress | None = None) -> dict[str, str]:
    """Write a day's backup, by default today's, and delete those that are too many.

    Return what is wrong with each match that was left out.
    """
    path = _path(host.folders, day or date.today())
    with copy(host) as own:  # In a thread, to share the app's connection would hold up its moves.
        own.catalog = host.catalog
        if not (own.library.count() or own.library.log.length(assets.LIST)):
            return {}
        with suppress(OSError):  # `write` then names the cause.
            path.parent.mkdir(exist_ok=True)
        written = backup.write(own, path, progress=progress)
    with suppress(FileNotFoundError):  # Another program is at it too.
        _prune(host.folders, path, progress)
    return written.damaged


def _path(folders: Folders, day: date) -> Path:
    return folders.backups / f"{day}{file.SUFFIX}"


def _claim(folders: Folders) -> bool:
    """Say whether a backup is due, to only one of those who ask within the same ten minutes."""
    now = time.time()
    try:
        if _path(folders, date.today()).exists():
            return False
        folders.backups.mkdir(exist_ok=True)
        (folders.backups / f".claim-{now // LATER_WAIT:.0f}").touch(exist_ok=False)
        for left in (*folders.backups.glob(".claim-*"), *folders.backups.glob(".ludolog-*.part")):
            if abs(now - left.stat().st_mtime) > LATER_WAIT:
                left.unlink()
    except OSError:
        return False
    return True


def _prune(folders: Folders, new: Path, progress: Progress | None) -> None:
    """Delete first what the next backup also holds, and then from the newest back. So the last
    one from before some damage outlasts all that follow it."""
    old = [path for path in reversed(kept(folders)) if path != new]
    if old and filecmp.cmp(old[-1], new, shallow=False):
        old.pop().unlink()
    while len(old) >= MOST or (
        len(old) > 1 and sum(path.stat().st_size for path in (*old, new)) > MOST_BYTES
    ):
        spare = (path for path, later in pairwise([*old, new]) if _is_spare(path, later, progress))
        old.remove(gone := next(spare, old[-1]))
        gone.unlink()


def _is_spare(path: Path, later: Path, progress: Progress | None) -> bool:
    """A backup is spare if it cannot be read, or if a later one that can has all of it."""
    try:
        with (
            file.opened(path, progress) as older,
            suppress(LudologError),
            file.opened(later, progress) as newer,
        ):
            return file.continues(newer, older)
    except LudologError:
        return True
    return False
