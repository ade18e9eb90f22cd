"""What the web server puts up with."""

from attrs import frozen


@frozen(kw_only=True)
class Limits:
    """Times are in seconds; docs/browser.md states the defaults."""

    connections: int = 1000
    connections_per_address: int = 400
    hello_wait: float = 5
    message: int = 128 * 1024
    """Bytes. A file comes in pieces."""
    rate: float = 500
    """Messages a second on one connection, after a `burst`. More are read more slowly."""
    burst: int = 1000
    waiting: int = 50
    """Messages that a session has yet to act on, past which no more are read."""
    devices: int = 200
    sessions: int = 64
    """Of paired devices, and as many again of guests."""
    session_life: float = 30 * 60
    """With no link."""
    beat: float = 2
    """Between signs of life. A link that is silent for three of them has dropped."""
