"""Gathers a plugin, and the dependencies that the host lacks, in a folder of their own."""

import platform
import shutil
import tomllib
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.metadata import Distribution, distributions
from itertools import count
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from ludolog.api import LudologError
from ludolog.base.progress import Progress
from ludolog.base.words import one_line
from ludolog.install import clashes, tools, wheels
from ludolog.install.sources import Source
from ludolog.plugins import user_folder
from ludolog.plugins.discovery import BUNDLED, GROUP, normal

MAX_PACKAGES = 200


class Staging:
    """Gathers a plugin and its dependencies in `site`, and never changes the host's packages."""

    def __init__(self, scratch: Path, kept: Mapping[str, Path], progress: Progress) -> None:
        self.site = scratch / "site"
        self.site.mkdir()
        self._pieces = (scratch / f"piece-{number}" for number in count())
        self._others = dict(kept)
        self._progress = progress
        self.nearby: Path | None = None
        """Where to look for wheels before the index."""
        # `python -m ludolog` has the working folder on its path, and that is not the host's.
        self._host = [Path(e) for e in user_folder.host_path() if Path(e).resolve() != Path.cwd()]

    def add_plugin(self, source: Source) -> Distribution:
        if isinstance(source, Requirement):
            self._check_not_the_hosts(source.name)
        piece = self._get(source)
        found = self._only_one(piece, source)
        name = normal(found.name)
        self._check_not_the_hosts(name)
        if not found.entry_points.select(group=GROUP):
            raise LudologError(
                f"{name} has no Ludolog game: it declares no entry point in the group '{GROUP}'."
            )
        self._others.pop(name, None)
        self._merge(piece, found)
        plugin = _find(name, [self.site]) or found
        extras = source.extras if isinstance(source, Requirement) else ()
        self.add_needs(plugin.name, _needs(plugin, extras))
        return plugin

    def build(self, folder: Path) -> Path:
        """Return a folder with what a project's wheel holds."""
        return self._get(folder)

    def add_needs(self, plugin: str, needs: Iterable[Requirement]) -> None:
        waiting = deque((plugin, need) for need in needs)
        seen = set[tuple[str, frozenset[str]]]()
        while waiting:
            asker, need = waiting.popleft()
            name = normal(need.name)
            found, holder = self._provide(need)
            if not need.specifier.contains(found.version, prereleases=True):
                raise LudologError(
                    f"{asker} needs {name}{need.specifier}, but {holder} has {name} "
                    f"{found.version}, and that cannot be changed for it."
                )
            own = _find(name, self._host) is not None
            # A package of the host's is complete as it is, unless an extra asks for more.
            wanted = not own or (need.extras and name != BUNDLED)
            if wanted and (name, frozenset(need.extras)) not in seen:
                seen.add((name, frozenset(need.extras)))
                waiting.extend((found.name, more) for more in _needs(found, need.extras))
            if len(seen) > MAX_PACKAGES:
                raise LudologError(f"{plugin} needs more than {MAX_PACKAGES} packages.")

    def _provide(self, need: Requirement) -> tuple[Distribution, str]:
        """Return the one version of a package that this process can import, and who holds it."""
        if found := _find(need.name, self._host):
            return found, "Ludolog"
        if normal(need.name) == BUNDLED:
            raise LudologError("Ludolog cannot find its own version. Install it again.")
        if found := _find(need.name, [self.site]):
            return found, "this install"
        for owner, folder in self._others.items():
            if found := _find(need.name, [folder]):
                # A copy keeps each plugin whole when the other is removed.
                for file in found.files or ():
                    if ".." not in file.parts and (folder / file).is_file():
                        (self.site / file).parent.mkdir(parents=True, exist_ok=True)
                        shutil.copy2(folder / file, self.site / file)
                return found, f"the plugin {owner}"
        wheel = wheels.best_in(self.nearby, need) if self.nearby and not need.url else None
        piece = self._get(wheel or need)
        self._merge(piece, self._only_one(piece, need))
        if found := _find(need.name, [self.site]):
            return found, "this install"
        raise LudologError(f"The package given for {need.name} has another name.")

    def _get(self, source: Source) -> Path:
        piece = next(self._pieces)
        shown = source.name if isinstance(source, Path | Requirement) else "the source"
        if isinstance(source, Path) and source.is_file() and source.suffix.lower() == ".whl":
            self._progress(None, f"Unpacking {shown}")
            self.nearby = self.nearby or source.parent
            wheels.unpack(source, piece)
            return piece

        def waiting() -> None:
            self._progress(None, f"{'Building' if isinstance(source, Path) else 'Getting'} {shown}")

        if isinstance(source, Requirement):
            spec = f" @ {source.url}" if source.url else str(source.specifier)
            tools.fetch(source.name + spec, piece, waiting)
        elif isinstance(source, Path):
            self.nearby = self.nearby or source.parent
            if self._has_build_tools(source):  # Then it takes no network.
                with suppress(LudologError):
                    tools.fetch(source.as_uri(), piece, waiting, isolated=False)
                    return piece
            tools.fetch(source.as_uri(), piece, waiting)
        else:
            tools.fetch(source, piece, waiting)
        return piece

    def _has_build_tools(self, folder: Path) -> bool:
        try:
            settings: Any = tomllib.loads((folder / "pyproject.toml").read_text("utf-8-sig"))
            needs = [Requirement(text) for text in settings["build-system"]["requires"]]
        except (OSError, ValueError, LookupError, TypeError):
            return False
        found = ((need, _find(need.name, self._host)) for need in needs)
        return all(have and have.version in need.specifier for need, have in found)

    def _only_one(self, piece: Path, source: Source) -> Distribution:
        try:
            (found,) = distributions(path=[str(piece)])
            canonicalize_name(found.name, validate=True)
            python = SpecifierSet(str(found.metadata.json.get("requires_python", "")))
            SpecifierSet(f"=={found.version}")
            found.entry_points.select(group=GROUP)
            list(_needs(found, ()))
        except Exception as error:
            reason = one_line(str(error), 200)
            raise LudologError(f"The metadata of {source} is not valid: {reason}") from error
        if not python.contains(version := platform.python_version().rstrip("+"), prereleases=True):
            raise LudologError(f"{found.name} needs Python {python}, and this is {version}.")
        return found

    def _check_not_the_hosts(self, name: str) -> None:
        if normal(name) == BUNDLED:
            raise LudologError("That is Ludolog itself, not a plugin.")
        if _find(name, self._host):
            raise LudologError(
                f"{name} is already in Ludolog's Python environment. "
                "Change it with the tool that put it there."
            )

    def _merge(self, piece: Path, package: Distribution) -> None:
        name, version = package.name, package.version
        holders = {"Ludolog or Python": self._host, "another package that it needs": [self.site]}
        for owner, folder in self._others.items():
            twin = _find(name, [folder])
            if twin is None:
                holders[f"the plugin {owner}"] = [folder]
            elif twin.version != version:
                raise LudologError(
                    f"The plugin {owner} uses {name} {twin.version}. Remove it first."
                )
        for holder, places in holders.items():
            if module := clashes.clash(piece, places):
                raise LudologError(f"{name} has a module '{module}', and so has {holder}.")
        shutil.copytree(piece, self.site, dirs_exist_ok=True, copy_function=shutil.move)


def _find(name: str, places: Collection[Path]) -> Distribution | None:
    return next(iter(distributions(name=name, path=list(map(str, places)))), None)


def _needs(package: Distribution, extras: Collection[str]) -> Iterator[Requirement]:
    for need in map(Requirement, package.requires or ()):
        if not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield need
