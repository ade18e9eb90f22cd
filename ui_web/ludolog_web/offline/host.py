"""The host in a browser's worker, and its folders there."""

from functools import cached_property, lru_cache
from pathlib import Path

from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog.plugins import user_folder
from ludolog.plugins.discovery import Catalog, discover

FOLDERS = Folders(Path("/data"), Path("/cache"))
"""The page's `Store` keeps both."""
TRANSFERS = Path("/transfers")


class OfflineHost(Host):
    """It has all the games that it was built with or has installed, whatever a restored setting
    switches off."""

    def __init__(self, folders: Folders = FOLDERS) -> None:
        super().__init__(folders, folders.database, bundled_only=False)

    @cached_property
    def catalog(self) -> Catalog:
        return _games(*user_folder.installed(FOLDERS.plugins).values())

    def let_go(self) -> None:
        """Close the database's files, so that they can be replaced. Open matches stay usable."""
        if library := vars(self).get("library"):
            library.log.close()


@lru_cache(1)
def _games(*installed: Path) -> Catalog:
    """With none installed, the catalog comes with the snapshot."""
    return discover(FOLDERS)
