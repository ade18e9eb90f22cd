"""What a front end hands to the presenters: time, and the effects that are not drawing."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from attrs import frozen

from ludolog.api import Sound
from ludolog.present.models import Callback


@frozen
class FileRequest:
    """A file to open, or with `name` a place to save one. The player must agree to replace a file.

    Only `suffixes` are offered, if there are any. With `folders`, a folder does too.
    """

    title: str
    name: str = ""
    suffixes: tuple[str, ...] = ()
    folders: bool = False


class Window(Protocol):
    """A desktop's window."""

    def size(self) -> tuple[int, int]: ...

    def lock(self, locked: bool) -> bool:
        """Lock or free its size, and say whether that could be done while it is open."""


class Device(Protocol):
    @property
    def window(self) -> Window | None: ...

    @property
    def remote(self) -> bool:
        """Whether it is a browser that the computer serves. Its player is not at the computer,
        and so installs nothing there, and cannot read the log for its secrets."""

    @property
    def prefers_dark(self) -> bool | None:
        """The system's theme, if that can be known."""

    def changed(self) -> None:
        """The display may differ from the one that was last drawn."""

    def now(self) -> float:
        """Return monotonic seconds."""

    def after(self, seconds: float, action: Callback) -> Callback:
        """Run an action later, and return a function that cancels it."""

    def soon(self, action: Callback) -> None:
        """Run an action on the presenters' thread. Any thread may call this."""

    def after_first_frame(self, action: Callback) -> None:
        """Run an action once the player sees something, which may be at once."""

    def toast(self, text: str) -> None:
        """Say something briefly, without getting in the way."""

    def play(self, sound: Sound) -> None:
        """Start a sound, if there is anything to play it on."""

    def copy(self, text: str) -> None: ...

    def paste(self, take: Callable[[str], object]) -> None: ...

    def choose_file(self, request: FileRequest, chosen: Callable[[Path], object]) -> None: ...

    def fitting_scale(self, wanted: float) -> float:
        """Return the largest scale up to `wanted` that the screen has room for."""
