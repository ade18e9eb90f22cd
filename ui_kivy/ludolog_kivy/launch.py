"""Prepares Kivy's environment, which has to happen before Kivy is first imported."""

import logging
import os
import sys

from ludolog.api import LudologError

ANDROID = "ANDROID_ARGUMENT" in os.environ
SMALLEST = (320, 320)
NO_DISPLAY = (
    "There is no display to open the app on. Run it on a desktop, "
    "or see `ludolog --help` for what works without one."
)


def prepare(size: tuple[int, int] = (1024, 680), resizable: bool = True) -> None:
    """Keep Kivy away from the command line, stderr and the user's own Kivy settings."""
    for name in ("KIVY_NO_ARGS", "KIVY_NO_CONFIG", "KIVY_NO_FILELOG"):
        os.environ[name] = "1"
    os.environ["KIVY_LOG_MODE"] = "PYTHON"
    for name in ("KIVY_WINDOW", "KIVY_TEXT", "KIVY_IMAGE"):
        os.environ.setdefault(name, "sdl2")
    if sys.platform == "linux" and not ANDROID:
        os.environ.setdefault("KIVY_CLIPBOARD", "sdl2")
        os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Ludolog")
    # Kivy logs tracebacks for optional parts that we never use, such as the X cut buffer.
    chatter = logging.getLogger("kivy")
    chatter.addHandler(logging.NullHandler())
    chatter.propagate = False

    from kivy.config import Config

    Config.set("kivy", "exit_on_escape", "0")
    Config.set("graphics", "multisamples", "0")
    if ANDROID:
        return
    Config.set("graphics", "width", str(size[0]))
    Config.set("graphics", "height", str(size[1]))
    Config.set("graphics", "minimum_width", str(SMALLEST[0]))
    Config.set("graphics", "minimum_height", str(SMALLEST[1]))
    Config.set("graphics", "resizable", str(int(resizable)))
    # A touch screen also acts as a mouse, so a second provider would double each tap.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch,disable_hover")


def open_window() -> None:
    """Open the window, or raise `LudologError` if nobody could see it."""
    offscreen = os.environ.get("SDL_VIDEODRIVER") == "offscreen"
    needs_server = sys.platform == "linux" and not ANDROID and not offscreen
    named = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if needs_server and not any(map(os.environ.get, named)):
        raise LudologError(NO_DISPLAY)

    from kivy.core.window import Window

    if Window is None:
        raise LudologError(
            "The app's window could not be opened. It needs a display with OpenGL 2 "
            "(on Debian and Ubuntu, the packages libgl1 and libegl1)."
        )
    # With a display that does not answer, SDL quietly draws into memory instead.
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if needs_server and not chosen and Window.get_window_info() is None:
        raise LudologError(NO_DISPLAY)
