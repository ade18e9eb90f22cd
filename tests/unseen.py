"""The environment in which Kivy shows no window. Scripts use it too, so it needs no pytest."""

import sys

# Only on Linux has SDL's offscreen window any OpenGL. Elsewhere a real one is drawn unscaled.
UNSEEN = (
    {"SDL_VIDEODRIVER": "offscreen"}
    if sys.platform == "linux"
    else {"SDL_WINDOWS_DPI_SCALING": "0", "KIVY_METRICS_DENSITY": "1"}
)
