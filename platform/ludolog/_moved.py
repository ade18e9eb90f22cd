"""Keeps the import paths of earlier releases working, with the very objects of today.

A row "old.module": "new.module" makes the first another name of the second. A row
"old.module:name": "new.module:name" serves a name that was renamed or went elsewhere, whether or
not its module moved too. So a module that was split has a row for itself, and one for each name
that went another way. Nothing is imported until it is asked for.
"""

import sys
from copy import copy
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


def _all(old: str, new: str, names: str, joint: str = ".") -> dict[str, str]:
    """Return the rows of modules that changed only their package, or with ":" of names."""
    return {f"{old}{joint}{name}": f"{new}{joint}{name}" for name in names.split()}


def _each(new: str, old: str, modules: str) -> dict[str, str]:
    """Return the rows of a name that several modules had."""
    return {old.format(module): new for module in modules.split()}


MOVED = {
    **_all("ludolog", "ludolog.base", "errors files folders payloads"),
    **_all("ludolog", "ludolog.base", "progress settings words worker workers"),
    **_all("ludolog", "ludolog.drawing", "fonts shapes theme"),
    **_all("ludolog", "ludolog.engine", "dealing montecarlo options rules"),
    **_all("ludolog", "ludolog.host", "savefile upkeep"),
    **_all("ludolog", "ludolog.matches", "clock library match playback record summary"),
    **_all("ludolog.network", "ludolog.network.client", "link mirror remote tickets"),
    **_all("ludolog.network", "ludolog.network.server", "feed journal room"),
    **_all("ludolog.plugins", "ludolog.install", "clashes scaffold sources"),
    **_all("ludolog.plugins", "ludolog.install", "staging template tools wheels"),
    **_all("ludolog.plugins.check", "ludolog.check", "classes leaks player refusals"),
    **_all("ludolog.plugins.check", "ludolog.check", "replay sameness scenes typed watched"),
    "ludolog.cli.keeping": "ludolog.cli.maintenance",
    "ludolog.cli.plugins:check": "ludolog.cli.check:check",
    "ludolog.exports.poster": "ludolog.exports.picture",
    **_all("ludolog.exports.poster", "ludolog.drawing.flat", "BASELINE walk rgb", ":"),
    **_all("ludolog.exports.poster", "ludolog.api", "Circle Line Node Polygon", ":"),
    **_all("ludolog.exports.svg", "ludolog.drawing.svg", "BASELINE rgb", ":"),
    **_all("ludolog.exports.svg", "ludolog.api", "Circle Line Polygon Rect Text", ":"),
    **_each("ludolog.exports.picture:Sheet", "ludolog.exports.{}:Poster", "gif poster svg"),
    **_each("ludolog.drawing.layout:WIDE", "ludolog.exports.{}:WIDE", "page poster"),
    **_each("ludolog.matches.library:Library", "ludolog.{}:Library", "match network.mirror"),
    **_each("ludolog.plugins.user_folder", "ludolog.plugins.{}:shelf", "discovery install"),
    **_each("ludolog.plugins.user_folder", "ludolog.plugins.{}:shelf", "scaffold staging"),
    "ludolog.exports.showing:CHANCE": "ludolog.api:CHANCE",
    "ludolog.network.hall": "ludolog.network.server.room_thread",
    "ludolog.network.hall:Hall": "ludolog.network.server.room_thread:RoomThread",
    "ludolog.network.hall:Relay": "ludolog.network.server.sharing:DatabaseSharing",
    "ludolog.network.hall:PROGRESS_EVERY": "ludolog.network.server.open_room:PROGRESS_EVERY",
    "ludolog.network.room:KeptRecord": "ludolog.network.server.round:KeptRecord",
    "ludolog.network.relay": "ludolog.network.server.sharing",
    "ludolog.network.relay:Relay": "ludolog.network.server.sharing:DatabaseSharing",
    "ludolog.network.server:Hall": "ludolog.network.server.room_thread:RoomThread",
    "ludolog.plugins.check": "ludolog.check",
    "ludolog.plugins.install": "ludolog.install.installing",
    "ludolog.plugins.scaffold:load_project": "ludolog.install.project:load_project",
    "ludolog.plugins.shelf": "ludolog.plugins.user_folder",
    "ludolog.scores.book": "ludolog.scores.results",
    "ludolog.scores.book:Vault": "ludolog.scores.encrypted_file:EncryptedFile",
    "ludolog.scores.vault": "ludolog.scores.encrypted_file",
    "ludolog.scores.vault:Vault": "ludolog.scores.encrypted_file:EncryptedFile",
    "ludolog.table": "ludolog.present.table",
    "ludolog.table:Busy": "ludolog.present.tasks:Busy",
}


class Finder:
    """The import hook that serves a table such as `MOVED`."""

    def __init__(self, table: dict[str, str]) -> None:
        self._table = table
        self._lost: dict[str, dict[str, str]] = {}
        """By today's module: where its former names and submodules are."""
        for old, new in table.items():
            owner, _, name = old.rpartition(":" if ":" in old else ".")
            self._lost.setdefault(table.get(owner, owner), {})[name] = new

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        for name in self._lost.keys() & sys.modules.keys():
            self._restore(sys.modules[name])

    def find_spec(self, name: str, path: Any, target: Any = None, /) -> ModuleSpec | None:
        if name in self._table:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        spec: Any = PathFinder.find_spec(name, path) if name in self._lost else None
        if spec:  # The module loads as usual, once it has been given its former names.
            spec.loader = copy(spec.loader)
            spec.loader.create_module = lambda _: self._restore(ModuleType(name))
        return spec  # type: ignore[no-any-return]

    def create_module(self, spec: ModuleSpec) -> None:
        import_module(self._table[spec.name])  # Python's own blank module then stands in briefly.

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = sys.modules[self._table[module.__name__]]

    def _restore(self, module: ModuleType) -> ModuleType:
        lost = self._lost[module.__name__]

        def former(name: str) -> Any:
            if name == "__all__":  # For `import *`.
                names = [*vars(module), *(old for old, new in lost.items() if ":" in new)]
                return [public for public in names if not public.startswith("_")]
            if name not in lost:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            home, _, member = lost[name].partition(":")
            return getattr(import_module(home), member) if member else import_module(home)

        vars(module)["__getattr__"] = former
        return module
