"""What a test does when the machine lacks something."""

import os

import pytest


def need(present, what):
    """Skip the test and say why, except in CI, where everything must be there."""
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")
