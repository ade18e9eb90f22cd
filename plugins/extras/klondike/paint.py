"""Paints the card back and the twelve court figures: `python plugins/extras/klondike/paint.py`."""

from cmath import rect
from collections.abc import Sequence
from math import pi
from pathlib import Path

from PIL import Image, ImageDraw

from ludolog.api.kit import cards

PICTURES = Path(__file__).parent / "ludolog_klondike" / "pictures"
SUPERSAMPLING = 4
GOLD, BRONZE, IVORY, INK, STEEL = "#E9B949", "#B9822A", "#FFFBF0", "#2A2230", "#AEB8C6"
HALO = "#FBEBC0"
# The ground, the robe, its lining, the skin, the skin in shade, and the hair.
COURTS = {
    "C": ("#DDE6EA", "#22262F", "#2F7D62", "#A9714B", "#8A5636", "#231A1A"),
    "D": ("#FCE6CF", "#CF3A2A", "#F08A3C", "#F4C9A3", "#DBA67C", "#A8481F"),
    "S": ("#DBE2F3", "#1E2A4D", "#4E6FC0", "#EFCDB0", "#D3A987", "#4B4B5C"),
    "H": ("#FBDFDD", "#B81C33", "#7A1230", "#D9A173", "#BC8256", "#54301C"),
}

Point = tuple[float, float]


