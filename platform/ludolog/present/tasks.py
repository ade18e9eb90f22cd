"""The slow work of one table, at most one piece for each purpose."""

from collections.abc import Callable
from typing import Any

from attrs import define

from ludolog.base.workers import Call, Job, Runner


@define
class Busy:
    """Slow work that the player should see."""

    label: str
    done: float | None = None
    job: Job | None = None


class Tasks:
    def __init__(
        self, runner: Runner, failed: Callable[[Exception], None], advanced: Callable[[], None]
    ) -> None:
        self.running: dict[str, Busy] = {}
        self._runner, self._failed, self._advanced = runner, failed, advanced

    def start(self, purpose: str, label: str, call: Call, done: Callable[[Any], None]) -> None:
        """Start a call in place of any that has the same purpose."""
        self.stop(purpose)
        busy = self.running[purpose] = Busy(label)

        def finish(result: Any) -> None:
            del self.running[purpose]
            done(result)

        def fail(error: Exception) -> None:
            del self.running[purpose]
            self._failed(error)

        def advance(share: float | None, text: str) -> None:
            busy.done, busy.label = share, text or label
            self._advanced()

        busy.job = self._runner.submit(call, finish, fail, advance)

    def stop(self, *purposes: str) -> None:
        for purpose in purposes:
            busy = self.running.pop(purpose, None)
            if busy is not None and busy.job is not None:
                busy.job.cancel()
