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

MOVED = {
    "ludolog.cli.keeping": "ludolog.cli.maintenance",
    "ludolog.clock": "ludolog.matches.clock",
    "ludolog.dealing": "ludolog.engine.dealing",
    "ludolog.errors": "ludolog.base.errors",
    "ludolog.exports.poster": "ludolog.exports.picture",
    "ludolog.files": "ludolog.base.files",
    "ludolog.folders": "ludolog.base.folders",
    "ludolog.fonts": "ludolog.drawing.fonts",
    "ludolog.library": "ludolog.matches.library",
    "ludolog.match": "ludolog.matches.match",
    "ludolog.montecarlo": "ludolog.engine.montecarlo",
    "ludolog.network.feed": "ludolog.network.server.feed",
    "ludolog.network.hall": "ludolog.network.server.room_thread",
    "ludolog.network.hall:Hall": "ludolog.network.server.room_thread:RoomThread",
    "ludolog.network.journal": "ludolog.network.server.journal",
    "ludolog.network.link": "ludolog.network.client.link",
    "ludolog.network.mirror": "ludolog.network.client.mirror",
    "ludolog.network.relay": "ludolog.network.server.sharing",
    "ludolog.network.relay:Relay": "ludolog.network.server.sharing:DatabaseSharing",
    "ludolog.network.remote": "ludolog.network.client.remote",
    "ludolog.network.room": "ludolog.network.server.room",
    "ludolog.network.tickets": "ludolog.network.client.tickets",
    "ludolog.options": "ludolog.engine.options",
    "ludolog.payloads": "ludolog.base.payloads",
    "ludolog.playback": "ludolog.matches.playback",
    "ludolog.plugins.check": "ludolog.check",
    "ludolog.plugins.check.classes": "ludolog.check.classes",
    "ludolog.plugins.check.leaks": "ludolog.check.leaks",
    "ludolog.plugins.check.player": "ludolog.check.player",
    "ludolog.plugins.check.refusals": "ludolog.check.refusals",
    "ludolog.plugins.check.replay": "ludolog.check.replay",
    "ludolog.plugins.check.sameness": "ludolog.check.sameness",
    "ludolog.plugins.check.scenes": "ludolog.check.scenes",
    "ludolog.plugins.check.typed": "ludolog.check.typed",
    "ludolog.plugins.check.watched": "ludolog.check.watched",
    "ludolog.plugins.clashes": "ludolog.install.clashes",
    "ludolog.plugins.install": "ludolog.install.installing",
    "ludolog.plugins.scaffold": "ludolog.install.scaffold",
    "ludolog.plugins.shelf": "ludolog.plugins.user_folder",
    "ludolog.plugins.sources": "ludolog.install.sources",
    "ludolog.plugins.staging": "ludolog.install.staging",
    "ludolog.plugins.template": "ludolog.install.template",
    "ludolog.plugins.tools": "ludolog.install.tools",
    "ludolog.plugins.wheels": "ludolog.install.wheels",
    "ludolog.progress": "ludolog.base.progress",
    "ludolog.record": "ludolog.matches.record",
    "ludolog.rules": "ludolog.engine.rules",
    "ludolog.savefile": "ludolog.host.savefile",
    "ludolog.scores.book": "ludolog.scores.results",
    "ludolog.scores.vault": "ludolog.scores.encrypted_file",
    "ludolog.scores.vault:Vault": "ludolog.scores.encrypted_file:EncryptedFile",
    "ludolog.settings": "ludolog.base.settings",
    "ludolog.shapes": "ludolog.drawing.shapes",
    "ludolog.summary": "ludolog.matches.summary",
    "ludolog.table": "ludolog.present.table",
    "ludolog.theme": "ludolog.drawing.theme",
    "ludolog.upkeep": "ludolog.host.upkeep",
    "ludolog.words": "ludolog.base.words",
    "ludolog.worker": "ludolog.base.worker",
    "ludolog.workers": "ludolog.base.workers",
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
        """Let Python make a module, which stands in until `exec_module` replaces it."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self._table[module.__name__])

    def _restore(self, module: ModuleType) -> ModuleType:
        lost = self._lost[module.__name__]

        def former(name: str) -> Any:
            if name == "__all__":  # For `import *`.
                return [n for n in vars(module) if n[0] != "_"] + [
                    n for n in lost if ":" in lost[n]
                ]
            if name not in lost:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            home, _, member = lost[name].partition(":")
            return getattr(import_module(home), member) if member else import_module(home)

        vars(module)["__getattr__"] = former
        return module
