"""The additive pattern databases of the 4×4 board, and their file in the cache.

A database gives, for every placing of a few tiles, the fewest moves *of those tiles* that bring
them home. No move counts in two databases, so their sum never overstates a solution. An index
holds each tile's cell in four bits, the pattern's first tile lowest.
"""

import contextlib
import os
import zlib
from math import perm
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ludolog.api import Work

Table: TypeAlias = NDArray[np.uint8]
Tables: TypeAlias = tuple[Table, ...]

PATTERNS = ((1, 5, 6, 9, 10, 13), (7, 8, 11, 12, 14, 15), (2, 3, 4))
FILE_NAME = "patterns-1.bin"
"""The tables end to end, then their CRC-32. Other patterns need another name."""

_SIZES = [16 ** len(pattern) for pattern in PATTERNS]
_UNSEEN = 255
_BATCH = 1 << 14
_loaded: dict[Path | None, Tables] = {}


def ready(cache: Path | None) -> Tables | None:
    """Return the tables if they are in memory, or whole in the cache. It never builds them."""
    if cache not in _loaded and cache is not None:
        try:
            with (cache / FILE_NAME).open("rb") as file:
                data, checksum = file.read(sum(_SIZES)), file.read(5)
        except OSError:
            return None
        if len(data) == sum(_SIZES) and checksum == _checksum(data):
            _remember(cache, data)
    return _loaded.get(cache)


def ensure(work: Work) -> Tables:
    """Return the tables, building them first if the cache lacks them or is damaged."""
    if tables := ready(work.cache):
        return tables
    data = _build(work)
    if work.cache is not None:
        _save(work.cache / FILE_NAME, data)
    return _remember(work.cache, data)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def _remember(cache: Path | None, data: bytes) -> Tables:
    tables = tuple(np.split(np.frombuffer(data, np.uint8), np.cumsum(_SIZES[:-1])))
    _loaded.clear()
    _loaded[cache] = tables
    return tables


def _save(path: Path, data: bytes) -> None:
    """Each builder writes a file of its own and renames it, so two at once do no harm.

    A folder that is full or read-only only means building again next time.
    """
    draft = path.with_suffix(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.write(_checksum(data))
        draft.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()


def _build(work: Work) -> bytes:
    regions = _gap_regions()
    return b"".join(
        _database(pattern, regions, work, number).tobytes()
        for number, pattern in enumerate(PATTERNS)
    )


def _beside(cells: NDArray[np.uint16]) -> list[NDArray[Any]]:
    """Return the cells below, right of, left of and above these, each set as sixteen bits."""
    return [cells << 4, (cells & 0x7777) << 1, (cells & 0xEEEE) >> 1, cells >> 4]


def _gap_regions() -> NDArray[np.uint16]:
    """Return, at `taken << 4 | cell`, the cells that a gap there reaches round the taken ones."""
    index = np.arange(1 << 20)
    free = (~index >> 4).astype(np.uint16)
    region: NDArray[np.uint16] = (1 << (index & 15)).astype(np.uint16)
    for _ in range(15):
        region |= np.bitwise_or.reduce(_beside(region)) & free
    return region


def _database(
    pattern: tuple[int, ...], regions: NDArray[np.uint16], work: Work, number: int
) -> Table:
    """Search breadth first from the goal.

    The gap roams for free among the other tiles, so a state is a placing and the region that the
    gap is in. A bit for each cell tells the regions of one placing apart, and lets them be
    expanded together.
    """
    shifts = range(0, 4 * len(pattern), 4)
    table = np.full(16 ** len(pattern), _UNSEEN, np.uint8)
    seen = np.zeros(len(table), np.uint16)
    expanded = np.zeros(len(table), np.uint16)
    goal = sum(tile - 1 << shift for tile, shift in zip(pattern, shifts, strict=True))
    seen[goal] = regions[sum(1 << tile - 1 for tile in pattern) << 4 | 15]
    depth = placed = 0
    while len(layer := np.flatnonzero(seen != expanded)):
        reach = seen[layer]
        gaps = reach ^ expanded[layer]
        expanded[layer] = reach
        for at in range(0, len(layer), _BATCH):
            placings, gap = layer[at : at + _BATCH], gaps[at : at + _BATCH]
            fresh = placings[table[placings] == _UNSEEN]
            table[fresh] = depth
            placed += len(fresh)
            work.progress(
                min(1, (number + placed / perm(16, len(pattern))) / 2), "Preparing the solver"
            )
            cells = [placings >> shift & 15 for shift in shifts]
            bits = [(1 << cell).astype(np.uint16) for cell in cells]
            taken = np.bitwise_or.reduce(bits).astype(np.int64) << 4
            for step, movers in zip((-4, -1, 1, 4), _beside(gap), strict=True):
                for shift, cell, bit in zip(shifts, cells, bits, strict=True):
                    able = np.flatnonzero((movers & bit) != 0)
                    left = cell.take(able)
                    after = taken.take(able) ^ (16 | 16 << abs(step)) << left + min(step, 0)
                    index = placings.take(able) + (step << shift)
                    seen[index] = seen.take(index) | regions.take(after | left)
        depth += 1
    return table
