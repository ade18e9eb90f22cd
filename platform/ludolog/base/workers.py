"""Runs slow calls away from the UI: in processes, or in threads where there are none."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Lock, Semaphore, Thread, Timer
from typing import Any, Protocol

from ludolog.api import LudologError
from ludolog.base.progress import Cancelled, Progress

Call = Callable[..., Any]
"""Takes the keyword `progress`. It pickles: a module's function or a `partial` of one."""

MAX_WORKERS = 4
REPORT_EVERY = 0.05
GRACE = 1.0
"""Seconds that a cancelled call has to stop, before its process is killed."""


class Job:
    """A call under way. Once it is cancelled, none of its callbacks is called."""

    def __init__(self) -> None:
        self.cancelled = False
        self.interrupt: Callable[[], None] | None = None

    def cancel(self) -> None:
        self.cancelled = True
        if interrupt := self.interrupt:
            interrupt()


class Runner(Protocol):
    def submit(
        self,
        call: Call,
        done: Callable[[Any], None],
        failed: Callable[[Exception], None],
        progress: Progress | None = None,
    ) -> Job: ...


class Inline:
    """Runs each call at once, for the command line and tests."""

    def submit(
        self,
        call: Call,
        done: Callable[[Any], None],
        failed: Callable[[Exception], None],
        progress: Progress | None = None,
    ) -> Job:
        try:
            result = call(progress=progress)
        except LudologError as error:
            failed(error)
        else:
            done(result)
        return Job()


class Processes:
    """The processes of one `Workers`, or of several that share them."""

    def __init__(self) -> None:
        self.slots = Semaphore(MAX_WORKERS)
        self.generation = 0
        self._lock = Lock()
        self._idle: list[_Process] = []

    def take(self) -> "_Process":
        with self._lock:
            while self._idle:
                if (process := self._idle.pop()).alive:
                    return process
        return _Process()

    def give_back(self, process: "_Process", generation: int) -> None:
        with self._lock:
            if process.alive and generation == self.generation:
                self._idle.append(process)
                return
        process.end()

    def recycle(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
            self.generation += 1
        for process in idle:
            process.end()


class Workers:
    """Runs slow calls. `post` takes a function from any thread, and has the UI thread call it."""

    def __init__(
        self, post: Callable[[Callable[[], None]], object], shared: Processes | None = None
    ) -> None:
        self._post = post
        self._processes, self._sharing = shared or Processes(), shared is not None
        self._jobs: set[Job] = set()
        self.threads = bool(
            os.environ.get("LUDOLOG_THREADS")
            or hasattr(sys, "getandroidapilevel")
            or not sys.executable
        )

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(
        self,
        call: Call,
        done: Callable[[Any], None],
        failed: Callable[[Exception], None],
        progress: Progress | None = None,
    ) -> Job:
        job = Job()
        tell = partial(self._tell, job)

        def work() -> None:
            try:
                with self._processes.slots:
                    result = self._run(job, call, partial(tell, progress))
            except Cancelled:
                pass
            except Exception as error:
                tell(failed, error)
            else:
                tell(done, result)
            finally:
                self._jobs.discard(job)

        self._jobs.add(job)
        Thread(target=work, name="ludolog job", daemon=True).start()
        return job

    def recycle(self) -> None:
        """Use new processes from now on, as when a plugin's code has changed."""
        self._processes.recycle()

    def close(self) -> None:
        for job in list(self._jobs):
            job.cancel()
        if not self._sharing:
            self.recycle()

    def _tell(self, job: Job, callback: Callable[..., Any] | None, *arguments: Any) -> None:
        if callback is not None and not job.cancelled:
            self._post(lambda: None if job.cancelled else callback(*arguments))

    def _run(self, job: Job, call: Call, report: Progress) -> Any:
        if job.cancelled:
            raise Cancelled
        generation = self._processes.generation
        process = self._take()
        if process is None:
            return call(progress=throttled(report, lambda: job.cancelled, yielding=True))
        try:
            return process.run(job, call, report)
        finally:
            self._processes.give_back(process, generation)

    def _take(self) -> "_Process | None":
        if not self.threads:
            try:
                return self._processes.take()
            except OSError:
                self.threads = True
        return None


def throttled(report: Progress, cancelled: Callable[[], bool], yielding: bool = False) -> Progress:
    """Return a `Progress` that is cheap to call often, and that ends cancelled work."""
    reported = rested = time.monotonic()

    def progress(done: float | None, text: str) -> None:
        nonlocal reported, rested
        if cancelled():
            raise Cancelled
        now = time.monotonic()
        if now - reported > REPORT_EVERY:
            reported = now
            report(done, text)
        if yielding and now - rested > 0.005:
            time.sleep(0.002)
            rested = time.monotonic()

    return progress


class _Process:
    """A child that runs `ludolog.base.worker`. It ends when our end of its pipe closes."""

    def __init__(self) -> None:
        optimise = ["-" + "O" * sys.flags.optimize] if sys.flags.optimize else []
        start = "import sys; sys.path[:] = sys.argv[1:]; import ludolog.base.worker as w; w.serve()"
        self._child: Any = subprocess.Popen(
            [sys.executable, *optimise, "-c", start, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._sending = Lock()
        self._job: Job | None = None

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def run(self, job: Job, call: Call, report: Progress) -> Any:
        try:
            request = pickle.dumps(call)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise LudologError(f"This work cannot be sent to another process: {error}") from error
        self._job = job
        try:
            self._send((sys.path, request))
            job.interrupt = partial(self._interrupt, job)
            if job.cancelled:
                job.cancel()
            while (reply := pickle.load(self._child.stdout))[0] == "progress":
                report(*reply[1])
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self.end()
            raise LudologError("The background work stopped unexpectedly.") from error
        finally:
            with self._sending:
                self._job = job.interrupt = None
        if reply[0] == "failed":
            raise reply[1]
        return reply[1]

    def end(self) -> None:
        self._child.kill()
        self._child.wait()
        for pipe in (self._child.stdin, self._child.stdout):
            with suppress(OSError):
                pipe.close()

    def _send(self, message: object, only_for: Job | None = None) -> None:
        with self._sending:
            if only_for is None or only_for is self._job:
                pickle.dump(message, self._child.stdin)
                self._child.stdin.flush()

    def _interrupt(self, job: Job) -> None:
        with suppress(OSError, ValueError):
            self._send(None, only_for=job)
        timer = Timer(GRACE, lambda: self._child.kill() if self._job is job else None)
        timer.daemon = True
        timer.start()
