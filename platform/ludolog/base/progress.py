"""How slow work reports, and how it is stopped."""

from collections.abc import Callable
from pathlib import Path

from ludolog.api import Work

Progress = Callable[[float | None, str], None]
"""Takes the share that is done, if known, and a text. It may raise `Cancelled`."""


def unheard(done: float | None, text: str) -> None:
    """The `Progress` of work that nobody watches."""


class Cancelled(BaseException):
    """Unwinds cancelled work. It is no `Exception`, so that no game catches it by accident."""


class Reporting(Work):
    def __init__(self, cache: Path | None, report: Progress | None) -> None:
        super().__init__(cache)
        self._report = report

    def progress(self, done: float | None = None, text: str = "") -> None:
        if self._report is not None:
            self._report(done, text)
