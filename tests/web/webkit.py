"""Drives WebKitGTK through WebDriver, under a display of its own."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress


def program():
    return shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")


class WebKit:
    def __init__(self, port):
        self._port, self._path = port, "/session"
        self.until(self._is_up)
        self._path += "/" + self._send("", capabilities={})["sessionId"]

    def _is_up(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)):
            return True

    def _send(self, path, **body):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=120)
        connection.request("POST", self._path + path, json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def open(self, url):
        self._send("/url", url=url)

    def reload(self):
        """Return once the new page is there, which `location.reload()` does not wait for."""
        self._send("/refresh")

    def value(self, expression):
        return self._send("/execute/sync", script=f"return {expression}", args=[])

    def until(self, test, timeout=60):
        text = "document.body?.innerText ?? ''"
        check = (lambda: test in self.value(text)) if isinstance(test, str) else test
        deadline = time.monotonic() + timeout
        while not (result := check()):
            assert time.monotonic() < deadline, f"No {test!r} in {self.value(text)}"
            time.sleep(0.05)
        return result

    def click(self, label):
        """Click the middle of what has a label, with a real pointer."""
        selector = json.dumps(f'[aria-label^="{label}"]:not([inert] *)')
        self.until(lambda: self.value(f"!!document.querySelector({selector})"))
        self.value(f"document.querySelector({selector}).scrollIntoView({{block: 'center'}})")
        time.sleep(0.3)  # It may be gliding.
        box = self.value(f"document.querySelector({selector}).getBoundingClientRect().toJSON()")
        place = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        steps = [{"type": f"pointer{it}", "button": 0} for it in ("Down", "Up")]
        steps = [{"type": "pointerMove", "duration": 0, **place}, *steps]
        self._send("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = {
        **{key: value for key, value in os.environ.items() if "proxy" not in key.lower()},
        "HOME": str(folder),
        "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1",  # A container has no room for its own.
    }
    command = ["xvfb-run", "--auto-servernum", program(), f"--port={port}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
