"""The play clock."""

import time


class PlayClock:
    """Milliseconds of play. It runs only between `start` and `stop`, on monotonic time."""

    def __init__(self, reading: int = 0) -> None:
        self._base = reading
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    def read(self) -> int:
        if self._since is None:
            return self._base
        return self._base + int((time.monotonic() - self._since) * 1000)

    def start(self) -> None:
        if self._since is None:
            self._since = time.monotonic()

    def stop(self) -> None:
        self._base, self._since = self.read(), None

    def catch_up(self, reading: int) -> None:
        """Jump ahead to a reading that is later than ours."""
        self._base += max(0, reading - self.read())