class Canvas:
    """A picture 100 units wide, painted large and then shrunk to smooth its edges."""

    def __init__(self, pixels: int, height: float, ground: str) -> None:
        self.size = pixels, round(pixels * height / 100)
        self.unit = pixels * SUPERSAMPLING / 100
        self.image = Image.new(
            "RGB", (pixels * SUPERSAMPLING, self.size[1] * SUPERSAMPLING), ground
        )
        self.pen = ImageDraw.Draw(self.image)

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self.unit, y * self.unit) for x, y in points]

    def shape(self, fill: str, *points: Point) -> None:
        self.pen.polygon(self._pixels(points), fill)

    def mirrored(self, fill: str, *half: Point) -> None:
        """Fill a shape from its right half, measured from the picture's middle."""
        self.shape(fill, *((50 + x, y) for x, y in half), *((50 - x, y) for x, y in half[::-1]))

    def oval(self, fill: str, x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        self.pen.ellipse(self._pixels([(x - across, y - down), (x + across, y + down)]), fill)

    def pair(self, fill: str, x: float, y: float, across: float, down: float = 0) -> None:
        self.oval(fill, 50 - x, y, across, down)
        self.oval(fill, 50 + x, y, across, down)

    def line(self, fill: str, width: float, *points: Point) -> None:
        self.pen.line(self._pixels(points), fill, round(width * self.unit), "curve")
        for end in points[0], points[-1]:
            self.oval(fill, *end, width / 2)

    def frame(self, fill: str, inset: float, width: float, radius: float) -> None:
        edge, (right, bottom) = inset * self.unit, self.image.size
        box = edge, edge, right - 1 - edge, bottom - 1 - edge
        self.pen.rounded_rectangle(box, radius * self.unit, None, fill, round(width * self.unit))

    def save(self, name: str) -> None:
        mask = Image.new("L", self.image.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 6 * self.unit, 255)
        self.image.putalpha(mask)
        small = self.image.resize(self.size, Image.Resampling.BOX)
        small.quantize(255).save(PICTURES / f"{name}.png", optimize=True)


def rays(x: float, y: float, radii: Sequence[float]) -> list[Point]:
    """Return points spread evenly round a middle, from the top, each at its own distance."""
    spokes = (rect(radius, 2 * pi * n / len(radii) - pi / 2) for n, radius in enumerate(radii))
    return [(x + it.real, y + it.imag) for it in spokes]


def back() -> Canvas:
    height, navy, blue = 100 * 1.28 / 0.88, "#1F3A7A", "#3559A8"
    it, middle = Canvas(220, height, navy), height / 2
    for row in range(-7, 8):
        for col in range(-3, 4):
            x, y = 50 + 20 * col + 10 * (row % 2), middle + 12 * row
            it.shape(blue, *rays(x, y, (10, 8, 10, 8)))
            it.shape("#8FB0EE" if row % 2 else navy, *rays(x, y, (4, 3, 4, 3)))
    it.frame(navy, 0, 9, 0)
    it.frame(GOLD, 5, 1.4, 4)
    it.shape(navy, *rays(50, middle, (52, 29, 36, 29, 41, 29, 36, 29) * 2))
    it.shape(GOLD, *rays(50, middle, (47, 25, 32, 25, 37, 25, 32, 25) * 2))
    it.oval(navy, 50, middle, 22)
    it.shape(IVORY, *rays(50, middle, (18, 5, 11, 5) * 4))
    it.oval(BRONZE, 50, middle, 3)
    return it


def court(card: str) -> Canvas:
    ground, robe, lining, skin, shade, hair = COURTS[cards.suit(card)]
    it, rank = Canvas(176, 100, ground), card[0]
    it.oval(HALO, 50, 46, 38)
    if rank == "Q":
        it.oval(hair, 50, 46, 22, 24)
        it.pair(hair, 16, 62, 9, 14)
    else:
        it.oval(hair, 50, 44, 19, 18)
        it.pair(hair, 15, 55, 6)
    it.oval(robe, 50, 106, 43, 36)
    it.mirrored(GOLD, (17, 72), (22, 75), (17, 100))
    it.mirrored(lining, (12, 70), (18, 73), (13, 100))
    it.mirrored(shade, (6, 56), (7, 69), (11, 71), (0, 79))
    it.oval(skin, 50, 47, 14.5, 18)
    it.pair(INK, 6, 46, 1.7, 2)
    for side in (-1, 1):
        it.line(hair, 1.3, (50 + 3.5 * side, 41.6), (50 + 6.5 * side, 40.8), (50 + 9 * side, 42))
    it.line(shade, 1.4, (50.5, 47), (52, 53), (49.5, 53.6))
    {"K": king, "Q": queen, "J": jack}[rank](it, robe, lining, hair)
    it.shape(IVORY, *cards.pip("", cards.suit(card), 50, 90, 14).points)
    return it


def king(it: Canvas, robe: str, lining: str, hair: str) -> None:
    for x, y in (14, 76), (22, 79), (29, 83):
        it.pair(IVORY, x, y, 6.5)
    for x, y in (15, 77), (23, 80), (30, 84):
        it.pair(INK, x, y, 0.9, 1.8)
    it.mirrored(hair, (0, 56), (5, 55), (11, 56), (14.5, 49), (16, 58), (12, 70), (0, 81))
    it.line("#E8A598", 1.6, (47, 60.5), (50, 61.2), (53, 60.5))
    it.mirrored(GOLD, (0, 9), (8, 23), (21, 13), (17, 36))
    it.mirrored(BRONZE, (18.3, 29), (17, 36))
    it.oval(GOLD, 50, 8, 3.2)
    it.pair(GOLD, 21, 12, 2.8)
    it.oval(robe, 50, 23, 2.6, 3.6)
    it.pair(IVORY, 10, 32.5, 1.7)
    it.oval(IVORY, 50, 32.5, 1.7)
    it.shape(STEEL, (88, 22), (91.5, 29), (91.5, 78), (84.5, 78), (84.5, 29))
    it.line(IVORY, 0.8, (88, 30), (88, 76))
    it.line(BRONZE, 4, (88, 80), (88, 95))
    it.line(GOLD, 3.6, (80, 79), (96, 79))


def queen(it: Canvas, robe: str, lining: str, hair: str) -> None:
    it.mirrored(hair, (0, 33), (8, 37), (13, 42), (15, 50), (18, 36), (10, 26))
    it.oval("#B8283C", 50, 58.4, 3.6, 1.6)
    it.pair(GOLD, 15, 56, 1.8, 2.6)
    for x, y in (0, 77), (4, 75.6), (7.4, 73), (9.6, 69.6):
        it.pair(IVORY, x, y, 1.8)
    it.mirrored(GOLD, (0, 10), (5, 21), (10, 14), (12, 23), (19, 18), (15, 31), (0, 28))
    for x, y in (0, 9), (10, 13), (19, 17):
        it.pair(lining, x, y, 2.4)
    it.oval(robe, 50, 23, 2, 2.8)
    it.line("#3C8A55", 1.8, (86, 62), (84, 78), (80, 94))
    it.shape("#3C8A55", (84, 79), (88, 72), (95, 70), (91, 77))
    for x, y in rays(86, 56, [5.6] * 5):
        it.oval(lining, x, y, 4.2)
    it.oval(GOLD, 86, 56, 3.2)


def jack(it: Canvas, robe: str, lining: str, hair: str) -> None:
    it.line("#9C4A3C", 1.4, (46, 58), (50, 59.4), (54, 58))
    it.mirrored(IVORY, (0, 77), (8, 68), (19, 73), (12, 82))
    it.shape(GOLD, (56, 26), (62, 13), (73, 6), (86, 6), (79, 11), (80, 14), (73, 17), (68, 25))
    it.line(BRONZE, 0.9, (60, 26), (68, 14), (80, 8))
    it.oval(robe, 46, 26, 23, 10)
    it.shape(lining, (32, 31), (67, 28), (67, 35), (33, 38))
    it.oval(GOLD, 61, 31, 3.6)
    it.line(BRONZE, 2.6, (13, 36), (13, 100))
    it.shape(STEEL, (13, 16), (18, 32), (13, 39), (8, 32))
    it.line(robe, 2.6, (9.5, 41), (16.5, 41))


if __name__ == "__main__":
    back().save("back")
    for card in cards.DECK:
        if cards.rank(card) > 10:
            court(card).save(card)
