"""Drives the presenters as a browser would: every model and every intent passes through JSON.

Time passes only in `wait`, and slow work runs in this process, after the intent that asked for it.
"""

import json
import logging
import pickle
from collections import Counter, deque
from itertools import count
from queue import Empty, SimpleQueue

from ludolog.base.workers import Job, Workers
from ludolog.host import Host
from ludolog.present import wire
from ludolog.present.app import App
from ludolog.present.dialogs.files import FileDialog

_WORDS = ("title", "subtitle", "text", "label", "note", "lead", "name", "detail", "value")
_WORDS += ("heading", "warning", "aside", "time", "lines", "captions")
_ROWS_IN_SIGHT = 12


class Window:
    locked = False

    def size(self):
        return 1280, 800

    def lock(self, locked):
        self.locked = locked
        return True


class Device:
    remote, prefers_dark = False, None

    def __init__(self):
        self.app, self.window = None, Window()
        self.time, self.timers, self._order = 0.0, {}, count()
        self.posted, self.work = SimpleQueue(), deque()
        self.toasts, self.clipboard, self.largest_scale = [], "", 4
        self.sounds = []

    def changed(self):
        pass

    def now(self):
        return self.time

    def after(self, seconds, action):
        key = self.time + seconds, next(self._order)
        self.timers[key] = action
        return lambda: self.timers.pop(key, None)

    def soon(self, action):
        self.posted.put(action)

    after_first_frame = soon

    def toast(self, text):
        self.toasts.append(text)

    def play(self, sound):
        self.sounds.append(sound.value)

    def copy(self, text):
        self.clipboard = text

    def paste(self, take):
        take(self.clipboard)

    def choose_file(self, request, chosen):
        self.app.open(FileDialog(self.app, request, chosen))

    def fitting_scale(self, wanted):
        return min(wanted, self.largest_scale)


class Queued(Workers):
    """Leaves each call in the device's `work`. It must pickle, unless it is meant for a thread."""

    def __init__(self, post, work):
        super().__init__(post)
        self._work, self.threads = work, False

    def submit(self, call, done, failed, progress=None):
        job = Job()
        if not self.threads:
            pickle.dumps(call)

        def run():
            def tell(callback, *arguments):
                self._post(lambda: callback and not job.cancelled and callback(*arguments))

            try:
                result = call(progress=lambda *report: tell(progress, *report))
            except Exception as error:
                tell(failed, error)
            else:
                tell(done, result)

        self._work.append((job, run))
        return job


