"""The app by itself in a browser: it has no computer behind it, and its storage may be erased."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from ludolog.api import LudologError, read_text
from ludolog.base.files import writing
from ludolog.host import Host
from ludolog.present import models as m
from ludolog.present.app import App
from ludolog.present.device import Device
from ludolog.present.dialogs.backup import back_up
from ludolog.present.navigator import Pool
from ludolog_storage import chain

MOST_UNSAVED = 10
LONGEST_UNSAVED = timedelta(days=7)
"""After so many matches, or so long with any, the player is reminded to back up."""

_HOME_SCREEN = (
    "Add Ludolog to your home screen, from the browser’s Share button or menu. Your matches are "
    "safer there. On an iPad or iPhone, bring them along in a backup."
)
_BACK_UP = "Your latest matches are only in this browser, which may erase them. Keep a backup."


class StandaloneApp(App):
    """`installed` says that it was opened from the home screen, and `persistent` that the browser
    has agreed to keep its storage."""

    standalone = True
    lacking = ("together",)

    def __init__(
        self,
        host: Host,
        device: Device,
        pool: Pool,
        installed: bool,
        persistent: bool,
        address: str = "",
    ) -> None:
        super().__init__(host, device, pool)
        self._installed, self._persistent = installed, persistent
        self._address = address

    @property
    def address(self) -> str:
        return self._address

    def data_place(self) -> str:
        if self._persistent:
            return "this browser. It has agreed to keep them, unless you clear its data."
        return "this browser. It may erase them if space runs short, or if you stay away for long."

    def reminders(self) -> Iterator[m.Notice]:
        library, since = self.host.library, self._noted("backup")
        unsaved = library.count(since=since)
        old = unsaved and library.count(since=since, until=datetime.now(UTC) - LONGEST_UNSAVED)
        if unsaved >= MOST_UNSAVED or old:
            now = m.Action("remind/now", "Back up", partial(back_up, self), style="plain")
            later = m.Action("remind/later", "Later", self.backed_up, style="plain")
            yield m.Notice(_BACK_UP, "warning", [now, later])
        elif not (self._installed or self._noted("home-screen")) and library.count():
            seen = m.Action("remind/seen", "OK", partial(self._note, "home-screen"), style="plain")
            yield m.Notice(_HOME_SCREEN, "info", [seen])

    def backed_up(self) -> None:
        self._note("backup")

    def _note(self, reminder: str) -> None:
        """In the cache, so that a full storage cannot hold a backup back."""
        self.host.folders.cache.mkdir(parents=True, exist_ok=True)
        with writing(self.host.folders.cache / f"{reminder}.reminded", overwrite=True) as file:
            file.write(chain.now().encode())

    def _noted(self, reminder: str) -> str:
        """Return when a reminder was last dealt with, or ""."""
        with suppress(LudologError):
            return read_text(self.host.folders.cache / f"{reminder}.reminded")
        return ""
