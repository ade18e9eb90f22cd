"""The extra games that travel with Ludolog as source, until the player installs one.

The folder NAME is the project `ludolog-NAME`, whose module `ludolog_NAME` has the game NAME.
"""

import sys
from hashlib import sha256
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from pkgutil import get_importer
from threading import Lock
from types import ModuleType

from attrs import frozen

PACKAGE = "ludolog_extras"
"""Where a wheel has the folders."""
MARK = "GALLERY"
"""A file in the metadata of a plugin that was installed from the gallery. It holds the digest."""

_borrowed: set[str] = set()
_borrowing = Lock()


@frozen
class Extra:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def plugin(self) -> str:
        return f"ludolog-{self.name}"

    @property
    def module(self) -> str:
        return self.plugin.replace("-", "_")

    def files(self) -> dict[str, bytes]:
        """Return its code and data, and its pyproject.toml, by their paths in the folder."""
        tops = [self.folder / "pyproject.toml", *self.folder.glob(f"{self.module}*")]
        paths = sorted(it for top in tops for it in (top, *top.rglob("*")) if it.is_file())
        kept = (it for it in paths if it.parent.name != "__pycache__" and it.name[0] != ".")
        return {it.relative_to(self.folder).as_posix(): it.read_bytes() for it in kept}

    def digest(self) -> str:
        sums = [(name, sha256(data).hexdigest()) for name, data in self.files().items()]
        return sha256(repr(sums).encode()).hexdigest()


def folder() -> Path:
    source = Path(__file__).parents[2]
    if source.name == "platform":  # A checkout. Its editable install has a copy, which goes stale.
        return source.parent / "plugins" / "extras"
    spec = find_spec(PACKAGE)
    return Path(next(iter((spec and spec.submodule_search_locations) or ()), source / PACKAGE))


def extras() -> dict[str, Extra]:
    projects = sorted(folder().glob("*/pyproject.toml"))
    return {project.parent.name: Extra(project.parent) for project in projects}


def advice(*missing: str) -> str:
    """Return a sentence on those of some games or plugins that the gallery has, or ""."""
    names = [name for name, it in extras().items() if name in missing or it.plugin in missing]
    if not names:
        return ""
    name = names[0] if len(names) == 1 else "NAME"
    ways = f"More games on Home, or `ludolog plugins install {name}`"
    return f"The gallery has {', '.join(names)}: use {ways}."


def borrow(extra: Extra) -> ModuleType | None:
    """Import an extra where it lies, to show it. Give `None` if other code has its name."""
    with _borrowing:
        finder = get_importer(str(extra.folder))
        spec = finder.find_spec(extra.module) if finder else None
        if not (spec and spec.loader and spec.origin):
            return None
        if held := sys.modules.get(extra.module):
            file = Path(getattr(held, "__file__", None) or "")
            same = file.is_file() and file.read_bytes() == Path(spec.origin).read_bytes()
            return held if same else None
        module = sys.modules[extra.module] = module_from_spec(spec)
        _borrowed.add(extra.module)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            give_back(extra.module)
            raise
        return module


def give_back(module: str) -> None:
    """Forget a borrowed module, so that another plugin's of the same name can load."""
    if module in _borrowed:
        _borrowed.discard(module)
        for name in [name for name in sys.modules if name.partition(".")[0] == module]:
            del sys.modules[name]
