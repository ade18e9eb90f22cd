"""Drives the real app in an offscreen window, with real touches and keys.

Import this before anything that imports Kivy. From a script, with LUDOLOG_HOME set:

    with Driver() as ui:
        ui.tap("Settings")
        ui.screenshot("settings.png")
"""

import logging
import os
import sys
import time
from contextlib import suppress
from itertools import combinations, count

from ludolog_kivy import launch
from tests.present.driver import Faults
from tests.unseen import UNSEEN

SIZES = [(360, 640), (800, 360), (800, 1280), (1280, 800), (1920, 1080)]

os.environ.update(UNSEEN)
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
# An offscreen window cannot grow beyond the size that it starts with.
launch.prepare(size=(1920, 1280))

from kivy.config import Config  # noqa: E402

Config.set("graphics", "maxfps", "0")
if sys.platform != "linux":
    Config.set("graphics", "window_state", "hidden")
launch.open_window()

from kivy.base import EventLoop, ExceptionManager  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels  # noqa: E402
from kivy.input.motionevent import MotionEvent  # noqa: E402

from ludolog.present.thumbnails import game_sample  # noqa: E402
from ludolog_kivy.app import LudologApp  # noqa: E402
from ludolog_kivy.board.view import HOLD_SECONDS, BoardView  # noqa: E402
from ludolog_kivy.kit.buttons import Focusable  # noqa: E402
from ludolog_kivy.kit.field import TextField  # noqa: E402
from ludolog_kivy.kit.keys import keystroke  # noqa: E402
from ludolog_kivy.kit.look import dp  # noqa: E402
from ludolog_kivy.kit.scroll import Scroller  # noqa: E402
from ludolog_kivy.kit.text import Label  # noqa: E402
from ludolog_kivy.shell import Destination  # noqa: E402

_CODES = {key.name: code for code in range(300, 0, -1) if (key := keystroke(code, 0, ()))}
_touch_ids = count()
_samples = {}


class Touch(MotionEvent):
    """A finger, or with `button` a mouse button or a turn of the wheel, at window pixels."""

    def __init__(self, x, y, button=None):
        super().__init__("test", next(_touch_ids), (x, y), is_touch=True, type_id="touch")
        self.profile = ["pos", "button"] if button else ["pos"]
        self.button = button
        EventLoop.post_dispatch_input("begin", self)

    def depack(self, args):
        self.sx, self.sy = args[0] / (Window.width - 1), args[1] / (Window.height - 1)
        super().depack(args)

    def move_to(self, x, y):
        self.move((x, y))
        EventLoop.post_dispatch_input("update", self)

    def lift(self):
        EventLoop.post_dispatch_input("end", self)


