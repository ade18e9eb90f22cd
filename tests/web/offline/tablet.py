"""A static host on loopback, and a browser that keeps its profile. Both work from a script."""

import os
import signal
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import Error

from tests.exports.browser import program
from tests.web.driver import FLAGS, TABLET, Tab

PATH = "games/ludolog"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        super().do_GET()

    def log_message(self, *_):
        pass


class StaticHost:
    """Serves a folder that has a build under `PATH`. Loopback counts as secure, as HTTPS does."""

    def __init__(self, folder):
        self.folder, self.asked, self._port, self._server = folder, [], 0, None
        self.start()
        self.origin = f"http://localhost:{self._port}"
        self.link = f"{self.origin}/{PATH}/"

    def start(self):
        handler = partial(_Handler, directory=self.folder)
        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), handler)
        self._server.asked, self._port = self.asked, self._server.server_port
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None


class Tablet:
    """`problems` has what its tabs have logged or thrown."""

    def __init__(self, playwright, profile, link):
        self._playwright, self.profile, self.link = playwright, profile, link
        self.context, self._tabs = None, []

    @property
    def problems(self):
        return [problem for tab in self._tabs for problem in tab.problems]

    @property
    def pid(self):
        return int((self.profile / "SingletonLock").readlink().name.rpartition("-")[2])

    def launch(self, size=TABLET):
        self.context = self.context or self._playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=program(),
            args=FLAGS,
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            is_mobile=True,
        )

    def tab(self):
        self.launch()
        self._tabs.append(Tab(None, self.link, context=self.context))
        return self._tabs[-1]

    def open(self):
        """Open a tab, and wait until the app is up."""
        tab = self.tab()
        wait_for_app(tab)
        return tab

    def quit(self):
        context, self.context = self.context, None
        if context:
            with suppress(Error):
                context.close()

    def kill(self):
        os.killpg(self.pid, signal.SIGKILL)
        self.quit()


def wait_for_app(tab):
    tab.page.wait_for_selector("#app:not(:has(.trouble)) main.layer", timeout=180_000)


def download(tab, *labels):
    """Tap controls, of which the last brings a file. Return its path."""
    with tab.page.expect_download() as waiting:
        tab.tap(*labels)
    return waiting.value.path()


def upload(tab, path):
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_text("Choose a file").tap()
    chooser.value.set_files(path)


def restored(tablet, path, report):
    """Restore a backup, kill the browser, and return the app when it is open again."""
    tab = tablet.open()
    tab.go("Settings")
    tab.tap("Restore")
    upload(tab, path)
    tab.tap("Restore")
    tab.until(report)
    tablet.kill()
    return tablet.open()
