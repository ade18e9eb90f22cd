"""Where a server's computer players think: apart from its rooms, its deals and one another."""

from collections.abc import Callable
from queue import Empty, LifoQueue, SimpleQueue
from threading import Thread
from typing import Any

from ludolog.base.workers import Call, Job, Workers


class Thinkers:
    """Runs at most `count` calls at once. Each has `patience` seconds from when it is begun."""

    def __init__(self, count: int, patience: float) -> None:
        self._patience, self._closed = patience, False
        self._all = [_workers() for _ in range(count)]
        self._idle: LifoQueue[int] = LifoQueue()  # So that a quiet server needs one process.
        for place in range(count):
            self._idle.put(place)

    def submit(self, call: Call, done: Callable[[Any], None]) -> Job:
        """Have `done` called, on any thread, with the result, the error or a `TimeoutError`."""
        job, answers = Job(), SimpleQueue[Any]()
        job.interrupt = lambda: answers.put(None)

        def think() -> None:
            place = self._idle.get()
            try:
                if not (job.cancelled or self._closed):
                    answer = self._answer(place, call, answers)
                    if not job.cancelled:
                        done(answer)
            finally:
                self._idle.put(place)

        Thread(target=think, name="ludolog computer", daemon=True).start()
        return job

    def close(self) -> None:
        self._closed = True
        for workers in self._all:
            workers.close()

    def _answer(self, place: int, call: Call, answers: "SimpleQueue[Any]") -> Any:
        job = self._all[place].submit(call, answers.put, answers.put)
        try:
            return answers.get(timeout=self._patience)
        except Empty:
            # Where workers are threads, a call that hangs never gives its slot back.
            hung, self._all[place] = self._all[place], _workers()
            hung.close()
            return TimeoutError()
        finally:
            job.cancel()


def _workers() -> Workers:
    return Workers(lambda task: task())
