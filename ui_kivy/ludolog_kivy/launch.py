"""Starts the app. Kivy's environment has to be ready before Kivy is first imported."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING

from ludolog.api import LudologError
from ludolog.engine.dealing import recognise
from ludolog.host import Host

if TYPE_CHECKING:
    from ludolog.present.app import App
    from ludolog_kivy.app import LudologApp

ANDROID = "ANDROID_ARGUMENT" in os.environ
_FIRST_SIZE = (1120, 680)
_SMALLEST, _LARGEST = 360, 8192
NO_DISPLAY = (
    "There is no display to open the app on. Run it on a desktop, "
    "or see `ludolog --help` for what works without one."
)


def run(host: Host | None = None, first: "Callable[[App], object] | None" = None) -> None:
    """Run the app until it closes. `first` may open a screen other than Home."""
    # Starting makes many objects and little garbage, so looking for any would only slow it.
    gc.disable()
    host = host or Host()
    values = host.settings.values
    width, height = (min(max(side, _SMALLEST), _LARGEST) for side in values.window or _FIRST_SIZE)
    try:
        prepare((width, height), resizable=not values.lock_size)
        open_window()
    except LudologError:
        gc.enable()
        raise
    _keep_log(host.folders.log)

    from ludolog_kivy import window
    from ludolog_kivy.app import LudologApp

    if not (ANDROID or _offscreen()):
        window.fit_to_screen()
    opened_at = window.size()
    app = LudologApp(host, first, resizable=not ANDROID)
    app.device.after_first_frame(partial(app.device.soon, partial(_started, app)))
    try:
        app.run()
    finally:
        app.on_stop()
        if not ANDROID and window.size() != opened_at:
            with suppress(LudologError):
                host.settings.change(window=window.size())
        host.close()


def _started(app: "LudologApp") -> None:
    from kivy.clock import Clock

    from ludolog.host.backup import rolling

    def wake_worker(_: float) -> bool:
        """Have a worker load the games, so that the first tap on Play need not wait for it."""
        if app.pictures.busy:
            return True
        games = list(app.host.catalog.games.values())
        app.presenters.workers.submit(partial(recognise, games, ""), lambda _: None, lambda _: None)
        return False

    stop_backups = rolling.start(app.host, app.device.after)
    app.bind(on_stop=lambda _: stop_backups())
    gc.freeze()
    gc.enable()
    if not app.presenters.workers.threads:
        Clock.schedule_interval(wake_worker, 0.1)


def _keep_log(path: Path) -> None:
    handler = RotatingFileHandler(path, "a", 1 << 20, 1, "utf-8", True, "replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logger = logging.getLogger("ludolog")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    # A log that cannot be written is no reason for a second traceback.
    logging.raiseExceptions = False


def prepare(size: tuple[int, int], resizable: bool = True) -> None:
    """Keep Kivy away from the command line, stderr and the user's own Kivy settings."""
    for name in ("KIVY_NO_ARGS", "KIVY_NO_CONFIG", "KIVY_NO_FILELOG"):
        os.environ[name] = "1"
    os.environ["KIVY_LOG_MODE"] = "PYTHON"
    for name in ("KIVY_WINDOW", "KIVY_TEXT", "KIVY_IMAGE", "KIVY_AUDIO"):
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
    Config.set("kivy", "window_icon", str(Path(__file__).with_name("icon.png")))
    Config.set("graphics", "multisamples", "0")
    if ANDROID:
        return
    Config.set("graphics", "width", str(size[0]))
    Config.set("graphics", "height", str(size[1]))
    Config.set("graphics", "minimum_width", str(_SMALLEST))
    Config.set("graphics", "minimum_height", str(_SMALLEST))
    Config.set("graphics", "resizable", str(int(resizable)))
    # A touch screen also acts as a mouse, so a second provider would double each tap.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", "mouse", "mouse,disable_multitouch,disable_hover")


def open_window() -> None:
    """Open the window, or raise `LudologError` if nobody could see it."""
    needs_server = sys.platform == "linux" and not ANDROID and not _offscreen()
    named = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if needs_server and not any(map(os.environ.get, named)):
        raise LudologError(NO_DISPLAY)

    _use_own_style()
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


def _offscreen() -> bool:
    return os.environ.get("SDL_VIDEODRIVER") == "offscreen"


def _use_own_style() -> None:
    """Have Kivy read `kit/style.kv`. To parse its own sheet would take a tenth of the start."""
    import kivy.resources

    stock, kivy.kivy_data_dir = kivy.kivy_data_dir, str(Path(__file__).with_name("kit"))
    import kivy.lang.builder

    kivy.kivy_data_dir = stock
