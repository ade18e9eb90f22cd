"""Unpacks a wheel with no pip and no subprocess."""

import errno
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from email import message_from_bytes
from pathlib import Path
from zipfile import ZipFile

import installer
from installer.destinations import SchemeDictionaryDestination
from installer.sources import WheelFile
from packaging.requirements import Requirement
from packaging.tags import Tag, parse_tag, sys_tags
from packaging.utils import canonicalize_name, parse_wheel_filename

from ludolog.api import LudologError
from ludolog.base.words import one_line

MAX_BYTES = 1 << 30
MAX_FILES = 50_000
_DISK_ERRORS = (errno.ENOSPC, errno.EACCES, errno.EROFS, errno.EIO)
_ESCAPES = re.compile(r"^/|[\\:]|(^|/)\.\.(/|$)")


def unpack(wheel: Path, target: Path) -> None:
    """Check a wheel, and write its files under `target`. The file's own name does not matter."""
    try:
        file = wheel.open("rb")
    except OSError as error:
        raise LudologError(f"Cannot read {wheel}: {error.strerror}.") from error
    try:
        with file, ZipFile(file) as archive:
            # A browser saves a second copy as "name (1).whl", which `WheelFile` would refuse.
            archive.filename = f"{_check(archive, wheel.name)}-py3-none-any.whl"
            source = WheelFile(archive)
            source.validate_record()
            others = str(target / ".data")
            schemes = dict.fromkeys(("scripts", "headers", "data"), others)
            schemes |= dict.fromkeys(("purelib", "platlib"), str(target))
            destination = SchemeDictionaryDestination(schemes, sys.executable or "python", "posix")
            installer.install(source, destination, {"INSTALLER": b"ludolog\n"})
    except LudologError:
        raise
    except Exception as error:  # zipfile, zlib, csv and installer each have errors of their own.
        if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
            raise
        issue = one_line(str(getattr(error, "issues", [error])[0]), 200)
        raise LudologError(f"{wheel.name} is damaged or is not a wheel: {issue}") from error


def best_in(folder: Path, need: Requirement) -> Path | None:
    """Return the newest wheel in a folder that meets a requirement and runs here."""
    found = []
    for wheel in folder.glob("*.whl"):
        with suppress(ValueError):
            name, version, _, tags = parse_wheel_filename(wheel.name)
            if name == canonicalize_name(need.name) and version in need.specifier and _runs(tags):
                found.append((version, wheel))
    return max(found)[1] if found else None


def _check(archive: ZipFile, label: str) -> str:
    """Return "name-version", once the contents are known to be safe to write."""
    entries = archive.infolist()
    if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > MAX_BYTES:
        raise LudologError(
            f"{label} is over the limit of {MAX_BYTES >> 20:,} MiB or {MAX_FILES:,} files."
        )
    for entry in entries:
        if _ESCAPES.search(entry.filename):
            raise LudologError(f"{label} would write outside its folder: {entry.filename!r:.100}.")
    tops = {entry.filename.partition("/")[0] for entry in entries}
    infos = [top for top in tops if top.endswith(".dist-info")]
    if len(infos) != 1:
        raise ValueError(f"it has {len(infos)} .dist-info folders")
    texts = message_from_bytes(archive.read(f"{infos[0]}/WHEEL")).get_all("Tag", [])
    if not _runs(tag for text in texts for tag in parse_tag(text.strip())):
        built = " or ".join(texts)
        raise LudologError(f"{label} is built for another system or Python: {built!r:.100}.")
    name, _, version = infos[0].removesuffix(".dist-info").rpartition("-")
    return f"{name.replace('-', '_')}-{version}"


def _runs(tags: Iterable[Tag]) -> bool:
    offered = set(tags)
    # `sys_tags` starts a subprocess on some systems, so the common case goes first.
    return Tag("py3", "none", "any") in offered or not offered.isdisjoint(sys_tags())
