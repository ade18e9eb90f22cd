"""What slow functions get from the host."""

from pathlib import Path


class Work:
    """A slow function's link to the host. A test can pass a plain `Work()`.

    `cache` is an existing folder of the game's own for tables that can be built again, or `None`
    where nothing can be kept.
    """

    def __init__(self, cache: Path | None = None) -> None:
        self.cache = cache

    def progress(self, done: float | None = None, text: str = "") -> None:
        """Report the share that is done, if known. Call it many times a second: it is cheap.

        It raises once the player has cancelled; let that pass.
        """
