"""Finds the modules of a package that something else already provides."""

import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import all_suffixes
from inspect import getmodulename
from pathlib import Path

_STRAY = frozenset({"__pycache__", "bin", "docs", "examples", "test", "tests"})
"""Folders that many packages ship by mistake, and that nothing imports."""


def modules(folder: Path) -> Iterator[tuple[str, ...]]:
    """Yield the dotted names that a folder provides, looking into namespace packages."""
    for path in sorted(folder.iterdir()):
        name = path.name if path.is_dir() else getmodulename(path.name)
        if name and name.isidentifier() and name not in _STRAY:
            if path.is_dir() and not _is_module(path):
                yield from ((name, *rest) for rest in modules(path))
            else:
                yield (name,)


def clash(package: Path, places: Sequence[Path]) -> str:
    """Return a module of an unpacked package that `places` or Python itself has too, or ""."""
    for parts in modules(package):
        if parts[0] in sys.stdlib_module_names or any(_has(place, parts) for place in places):
            return ".".join(parts)
    return ""


def _has(place: Path, parts: tuple[str, ...]) -> bool:
    above = (place.joinpath(*parts[:count]) for count in range(1, len(parts) + 1))
    try:
        return any(map(_is_module, above)) or place.joinpath(*parts).is_dir()
    except OSError:  # Python cannot import from there either.
        return False


def _is_module(stem: Path) -> bool:
    files = (stem, stem / "__init__")
    return any(Path(f"{file}{suffix}").is_file() for file in files for suffix in all_suffixes())
