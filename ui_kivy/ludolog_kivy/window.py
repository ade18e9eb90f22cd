"""The window's size, scale, icon and clipboard."""

import ctypes
import os
from pathlib import Path

from kivy.core.window import Window
from kivy.metrics import Metrics, dp

ICON = Path(__file__).with_name("icon.png")
_NARROWEST = 360

dp(1)  # Kivy's density is only right once it has converted a length.
_DENSITY = float(Metrics.density)


def size() -> tuple[int, int]:
    """Return the size to ask for at the next start."""
    width, height = Window.system_size
    return int(width), int(height)


def fitting_scale(wanted: float) -> float:
    """Return the scale to use: a larger one than the window can hold would hide the way back."""
    room = min(min(Window.size) / _NARROWEST, max(Window.size) / 600) / _DENSITY
    return min(wanted, max(int(room * 4) / 4, 1.0))


def density(scale: float) -> float:
    """Return the pixels to a dp at a scale."""
    return _DENSITY * fitting_scale(scale)


def lock(locked: bool) -> bool:
    """Lock or free the window's size, and say whether that could be done while it is open."""
    # Kivy sets this only when it makes the window, so ask the SDL that it has loaded.
    try:
        from kivy.core.window import _window_sdl2

        sdl = ctypes.CDLL("SDL2" if os.name == "nt" else _window_sdl2.__file__)
        sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
        sdl.SDL_SetWindowResizable(ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow()), not locked)
    except (ImportError, OSError, AttributeError):
        return False
    return True


def copy(text: str) -> None:
    from kivy.core.clipboard import Clipboard

    Clipboard.copy(text)


def paste() -> str:
    from kivy.core.clipboard import Clipboard

    return str(Clipboard.paste() or "")
