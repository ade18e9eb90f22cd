"""One page's app: its presenters, and what passes between them and the page.

A session outlives its link. The page numbers what it sends, and sends again what the session has
not confirmed, so that no tap is lost or doubled. All here runs on the session's loop.
"""

import json
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from ludolog.api import Sound
from ludolog.drawing.sounds import wave_file
from ludolog.drawing.svg import definition
from ludolog.present.app import App
from ludolog.present.device import Device, FileRequest
from ludolog.present.intents import Intent, Resized
from ludolog.present.models import Callback, Thumbnail
from ludolog_web import messages
from ludolog_web.frames import Frames
from ludolog_web.messages import News, Viewport
from ludolog_web.timers import Timers
from ludolog_web.transfers import Transfers

Send = Callable[[str | bytes], None]

_CHUNK = 256 * 1024
_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Session:
    """It is its app's `Device`. `folder` is for the files on their way."""

    window = None

    def __init__(
        self, make_app: Callable[[Device], App], loop: Timers, folder: Path, remote: bool = True
    ) -> None:
        self._loop, self.remote = loop, remote
        self._send: Send | None = None
        self._seen, self._due = 0, False
        self._unused: list[int] = []
        self._effects: list[dict[str, Any]] = []
        self._sounds: list[Sound] = []
        self._sent_sounds: set[Sound] = set()
        self.app = make_app(self)
        if self.app.standalone:
            self.app.printer = self._print
        self._frames = Frames(self.app, Viewport(800, 600))
        self._transfers = Transfers(self.app, folder)

    # The link

    def attach(self, send: Send, viewport: Viewport, place: str, welcome: dict[str, Any]) -> None:
        """Take a link in place of any other. A new session starts at `place`."""
        app, self._send = self.app, send
        send(_json({**welcome, "type": "Welcome", "seen": self._seen}))
        self._frames.start_over()
        self._sounds, self._sent_sounds = [], set()
        self._frames.viewport = viewport
        if not app.stack:
            app.start(lambda _: app.revisit(place))
        app.link(True)

    def detach(self, send: Send) -> None:
        if send is self._send:
            self._send = None
            self.app.link(False)

    def receive(self, send: Send, number: int, message: News | Intent | bytes) -> None:
        """Act on what came over a link, unless that is an old link or it was acted on before."""
        if send is not self._send or 0 < number <= self._seen:
            return
        self._seen = number or self._seen
        if not self.app.attempt(partial(self._take, message)) and number:
            self._unused.append(number)

    def _take(self, message: News | Intent | bytes) -> bool:
        match message:
            case bytes():
                self._transfers.receive(message)
            case messages.Upload():
                self._transfers.begin(message)
            case Viewport():
                self._frames.viewport = message
            case messages.RowsInSight():
                self._frames.see_rows(message)
            case messages.ChartSize():
                self._frames.see_chart(message)
            case messages.NextPane():
                self._frames.pane += 1
            case messages.PictureInSight(layer, id, row):
                self.app.thumbnail(layer, id, row, partial(self._show_picture, f"{layer}/{id}"))
            case _:
                return self.app.send(message)
        return True

    def _show_picture(self, name: str, thumbnail: Thumbnail | None) -> None:
        picture: dict[str, Any] = {"type": "Picture", "name": name}
        try:
            if thumbnail:
                board = self._frames.thumbnail(thumbnail.board)
                picture.update(json.loads(_json({"board": board, "progress": thumbnail.progress})))
        except Exception:  # The page shows a plain mark. Playing the game tells what is wrong.
            pass
        self._effects.append(picture)

    def _fit(self) -> None:
        shape = Resized.to(*self._frames.size())
        if shape != Resized(self.app.portrait, self.app.compact):
            self.app.send(shape)

    def _flush(self) -> None:
        self._due = False
        if self._send is None or not self.app.stack:
            return
        self._fit()
        frame = self._frames.changes()
        for file in self._frames.new_images():
            self._send(_json({"type": "Image", "id": file.id, "markup": definition(file)}))
        for name, data in self._transfers.downloads():
            self._send(_json({"type": "Download", "name": name, "size": len(data)}))
            for start in range(0, len(data), _CHUNK):
                self._send(data[start : start + _CHUNK])
        effects, self._effects, unused, self._unused = self._effects, [], self._unused, []
        news = {"seen": self._seen, "unused": unused, "frame": frame, "effects": effects}
        self._send(_json({"type": "Frame", **news}))
        sounds, self._sounds = self._sounds, []
        for sound in dict.fromkeys(sounds):
            self._send(_json({"type": "Sound", "name": sound.value, **self._new_wave(sound)}))

    def _new_wave(self, sound: Sound) -> dict[str, str]:
        if sound in self._sent_sounds:
            return {}
        self._sent_sounds.add(sound)
        return {"wave": b64encode(wave_file(sound)).decode()}

    # The device

    @property
    def prefers_dark(self) -> bool:
        return self._frames.viewport.dark

    def changed(self) -> None:
        if not self._due:
            self._due = True
            self._loop.soon(self._flush)

    def now(self) -> float:
        return monotonic()

    def after(self, seconds: float, action: Callback) -> Callback:
        return self._loop.after(seconds, action)

    def soon(self, action: Callback) -> None:
        self._loop.soon(action)

    def after_first_frame(self, action: Callback) -> None:
        action()

    def toast(self, text: str) -> None:
        self._effects.append({"type": "Toast", "text": text})

    def play(self, sound: Sound) -> None:
        self._sounds.append(sound)

    def copy(self, text: str) -> None:
        self._effects.append({"type": "Copy", "text": text})

    def _print(self, paper: str, pages: list[str]) -> None:
        self._effects.append({"type": "Print", "paper": paper, "pages": pages})

    def paste(self, take: Callable[[str], object]) -> None:
        self._transfers.paste(take)

    def choose_file(self, request: FileRequest, chosen: Callable[[Path], object]) -> None:
        self._transfers.choose_file(request, chosen)

    def fitting_scale(self, wanted: float) -> float:
        return self._frames.fitting_scale(wanted)
