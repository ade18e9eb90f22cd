"""Picks a font file for a text, for the app and for exported pictures."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from os.path import realpath
from pathlib import Path
from unicodedata import category

_BEYOND_ROBOTO = re.compile(
    "[^\x00-\u017f\u0218-\u021b\u0384-\u03ce\u0400-\u04ff\u1ea0-\u1ef9"
    "\u2013\u2014\u2018-\u201e\u2022\u2026\u20ac\u2122\u2212\u2248\u2260\u2264\u2265]"
)


def font_for(text: str, bold: bool = False) -> str:
    """Return the file of a font that has the text's characters, or else the most of them.

    Neither Kivy nor Pillow falls back on another font by itself. For a line that may mix scripts,
    see `runs`. Of a collection, the first font is meant.
    """
    if not _BEYOND_ROBOTO.search(text):
        return _bundled("Roboto-Bold" if bold else "Roboto-Regular")
    if is_plain(text):
        return _bundled("DejaVuSans")
    return _best(frozenset(ord(it) for it in text if category(it)[0] not in "CZ"), bold)


def is_plain(text: str) -> bool:
    """Whether a text has only Roboto's characters and symbols, for which no font is sought."""
    return all(category(it)[0] == "S" for it in _BEYOND_ROBOTO.findall(text))


@cache
def characters(font: str) -> frozenset[int]:
    """Return the code points that a font file has."""
    from fontTools.ttLib import TTFont

    try:
        with TTFont(font, fontNumber=0, lazy=True) as file:
            file.setGlyphOrder([])  # Reading the glyphs' names would take most of the time.
            return frozenset(file.getBestCmap() or ())
    except Exception:  # A damaged file can make fontTools raise anything.
        return frozenset()


@lru_cache(maxsize=1024)
def _best(wanted: frozenset[int], bold: bool) -> str:
    rare = {it for it in wanted if not is_plain(chr(it))}

    def merit(font: str) -> tuple[int, int]:
        return len(rare & characters(font)), len(wanted & characters(font))

    whole = (font for font in _candidates(bold) if wanted <= characters(font))
    return next(whole, None) or max(_candidates(bold), key=merit)


def _candidates(bold: bool) -> Iterator[str]:
    """Yield the bundled font, and then the system's: first those that look most like Roboto."""

    def unlikeness(font: str) -> tuple[object, ...]:
        name = Path(font).stem.lower()
        slanted = "italic" in name or "oblique" in name
        return slanted, "sans" not in name, ("bold" in name) != bold, len(name), font

    yield _bundled("DejaVuSans")
    yield from sorted(_installed(), key=unlikeness)


@cache
def _installed() -> frozenset[str]:
    import find_system_fonts_filename as system

    try:
        return frozenset(map(realpath, system.get_system_fonts_filename()))
    except system.FindSystemFontsFilenameException:
        return frozenset()


@cache
def _bundled(name: str) -> str:
    """Kivy ships the fonts. Importing it would be slow, and would take over the process."""
    spec = find_spec("kivy")
    package = Path(spec.origin if spec and spec.origin else "").parent
    return str(package / "data" / "fonts" / f"{name}.ttf")
