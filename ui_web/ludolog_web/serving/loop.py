"""A thread for one session's presenters, so that a slow game holds up nobody else."""

import logging
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from sched import Event, scheduler
from threading import Thread

from ludolog.present.models import Callback


class SessionLoop:
    def __init__(self) -> None:
        self._posted: SimpleQueue[Callback | None] = SimpleQueue()
        self._timers = scheduler(delayfunc=lambda _: None)
        self.thread = Thread(target=self._run, name="ludolog session", daemon=True)
        self.thread.start()

    @property
    def waiting(self) -> int:
        return self._posted.qsize()

    def soon(self, action: Callback) -> None:
        """Any thread may call this."""
        self._posted.put(action)

    def after(self, seconds: float, action: Callback) -> Callback:
        return partial(self._cancel, self._timers.enter(seconds, 0, action))

    def stop(self) -> None:
        """End the thread once all that is posted has run."""
        self._posted.put(None)

    def _cancel(self, timer: Event) -> None:
        with suppress(ValueError):  # It has rung.
            self._timers.cancel(timer)

    def _run(self) -> None:
        while True:
            try:
                action = self._posted.get(timeout=self._timers.run(blocking=False))
                if action is None:
                    return
                action()
            except Empty:
                pass
            except Exception:
                logging.getLogger("ludolog.web").exception("Unexpected error")
