"""Playing cards: the deck, its names, and faces and backs to draw (API version 2)."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Final, Literal, TypeAlias

from ludolog.api._errors import MalformedMove
from ludolog.api._scene import Colour, Group, Image, Node, Paint, Polygon, Rect, Text

__all__ = [
    "DECK",
    "HEIGHT",
    "SUITS",
    "Card",
    "back",
    "face",
    "is_red",
    "name",
    "outline",
    "pip",
    "rank",
    "read",
    "suit",
]

Card: TypeAlias = str
"""A card is its own notation: "AS", "10H", "QD"."""

SUITS: Final[Mapping[str, str]] = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}
"""Each suit's name by its letter. The colours alternate."""
HEIGHT: Final = 1.4
"""The height of a card that is one unit wide."""

_INDICES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_RANKS = {index: number for number, index in enumerate(_INDICES, 1)}
_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}

DECK: Final[tuple[Card, ...]] = tuple(index + letter for letter in SUITS for index in _INDICES)
"""The 52 cards, suit by suit, from ace to king."""


def rank(card: Card) -> int:
    """Return 1 for an ace, up to 13 for a king."""
    return _RANKS[card[:-1]]


def suit(card: Card) -> str:
    """Return the letter of a card's suit."""
    return card[-1]


def is_red(card: Card) -> bool:
    """Say whether a card is a diamond or a heart."""
    return card[-1] in "DH"


def name(card: Card) -> str:
    """Return "queen of hearts" or "7 of clubs"."""
    return f"{_WORDS.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}"


def read(text: str) -> Card:
    """Return the card that a player wrote, or raise `MalformedMove`. "th" is "10H" too."""
    card = text.strip().upper().replace("T", "10")
    if card not in DECK:
        raise MalformedMove(f"{text!r:.40} is not a card. Write a rank and a suit, as in QH or 7C.")
    return card


# Drawing

_Points: TypeAlias = tuple[tuple[float, float], ...]

_PAPER, _EDGE = Colour("#FFFEFA", "#F0EDE4"), Colour("#8D9199", "#6F747D")
_BLACK, _RED = Colour("#1A1D26"), Colour("#C4202C")
_INKS = {"C": _BLACK, "D": _RED, "S": _BLACK, "H": _RED}
_FOUR_INKS = {**_INKS, "C": Colour("#12733A"), "D": Colour("#1559C7")}
_GOLD, _NAVY, _SKY = Colour("#E3B04B"), Colour("#27488F"), Colour("#8FB0EE")
_RADIUS = 0.1

# The right half of each suit, from the top, as a chain of cubic Bézier curves.
_STEM = (0.05 + 0.34j, 0.1 + 0.44j, 0.19 + 0.5j)
_SUIT_CURVES = {
    "C": (-0.5j, 0.22 - 0.5j, 0.32 - 0.26j, 0.15 - 0.1j, 0.34 - 0.2j, 0.5 - 0.07j, 0.5 + 0.1j,
          0.5 + 0.37j, 0.15 + 0.42j, 0.04 + 0.17j, *_STEM),
    "D": (-0.53j, 0.11 - 0.34j, 0.26 - 0.15j, 0.42, 0.26 + 0.15j, 0.11 + 0.34j, 0.53j),
    "S": (-0.52j, 0.14 - 0.3j, 0.46 - 0.14j, 0.46 + 0.1j, 0.46 + 0.36j, 0.14 + 0.39j,
          0.04 + 0.19j, *_STEM),
    "H": (-0.24j, 0.08 - 0.56j, 0.49 - 0.52j, 0.49 - 0.18j, 0.49 + 0.08j, 0.16 + 0.25j, 0.5j),
}  # fmt: skip
# The right half of what a jack, a queen and a king wear, as corners.
_CROWNS = {
    11: (-0.3j, 0.16 + 0.02j, 0.44 + 0.08j, 0.38 + 0.26j),
    12: (-0.34j, 0.11 - 0.02j, 0.27 - 0.24j, 0.28 + 0.04j, 0.5 - 0.1j, 0.33 + 0.26j),
    13: (-0.38j, 0.22 - 0.02j, 0.48 - 0.28j, 0.39 + 0.26j),
}


