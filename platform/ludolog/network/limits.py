"""What a server puts up with."""

import time

from attrs import frozen


@frozen(kw_only=True)
class Limits:
    """What a server allows. Times are in seconds; docs/network.md states the defaults."""

    connections: int = 1000
    connections_per_address: int = 256
    hello_wait: float = 10
    rate: float = 30
    """Messages a second on one connection, after a `burst`."""
    burst: int = 60
    strikes: int = 20
    """Malformed or too frequent messages, after which the connection is closed."""
    wrong_codes: int = 10
    """A minute, from one address."""
    new_rooms: int = 60
    """A minute, from one address."""
    backlog: int = 1024 * 1024
    """Bytes that may wait for a client to read."""
    match_events: int = 20_000
    room_events: int = 1_000_000
    room_life: float = 7 * 24 * 3600
    """Since its last event."""
    countdown: float = 3
    claim_wait: float = 60
    """For a duel's player who is away, before the others can claim it."""
    game_wait: float = 30
    """For a game that does not answer, before its room's guests are told so."""
    computers: int = 16
    """Computer players that think at once, over all rooms."""
    computer_wait: float = 30
    """For one that thinks, before its round is called off."""


class Allowance:
    """A token bucket: it holds `burst`, and refills at `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        return self._left

    def spend(self, cost: float = 1) -> bool:
        """Take from the bucket, if it holds enough."""
        enough = self.left >= cost
        if enough:
            self._left -= cost
        return enough


class PerAddress:
    """An allowance a minute for each address. It forgets those that have gone quiet."""

    def __init__(self, a_minute: int) -> None:
        self._burst = a_minute
        self._known: dict[str, Allowance] = {}
        self._sweep_at = 1000

    def __getitem__(self, address: str) -> Allowance:
        if len(self._known) > self._sweep_at:
            known = self._known.copy()  # A slow room's thread may be adding to it.
            self._known = {key: a for key, a in known.items() if a.left < self._burst}
            self._sweep_at = 1000 + 2 * len(self._known)
        return self._known.setdefault(address, Allowance(self._burst / 60, self._burst))
