"""Speaks to the web server as its page does, with no browser."""

import json
import socket
import time
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit

from websockets.sync.client import connect

from tests.present.driver import parts

VIEWPORT = {"width": 1280, "height": 800}


def merged(old, patch):
    if not isinstance(patch, dict):
        return patch
    value = dict(old) if isinstance(old, dict) else {}
    for key, change in patch.items():
        if change is None:
            value.pop(key, None)
        else:
            value[key] = merged(value.get(key), change)
    return value


def open_socket(link, origin=None):
    place = urlsplit(link).netloc
    origin = origin or f"http://{place}"
    ways = {"origin": origin, "proxy": None, "max_size": None, "max_queue": None}
    return connect(f"ws://{place}/socket", **ways).__enter__()


class Client:
    """`heard` holds every message as it came. `refusal` is the server's last word, if any."""

    def __init__(self, link, **hello):
        self.link, self.socket, secret = link, open_socket(link), urlsplit(link).fragment
        who = {"invitation": secret[5:]} if secret.startswith("room=") else {"secret": secret}
        self._hello = {"viewport": VIEWPORT, **who, **hello}
        self.heard, self.frame, self.toasts, self.files = [], {}, [], {}
        self.welcome = self.refusal = None
        self.count = self.seen = 0
        self.socket.send(json.dumps(self._hello))
        self.until(lambda: self.frame or self.refusal)

    def again(self, **hello):
        """Connect anew, as the same tab of the same device."""
        known = {key: self.welcome[key] for key in ("token", "session") if key in self.welcome}
        return Client(self.link, **{**self._hello, **known, **hello})

    def take(self):
        self.heard.append(data := self.socket.recv(30))
        if isinstance(data, bytes):
            self.files[next(reversed(self.files))] += data
            return
        message = json.loads(data)
        match message["type"]:
            case "Welcome":
                self.welcome, self.count = message, message["seen"]
            case "Refused":
                self.refusal = message
            case "Download":
                self.files[message["name"]] = b""
            case "Frame":
                self.frame, self.seen = merged(self.frame, message["frame"]), message["seen"]
                self.unused = message["unused"]
                self.toasts += [it["text"] for it in message["effects"] if it["type"] == "Toast"]

    def until(self, test):
        check = (lambda: self.sees(test)) if isinstance(test, str) else test
        deadline = time.monotonic() + 30
        while not (result := check()):
            assert time.monotonic() < deadline, f"No {test!r} in {self.model}"
            self.take()
        return result

    @property
    def top(self):
        return [self.frame["screen"], *self.frame["overlays"]][-1]

    @property
    def model(self):
        return self.frame["layers"][str(self.top)]["model"]

    def sees(self, text):
        layer = self.frame["layers"][str(self.top)]
        return text in json.dumps([layer, self.toasts], ensure_ascii=False)

    def controls(self):
        rows = self.frame["layers"][str(self.top)].get("rows", {})
        places = [(None, self.model), *((int(index), row) for index, row in rows.items())]
        found = ((row, it) for row, data in places for it in parts(data, "Action", "Field"))
        return [{**it, "row": row} for row, it in found]

    def send(self, type, **fields):
        """Send an intent, and say whether it was used."""
        self.count += 1
        self.socket.send(json.dumps({"type": type, "n": self.count, **fields}))
        self.until(lambda: self.seen >= self.count)
        return self.count not in self.unused

    def find(self, label):
        return self.until(lambda: [it for it in self.controls() if it["label"] == label])[-1]

    def tap(self, *labels):
        for label in labels:
            control = self.find(label)
            assert self.send("Pressed", layer=self.top, id=control["id"], row=control["row"]), label

    def go(self, section):
        return self.send("Pressed", layer=self.frame.get("navigation", 0), id=section)

    def type(self, label, text):
        self.send("Edited", layer=self.top, id=self.find(label)["id"], value=text)

    def touching(self, x, y):
        board = self.frame["boards"][self.model["boards"][0]]["key"]
        return {"layer": self.top, "gesture": {"type": "Tap", "board": board, "x": x, "y": y}}

    def upload(self, name, data, size=None):
        self.socket.send(json.dumps({"type": "Upload", "name": name, "size": size or len(data)}))
        for start in range(0, len(data), 65536):
            self.socket.send(data[start : start + 65536])
        self.send("Keystroke", name="")


class Wire:
    """A way to a port that can lose all that passes `up` or `down`, and can be cut."""

    def __init__(self, link):
        self._target, self._open, self.losing = urlsplit(link).port, [], set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.link = link.replace(f":{self._target}/", f":{self._listener.getsockname()[1]}/")
        Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if "all" in self.losing:
                    near.close()
                    continue
                self._open += near, (far := socket.create_connection(("127.0.0.1", self._target)))
                for way in ((near, far, "up"), (far, near, "down")):
                    Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target, way):
        with suppress(OSError):
            while data := source.recv(65536):
                if way not in self.losing:
                    target.sendall(data)
            if way not in self.losing:
                target.shutdown(socket.SHUT_WR)

    def cut(self):
        """End what is open, and refuse more until `losing` is cleared."""
        self.losing.add("all")
        while self._open:
            with suppress(OSError), self._open.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
