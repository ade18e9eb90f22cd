"""Loads the games of a project from its source, with what they depend on, and installs nothing."""

import re
import sys
import tomllib
from collections.abc import Collection, Iterator
from functools import cached_property
from importlib.metadata import EntryPoint, distributions
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from packaging.requirements import Requirement

from ludolog.api import LudologError, read_text
from ludolog.base.folders import Folders
from ludolog.base.progress import Progress, unheard
from ludolog.install.staging import Staging
from ludolog.plugins import user_folder
from ludolog.plugins.discovery import GROUP, Catalog, Plugin, load, normal


def load_project(folder: Path, folders: Folders) -> Catalog:
    """Load a project that needs nothing fetched. Call it before any plugin has been loaded."""
    with TemporaryDirectory() as scratch:
        return Project(folder, Path(scratch)).load(folders)


class Project:
    """A folder with a pyproject.toml. What is fetched or built for it goes into `scratch`."""

    def __init__(self, folder: Path, scratch: Path, progress: Progress | None = None) -> None:
        self._scratch, self._progress = scratch, progress or unheard
        self.folder, file = folder.resolve(), folder / "pyproject.toml"
        try:
            about: Any = tomllib.loads(read_text(file))["project"]
            named = about["entry-points"][GROUP]
            self._points = [EntryPoint(name, value, GROUP) for name, value in named.items()]
            self._tops = sorted({point.module.partition(".")[0] for point in self._points})
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise LudologError(f"{file} is not valid: {error}.") from error
        except (LookupError, TypeError, AttributeError, ValueError, AssertionError) as error:
            raise LudologError(
                f"{file} names no module in [project.entry-points.{GROUP}]."
            ) from error
        self._about, self._name = about, str(about.get("name", self.folder.name))
        self._sources = [self.folder, self.folder / "src"]

    def gather(self, folders: Folders) -> list[Path]:
        """Get its dependencies as an install would, and return where to import them from."""
        found = all(any(_holds(root, top) for root in self._sources) for top in self._tops)
        texts = self._about.get("dependencies", [])
        dynamic = "dependencies" in self._about.get("dynamic", ())
        builds = dynamic or (not found and "name" in self._about)
        if builds:  # Only its build backend knows them, or where its code is.
            (built,) = distributions(path=[str(self._wheel)])
            texts = built.requires or []
        needs = self._needs(texts)
        others = user_folder.installed(folders.plugins)
        own = {name: others.pop(name) for name in [normal(self._name)] if name in others}
        try:
            site = self._stage(needs, others)
        except LudologError:
            if not (own or others):
                raise
            # Another plugin's versions are no matter here, and an installed copy needs no index.
            site = self._stage(needs, own)
        if builds:
            return [self._wheel, site]
        self._describe(site)
        return [site]

    def load(self, folders: Folders, gathered: Collection[Path] = ()) -> Catalog:
        """Load its games, here and for workers. Call it before any plugin has been loaded."""
        user_folder.activate(user_folder.installed(folders.plugins).values())
        sys.path[:0] = map(str, (*self._sources, *gathered))
        catalog, plugin = Catalog(), Plugin(self.folder.name, "")
        load(self._points, plugin, catalog, folders)
        plugin.require_games()
        return catalog

    def left_out(self, used: Collection[Path]) -> list[Path]:
        """Return the data files of its packages, and those `used`, that its wheel would lack."""
        files = {path.resolve() for path in (*used, *self._data_files())}
        roots = self._sources[::-1]  # The inner one first.
        places = {f: next((r for r in roots if f.is_relative_to(r)), None) for f in sorted(files)}
        return [
            file
            for file, root in places.items()
            if root and not (self._wheel / file.relative_to(root)).is_file()
        ]

    def _data_files(self) -> Iterator[Path]:
        for package in (root / top for root in self._sources for top in self._tops):
            for path in package.rglob("*"):
                hidden = any(part.startswith(".") for part in path.relative_to(package).parts)
                if path.is_file() and path.suffix not in (".py", ".pyc", ".typed") and not hidden:
                    yield path

    def _needs(self, texts: Any) -> list[Requirement]:
        try:
            if not isinstance(texts, list):
                raise TypeError("they are no list")
            needs = [Requirement(text) for text in texts]
            return [it for it in needs if not it.marker or it.marker.evaluate({"extra": ""})]
        except (TypeError, ValueError, RecursionError) as error:
            cause = str(error).splitlines()[0]
            raise LudologError(
                f"The dependencies in pyproject.toml are not valid: {cause}."
            ) from error

    def _stage(self, needs: list[Requirement], kept: dict[str, Path]) -> Path:
        staging = self._staging(kept)
        staging.nearby = self.folder.parent
        staging.add_needs(self._name, needs)
        return staging.site

    @cached_property
    def _wheel(self) -> Path:
        return self._staging({}).build(self.folder)

    def _staging(self, kept: dict[str, Path]) -> Staging:
        return Staging(Path(mkdtemp(dir=self._scratch)), kept, self._progress)

    def _describe(self, site: Path) -> None:
        """Many a package asks for its own version as it loads."""
        info = site / f"{re.sub('[^a-z0-9]', '_', normal(self._name))}-0.dist-info"
        info.mkdir(exist_ok=True)
        about = f"Name: {self._name}\nVersion: {self._about.get('version', 0)}\n"
        (info / "METADATA").write_text(about, "utf-8")


def _holds(root: Path, module: str) -> bool:
    return (root / module).is_dir() or (root / f"{module}.py").is_file()