def pip(key: str, suit: str, x: float, y: float, size: float, fill: Paint | None = None) -> Polygon:
    """Draw a suit's sign, `size` tall, around `(x, y)`. By default it is black or red."""
    curves, steps = _SUIT_CURVES[suit], 4 if size < 0.45 else 8
    half = [curves[0]]
    for first in range(0, len(curves) - 1, 3):
        a, b, c, d = curves[first : first + 4]
        for t in (step / steps for step in range(1, steps + 1)):
            half.append((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d)
    return Polygon(key, _mirrored(tuple(half), x, y, size), fill or _INKS[suit])


@lru_cache(maxsize=1024)
def face(
    card: Card,
    x: float,
    y: float,
    *,
    key: str = "",
    width: float = 1.0,
    fan: Literal["across", "down"] = "across",
    four_colours: bool = False,
    picture: Path | None = None,
) -> Group:
    """Draw a card from its top left corner. Its key is the card, unless another is given.

    In a fan `across`, the left half tells the card; in one `down`, the top 0.42 of its width does.
    A `picture` is a square that takes the place of the large sign.
    """
    key = key or card
    return Group(key, x, y, _face(card, key, width, fan, four_colours, picture), label=name(card))


@lru_cache(maxsize=512)
def back(key: str, x: float, y: float, *, width: float = 1.0, picture: Path | None = None) -> Group:
    """Draw a card face down. A `picture` of 0.88 by 1.28 takes the place of the pattern."""
    box = 0.06 * width, 0.06 * width, 0.88 * width, (HEIGHT - 0.12) * width
    pattern: tuple[Node, ...]
    if picture:
        pattern = (Image(f"{key}-picture", *box, picture),)
    else:
        star = (-0.42j, 0.09 - 0.11j, 0.3 + 0j, 0.09 + 0.11j, 0.42j)
        pattern = (
            Rect(f"{key}-field", *box, _NAVY, radius=0.06 * width),
            Polygon(f"{key}-star", _mirrored(star, width / 2, width * HEIGHT / 2, width), _SKY),
        )
    return Group(key, x, y, (_paper(key, width), *pattern), label="A card, face down")


def outline(
    key: str, x: float, y: float, stroke: Paint, *, width: float = 1.0, label: str = ""
) -> Rect:
    """Draw a card's outline, for an empty place or to mark the card that lies there."""
    box, radius = (x, y, width, width * HEIGHT), _RADIUS * width
    return Rect(key, *box, stroke=stroke, stroke_width=0.06 * width, radius=radius, label=label)


@lru_cache(maxsize=512)
def _face(
    card: Card, key: str, width: float, fan: str, four_colours: bool, picture: Path | None
) -> tuple[Node, ...]:
    letter, index, ink = suit(card), card[:-1], (_FOUR_INKS if four_colours else _INKS)[suit(card)]

    def sign(part: str, x: float, y: float, size: float) -> Polygon:
        return pip(f"{key}-{part}", letter, x * width, y * width, size * width, ink)

    across = fan == "across"
    size = 0.36 if across and len(index) > 1 else 0.42
    left = 0.23 if len(index) == 1 else 0.25 if across else 0.3
    nodes = [
        _paper(key, width),
        Text(f"{key}-rank", left * width, 0.23 * width, index, size * width, ink, bold=True),
        sign("suit", 0.23, 0.58, 0.27) if across else sign("suit", 0.77, 0.23, 0.3),
    ]
    x, y, side = (0.62, 1.02, 0.56) if across else (0.5, 0.9, 0.7)
    if picture:
        box = (0.36, 0.76, 0.58, 0.58) if across else (0.06, 0.46, 0.88, 0.88)
        x, y, wide, tall = (length * width for length in box)
        nodes.append(Image(f"{key}-picture", x, y, wide, tall, picture))
    elif crown := _CROWNS.get(rank(card)):
        points = _mirrored(crown, x * width, (y - 0.52 * side) * width, 0.8 * side * width)
        nodes.append(Polygon(f"{key}-crown", points, _GOLD))
        nodes.append(sign("sign", x, y + 0.12 * side, 0.78 * side))
    else:
        nodes.append(sign("sign", x, y, side))
    return tuple(nodes)


def _paper(key: str, width: float) -> Rect:
    box, radius = (0, 0, width, width * HEIGHT), _RADIUS * width
    return Rect(f"{key}-paper", *box, _PAPER, stroke=_EDGE, stroke_width=0.012, radius=radius)


def _mirrored(half: tuple[complex, ...], x: float, y: float, size: float) -> _Points:
    whole = (*half, *(-point.conjugate() for point in reversed(half) if point.real))
    return tuple((round(x + it.real * size, 3), round(y + it.imag * size, 3)) for it in whole)
