"""Icons as outlines. The whole font is a megabyte, so a page gets only those that it shows."""

import io
import logging
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from fonticon_mdi7 import MDI7
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

_reading = Lock()


@lru_cache(maxsize=1024)
def outline(name: str) -> str:
    """Return the SVG path of a Material Design icon, or of a circle if there is no such icon."""
    code = getattr(MDI7, name.replace("-", "_").strip("_"), MDI7.circle_outline)
    with _reading:  # The font reads its glyphs lazily, from one stream.
        font = _font()
        pen = SVGPathPen(None, lambda number: f"{number:g}")
        glyph = font.getBestCmap()[ord(str(code)[-1])]
        font["glyf"][glyph].draw(pen, font["glyf"])
    return str(pen.getCommands())


@cache
def _font() -> Any:
    """It is read from memory, since an open file would not outlast the offline app's snapshot."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # It remarks on the font's tables.
    return TTFont(io.BytesIO(Path(MDI7.__font_file__).read_bytes()), lazy=True)
