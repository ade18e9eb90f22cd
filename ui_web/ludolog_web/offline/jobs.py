"""Slow work in a second worker, which shares no files with the first.

A call takes copies of the files that it may need, and those that it changed come back with its
result. So a job that is cancelled or fails has changed nothing.
"""

import io
import pickle
import shutil
import traceback
import zlib
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from ludolog.api import LudologError
from ludolog.base.progress import Progress
from ludolog.base.workers import Call, Inline, Job, Workers, throttled
from ludolog.host import Host
from ludolog_web.offline.host import FOLDERS, TRANSFERS, OfflineHost

Files = dict[Path, bytes]


class Helpers(Protocol):
    """The second workers, as `page/helpers.js` keeps them. Each calls `run`."""

    def start(self, number: int, request: bytes) -> None: ...

    def cancel(self, number: int) -> None: ...


class _Waiting(NamedTuple):
    call: Call
    done: Callable[[Any], None]
    failed: Callable[[Exception], None]
    progress: Progress | None
    home: dict[Path, int] | None = None
    """The checksums of the user's files as the job got them, if it did."""


class Jobs:
    """The first worker's end."""

    def __init__(self, host: OfflineHost, helpers: Helpers) -> None:
        self._host, self._helpers, self._numbers = host, helpers, count()
        self._waiting: dict[int, _Waiting] = {}

    def start(self, waiting: _Waiting, number: int | None = None) -> Callable[[], None]:
        """Send a job off, and return the function that cancels it."""
        number = next(self._numbers) if number is None else number
        pickler = _Pickler(waiting.call)
        files, home = _read([FOLDERS.cache, *pickler.transfers]), None
        if pickler.met_host:
            own = _read([FOLDERS.data])
            files, home = files | own, _sums(own)
        self._waiting[number] = waiting._replace(home=home)
        self._helpers.start(number, pickle.dumps((pickler.data, files, pickler.transfers)))
        return partial(self._cancel, number)

    def progressed(self, number: int, done: float | None, text: str) -> None:
        if (waiting := self._waiting.get(number)) and waiting.progress:
            waiting.progress(done, text)

    def ended(self, number: int, reply: memoryview | None) -> None:
        """Take what `run` returned, or `None` if its worker died."""
        if (waiting := self._waiting.pop(number, None)) is None:
            return
        try:
            if reply is None:
                raise LudologError("The background work stopped unexpectedly.")
            error, result, changed, home = pickle.loads(reply)
            if error:
                raise error
        except Exception as error:
            waiting.failed(error)
            return
        if home is not None:
            if waiting.home != _sums(_read([FOLDERS.data])):  # It would undo what was saved since.
                self.start(waiting, number)
                return
            self._host.let_go()
            _empty([FOLDERS.data])
        _write(changed | (home or {}))
        waiting.done(result)

    def _cancel(self, number: int) -> None:
        if self._waiting.pop(number, None):
            self._helpers.cancel(number)


class OfflineWorkers(Workers):
    """What a browser has in place of processes. Work that is meant for a thread is done here."""

    def __init__(self, jobs: Jobs, post: Callable[[Callable[[], None]], object]) -> None:
        super().__init__(post)
        self._second, self.threads = jobs, False

    def submit(
        self,
        call: Call,
        done: Callable[[Any], None],
        failed: Callable[[Exception], None],
        progress: Progress | None = None,
    ) -> Job:
        job = Job()

        def told(callback: Callable[..., None]) -> Callable[..., None]:
            return lambda *given: self._tell(job, callback, *given)

        if self.threads:
            self._tell(job, Inline().submit, call, done, failed)
            return job
        try:
            waiting = _Waiting(call, told(done), told(failed), progress and told(progress))
            job.interrupt = self._second.start(waiting)
        except LudologError as error:
            self._tell(job, failed, error)
        return job


def run(request: memoryview, report: Progress) -> bytes:
    """Do a job, in a second worker.

    The reply has its error or its result, the files that it changed, and all of the user's own if
    it changed any of those.
    """
    folders = FOLDERS.cache, FOLDERS.data, TRANSFERS
    call, files, transfers = pickle.loads(request)
    for folder in transfers:
        folder.mkdir(parents=True, exist_ok=True)
    _write(files)
    before, host = _sums(files), OfflineHost()
    del files
    try:
        result = _Unpickler(call, host).load()(progress=throttled(report, lambda: False))
        # Before the database closes, since that moves its pages even if nothing was written.
        files = _read(folders)
        after = _sums(files)
        changed = {path for path in {*before, *after} if before.get(path) != after.get(path)}
        own = {path: files.pop(path) for path in after if path.is_relative_to(FOLDERS.data)}
        home = own if any(path.is_relative_to(FOLDERS.data) for path in changed) else None
        return pickle.dumps((None, result, {it: files[it] for it in changed & files.keys()}, home))
    except Exception as error:
        fault = error if isinstance(error, LudologError) else RuntimeError(traceback.format_exc())
        return pickle.dumps((fault, None, {}, None))
    finally:
        host.close()
        _empty(folders)


class _Pickler(pickle.Pickler):
    """Leaves the host out of a call. It notes that, and the folders of any upload or download."""

    def __init__(self, call: Call) -> None:
        super().__init__(out := io.BytesIO())
        self.met_host = False
        self.transfers: list[Path] = []
        try:
            self.dump(call)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise LudologError(f"This work cannot be sent to another worker: {error}") from error
        self.data = out.getvalue()

    def persistent_id(self, obj: object) -> str | None:
        if isinstance(obj, Path) and obj.is_relative_to(TRANSFERS):
            self.transfers.append(obj.parent)
        self.met_host |= isinstance(obj, Host)
        return "host" if isinstance(obj, Host) else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, host: Host) -> None:
        super().__init__(io.BytesIO(data))
        self._host = host

    def persistent_load(self, pid: object) -> Host:
        return self._host


def _read(folders: Iterable[Path]) -> Files:
    """SQLite makes a -shm again by itself, and an empty -wal holds nothing."""
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    files = {path: path.read_bytes() for path in paths if not path.name.endswith("-shm")}
    return {path: data for path, data in files.items() if data or not path.name.endswith("-wal")}


def _sums(files: Files) -> dict[Path, int]:
    return {path: zlib.crc32(data) for path, data in files.items()}


def _write(files: Files) -> None:
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
