"""Turns plain text and icon names into cached white textures, which a colour then tints."""

import re
from functools import lru_cache

from fonticon_mdi7 import MDI7
from kivy.core.text import Label as Glyphs

from ludolog.drawing.fonts import font_for, is_plain
from ludolog_kivy.kit.lettering import lettering

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# No line of a screen holds more, and a texture's width is limited.
_LONGEST_LINE = 600


def printable(text: str) -> str:
    """Put a space for each character that SDL cannot take, as in a badly encoded file name."""
    return _UNPRINTABLE.sub(" ", text)


@lru_cache(maxsize=64)
def _ruler(font: str, size: int) -> Glyphs:
    ruler = Glyphs(font_name=font, font_size=size)
    ruler.resolve_font_name()
    return ruler


@lru_cache(maxsize=8192)
def text_width(text: str, size: int, bold: bool = False) -> int:
    """Return the width of one line at a font size, both in pixels."""
    text = printable(text[:_LONGEST_LINE])
    ruler = _ruler(font_for(text, bold), size) if is_plain(text) else lettering(text, size, bold)
    return int(ruler.get_extents(text)[0]) if text else 0


def _rendered(glyphs: Glyphs) -> Glyphs:
    glyphs.refresh()
    # Kivy fills a texture when it is first drawn, by when the cache may have dropped its label.
    glyphs.texture.bind()
    return glyphs


@lru_cache(maxsize=1024)
def text_glyphs(text: str, size: int, bold: bool = False) -> Glyphs:
    """Return one line of text, whose `texture` is white."""
    return _rendered(lettering(printable(text[:_LONGEST_LINE]), size, bold))


def _fitting(text: str, size: int, bold: bool, width: float, tail: str = "") -> int:
    low, high = 0, min(len(text), _LONGEST_LINE - 1)
    while low < high:
        middle = (low + high + 1) // 2
        if text_width(text[:middle] + tail, size, bold) <= width:
            low = middle
        else:
            high = middle - 1
    return low


def shorten(text: str, size: int, bold: bool, width: float) -> str:
    """Return the text, cut with an ellipsis if it is wider than `width`."""
    if text_width(text, size, bold) <= width:
        return text
    return text[: _fitting(text, size, bold, width, "…")].rstrip() + "…"


@lru_cache(maxsize=512)
def wrap(text: str, size: int, bold: bool, width: float, limit: int) -> tuple[str, ...]:
    """Break a text into at most `limit` lines that fit, at spaces where it can."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = None
        for word in paragraph.split(" "):
            if len(lines) > limit:
                break
            if line is not None and text_width(f"{line} {word}", size, bold) <= width:
                line = f"{line} {word}"
                continue
            if line is not None:
                lines.append(line)
            while len(word) > 1 and text_width(word, size, bold) > width and len(lines) <= limit:
                cut = max(_fitting(word, size, bold, width), 1)
                lines.append(word[:cut])
                word = word[cut:]
            line = word
        lines.append(line or "")
    if len(lines) > limit:
        lines[limit - 1 :] = [shorten(f"{lines[limit - 1]} {lines[limit]}…", size, bold, width)]
    return tuple(lines)


@lru_cache(maxsize=256)
def icon_glyphs(name: str, size: int) -> Glyphs:
    """Return a Material Design icon, or a plain circle if there is none of that name."""
    code = getattr(MDI7, name.replace("-", "_"), MDI7.circle_outline)
    return _rendered(Glyphs(text=str(code)[-1], font_name=MDI7.__font_file__, font_size=size))
