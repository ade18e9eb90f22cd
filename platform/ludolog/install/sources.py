"""Tells what a user means by the source of a plugin."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from packaging.requirements import InvalidRequirement, Requirement

from ludolog.api import LudologError

Source = Path | Requirement | str
"""A folder or a file, a package name with any versions, or a URL as pip takes it."""

_ARCHIVES = (".whl", ".tar.gz", ".zip")
_URL = re.compile(r"(git\+)?(https?|ssh|git|file)://[^\x00-\x1f]+", re.IGNORECASE)
_SSH = re.compile(r"(\w[\w.-]*@\w[\w.-]*):(?!//)/?(\S+)")


def parse(text: str) -> Source:
    """Anything that looks like a path must exist: it is never looked up as a package."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    if not text:
        raise LudologError("Name a folder, a wheel, a git URL or a package.")
    try:
        if _URL.fullmatch(text):
            return _url(text)
        if _exists(path := Path(text).expanduser()):
            return _local(path)
    except (ValueError, RuntimeError, OSError) as error:
        raise LudologError(f"{text!r:.100} is not a valid path or URL: {error}") from error
    if found := _SSH.fullmatch(text):
        return f"git+ssh://{found[1]}/{found[2]}"
    if "://" not in text and (re.search(r"^[.~]|[/\\]", text) or text.lower().endswith(_ARCHIVES)):
        raise LudologError(f"There is no file or folder {text!r:.200}.")
    try:
        return Requirement(text)
    except (InvalidRequirement, RecursionError) as error:
        raise LudologError(
            f"{text!r:.100} is not a folder, a wheel, a git URL or a package name."
        ) from error


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _url(text: str) -> Source:
    parts = urlsplit(text)
    if parts.scheme.startswith("git+"):
        return text
    if parts.scheme == "file" and not parts.path.rstrip("/").endswith(".git"):
        if not _exists(path := Path(url2pathname(f"/{parts.path.lstrip('/')}"))):
            raise LudologError(f"There is no file or folder {str(path)!r:.200}.")
        return _local(path)
    return text if parts.path.lower().endswith(_ARCHIVES) else f"git+{text}"


def _local(path: Path) -> Path:
    if path.is_dir():
        if not any(_exists(path / name) for name in ("pyproject.toml", "setup.py")):
            raise LudologError(f"The folder {path} is no Python project: it has no pyproject.toml.")
    elif not path.is_file() or not path.name.lower().endswith(_ARCHIVES):
        raise LudologError(f"{path} is not a wheel (.whl), a source archive or a folder.")
    return path.resolve()
