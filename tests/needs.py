"""What a test does when the machine lacks something."""

import os
import sys

import pytest

# Only on Linux has SDL's offscreen window any OpenGL. Elsewhere a real one is drawn unscaled.
UNSEEN = (
    {"SDL_VIDEODRIVER": "offscreen"}
    if sys.platform == "linux"
    else {"SDL_WINDOWS_DPI_SCALING": "0", "KIVY_METRICS_DENSITY": "1"}
)


def need(present, what):
    """Skip the test and say why, except in CI, where everything must be there."""
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")
