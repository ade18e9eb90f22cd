"""A file dialog that works by touch, for opening and for saving."""

import os
import string
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ludolog.api import LudologError, Role
from ludolog.base.files import writing
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import (
    Box,
    Button,
    Dialog,
    Icon,
    IconButton,
    Label,
    Menu,
    MenuItem,
    Pressable,
    Row,
    TextField,
    VirtualList,
)

Chosen = Callable[[Path], object]


class _Entry(NamedTuple):
    is_file: bool
    order: str
    name: str


def choose_file(
    app: LudologApp,
    chosen: Chosen,
    *,
    title: str = "Open a file",
    suffixes: Sequence[str] = (),
    folders: bool = False,
) -> None:
    """Ask for a file, listing only `suffixes` if there are any. With `folders`, a folder does."""
    app.open(_OpenDialog(app, title, chosen, tuple(suffixes), folders))


def choose_target(app: LudologApp, name: str, chosen: Chosen, *, title: str = "Save") -> None:
    """Ask where to save. If the path exists, the player has agreed to replace the file."""
    app.open(_SaveDialog(app, title, chosen, Path(name).name))


def save_text(app: LudologApp, name: str, text: str) -> None:
    def write(path: Path) -> None:
        with writing(path, overwrite=True) as file:
            file.write(text.encode())
        app.toast(f"Saved {path.name}")

    choose_target(app, name, write)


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


class _Browser(Dialog):
    def __init__(
        self,
        app: LudologApp,
        title: str,
        chosen: Chosen,
        suffixes: tuple[str, ...],
        footer: Box | None,
    ) -> None:
        self.app, self._chosen, self._suffixes = app, chosen, suffixes
        self.folder = Path.home()
        self._entries: list[_Entry] = []
        self._hidden = False
        self._place = TextField("Path", entered=self._typed, grow=1)
        self._up = IconButton("arrow-up", "Up", lambda: self.enter(self.folder.parent), "soft")
        self._more = IconButton("folder-star-outline", "Places", self._offer_places, "soft")
        self._list = VirtualList(0, self._row)
        self._nothing = Label("", 15, Role.MUTED, align="center", lines=2)
        super().__init__(
            title,
            Row(self._up, self._place, self._more),
            Box(self._nothing, self._list, height=384, grow=1),
            footer,
            width=640,
            scroll=False,
        )
        self.body.gap = 8
        last = app.host.settings.values.folder
        for start in (Path(last or self.folder), self.folder, Path(self.folder.anchor)):
            with suppress(LudologError):
                self.enter(start)
                break

    def picked(self, path: Path) -> None:
        """Answer a tap on a file, or a typed path that is no folder."""
        raise NotImplementedError

    def finish(self, path: Path) -> None:
        self.close()
        # Settings that cannot be written must not keep the player from the file.
        with suppress(LudologError):
            self.app.host.settings.change(folder=str(path.parent))
        self._chosen(path)

    def resolve(self, typed: str) -> Path:
        """Return what a typed name or path means, here."""
        name = typed.strip().strip('"')
        with suppress(RuntimeError):
            name = str(Path(name).expanduser())
        return Path(os.path.normpath(self.folder / name))

    def enter(self, folder: Path) -> None:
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
        wanted = self._suffixes or ""
        self._entries = sorted(e for e in entries if not e.is_file or e.order.endswith(wanted))
        self.folder, self._place.text = folder, str(folder)
        self._up.enabled = folder.parent != folder
        kinds = f"{' or '.join(self._suffixes)} files" if self._suffixes else "files"
        self._nothing.text = "" if self._entries else f"There are no {kinds} in this folder."
        self._list.offset = 0
        self._list.refresh(len(self._entries))

    def _typed(self) -> None:
        path = self.resolve(self._place.text)
        (self.enter if _is_folder(path) else self.picked)(path)

    def _row(self, index: int) -> Box:
        is_file, _, name = self._entries[index]
        path = self.folder / name
        line = Row(
            Icon("file-outline", 22, Role.MUTED) if is_file else Icon("folder", 22, Role.ACCENT),
            Label(name, grow=1),
            Label(_size(path), 13, Role.MUTED) if is_file else None,
            gap=12,
            pad=(12, 0),
        )
        return Pressable(name, partial(self.picked if is_file else self.enter, path), line)

    def _offer_places(self) -> None:
        items = [
            MenuItem(name, partial(self.enter, path), "folder-outline")
            for name, path in _places().items()
        ]
        items.append(MenuItem("Hidden files", self._flip_hidden, "eye-outline", on=self._hidden))
        self.app.open(Menu(items, self._more))

    def _flip_hidden(self) -> None:
        self._hidden = not self._hidden
        self.enter(self.folder)


def _is_folder(entry: "Path | os.DirEntry[str]") -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


class _OpenDialog(_Browser):
    def __init__(
        self, app: LudologApp, title: str, chosen: Chosen, suffixes: tuple[str, ...], folders: bool
    ) -> None:
        whole = Button("Choose this folder", lambda: self.finish(self.folder)) if folders else None
        super().__init__(app, title, chosen, suffixes, whole)

    def picked(self, path: Path) -> None:
        if not os.access(path, os.F_OK):
            raise LudologError(f"There is no file or folder {path}.")
        self.finish(path)


class _SaveDialog(_Browser):
    def __init__(self, app: LudologApp, title: str, chosen: Chosen, name: str) -> None:
        self._suffix = Path(name).suffix
        self._name = TextField("File name", name, entered=self._save, grow=1)
        super().__init__(app, title, chosen, (), Row(self._name, Button("Save", self._save)))

    def picked(self, path: Path) -> None:
        if path.parent != self.folder:
            self.enter(path.parent)
        self._name.text = path.name

    def _save(self) -> None:
        if not self._name.text.strip():
            self.app.toast("Give the file a name.")
            return
        path = self.resolve(self._name.text)
        if _is_folder(path):
            self.enter(path)
            return
        if not path.suffix:
            path = path.with_name(path.name + self._suffix)
        if not _is_folder(path.parent):
            raise LudologError(f"There is no folder {path.parent}.")
        if os.path.lexists(path):
            text = f"{path.name} already exists in {path.parent}."
            self.app.confirm("Replace the file?", text, "Replace", partial(self.finish, path))
        else:
            self.finish(path)