class Driver:
    """One running app. An exception that the app logs as a fault is raised from `pump`, unless
    `strict` is switched off; then it is left in `faults`."""

    def __init__(self, host=None, size=(1280, 800), first=None, covers=True):
        self.strict, self._covers = True, covers
        self._faults = Faults()
        self.faults = self._faults.errors
        logging.getLogger("ludolog.app").addHandler(self._faults)
        self._set_size(size)
        self._start(host, first)

    def _start(self, host, first):
        self.app = LudologApp(host, first)
        self.host, self.presenters = self.app.host, self.app.presenters
        if self._covers:
            _keep_covers(self.host)
        self.app._run_prepare()
        Window.dispatch("on_flip")
        self.pump(3)

    def _stop(self):
        self.app.dispatch("on_stop")
        Window.remove_widget(self.app.root)
        EventLoop.stop()
        self.host.close()

    def restart(self):
        """Quit the app and start it again on the same data."""
        self._stop()
        self._start(None, None)

    def close(self):
        self._stop()
        logging.getLogger("ludolog.app").removeHandler(self._faults)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def screen(self):
        """The top screen's presenter."""
        return self.presenters.screen

    @property
    def view(self):
        """The widget that draws the top screen."""
        return self.app.shell.stage.parts[0].parts[0]

    @property
    def overlay(self):
        """The top dialog or menu, if any."""
        return next(reversed(self.app.shell.layers.parts), None)

    @property
    def toast(self):
        return self.app.shell.toast.text if self.app.shell.toast else ""

    # Time

    def pump(self, frames=2, draw=False):
        """Run frames. Drawing in software is slow, so it is left out unless it is asked for."""
        skip = {} if draw else {"on_draw": _skip, "on_flip": _skip}
        Window.bind(**skip)
        try:
            for _ in range(frames):
                self._guarded(EventLoop.idle)
        finally:
            Window.unbind(**skip)
        if self.strict and self.faults:
            raise self.faults.pop(0)

    def _guarded(self, call, *args):
        try:
            return call(*args)
        except Exception as error:
            if ExceptionManager.handle_exception(error) == ExceptionManager.RAISE:
                raise

    def until(self, test, timeout=60):
        """Run frames until a function gives something true, or a text shows, and return that."""
        check = (lambda: self.sees(test)) if isinstance(test, str) else test
        deadline = time.monotonic() + timeout
        while not (result := check()):
            assert time.monotonic() < deadline, f"Gave up on {test!r}. Showing: {self.texts()}"
            time.sleep(0.005)
            self.pump(1)
        self.pump()
        return result

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() >= end)

    # Looking

    def boxes(self, kind=object):
        """The boxes of the top overlay, or else of the screen and the navigation."""
        return [box for box in self.app.shell.reachable() if isinstance(box, kind)]

    def controls(self):
        return [box for box in self.boxes(Focusable) if box.width and box.height]

    def texts(self):
        """Every text and control label within reach, and the toast."""
        found = [box.label for box in self.controls()]
        found += [box.text for box in self.boxes((Label, TextField))]
        return [text for text in [*found, self.toast] if text]

    def sees(self, text):
        return any(text in shown for shown in self.texts())

    def find(self, label, index=0):
        """The control with this label, or else with a label that holds it. Navigation is last."""
        controls = self.controls()
        found = [box for box in controls if box.label == label]
        found = found or [box for box in controls if label in box.label]
        assert found, f"No control {label!r} among {[box.label for box in controls]}"
        return found[index]

    def screenshot(self, path):
        from PIL import Image

        self.until(lambda: not self.app.pictures.busy)
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, *Window.size, GL_RGBA, GL_UNSIGNED_BYTE)
        image = Image.frombytes("RGBA", tuple(Window.size), pixels).convert("RGB")
        image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(path)

    # Acting

    def tap(self, target, index=0):
        """Tap a control by its label, a widget, or a point. It is scrolled into sight first."""
        if isinstance(target, str):
            target = self.find(target, index)
        if not isinstance(target, tuple):
            if isinstance(target, Focusable):
                self.app.shell.reveal(target)
                self.pump(1)
            target = target.to_window(*target.center)
        self.drag(target)

    def go(self, label):
        """Tap a button of the rail or the bottom bar."""
        self.tap(next(box for box in self.boxes(Destination) if box.label == label))

    def drag(self, start, *points, steps=4, button=None):
        """Put a finger down, move it through points, and lift it."""
        touch = self._guarded(Touch, *start, button)
        self.pump(1)
        for end in points:
            for step in range(1, steps + 1):
                place = [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
                self._guarded(touch.move_to, *place)
                self.pump(1)
            start = end
        if touch:
            self._guarded(touch.lift)
        self.pump()

    def hold(self, point, until=None):
        """Rest a finger on a point or a control until a board has taken it as a hold, or `until`
        gives something true, and lift it. For a right click, `drag` with that `button`."""
        if isinstance(point, str):
            control = self.find(point)
            point = control.to_window(*control.center)
        touch = self._guarded(Touch, *point)
        self.until(until) if until else self.wait(HOLD_SECONDS)
        if not until:
            self.until(
                lambda: not any(view._resting.is_triggered for view in self.boxes(BoardView))
            )
        self._guarded(touch.lift)
        self.pump()

    def key(self, *keys):
        """Press keys such as "7", "left", "escape", "f1", "ctrl+z" or "shift+tab"."""
        for key in keys:
            *modifiers, name = key.split("+")
            code = ord(name) if len(name) == 1 else _CODES[name]
            self._guarded(Window.dispatch, "on_key_down", code, 0, None, modifiers)
            self._guarded(Window.dispatch, "on_key_up", code, 0)
            self.pump()

    def type(self, label, text):
        """Tap a field, and type over what it holds."""
        field = next(box for box in self.boxes(TextField) if label in box.label)
        self.tap(field)
        field.select_all()
        self.key("backspace")
        Window.dispatch("on_textinput", text)
        self.pump()

    def drop(self, path):
        self._guarded(Window.dispatch, "on_drop_file", os.fsencode(path), 0, 0)
        self.pump()

    def background(self):
        Window.dispatch("on_minimize")
        self.pump()

    def foreground(self):
        Window.dispatch("on_restore")
        self.pump()

    def _set_size(self, size):
        if tuple(Window.size) != tuple(size):
            Window._win.resize_window(*size)  # On Windows, Kivy asks SDL for the size.
            Window.size = size
            Window._size = size
            Window.update_viewport()

    def resize(self, width, height):
        self._set_size((width, height))
        self.pump(3)

    def set_dark(self, dark=True):
        self.host.settings.change(theme="dark" if dark else "light")
        self.presenters.attempt(lambda: None)
        self.pump()

    # Checking

    def check_layout(self):
        """Fail unless every control is at least 48 dp, clear of the others, and on screen or in
        a part that scrolls to it."""
        where = (
            f"{type([self.screen, *self.presenters.overlays][-1]).__name__} at {tuple(Window.size)}"
        )
        seen = []
        for box in self.boxes(Focusable):
            name = f"{where}: {box.label!r}"
            assert min(box.size) >= dp(48), f"{name} is only {box.width} by {box.height}"
            left, bottom, right, top = _edges(box)
            for outer in box.ancestors():
                edges = _edges(outer)
                if isinstance(outer, Scroller):
                    assert outer.height >= dp(48), f"{name} has no room to scroll into sight"
                    bottom, top = max(bottom, edges[1]), min(top, edges[3])
                if top > bottom and not isinstance(outer.parent, Scroller):
                    inside = edges[0] - 1 <= left and right <= edges[2] + 1
                    inside = inside and edges[1] - 1 <= bottom and top <= edges[3] + 1
                    assert inside, f"{name} sticks out of its {type(outer).__name__}"
            seen.append((box, (left, bottom, right, top)))
        for (one, a), (other, b) in combinations(seen, 2):
            overlap = min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1]))
            nested = one in other.ancestors()
            assert overlap <= 1 or nested, f"{where}: {one.label!r} overlaps {other.label!r}"

    def check_every_size(self):
        """Run `check_layout` at each size that the app promises to fit."""
        before = tuple(Window.size)
        for size in SIZES:
            self.resize(*size)
            self.check_layout()
        self.resize(*before)


def _keep_covers(host):
    """Put the games' sample deals in the cache, or every test would start a worker for them."""
    for game, rules in host.catalog.games.items():
        if game in _samples:
            with suppress(OSError):
                rules.cache.mkdir(parents=True, exist_ok=True)
                for name, data in _samples[game].items():
                    (rules.cache / name).write_bytes(data)
        elif game in host.catalog.plugins["ludolog"].games:
            game_sample(rules)
            _samples[game] = {path.name: path.read_bytes() for path in rules.cache.glob(".cover*")}


def _skip(*_):
    return True


def _edges(box):
    return (*box.to_window(box.x, box.y), *box.to_window(box.right, box.top))
