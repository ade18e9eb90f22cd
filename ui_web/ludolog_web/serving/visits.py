"""A session as the server keeps it: whose it is, its thread, and the link that it has now."""

import secrets
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

from attrs import frozen

from ludolog.api import LudologError
from ludolog.present.app import App
from ludolog.present.device import Device
from ludolog.present.intents import Intent
from ludolog_web.messages import News, Viewport
from ludolog_web.serving.loop import SessionLoop
from ludolog_web.session import Session


@frozen
class Hello:
    """A page's first message. A guest has an `invitation`, and a `token` of its own making.

    Any other has the `token` of a paired device, or the pairing `secret`. `session` and `place`
    say where it was before.
    """

    viewport: Viewport
    token: str = ""
    secret: str = ""
    invitation: str = ""
    session: str = ""
    place: str = ""
    kind: str = ""


class Refusal(LudologError):
    def __init__(
        self, why: Literal["unpaired", "closed", "busy", "replaced", "failed"], text: str
    ) -> None:
        super().__init__(text)
        self.why = why


Link = Callable[[str | bytes | Refusal], None]
"""Sends to a page, from any thread. A refusal is the last that it sends."""


class Visit:
    """`owner` is a device's id, or a guest's seat. `make_app` gets a folder to throw away."""

    def __init__(
        self, owner: str, invitation: str, make_app: Callable[[Path, Device], App]
    ) -> None:
        self.id, self.owner, self.invitation = secrets.token_urlsafe(16), owner, invitation
        self.link: Link | None = None
        self.left = time.monotonic()
        self._folder = Path(tempfile.mkdtemp(prefix="ludolog-web-"))
        self._loop = SessionLoop()
        self._session = Session(partial(make_app, self._folder), self._loop, self._folder / "files")

    @property
    def waiting(self) -> int:
        return self._loop.waiting

    def attach(self, link: Link, hello: Hello, welcome: dict[str, Any]) -> None:
        if self.link:
            self.link(Refusal("replaced", "This is open in another tab."))
        self.link, welcome = link, {**welcome, "session": self.id}
        self._loop.soon(partial(self._session.attach, link, hello.viewport, hello.place, welcome))

    def pass_on(self, link: Link, number: int, message: News | Intent | bytes) -> None:
        self._loop.soon(partial(self._session.receive, link, number, message))

    def leave(self, link: Link) -> None:
        if link is self.link:
            self.link, self.left = None, time.monotonic()
            self._loop.soon(partial(self._session.detach, link))

    def end(self, refusal: Refusal | None = None) -> None:
        if self.link:
            if refusal:
                self.link(refusal)
            self.leave(self.link)
        self._loop.soon(self._close)
        self._loop.stop()

    def wait(self, seconds: float) -> None:
        """Give an ended visit time to log its pause."""
        self._loop.thread.join(seconds)

    def _close(self) -> None:
        app = self._session.app
        app.stop()
        if app.guest:
            app.host.close()
        shutil.rmtree(self._folder, ignore_errors=True)
