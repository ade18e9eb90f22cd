import logging
import re

import pytest

from ludolog_web.serving.gateway import WebGateway
from ludolog_web.serving.limits import Limits
from tests.exports.browser import program
from tests.needs import need
from tests.present.driver import Faults
from tests.web.driver import NAME, Tab, chromium

_DROPPED = re.compile(r"WebSocket connection|resource: net::ERR_(CONNECTION|EMPTY|SOCKET)_")
"""What Chromium logs of a link that is down. It fetches the tab's icon whenever it likes."""


@pytest.fixture
def serve(host, monkeypatch):
    """Start gateways that admit devices. A fault that one logs fails the test."""
    monkeypatch.setenv("LUDOLOG_THREADS", "1")  # They start much sooner than processes.
    started, faults = [], Faults()
    logging.getLogger("ludolog").addHandler(faults)

    def start(port=0, **limits):
        started.append(WebGateway(host, "127.0.0.1", port, [NAME], Limits(**limits)))
        started[-1].admit(True)
        return started[-1]

    yield start
    for gateway in started:
        gateway.close()
    logging.getLogger("ludolog").removeHandler(faults)
    assert not faults.errors


@pytest.fixture
def gateway(serve):
    return serve()


@pytest.fixture
def link(gateway):
    return gateway.pairing_links()[0]


@pytest.fixture(scope="module")
def browser():
    """Not for longer than a module: while Playwright runs, nothing can call `asyncio.run`."""
    need(program(), "Chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_tab(browser):
    """Open devices. What a page throws or logs as an error fails the test, but a dropped link."""
    tabs = []

    def start(link, *arguments, **options):
        tabs.append(Tab(browser, link, *arguments, **options))
        return tabs[-1]

    yield start
    for tab in tabs:
        tab.context.close()
    assert not [it for tab in tabs for it in tab.problems if not _DROPPED.search(it)]


@pytest.fixture
def tab(link, open_tab):
    """In this order, the tab is closed before its server."""
    opened = open_tab(link)
    opened.until("Games")
    return opened
