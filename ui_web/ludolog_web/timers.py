"""Actions that wait for their time, for a loop to run."""

from contextlib import suppress
from functools import partial
from sched import Event, scheduler

from ludolog.present.models import Callback


class Timers:
    """By itself it is a session's loop, where nothing may block and there is one thread."""

    def __init__(self) -> None:
        self._due = scheduler(delayfunc=lambda _: None)

    def soon(self, action: Callback) -> None:
        self.after(0, action)

    def after(self, seconds: float, action: Callback) -> Callback:
        return partial(self._cancel, self._due.enter(seconds, 0, action))

    def run_due(self) -> float | None:
        """Run what is due, and return the seconds until the next action, if one waits."""
        return self._due.run(blocking=False)

    def _cancel(self, timer: Event) -> None:
        with suppress(ValueError):  # It has rung.
            self._due.cancel(timer)
