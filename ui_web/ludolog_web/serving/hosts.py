"""The host as a browser's app has it: the computer's games, and settings of its own."""

from pathlib import Path
from typing import Any

from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog.matches.library import Library
from ludolog.plugins.discovery import Catalog


class _Served(Host):
    _computer: Host

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker finds the games as the computer does, with the same ones switched off."""
        return Host, (self._computer.folders, self.database, self.bundled_only)

    @property
    def catalog(self) -> Catalog:
        return self._computer.catalog

    def rediscover(self) -> None:
        self._computer.rediscover()


class DeviceHost(_Served):
    """A paired device plays in the computer's log. Its settings and seats are in `own`."""

    def __init__(self, computer: Host, own: Path) -> None:
        super().__init__(computer.folders, computer.database, computer.bundled_only)
        self._computer, self.personal = computer, Folders(own, computer.folders.cache)

    @property
    def computer(self) -> Host:
        return self._computer

    @property
    def library(self) -> Library:
        return self._computer.library

    def close(self) -> None:
        self._computer.close()


class GuestHost(_Served):
    """A guest has an empty log in a folder that is thrown away."""

    def __init__(self, computer: Host, own: Path) -> None:
        folders = Folders.under(own)
        super().__init__(folders, folders.database, computer.bundled_only)
        self._computer = computer
