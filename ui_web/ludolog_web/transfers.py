"""Files between a page and the presenters, which know only paths.

Each passes through a folder of the session's own, so a browser never names a path.
"""

import re
import shutil
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from attrs import define, frozen

from ludolog.api import LudologError
from ludolog.base.words import one_line
from ludolog.present import models as m
from ludolog.present.app import App
from ludolog.present.device import FileRequest
from ludolog.present.intents import Pasted
from ludolog.present.presenter import Presenter, Working
from ludolog_web.messages import Upload

MAX_FILE = 128 * 1024 * 1024
MAX_TEXT = 16 * 1024 * 1024
_KEPT = 4
"""Files stay for a while, since a dialog may ask a question before it reads one."""


@frozen
class FileChooser(m.Model):
    """A button that opens the system's chooser. Only a real tap may do that in a browser."""

    suffixes: tuple[str, ...]


@frozen
class PasteBox(m.Model):
    """A place to paste into. A page on a home network may not read the clipboard itself."""


class _Asking(Presenter):
    def __init__(self, title: str, part: m.Model, take: Callable[..., object]) -> None:
        self.title, self.part, self.take = title, part, take

    def model(self) -> m.Dialog:
        return m.Dialog(self.title, [self.part])


@define
class _Arriving:
    upload: Upload
    path: Path
    missing: int


class Transfers:
    def __init__(self, app: App, folder: Path) -> None:
        self._app, self._folder, self._numbers = app, folder, count()
        self._arriving: _Arriving | None = None
        self._leaving: list[Path] = []

    def choose_file(self, request: FileRequest, chosen: Callable[[Path], object]) -> None:
        if request.name:
            self._leaving = [*self._leaving[1 - _KEPT :], self._new_path(request.name)]
            chosen(self._leaving[-1])
        else:
            self._app.open(_Asking(request.title, FileChooser(request.suffixes), chosen))

    def paste(self, take: Callable[[str], object]) -> None:
        self._app.open(_Asking("Paste a puzzle, a challenge or a saved match", PasteBox(), take))

    def downloads(self) -> Iterator[tuple[str, bytes]]:
        """Yield the files that the presenters have finished since the last call."""
        if self._leaving and not any(isinstance(it, Working) for it in self._app.overlays):
            for path in [it for it in self._leaving if it.is_file()]:
                self._leaving.remove(path)
                yield path.name, path.read_bytes()
                path.unlink()

    def begin(self, upload: Upload) -> None:
        self._arriving, limit = None, MAX_FILE if upload.name else MAX_TEXT
        if self._app.guest:
            return
        if upload.size > limit:
            name = one_line(upload.name) or "The text"
            raise LudologError(f"{name} is over the limit of {limit >> 20} MiB for a browser.")
        self._arriving = _Arriving(upload, self._new_path(upload.name), upload.size)
        self.receive(b"")

    def receive(self, data: bytes) -> None:
        """Take the next bytes of an upload. Those of a refused one are dropped."""
        arriving, self._arriving = self._arriving, None
        if arriving is None or len(data) > arriving.missing:
            return
        try:
            with arriving.path.open("ab") as file:
                file.write(data)
        except OSError as error:
            raise LudologError(f"There is no room for the file: {error.strerror}.") from error
        arriving.missing -= len(data)
        if arriving.missing:
            self._arriving = arriving
        else:
            self._hand_over(arriving.upload, arriving.path)

    def _hand_over(self, upload: Upload, path: Path) -> None:
        app = self._app
        text = "" if upload.name else path.read_text("utf-8", "replace")
        top = app.overlays[-1] if app.overlays else None
        if isinstance(top, _Asking):
            app.close(top)
            if isinstance(top.part, FileChooser) == bool(upload.name):
                top.take(path if upload.name else text)
                return
        if upload.name:
            app.drop(path)
        else:
            app.send(Pasted(text))

    def _new_path(self, name: str) -> Path:
        """Keep of a name only what every system takes for the name of a plain file."""
        number = next(self._numbers)
        shutil.rmtree(self._folder / str(number - _KEPT), ignore_errors=True)
        (self._folder / str(number)).mkdir(parents=True)
        name = re.sub(r'[\\/:*?"<>|]', "_", one_line(name, 1000))[-60:].strip(". ")
        reserved = re.match(r"(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$)", name, re.IGNORECASE)
        return self._folder / str(number) / (f"_{name}" if reserved or not name else name)
