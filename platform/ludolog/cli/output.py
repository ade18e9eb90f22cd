"""Results go to stdout; progress and notes go to stderr."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ludolog.base.progress import Progress
from ludolog.base.words import harmless, one_line
from ludolog.base.workers import throttled


def tell(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_table(rows: Sequence[Sequence[object]]) -> None:
    """Print aligned columns. No user's text can send codes to the terminal."""
    cells = [[one_line(str(cell), 200) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@contextmanager
def progress_line() -> Iterator[Progress | None]:
    """Yield a `Progress` that keeps one line of a terminal up to date, or `None` in a pipe."""
    if not sys.stderr.isatty():
        yield None
        return

    def show(done: float | None, text: str) -> None:
        share = "" if done is None else f" {done:.0%}"
        print(f"\r{text or 'Working'}{share}\x1b[K", end="", file=sys.stderr, flush=True)

    try:
        yield throttled(show, lambda: False)
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
