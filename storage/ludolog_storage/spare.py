"""Names for the copies that are kept beside a file."""

import os
from pathlib import Path


def unused_name(path: Path, tag: str) -> Path:
    """Return a path beside `path` that no file has."""
    candidate, number = path.with_name(f"{path.name}.{tag}"), 1
    while candidate.exists():
        number += 1
        candidate = path.with_name(f"{path.name}.{tag}-{number}")
    return candidate


def successor(path: Path) -> Path:
    """Return where a recovered database waits, complete, to take the place of a damaged one."""
    return Path(f"{os.path.realpath(path)}.recovered")
