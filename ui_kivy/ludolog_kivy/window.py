"""The window's size, scale, icon and clipboard."""

import ctypes
import os
from contextlib import suppress
from pathlib import Path

from kivy.core.window import Window
from kivy.metrics import Metrics, dp

ICON = Path(__file__).with_name("icon.png")
_NARROWEST = 360
_NO_SDL = ImportError, OSError, AttributeError
_CENTRED = 0x2FFF0000
"""SDL's position for a window in the middle of a display, whose number is added."""

dp(1)  # Kivy's density is only right once it has converted a length.


def size() -> tuple[int, int]:
    """Return the size to ask for at the next start."""
    width, height = Window.system_size
    return int(width), int(height)


def fitting_scale(wanted: float) -> float:
    """Return the scale to use: a larger one than the window can hold would hide the way back."""
    room = min(min(Window.size) / _NARROWEST, max(Window.size) / 600) / float(Metrics.density)
    return min(wanted, max(int(room * 4) / 4, 1.0))


def density(scale: float) -> float:
    """Return the pixels to a dp at a scale."""
    return float(Metrics.density) * fitting_scale(scale)


def lock(locked: bool) -> bool:
    """Lock or free the window's size, and say whether that could be done while it is open."""
    with suppress(*_NO_SDL):
        sdl, handle = _sdl()
        sdl.SDL_SetWindowResizable(handle, not locked)
        return True
    return False


def fit_to_screen() -> None:
    """Shrink and centre the window if it does not fit, with its frame, beside the task bar."""
    with suppress(*_NO_SDL):
        sdl, handle = _sdl()
        display, room = sdl.SDL_GetWindowDisplayIndex(handle), (ctypes.c_int * 4)()
        top, left, bottom, right = borders = [ctypes.c_int() for _ in range(4)]
        sdl.SDL_GetWindowBordersSize(handle, *map(ctypes.byref, borders))
        if sdl.SDL_GetDisplayUsableBounds(display, room) == 0:
            most = room[2] - left.value - right.value, room[3] - top.value - bottom.value
            if (fitting := tuple(map(min, size(), most))) != size():
                sdl.SDL_SetWindowSize(handle, *fitting)  # Kivy would wait for the next frame.
                Window.size = fitting
                sdl.SDL_SetWindowPosition(handle, _CENTRED + display, _CENTRED + display)


def _sdl() -> tuple[ctypes.CDLL, ctypes.c_void_p]:
    """Return the SDL that Kivy has loaded and its window, for what Kivy has no call."""
    from kivy.core.window import _window_sdl2

    sdl = ctypes.CDLL("SDL2" if os.name == "nt" else _window_sdl2.__file__)
    sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    return sdl, ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow())


def copy(text: str) -> None:
    from kivy.core.clipboard import Clipboard

    Clipboard.copy(text)


def paste() -> str:
    from kivy.core.clipboard import Clipboard

    return str(Clipboard.paste() or "")
