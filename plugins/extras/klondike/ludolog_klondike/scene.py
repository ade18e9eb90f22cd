"""The table. A card's key is the card, so it glides from pile to pile."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from ludolog import api
from ludolog.api.kit import cards, counted
from ludolog.api.kit.cards import Card
from ludolog_klondike import rules
from ludolog_klondike.gestures import Ui, layout_of, under_cursor
from ludolog_klondike.hints import STUCK, Mark
from ludolog_klondike.layout import HEIGHT, WIDTH, Layout, Point
from ludolog_klondike.rules import COLUMNS, HOME, STOCK, View
from ludolog_klondike.words import pile_name

_PICTURES = Path(__file__).parent / "pictures"
_FELT, _PLACE = api.Colour("#1E6B4E", "#16493A"), api.Colour("#4E977A", "#3C725F")
_WHITE, _DARK = api.Colour("#FFFFFF", "#F0EDE4"), api.Colour("#1A1D26")
_HINT, _CURSOR = api.Colour("#FF8A1F"), api.Colour("#38B6FF")


def scene(view: View, frame: api.Frame) -> api.Scene:
    layout, ui, piles = (
        layout_of(view, frame),
        frame.ui if frame.active else Ui(),
        rules.movable(view),
    )
    held, dx, dy = ui.held or ("", 0, 0)
    lifted = rules.carried(view, held, piles[held]) if held in piles else ()
    faces = {face.key: face for face in _faces(layout)}
    nodes = [
        api.Rect("felt", 0, 0, WIDTH, HEIGHT, _FELT, radius=0.2),
        *_places(layout),
        *_backs(layout),
        *(face for card, face in faces.items() if card not in lifted),
        *_marks(layout, ui, frame.focus),
        *(api.evolve(it, x=it.x + dx, y=it.y + dy) for it in map(faces.__getitem__, lifted)),
    ]
    figures = (
        api.Figure("Points", view.points, key="points"),
        api.Figure("Moves", frame.tally, key="moves"),
    )
    opening = "" if frame.tally else "Tap a card to move it, or drag it. Tap the stock for more."
    return api.Scene(
        api.Board("table", WIDTH, HEIGHT, nodes, drags=True, double_taps=True),
        figures=figures,
        message=STUCK if frame.analysis else opening,
        analyse=frame.active and view.knows_stock,
    )


def _places(layout: Layout) -> Iterator[api.Node]:
    view, middle = layout.view, cards.HEIGHT / 2

    def place(key: str, corner: Point, label: str, *signs: api.Node) -> api.Group:
        edge = cards.outline(f"{key}-edge", 0.05, 0.07, _PLACE, width=0.9)
        return api.Group(key, *corner, (edge, *signs), label=label)

    for suit, corner in zip(cards.SUITS, layout.foundations, strict=True):
        if view.homes[rules.SUITS.index(suit)] < 2:
            label = f"The foundation of {cards.SUITS[suit]}"
            yield place(f"home{suit}", corner, label, _sign(suit))
    for column in COLUMNS:
        if not view.down[column]:
            king = api.Text(f"column{column}-king", 0.5, middle, "K", 0.5, _PLACE, bold=True)
            label = "" if view.runs[column] else f"Column {column + 1}, empty"
            yield place(f"column{column}", layout.columns[column][0], label, king)
    if view.stock or not view.waste:
        yield place("stock", layout.stock, "" if view.stock else "The stock, empty")
    else:
        ring = api.Circle("stock-ring", 0.5, middle, 0.24, stroke=_WHITE, stroke_width=0.08)
        gap = api.Rect("stock-gap", 0.56, middle - 0.32, 0.24, 0.3, _FELT)
        head = ((0.48, middle - 0.4), (0.7, middle - 0.24), (0.48, middle - 0.08))
        label = "The stock, empty. Turn the waste over"
        yield place(
            "stock", layout.stock, label, ring, gap, api.Polygon("stock-head", head, _WHITE)
        )


@lru_cache(maxsize=4)
def _sign(suit: str) -> api.Polygon:
    return cards.pip(f"home{suit}-sign", suit, 0.5, cards.HEIGHT / 2, 0.5, _PLACE)


def _backs(layout: Layout) -> Iterator[api.Node]:
    view, (x, y) = layout.view, layout.stock
    for column, down in enumerate(view.down):
        for depth, corner in enumerate(layout.columns[column][:down]):
            label = "" if depth else f"Column {column + 1}: {counted(down, 'card')} face down"
            yield _back(f"down{column}-{depth}", corner, label)
    if view.waste:  # The stock's last top card, so that it is seen to travel.
        yield api.evolve(_back(f"stock{view.stock + view.draw}", layout.waste, ""), opacity=0)
    if view.stock:
        yield _back("stock-rest", (x, y), "")
        yield _back(f"stock{view.stock}", (x, y), f"The stock, {counted(view.stock, 'card')}")
        yield api.Circle("stock-disc", x + 0.5, y + cards.HEIGHT / 2, 0.22, _WHITE)
        count = str(view.stock)
        yield api.Text("stock-count", x + 0.5, y + cards.HEIGHT / 2, count, 0.28, _DARK, bold=True)


@lru_cache(maxsize=256)
def _back(key: str, corner: Point, label: str) -> api.Group:
    return api.evolve(cards.back(key, *corner, picture=_PICTURES / "back.png"), label=label)


def _faces(layout: Layout) -> Iterator[api.Group]:
    view, corners = layout.view, layout.corners
    waste = view.waste[-view.draw - 1 :]
    for depth, card in enumerate(waste, 1 - len(waste)):
        where = "waste" if depth == 0 else "waste, covered" if -depth < view.draw else ""
        yield _face(card, corners[card], where, across=depth < 0 and view.draw > 1)
    for suit in range(4):
        pile = rules.foundation(view, suit)
        for card in pile if rules.won(view) else pile[-2:]:  # At the finish, all fly home.
            yield _face(card, corners[card], pile_name(HOME) if card == pile[-1] else "")
    for column, run in enumerate(view.runs):
        yield from (_face(card, corners[card], pile_name(column)) for card in run)


@lru_cache(maxsize=512)
def _face(card: Card, corner: Point, where: str, across: bool = False) -> api.Group:
    picture = _PICTURES / f"{card}.png" if cards.rank(card) > 10 else None
    face = cards.face(card, *corner, fan="across" if across else "down", picture=picture)
    return api.evolve(face, label=f"{face.label}, {where}" if where else "")


def _marks(layout: Layout, ui: Ui, focus: Mark | None) -> Iterator[api.Node]:
    def around(key: str, card: Card | None, pile: int, ink: api.Paint, label: str) -> api.Rect:
        x, y = layout.corners[card] if card else layout.top(pile)
        tall = (layout.top(pile)[1] - y) + cards.HEIGHT
        return api.evolve(
            cards.outline(key, x, y, ink, label=label), height=tall, stroke_width=0.08
        )

    piles = rules.movable(layout.view)
    if ui.cursor:
        card, pile = under_cursor(layout.view, ui.cursor), ui.cursor[0]
        where = "stock" if pile == STOCK else pile_name(pile)
        label = f"On the {cards.name(card)}, {where}" if card else f"On {where}"
        yield around("cursor", card, pile, _CURSOR, label)
    if focus:
        if focus.card in piles:
            yield around("hint-from", focus.card, piles[focus.card], _HINT, "")
        to = cards.outline("hint-to", *layout.top(focus.to, focus.card), _HINT)
        yield api.evolve(to, stroke_width=0.08)
