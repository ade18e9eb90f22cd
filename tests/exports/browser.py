"""Drives headless Chromium through its DevTools pipe, which needs no port and no package."""

import base64
import json
import os
import select
import shutil
import subprocess
import sys
import time
from itertools import count

FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"),
    "--remote-debugging-pipe",
]
# Chromium wants the pipe as descriptors 3 and 4.
_LAUNCH = """
import os, sys
os.dup2(0, 3), os.dup2(1, 4), os.dup2(2, 1)
os.execv(sys.argv[1], sys.argv[1:])
"""


def program():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) if os.name == "posix" else None


class Browser:
    """One tab of a phone or a tablet. `problems` and `requests` are those of the open page."""

    def __init__(self, profile):
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = [program(), *FLAGS, *sandbox, f"--user-data-dir={profile}", "about:blank"]
        self._child = subprocess.Popen(
            [sys.executable, "-c", _LAUNCH, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._ids, self._buffer, self._session = count(1), b"", {}
        self.problems, self.requests = [], []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setTouchEmulationEnabled", enabled=True)

    def close(self):
        self._child.terminate()
        self._child.communicate(timeout=60)

    def send(self, method, **params):
        number = next(self._ids)
        message = {"id": number, "method": method, "params": params, **self._session}
        self._child.stdin.write(json.dumps(message).encode() + b"\0")
        self._child.stdin.flush()
        while (reply := self._receive()).get("id") != number:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def _receive(self):
        while b"\0" not in self._buffer:
            assert select.select([self._child.stdout], [], [], 120)[0], "Chromium does not answer"
            data = os.read(self._child.stdout.fileno(), 1 << 20)
            assert data, "Chromium has ended"
            self._buffer += data
        text, self._buffer = self._buffer.split(b"\0", 1)
        message = json.loads(text)
        match message.get("method"):
            case "Runtime.exceptionThrown" | "Log.entryAdded":
                self.problems.append(message["params"])
            case "Network.requestWillBeSent":
                self.requests.append(message["params"]["request"]["url"])
        return message

    def open(self, path, size=(1280, 800), dark=False):
        self.resize(*size)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.send("Emulation.setEmulatedMedia", features=[scheme])
        self.problems, self.requests = [], []
        self.send("Page.navigate", url=path.as_uri())
        self.until(f"location.href == '{path.as_uri()}' && document.readyState == 'complete'")

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.send("Emulation.setDeviceMetricsOverride", **metrics)

    def value(self, expression):
        reply = self.send(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def settle(self):
        self.value("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def until(self, expression):
        deadline = time.monotonic() + 60
        while not self.value(expression):
            assert time.monotonic() < deadline, f"Gave up on {expression}: {self.problems}"
            time.sleep(0.02)

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r}).textContent")

    def shows(self, selector, text):
        self.until(f"document.querySelector({selector!r}).textContent == {json.dumps(text)}")

    def box(self, selector):
        return self.value(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")

    def touch(self, selector, *shares):
        """Put a finger on an element at a share of its width, move it through more, and lift it."""
        self.value(f"document.querySelector({selector!r}).scrollIntoView({{block: 'nearest'}})")
        self.settle()
        box = self.box(selector)
        for index, share in enumerate(shares or [0.5]):
            point = {"x": box["x"] + box["width"] * share, "y": box["y"] + box["height"] / 2}
            kind = "touchMove" if index else "touchStart"
            self.send("Input.dispatchTouchEvent", type=kind, touchPoints=[point])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def key(self, key):
        for kind in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, key=key)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
