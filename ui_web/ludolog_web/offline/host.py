"""The host in a browser's worker, and its folders there."""

from functools import cache
from pathlib import Path

from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog.plugins.discovery import Catalog, discover

FOLDERS = Folders(Path("/data"), Path("/cache"))
"""The page's `Store` keeps both."""
TRANSFERS = Path("/transfers")


class OfflineHost(Host):
    """Its games are those that it was built with, whatever a restored setting switches off."""

    def __init__(self, folders: Folders = FOLDERS) -> None:
        super().__init__(folders, folders.database, bundled_only=False)
        self.catalog = _games()

    def rediscover(self) -> None:
        pass

    def let_go(self) -> None:
        """Close the database's files, so that they can be replaced. Open matches stay usable."""
        if library := vars(self).get("library"):
            library.log.close()


@cache
def _games() -> Catalog:
    return discover(FOLDERS)