class Faults(logging.Handler):
    """Gathers the exceptions that the app logs as its own faults."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        self.errors.append(record.exc_info[1] if record.exc_info else RuntimeError(record.msg))


def through_json(value):
    return json.loads(json.dumps(wire.plain(value), allow_nan=False))


def parts(data, *kinds):
    """Yield the objects in some JSON data, or those of some types. Boards are not looked into."""
    if isinstance(data, dict):
        if not kinds or data["type"] in kinds:
            yield data
        data = [] if data["type"] == "Board" else list(data.values())
    for inner in data if isinstance(data, list) else ():
        yield from parts(inner, *kinds)


def check_ids(data):
    """Fail if two parts of a layer share an id, since an intent could then reach only one."""
    ids = Counter(part["id"] for part in parts(data) if "id" in part)
    shared = [id for id, uses in ids.items() if uses > 1]
    assert not shared, f"These ids are not unique: {shared}"


class Driver:
    """One running app. A fault that it logs is raised, unless `strict` is switched off.

    While `stalled` is set, slow work waits. With `pool`, such as `Workers`, it runs there instead.
    """

    def __init__(self, host=None, first=None, pool=None):
        self.strict, self.stalled = True, False
        self._pool = pool or (lambda post: Queued(post, self.device.work))
        self._faults = Faults()
        self.faults = self._faults.errors
        logging.getLogger("ludolog.app").addHandler(self._faults)
        self._start(host, first)

    def _start(self, host, first):
        self.host, self.device = host or Host(), Device()
        self.app = App(self.host, self.device, self._pool)
        self.device.app = self.app
        self.app.start(first)
        self.settle()

    def restart(self):
        """Quit the app and start it again on the same data."""
        self.app.stop()
        self.host.close()
        self._start(None, None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.stop()
        self.host.close()
        logging.getLogger("ludolog.app").removeHandler(self._faults)

    # Time

    def settle(self):
        """Draw, and do all that is due without time passing."""
        device = self.device
        while True:
            self.app.display()
            if not device.posted.empty():
                device.posted.get()()
            elif device.work and not self.stalled:
                job, run = device.work.popleft()
                if not job.cancelled:
                    run()
            elif device.timers and min(device.timers)[0] <= device.time:
                device.timers.pop(min(device.timers))()
            else:
                break
        if self.strict and self.faults:
            raise self.faults.pop(0)

    def wait(self, seconds):
        device = self.device
        end = device.time + seconds
        self.settle()
        while device.timers and min(device.timers)[0] <= end:
            device.time = min(device.timers)[0]
            self.settle()
        device.time = end

    def until(self, test, *others, timeout=30):
        """Take what other threads post, here and in `others`, until a function gives something
        true or a text shows. Return that."""
        check = (lambda: self.sees(test)) if isinstance(test, str) else test
        for _ in range(timeout * 100):
            for driver in (*others, self):
                driver.wait(0.01)
            if result := check():
                return result
            try:
                self.device.posted.get(timeout=0.01)()
            except Empty:
                continue
        raise AssertionError(f"Gave up on {test!r}. Showing: {self.texts()}")

    # Looking

    @property
    def screen(self):
        """The top screen's presenter."""
        return self.app.screen

    @property
    def display(self):
        return through_json(self.app.display())

    @property
    def model(self):
        """The model of the top dialog or menu, or else of the screen."""
        return self._top()["model"]

    @property
    def overlay(self):
        """The model of the top dialog or menu, if any."""
        return self.model if self.app.overlays else None

    @property
    def toast(self):
        return "".join(self.device.toasts[-1:])

    def _top(self):
        display = self.app.display()
        top = through_json([display.screen, *display.overlays][-1])
        check_ids(top)
        return top

    def rows(self, first=None, count=_ROWS_IN_SIGHT):
        """Some rows of the top layer's list by their numbers: by default, those at its start."""
        top = self._top()
        for rows in parts(top, "Rows"):
            first = max(rows["start"][0] - 2, 0) if first is None else first
            found = self.app.rows(top["number"], rows["id"], first, count)
            found = through_json(found)
            check_ids([top, *found])
            return dict(enumerate(found, first))
        return {}

    def controls(self):
        """The top layer's actions and fields, each with the number of its `row`, if any."""
        places = [(None, self.model), *self.rows().items()]
        return [{**it, "row": row} for row, data in places for it in parts(data, "Action", "Field")]

    def texts(self):
        """Every text within reach, and the last toast."""
        found = []
        for part in parts([self.model, *self.rows().values()]):
            for value in (part.get(key) for key in _WORDS):
                found += value if isinstance(value, list) else [value]
        return [str(it) for it in [*found, self.toast] if it != "" and isinstance(it, str | int)]

    def sees(self, text):
        return any(text in shown for shown in self.texts())

    def find(self, label, index=0):
        """The control with this label, or else with a label that holds it."""
        controls = self.controls()
        found = [it for it in controls if it["label"] == label]
        found = found or [it for it in controls if label in it["label"]]
        assert found, f"No control {label!r} among {[it['label'] for it in controls]}"
        return found[index]

    def thumbnail(self, picture, row=None):
        found = []
        self.app.thumbnail(self._top()["number"], picture["id"], row, found.append)
        self.settle()
        return through_json(found[0])

    # Acting

    def send(self, type, **fields):
        """Send an intent, and say whether it was used."""
        used = self.app.send(wire.intent(json.loads(json.dumps({"type": type, **fields}))))
        self.settle()
        return used

    def _send_to_top(self, type, **fields):
        display = self.app.display()
        return self.send(type, layer=[display.screen, *display.overlays][-1].number, **fields)

    def tap(self, target, index=0):
        """Press a control, or the one with a label. It must be enabled."""
        control = self.find(target, index) if isinstance(target, str) else target
        assert self._send_to_top("Pressed", id=control["id"], row=control.get("row")), control

    def go(self, label):
        """Press a button of the navigation."""
        layer = through_json(self.app.display().navigation)
        section = next(it for it in layer["model"]["sections"] if it["label"] == label)
        assert self.send("Pressed", layer=layer["number"], id=section["id"])

    def edit(self, id, value):
        return self._send_to_top("Edited", id=id, value=value)

    def type(self, label, text, enter=False):
        """Type over what a field holds."""
        field = next(it for it in parts(self.model, "Field") if label in it["label"])
        assert self.edit(field["id"], text)
        if enter:
            self.tap(field)

    def touch(self, x, y, board=0):
        """Tap a place on a board."""
        key = self.app.display().screen.model.boards[board].key
        return self.gesture({"type": "Tap", "board": key, "x": x, "y": y})

    def hold(self, x, y, board=0):
        """Press long on a place of a board."""
        key = self.app.display().screen.model.boards[board].key
        return self.gesture({"type": "Hold", "at": {"type": "Tap", "board": key, "x": x, "y": y}})

    def gesture(self, gesture):
        return self.send("Touched", layer=self.app.display().screen.number, gesture=gesture)

    def key(self, *keys):
        """Press keys such as "7", "left", "escape", "f1" or "ctrl+z"."""
        for key in keys:
            *held, name = key.split("+")
            self.send("Keystroke", name=name, ctrl="ctrl" in held, shift="shift" in held)

    def drop(self, path):
        self.app.drop(path)
        self.settle()

    def background(self):
        self.send("Away", away=True)

    def foreground(self):
        self.send("Away", away=False)

    def play(self, match):
        """Open a match, as `ludolog play` does."""
        self.app.play(match)
        self.settle()
        return match

    def replay(self, match):
        self.app.replay(match)
        self.settle()
        return match
