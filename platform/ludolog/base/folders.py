"""Where the user's files are."""

import os
from pathlib import Path

import platformdirs
from attrs import frozen


@frozen
class Folders:
    data: Path
    cache: Path

    @classmethod
    def default(cls) -> "Folders":
        """Return `LUDOLOG_HOME` if it is set, and else the platform's folders."""
        if home := os.environ.get("LUDOLOG_HOME"):
            return cls.under(Path(home))
        folders = platformdirs.PlatformDirs("ludolog", appauthor=False)
        return cls(folders.user_data_path, folders.user_cache_path)

    @classmethod
    def under(cls, home: Path) -> "Folders":
        home = home.expanduser().absolute()
        return cls(home, home / "cache")

    @property
    def database(self) -> Path:
        return self.data / "ludolog.db"

    @property
    def settings(self) -> Path:
        return self.data / "settings.json"

    @property
    def log(self) -> Path:
        """Where the app notes faults, for a bug report."""
        return self.data / "errors.log"

    @property
    def backups(self) -> Path:
        """Where the app keeps its rolling backups."""
        return self.data / "backups"

    @property
    def plugins(self) -> Path:
        return self.data / "plugins"
