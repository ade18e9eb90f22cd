"""A thread for one session's presenters, so that a slow game holds up nobody else."""

import logging
from queue import Empty, SimpleQueue
from threading import Thread

from ludolog.present.models import Callback
from ludolog_web.timers import Timers


class SessionLoop(Timers):
    def __init__(self) -> None:
        super().__init__()
        self._posted: SimpleQueue[Callback | None] = SimpleQueue()
        self.thread = Thread(target=self._run, name="ludolog session", daemon=True)
        self.thread.start()

    @property
    def waiting(self) -> int:
        return self._posted.qsize()

    def soon(self, action: Callback) -> None:
        """Any thread may call this."""
        self._posted.put(action)

    def stop(self) -> None:
        """End the thread once all that is posted has run."""
        self._posted.put(None)

    def _run(self) -> None:
        while True:
            try:
                action = self._posted.get(timeout=self.run_due())
                if action is None:
                    return
                action()
            except Empty:
                pass
            except Exception:
                logging.getLogger("ludolog.web").exception("Unexpected error")
