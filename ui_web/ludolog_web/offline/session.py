"""The first worker's app, as `page/worker.js` drives it."""

import json
import random
from functools import partial

from attrs import frozen

from ludolog.base import payloads
from ludolog.install.gallery import update
from ludolog.present.device import Device
from ludolog.present.standalone import StandaloneApp
from ludolog_web import messages
from ludolog_web.messages import Viewport
from ludolog_web.offline.host import TRANSFERS, OfflineHost
from ludolog_web.offline.jobs import Helpers, Jobs, OfflineWorkers
from ludolog_web.session import Send, Session
from ludolog_web.timers import Timers

_UNSAVED = {
    "full": "The browser’s storage is full. Free some space on this device, and try again.",
    "other": "The browser would not store it. Try again.",
}


@frozen
class Hello:
    """`unsaved` is a key of `_UNSAVED`, if the last worker could not store a change."""

    viewport: Viewport
    place: str
    installed: bool
    persistent: bool
    unsaved: str = ""
    address: str = ""


class OfflineSession:
    """The worker holds back what is sent until the files' changes are stored."""

    def __init__(self, hello: str, send: Send, helpers: Helpers) -> None:
        random.seed()  # Its state came with the snapshot.
        said: Hello = payloads.typed(json.loads(hello), Hello)
        host, timers, self._send = OfflineHost(), Timers(), send
        update(host)
        jobs = Jobs(host, helpers)

        def make_app(device: Device) -> StandaloneApp:
            pool = partial(OfflineWorkers, jobs)
            return StandaloneApp(host, device, pool, said.installed, said.persistent, said.address)

        self._session = Session(make_app, timers, TRANSFERS, remote=False)
        self.run_due, self.place = timers.run_due, self._session.app.place
        self.progressed, self.ended = jobs.progressed, jobs.ended
        self._session.attach(send, said.viewport, said.place, {})
        if said.unsaved:
            safe = "All that came before it is safe, and you can still back up."
            self._session.app.tell("That was not saved", f"{_UNSAVED[said.unsaved]} {safe}")

    def receive(self, message: str | memoryview) -> None:
        if isinstance(message, str):
            self._session.receive(self._send, *messages.numbered(json.loads(message)))
        else:
            self._session.receive(self._send, 0, bytes(message))
