"""Commands that cost nothing until they are used. Every start loads each front end's list."""

from collections import UserDict
from importlib import import_module
from typing import Any


class LazyCommands(UserDict[str, Any]):
    """Takes "module:function" by name, so that a bare `ludolog` starts with no Typer."""

    def __getitem__(self, name: str) -> Any:
        module, _, function = self.data[name].partition(":")
        return getattr(import_module(module), function)
