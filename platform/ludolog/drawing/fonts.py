"""Picks a font file for a text, for the app and for exported pictures."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_BEYOND_ROBOTO = re.compile(
    "[^\x00-\u017f\u0218-\u021b\u0384-\u03ce\u0400-\u04ff\u1ea0-\u1ef9"
    "\u2013\u2014\u2018-\u201e\u2022\u2026\u20ac\u2122\u2212\u2248\u2260\u2264\u2265]"
)
# Wide ranges are slow to compile, and most runs never need these.
_EAST_ASIAN = "[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef]"
_EAST_ASIAN_FONTS = (
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "/system/fonts/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
    "C:/Windows/Fonts/msyh.ttc",
)


def font_for(text: str, bold: bool = False) -> str:
    """Return the file of a font that has the text's characters.

    Neither Kivy nor Pillow falls back on another font by itself.
    """
    if not _BEYOND_ROBOTO.search(text):
        return _bundled("Roboto-Bold" if bold else "Roboto-Regular")
    return (_east_asian_font() if re.search(_EAST_ASIAN, text) else None) or _bundled("DejaVuSans")


@cache
def _bundled(name: str) -> str:
    """Kivy ships the fonts. Importing it would be slow, and would take over the process."""
    spec = find_spec("kivy")
    package = Path(spec.origin if spec and spec.origin else "").parent
    return str(package / "data" / "fonts" / f"{name}.ttf")


@cache
def _east_asian_font() -> str | None:
    return next((path for path in _EAST_ASIAN_FONTS if Path(path).is_file()), None)
