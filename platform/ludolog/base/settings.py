"""The user's settings file."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from attrs import evolve, field, fields, frozen, validators

from ludolog.api import LudologError, read_text
from ludolog.base import payloads
from ludolog.base.files import writing
from ludolog.base.words import one_line
from ludolog_storage.spare import unused_name

VERSION = 1


def _name(text: str) -> str:
    return one_line(text) or "Player"


@frozen(kw_only=True)
class Settings:
    theme: Literal["light", "dark"] = "light"
    motion: bool = True
    scale: float = field(default=1.0, validator=[validators.ge(0.5), validators.le(4.0)])
    player: str = field(default="Player", converter=_name)
    lock_size: bool = False
    window: tuple[int, int] | None = None
    folder: str = ""
    """Where a file was last opened or saved."""
    last_options: dict[str, dict[str, bool | int | str]] = field(factory=dict)
    disabled_plugins: tuple[str, ...] = ()


class SettingsFile:
    """Settings on disk. What cannot be read takes its default, and `problem` says so."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem = ""
        self.values, _, _ = self._read()

    def change(self, **changes: Any) -> None:
        """Change settings for this run, and save them over what the file holds by now."""
        self.values = evolve(self.values, **changes)
        stored, unknown, sound = self._read()
        if not sound:
            with suppress(OSError):
                self.path.rename(unused_name(self.path, "damaged"))
        data = {"version": VERSION, **unknown, **payloads.plain(evolve(stored, **changes))}
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with writing(self.path, overwrite=True) as file:
            file.write(json.dumps(data, indent=2).encode() + b"\n")

    def _read(self) -> tuple[Settings, dict[str, Any], bool]:
        """Return the settings, the keys of other versions, and whether all could be read."""
        values, faults = Settings(), []
        try:
            data = json.loads(read_text(self.path)) if self.path.exists() else {}
            data = dict(data.items())
        except (LudologError, OSError, ValueError, RecursionError, AttributeError):
            data, faults = {}, ["all settings"]
        for setting in fields(Settings):
            if setting.name in data:
                try:
                    value = payloads.typed(data.pop(setting.name), setting.type)
                    values = evolve(values, **{setting.name: value})
                except ValueError:
                    faults.append(setting.name)
        if faults:
            self.problem = f"{self.path} is damaged: using the default for {', '.join(faults)}."
        return values, data, not faults
