"""Prepares an English line that may hold names in any script, for whatever shapes and draws it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ludolog.base.words import harmless
from ludolog.drawing.fonts import font_for, is_plain

_END = "\u200e"
"""The left-to-right mark, which has no glyph."""
# These are compiled on first use, as most players never need them. `dom.js` also has the first two.
_RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_NAME = f"{_RTL}(?:[-0-9 .'\"\u200c\u200d]*{_RTL})*"
_WORD = rf"((?:[\u200c\u200d]*(?!\d){_RTL})+)"
_SHARED = "Zinh", "Zyyy", "Zzzz"
"""What Unicode gives as the script of marks, punctuation and unassigned characters."""


class Run(NamedTuple):
    """A text of one font, script and direction, in reading order. `script` is as in ISO 15924."""

    text: str
    font: str
    script: str = "Latn"
    rtl: bool = False


def isolated(text: str) -> str:
    """Mark the end of each right-to-left name, which would else draw a number after it along."""
    if text.isascii() or max(text) < "\u0590":
        return text
    return re.sub(f"({_NAME}){_END}?", rf"\1{_END}", text)


def runs(text: str, bold: bool = False) -> list[Run]:
    """Cut a line into the pieces to draw side by side, from left to right."""
    if is_plain(text):
        return [Run(text, font_for(text, bold))]
    from bidi import get_display
    from fontTools.unicodedata import script

    shown = str(get_display(isolated(harmless(text)), base_dir="L")).replace(_END, "")
    found = []
    for index, piece in enumerate(re.split(_WORD, shown)):
        if index % 2:
            word = str(get_display(piece, base_dir="R"))  # Turned back, to be shaped.
            own = next((it for it in map(script, word) if it not in _SHARED), "Arab")
            found.append(Run(word, font_for(word, bold), own, rtl=True))
        else:
            found += (Run(part, font_for(part, bold), own) for part, own in _by_script(piece))
    return found or [Run("", font_for("", bold))]


def _by_script(text: str) -> Iterator[tuple[str, str]]:
    """Marks, and punctuation that Roboto lacks, stay with the letter before them."""
    from fontTools.unicodedata import script

    start, current = 0, "Latn"
    for index, character in enumerate(text):
        own = script(character)
        if own in _SHARED:
            own = "Latn" if is_plain(character) else current
        if own != current and index:
            yield text[start:index], current
            start = index
        current = own
    if text:
        yield text[start:], current
