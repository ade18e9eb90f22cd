"""The user's settings file."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from attrs import evolve, field, fields_dict, frozen, validators

from ludolog.api import LudologError, read_text
from ludolog.base import payloads
from ludolog.base.files import writing
from ludolog.base.words import one_line
from ludolog_storage.spare import unused_name

VERSION = 1
_AFTER_VALUE = re.compile(r'[\s,]*+(?:"\w+"\s*:|\}|\Z)')


def _name(text: str) -> str:
    return one_line(text) or "Player"


@frozen(kw_only=True)
class Settings:
    theme: Literal["light", "dark"] = "light"
    follow_system: bool = True
    """Whether the system's theme comes before `theme`, where it can be known."""
    motion: bool = True
    scale: float = field(default=1.0, validator=[validators.ge(0.5), validators.le(4.0)])
    player: str = field(default="Player", converter=_name)
    moves_folded: bool = False
    lock_size: bool = False
    window: tuple[int, int] | None = None
    folder: str = ""
    """Where a file was last opened or saved."""
    last_options: dict[str, dict[str, bool | int | str]] = field(factory=dict)
    disabled_plugins: tuple[str, ...] = ()
    sound: bool = True
    company: tuple[str, ...] = ()
    """The names last given to the people at this device, by seat. "" stands for the usual one."""
    preferences: dict[str, dict[str, bool | int | str]] = field(factory=dict)
    web_address: str = ""
    """Where the offline app is published, for the links to challenges."""


class SettingsFile:
    """Settings on disk. What cannot be read takes its default, and `problem` says so.

    For `disabled_plugins` that would switch plugins on, so it takes all that `plugins` names.
    """

    def __init__(self, path: Path, plugins: Callable[[], Iterable[str]] = tuple) -> None:
        self.path, self._plugins = path, plugins
        self.problem = ""
        self.values, _, _ = self._read()

    def change(self, **changes: Any) -> None:
        """Change settings for this run, and save them over what the file holds by now."""
        self.values = evolve(self.values, **changes)
        stored, unknown, sound = self._read()
        data = {"version": VERSION, **unknown, **payloads.plain(evolve(stored, **changes))}
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with writing(self.path, overwrite=True) as file:
            file.write(json.dumps(data, indent=2).encode() + b"\n")
            file.flush()  # A full disk must show before the old file is touched.
            if not sound:
                self._keep_aside()

    def _keep_aside(self) -> None:
        """Copy the file if it can be read, since with none at all every plugin would be on."""
        kept = unused_name(self.path, "damaged")
        try:
            kept.write_bytes(self.path.read_bytes())
        except OSError:
            self.path.replace(kept)

    def _read(self) -> tuple[Settings, dict[str, Any], bool]:
        """Return the settings, the keys of other versions, and whether all could be read."""
        text, values, lost = "", Settings(), []
        try:
            text = read_text(self.path) if self.path.exists() else "{}"
            data, faults = dict(json.loads(text).items()), []
        except json.JSONDecodeError as error:
            data, faults = _readable(text), [_slip(text, error)]
        except (LudologError, OSError, ValueError, RecursionError, AttributeError):
            data, faults = {}, ["it cannot be read as settings"]
        broken = bool(faults)
        for name, setting in fields_dict(Settings).items():
            if name in data:
                try:
                    values = evolve(values, **{name: payloads.typed(data.pop(name), setting.type)})
                    continue
                except ValueError:
                    faults.append(f"line {_line_of(text, name)} has no valid {name}")
            elif typo := _misspelled(name, data):
                del data[typo]
                faults.append(f"line {_line_of(text, typo)} has {typo!r} for {name}")
            elif not broken:
                continue
            lost.append(name)
        if faults:
            said = [f"{self.path} is damaged: {'; '.join(faults)}."]
            if defaults := [name for name in lost if name != "disabled_plugins"]:
                said.append(f"Using the default for {', '.join(defaults)}.")
            if "disabled_plugins" in lost and (off := tuple(self._plugins())):
                values = evolve(values, disabled_plugins=off)
                said.append(f"These plugins are off until you switch them on: {', '.join(off)}.")
            self.problem = " ".join(said)
        return values, data, not faults


def _slip(text: str, error: json.JSONDecodeError) -> str:
    """A stray or missing comma is noticed only at what follows it, so name that line too."""
    before = _line(text, len(text[: error.pos].rstrip()))
    also = f", or the end of line {before}," if before != error.lineno else ""
    return f"line {error.lineno}{also} is not valid JSON"


def _readable(text: str) -> dict[str, Any]:
    """Return the settings that stand whole, from their key up to the next, in broken JSON."""
    data = {}
    for name in fields_dict(Settings):
        if key := re.search(rf'"{name}"\s*:\s*', text):
            with suppress(ValueError, RecursionError):
                value, end = json.JSONDecoder().raw_decode(text, key.end())
                if _AFTER_VALUE.match(text, end):
                    data[name] = value
    return data


def _misspelled(name: str, data: dict[str, Any]) -> str | None:
    """Return the unknown key that was surely meant for a missing setting."""
    if unknown := data.keys() - {"version", *fields_dict(Settings)}:
        from difflib import get_close_matches

        return next(iter(get_close_matches(name, unknown, 1, 0.8)), None)
    return None


def _line(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def _line_of(text: str, key: str) -> int:
    return _line(text, max(text.find(f'"{key}"'), 0))
