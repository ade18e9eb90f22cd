"""Names in scripts that need another font, shaping or direction."""

from ludolog.drawing.fonts import characters, font_for
from tests.needs import need

ARABIC, HEBREW = "محمد علي", "שרה"
PERSIAN = "مهدی\u200cپور"
"""It holds a zero-width non-joiner."""
NAMES = [ARABIC, HEBREW, "李明", "さくら", "김민준", "प्रिया"]


def need_fonts():
    present = all(ord(name[0]) in characters(font_for(name)) for name in NAMES)
    need(present, "Debian's fonts-noto-core and fonts-noto-cjk")
