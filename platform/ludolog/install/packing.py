"""Makes the wheel of an extra with no build backend, which would need pip and a subprocess."""

import tomllib
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from ludolog.plugins.discovery import GROUP
from ludolog.plugins.gallery import MARK, Extra


def pack(extra: Extra, folder: Path) -> Path:
    """Write the wheel into a folder, and return its path."""
    files = extra.files()
    project = tomllib.loads(files.pop("pyproject.toml").decode())["project"]
    stem = f"{extra.module}-{project['version']}"
    info = f"{stem}.dist-info"
    metadata = {
        "METADATA": [
            "Metadata-Version: 2.1",
            f"Name: {extra.plugin}",
            f"Version: {project['version']}",
            f"Summary: {project['description']}",
            f"License: {project['license']}",
            *(f"Requires-Dist: {need}" for need in project["dependencies"]),
        ],
        "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        "entry_points.txt": [f"[{GROUP}]", f"{extra.name} = {extra.module}"],
        MARK: [extra.digest()],
    }
    files |= {f"{info}/{name}": "\n".join(lines).encode() for name, lines in metadata.items()}
    record = [*(_recorded(*file) for file in files.items()), f"{info}/RECORD,,"]
    files[f"{info}/RECORD"] = "\n".join(record).encode()
    with ZipFile(wheel := folder / f"{stem}-py3-none-any.whl", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return wheel


def _recorded(name: str, data: bytes) -> str:
    digest = urlsafe_b64encode(sha256(data).digest()).rstrip(b"=").decode()
    return f'"{name}",sha256={digest},{len(data)}'
