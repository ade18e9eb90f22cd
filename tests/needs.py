"""What a test does when the machine lacks something, and how systems differ."""

import os
import sys

import pytest

ODD_NAME = os.fsdecode(b"caf\xe9") if sys.platform == "linux" else "café"
"""On Linux, a file's name need not be text."""


def need(present, what):
    """Skip the test and say why, except in CI, where everything must be there."""
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


def posix(what):
    """Mark a test of something that Windows does not have."""
    return pytest.mark.skipif(os.name != "posix", reason=f"Windows has no {what}")


def is_private(path):
    """Windows has no modes. There, a file is as private as its folder."""
    return os.name != "posix" or path.stat().st_mode & 0o077 == 0


def live_in(monkeypatch, folder):
    """Make a folder the user's home."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
