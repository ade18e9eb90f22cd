import os
import time
from functools import partial
from queue import SimpleQueue

import pytest

from ludolog.api import IllegalMove
from ludolog.base import workers as workers_module
from ludolog.base.workers import Workers
from ludolog.engine.dealing import deal


def chatty_pid(progress):
    print("This must not reach the pipe.")
    return os.getpid()


def refuse(progress):
    raise IllegalMove("No.", focus=3)


def spin(progress):
    while True:
        progress(0.5, str(os.getpid()))


def hang(progress):
    time.sleep(0.06)
    progress(None, "")
    time.sleep(600)


def die(progress):
    os._exit(1)


class Loop:
    """Stands in for the UI thread."""

    def __init__(self):
        self.posted = SimpleQueue()
        self.workers = Workers(self.posted.put)

    def first(self, call, progress=False):
        """Return the job, and the first thing that it reports."""
        heard = []
        report = (lambda *told: heard.append(told)) if progress else None
        job = self.workers.submit(call, heard.append, heard.append, report)
        while not heard:
            self.posted.get(timeout=60)()
        return job, heard

    def settle(self):
        deadline = time.monotonic() + 60
        while self.workers.busy and time.monotonic() < deadline:
            time.sleep(0.01)
        while not self.posted.empty():
            self.posted.get()()
        assert not self.workers.busy


@pytest.fixture
def loop():
    yield (made := Loop())
    made.workers.close()


@pytest.mark.parametrize("threads", [False, True])
def test_results_errors_progress_and_cancel(loop, host, threads):
    loop.workers.threads = threads
    (pid,) = loop.first(chatty_pid)[1]
    assert (pid == os.getpid()) == threads
    (error,) = loop.first(refuse)[1]
    assert (str(error), error.focus) == ("No.", 3)
    job, heard = loop.first(spin, progress=True)
    job.cancel()
    loop.settle()
    assert heard == [(0.5, str(pid))]
    call = partial(deal, host.rules("sliding"), {}, 7)
    assert loop.first(call)[1] == [call()]


def test_a_call_that_ignores_cancel_is_killed(loop, monkeypatch):
    monkeypatch.setattr(workers_module, "GRACE", 0.05)
    (pid,) = loop.first(chatty_pid)[1]
    loop.first(hang, progress=True)[0].cancel()
    loop.settle()
    assert loop.first(chatty_pid)[1] != [pid]


def test_a_crash_or_a_lambda_is_reported_and_work_goes_on(loop):
    assert "stopped unexpectedly" in str(loop.first(die)[1][0])
    assert "cannot be sent" in str(loop.first(lambda progress: 1)[1][0])
    assert isinstance(loop.first(chatty_pid)[1][0], int)
