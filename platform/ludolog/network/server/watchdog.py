"""Keeps a loop going although some of its calls may never return."""

import time
from collections.abc import Callable
from threading import Event, Lock, Thread


class Watchdog:
    """Runs a loop on a thread, and anew on another whenever a `call` outlasts `patience` seconds.

    So a quick call costs no switch of threads. The loop keeps its state outside its own frame.
    """

    def __init__(self, loop: Callable[[], None], name: str, patience: float) -> None:
        self._loop, self._name, self._patience = loop, name, patience
        self._lock, self._stopped = Lock(), Event()
        self._deadline: list[float] | None = None
        """That of the call under way. The list's identity tells one call from another."""

    def run(self) -> None:
        """Start the loop, and watch over it until `stop`."""
        late = True
        while True:
            if late:
                Thread(target=self._loop, name=self._name, daemon=True).start()
            if self._stopped.wait(self._patience):
                return
            with self._lock:
                late = self._deadline is not None and time.monotonic() > self._deadline[0]
                if late:
                    self._deadline = None

    def stop(self) -> None:
        self._stopped.set()

    def call(self, task: Callable[[], None]) -> bool:
        """Do a task, and say whether this thread still has the loop. If not, it must leave it."""
        own = self._deadline = [time.monotonic() + self._patience]
        task()
        with self._lock:
            in_time = self._deadline is own
            if in_time:
                self._deadline = None
        return in_time
