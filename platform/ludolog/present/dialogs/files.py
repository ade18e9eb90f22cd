"""A file dialog that works by touch, for a front end that runs where the files are."""

import os
import string
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ludolog.api import LudologError, Role
from ludolog.present import models as m
from ludolog.present.device import FileRequest
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter


class _Entry(NamedTuple):
    is_file: bool
    order: str
    name: str


class FileDialog(Presenter):
    """Answers a `FileRequest`, starting in the folder that was last used."""

    def __init__(
        self, app: Navigator, request: FileRequest, chosen: Callable[[Path], object]
    ) -> None:
        self._app, self._request, self._chosen = app, request, chosen
        self.folder = Path.home()
        self._name, self._place = Path(request.name).name, ""
        self._entries: list[_Entry] = []
        self._hidden, self._visits = False, 0
        last = app.host.settings.values.folder
        for start in (Path(last or self.folder), self.folder, Path(self.folder.anchor)):
            with suppress(LudologError):
                self._enter(start)
                break

    def model(self) -> m.Dialog:
        request, above = self._request, self.folder.parent
        up = partial(self._enter, above)
        path: list[m.Part] = [
            m.icon_button("up", "Up", up, "arrow-up", "soft", enabled=above != self.folder),
            m.Field("path", "Path", self._place, partial(setattr, self, "_place"), self._typed),
            m.icon_button("places", "Places", self._offer_places, "folder-star-outline", "soft"),
        ]
        body: list[m.Part] = [m.Section(path, flow="row")]
        if not self._entries:
            kinds = f"{' or '.join(request.suffixes)} files" if request.suffixes else "files"
            body.append(m.Paragraph(f"There are no {kinds} in this folder.", "note"))
        visits = self._visits
        body.append(
            m.Rows("files", len(self._entries), self._row, visits, start=(0, visits), room=8)
        )
        if request.name:
            rename = partial(setattr, self, "_name")
            name = m.Field("name", "File name", self._name, rename, self._save)
            body.append(m.Section([name, m.Action("save", "Save", self._save)], flow="row"))
        elif request.folders:
            body.append(
                m.Action("folder", "Choose this folder", partial(self._finish, self.folder))
            )
        return m.Dialog(request.title, body, width=640)

    def _row(self, index: int) -> m.Item:
        is_file, _, name = self._entries[index]
        path = self.folder / name
        pick = m.Action(f"file/{name}", name, partial(self._pick if is_file else self._enter, path))
        if not is_file:
            return m.Item(name, icon="folder", action=pick)
        size = m.Value(_size(path), ink=Role.MUTED, strong=False)
        return m.Item(name, icon="file-outline", ink=Role.MUTED, value=size, action=pick)

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as found:
                entries = [
                    _Entry(not _is_folder(entry), entry.name.casefold(), entry.name)
                    for entry in found
                    if self._hidden or not entry.name.startswith(".")
                ]
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise LudologError(f"Cannot open {folder}: {reason}.") from error
        wanted = self._request.suffixes or ""
        self._entries = sorted(e for e in entries if not e.is_file or e.order.endswith(wanted))
        self.folder, self._place = folder, str(folder)
        self._visits += 1

    def _resolve(self, typed: str) -> Path:
        """Return what a typed name or path means, here."""
        name = typed.strip().strip('"')
        with suppress(RuntimeError):
            name = str(Path(name).expanduser())
        return Path(os.path.normpath(self.folder / name))

    def _typed(self) -> None:
        path = self._resolve(self._place)
        (self._enter if _is_folder(path) else self._pick)(path)

    def _pick(self, path: Path) -> None:
        if self._request.name:
            if path.parent != self.folder:
                self._enter(path.parent)
            self._name = path.name
        elif os.access(path, os.F_OK):
            self._finish(path)
        else:
            raise LudologError(f"There is no file or folder {path}.")

    def _save(self) -> None:
        if not self._name.strip():
            self._app.toast("Give the file a name.")
            return
        path = self._resolve(self._name)
        if _is_folder(path):
            self._enter(path)
            return
        if not path.suffix:
            path = path.with_name(path.name + Path(self._request.name).suffix)
        if not _is_folder(path.parent):
            raise LudologError(f"There is no folder {path.parent}.")
        if os.path.lexists(path):
            text = f"{path.name} already exists in {path.parent}."
            self._app.confirm("Replace the file?", text, "Replace", partial(self._finish, path))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self._app.close(self)
        # Settings that cannot be written must not keep the player from the file.
        with suppress(LudologError):
            self._app.host.settings.change(folder=str(path.parent))
        self._chosen(path)

    def _offer_places(self) -> None:
        places = (
            m.Action(f"place/{number}", name, partial(self._enter, path), "folder-outline")
            for number, (name, path) in enumerate(_places().items())
        )
        hidden = m.Action(
            "hidden", "Hidden files", self._flip_hidden, "eye-outline", on=self._hidden
        )
        self._app.menu([*places, hidden])

    def _flip_hidden(self) -> None:
        self._hidden = not self._hidden
        self._enter(self.folder)


def _places() -> dict[str, Path]:
    places = {
        "Home": Path.home(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Desktop": platformdirs.user_desktop_path(),
    }
    with suppress(OSError):
        if (start := Path.cwd()) not in places.values():
            places["Where Ludolog started"] = start
    if os.name == "nt":
        places |= {f"{letter}:": Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]}
    return {name: path for name, path in places.items() if os.access(path, os.R_OK)}


def _size(path: Path) -> str:
    try:
        size = path.stat().st_size
    except OSError:
        return ""
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{-(-size // 1000)} kB"


def _is_folder(entry: "Path | os.DirEntry[str]") -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False
