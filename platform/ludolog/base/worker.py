"""The inside of a worker process. Pickles pass only between it and its parent, over pipes."""

import importlib
import os
import pickle
import signal
import sys
import traceback
from queue import SimpleQueue
from threading import Event, Thread
from typing import BinaryIO

from ludolog.api import LudologError
from ludolog.base.progress import Cancelled
from ludolog.base.workers import throttled

_Task = tuple[list[str], bytes, Event]


def serve() -> None:
    # A game's print() or input() must not touch the pipes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tasks = SimpleQueue[_Task]()
    Thread(target=_listen, args=(requests, tasks), daemon=True).start()

    def send(kind: str, value: object) -> None:
        data = pickle.dumps((kind, value))
        try:
            replies.write(data)
            replies.flush()
        except OSError:
            os._exit(0)

    while True:
        path, request, cancelled = tasks.get()
        if path != sys.path:
            sys.path[:] = path
            importlib.invalidate_caches()
        progress = throttled(lambda *report: send("progress", report), cancelled.is_set)
        try:
            send("done", pickle.loads(request)(progress=progress))
        except (LudologError, Cancelled) as error:
            send("failed", error)
        except Exception:
            send("failed", RuntimeError(traceback.format_exc()))


def _listen(requests: BinaryIO, tasks: SimpleQueue[_Task]) -> None:
    """Queue tasks, take `None` as a cancel, and end the process once the parent is gone."""
    cancelled = Event()
    try:
        while True:
            if (message := pickle.load(requests)) is None:
                cancelled.set()
            else:
                cancelled = Event()
                tasks.put((message[0], message[1], cancelled))
    finally:
        os._exit(0)
