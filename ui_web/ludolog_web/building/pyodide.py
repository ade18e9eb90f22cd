"""Gets Pyodide, which is Python for a browser: from npm, or from a folder."""

import shutil
import subprocess
import tarfile
from base64 import b64encode
from hashlib import sha512
from pathlib import Path
from tempfile import TemporaryDirectory

from ludolog.api import LudologError
from ludolog.base.files import writing
from ludolog.base.words import one_line

VERSION = "314.0.8"
"""Pinned, since the page's snapshots use a part of Pyodide that is not yet public."""
MARKERS = {
    "python_version": "3.14",
    "python_full_version": "3.14.0",
    "implementation_name": "cpython",
    "platform_python_implementation": "CPython",
    "os_name": "posix",
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "extra": "",
}
"""What it is, for a requirement's marker."""
FILES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("python_stdlib.zip", "pyodide-lock.json"),
)

_DIGEST = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_OTHER_WAY = f"or unpack Pyodide {VERSION} yourself and name its folder with --pyodide."


def from_folder(folder: Path) -> dict[str, bytes]:
    try:
        files = {name: (folder / name).read_bytes() for name in FILES}
    except OSError as error:
        raise LudologError(
            f"Cannot read {error.filename}: {error.strerror}. The folder must hold Pyodide "
            f"{VERSION}, as its npm package does."
        ) from error
    if not all(f'"{VERSION}"'.encode() in files[name] for name in FILES[:2]):
        raise LudologError(f"{folder} holds another Pyodide than {VERSION}, which Ludolog needs.")
    return files


def from_npm(cache: Path) -> dict[str, bytes]:
    """The package is kept in `cache`, so that only the first build needs npm."""
    package = cache / f"pyodide-{VERSION}.tgz"
    if not _is_whole(package):
        _fetch(package)
    with tarfile.open(package) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in FILES}
        return {name: member.read() for name, member in members.items() if member}


def _is_whole(package: Path) -> bool:
    return (
        package.is_file() and b64encode(sha512(package.read_bytes()).digest()).decode() == _DIGEST
    )


def _fetch(package: Path) -> None:
    if (npm := shutil.which("npm")) is None:
        raise LudologError(
            f"Pyodide comes by npm, which is not installed. Install Node.js, {_OTHER_WAY}"
        )
    with TemporaryDirectory() as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if not _is_whole(fetched := Path(folder, package.name)):
            cause = one_line(done.stderr, 300) if done.returncode else "it sent another file"
            raise LudologError(f"npm did not get Pyodide: {cause}. Try again, {_OTHER_WAY}")
        package.parent.mkdir(parents=True, exist_ok=True)
        with writing(package, overwrite=True) as file:
            file.write(fetched.read_bytes())
