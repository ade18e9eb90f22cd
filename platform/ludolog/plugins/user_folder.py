"""The user's plugin folder, and its place on `sys.path`.

Each plugin has a folder `NAME@SERIAL` with its own files and those of its dependencies, and the
highest serial of a name counts. So one rename installs or upgrades, and a crash at any other
moment leaves only a folder that nothing reads.
"""

import importlib
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

_KEPT = re.compile(r"([a-z0-9-]+)@([0-9]+)")
_SCRATCH = ".scratch-"
_ABANDONED_AFTER = 24 * 3600
"""Seconds. A younger scratch folder may belong to another program's install."""


def installed(root: Path) -> dict[str, Path]:
    """Return each plugin's folder by its name."""
    return {name: folder for name, _, folder in _versions(root)}


def host_path() -> list[str]:
    """Return `sys.path` without the plugins' folders."""
    return [entry for entry in sys.path if not _is_kept(entry)]


def activate(folders: Iterable[Path]) -> None:
    """Append just these folders to `sys.path`, and forget the modules of any that has gone."""
    wanted = list(map(str, folders))
    old = list(filter(_is_kept, sys.path))
    gone = {name.split(".")[0] for entry in old if entry not in wanted for name in _unload(entry)}
    for entry in old:
        # A plugin that shares a dependency may have imported the copy that has gone.
        if any(Path(entry, name + end).exists() for name in gone for end in ("", ".py")):
            _unload(entry)
    sys.path[:] = host_path() + wanted
    importlib.invalidate_caches()


def is_active(root: Path) -> bool:
    """Say whether `sys.path` has just the plugins that are installed now."""
    return set(filter(_is_kept, sys.path)) == set(map(str, installed(root).values()))


@contextmanager
def trying(staged: Path, replaced: Path | None) -> Iterator[None]:
    """Import from a staged folder as if it had replaced another, and then undo that."""
    path = sys.path[:]
    aside = _unload(str(replaced)) if replaced else {}
    sys.path[:] = [*(entry for entry in path if entry != str(replaced)), str(staged)]
    try:
        yield
    finally:
        _unload(str(staged))
        sys.path[:] = path
        sys.modules.update(aside)


@contextmanager
def scratch(root: Path) -> Iterator[Path]:
    """Yield an empty folder on the same disk as the plugins, and then delete it."""
    root.mkdir(parents=True, exist_ok=True)
    for old in root.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(old)
    folder = Path(tempfile.mkdtemp(prefix=_SCRATCH, dir=root))
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):
            root.rmdir()  # Only if it is empty.


def commit(root: Path, name: str, staged: Path) -> Path:
    """Make a staged folder the plugin of that name, and return where it now is."""
    for file in staged.rglob("*"):  # After a power cut, the rename must not outlive the files.
        with suppress(OSError), file.open("r+b") as stream:
            os.fsync(stream.fileno())
    older = [(serial, folder) for found, serial, folder in _versions(root) if found == name]
    # The time makes each path new, so that a running app can tell that its modules are stale.
    serial = max([time.time_ns() // 1_000_000, *(serial + 1 for serial, _ in older)])
    folder = staged.rename(root / f"{name}@{serial}")
    for _, old in older:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def discard(root: Path, name: str) -> None:
    """Delete a plugin, the newest version last, so that a crash cannot bring back an older."""
    with scratch(root) as waste:
        for found, _, folder in _versions(root):
            if found == name:
                folder.rename(waste / folder.name)


def _versions(root: Path) -> list[tuple[str, int, Path]]:
    try:
        names = [(_KEPT.fullmatch(folder.name), folder) for folder in root.iterdir()]
    except OSError:
        return []
    return sorted((found[1], int(found[2]), folder) for found, folder in names if found)


def _is_kept(entry: str) -> bool:
    return "@" in str(entry) and _KEPT.fullmatch(Path(entry).name) is not None


def _unload(entry: str) -> dict[str, ModuleType]:
    """Take a folder's modules out of `sys.modules`, and return them."""
    inside, names = entry + os.sep, []
    for name, module in list(sys.modules.items()):
        # `getattr` would wake the lazy modules of some libraries.
        spec: Any = getattr(module, "__dict__", {}).get("__spec__")
        with suppress(AttributeError, KeyError, TypeError):
            places = [spec.origin] if spec.origin else list(spec.submodule_search_locations)
            if places and all(place.startswith(inside) for place in places):
                names.append(name)
    return {name: sys.modules.pop(name) for name in names}
