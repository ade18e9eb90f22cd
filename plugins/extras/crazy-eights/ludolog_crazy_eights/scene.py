"""The table: the other players at the top, the piles in the middle, the viewer's hand below.

A face-down card's key is its seat and the number of cards that came to that seat before it. So it
tells nothing, and yet the same key lies on the stock before a draw and under the pile's top card
after a play, which makes the card travel.
"""

from collections.abc import Iterator
from math import ceil

from ludolog import api
from ludolog.api.kit import cards, counted
from ludolog_crazy_eights import rules, words
from ludolog_crazy_eights.gestures import Ui, sorted_hand
from ludolog_crazy_eights.rules import Draw, Pass, Table, View

WIDTH, HEIGHT = 7.2, 8.0
_EDGE = 0.14
_CARD, _SMALL = 1.25, 0.6
_PANEL_HEIGHT = 1.86
_STOCK, _PILE = (1.5, 2.3), (3.15, 2.3)
_NAME_Y, _HAND_Y, _HAND_HEIGHT = 4.52, 4.98, 2.88
_LIFT = 0.16
_MOST_BACKS = 10

_FELT = api.Colour("#1E6B4E", "#16493A")
_PANEL = api.Colour("#15503A", "#0F352A")
_WHITE, _PALE = api.Colour("#FFFFFF", "#F0EDE4"), api.Colour("#C9E6D8", "#B4D2C4")
_GOLD, _DARK = api.Colour("#FFD166"), api.Colour("#1A1D26")
_MARK = api.Colour("#FF8A1F")


def scene(view: View, frame: api.Frame) -> api.Scene:
    table, count = view.table, len(view.table.seats)
    near = max(frame.seat, 0)
    nodes: list[api.Node] = [api.Rect("felt", 0, 0, WIDTH, HEIGHT, _FELT, radius=0.25)]
    wide = min((WIDTH - _EDGE) / (count - 1), 3.5)
    for place in range(count - 1):
        x = (WIDTH - wide * (count - 1) + _EDGE) / 2 + place * wide
        nodes += _panel(view, frame, (near + 1 + place) % count, x, _EDGE, wide - _EDGE)
    if frame.seat < 0:
        nodes += _panel(view, frame, near, (WIDTH - 3.4) / 2, _HAND_Y, 3.4)
    nodes += _middle(table, frame)
    if frame.seat >= 0:
        nodes += [_own_line(view, frame), *_hand(view, frame)]
    board = api.Board("table", WIDTH, HEIGHT, nodes)
    return api.Scene(board, controls=_controls(table, frame), message=_message(view, frame))


def _name(frame: api.Frame, seat: int) -> str:
    return frame.players[seat].name if seat < len(frame.players) else f"Player {seat + 1}"


def _short(name: str, letters: int) -> str:
    return name if len(name) <= letters else name[: letters - 1] + "…"


def _four_colours(frame: api.Frame) -> bool:
    return bool(frame.preferences.get("four_colours"))


def _panel(
    view: View, frame: api.Frame, number: int, x: float, y: float, width: float
) -> Iterator[api.Node]:
    seat, key, name = view.table.seats[number], f"seat{number}", _name(frame, number)
    moving = number == view.table.turn and not (view.table.over or frame.outcome)
    hand = view.shown[number] if view.shown else ()
    deed = counted(rules.points(hand), "point") if hand else words.last_turn(seat)
    ink, letters = _DARK if moving else _WHITE, int((width - 0.6) / 0.135)
    parts: list[api.Node] = [
        api.Rect(f"{key}-panel", 0, 0, width, _PANEL_HEIGHT, _PANEL, radius=0.14),
        api.Rect(f"{key}-plate", 0, 0, width, 0.46, _GOLD if moving else _PANEL, radius=0.14),
        api.Text(f"{key}-name", 0.1, 0.23, _short(name, letters), 0.27, ink, align="left"),
        api.Text(
            f"{key}-count", width - 0.1, 0.23, str(seat.count), 0.32, ink, bold=True, align="right"
        ),
        api.Text(f"{key}-deed", width / 2, 1.63, deed, 0.26, _PALE),
    ]
    label = f"{name}{', to play' * moving}: {words.summary(seat)}"
    yield api.Group(key, x, y, parts, label=label)
    left, top, room, four = x + 0.1, y + 0.56, width - 0.2 - _SMALL, _four_colours(frame)
    for index, card in enumerate(hand):
        at = left + index * min(0.4, room / max(len(hand) - 1, 1))
        yield cards.face(card, at, top, key=f"shown-{card}", width=_SMALL, four_colours=four)
    if hand:
        return
    backs = min(seat.count, _MOST_BACKS)
    step = min(0.2, (room - _SMALL - 0.1) / max(backs - 1, 1))
    # Of a large hand, the oldest cards and the newest are drawn: those are the ones that travel.
    for place, index in enumerate([*range(backs - 1), seat.count - 1][:backs]):
        back = cards.back(f"{key}-{seat.played + index}", left + place * step, top, width=_SMALL)
        yield api.evolve(back, label="")
    if seat.play:
        card, at = seat.play.card, left + room
        last = cards.face(card, at, top, key=f"{key}-last", width=_SMALL, four_colours=four)
        yield api.evolve(last, label="")


def _middle(table: Table, frame: api.Frame) -> Iterator[api.Node]:
    (x, y), four = _STOCK, _four_colours(frame)
    yield cards.outline("no-stock", x, y, _PANEL, width=_CARD)
    if table.stock:
        seat = table.seats[table.turn]
        if table.turn != frame.seat:
            key = f"seat{table.turn}-{seat.played + seat.count}"
            yield api.evolve(cards.back(key, x, y, width=_CARD), label="")
        label = f"The stock, {counted(table.stock, 'card')}"
        yield api.evolve(cards.back("stock", x, y, width=_CARD), label=label, move=Draw())
    if frame.focus == "stock":
        yield cards.outline("mark", x, y, _MARK, width=_CARD)
    yield api.Text("stock-count", x - 0.62, y + 0.72, str(table.stock), 0.42, _WHITE, bold=True)
    yield api.Text("stock-left", x - 0.62, y + 1.1, "to draw", 0.26, _PALE)

    x, y = _PILE
    for card in table.pile[-2:-1]:
        under = cards.face(card, x - 0.1, y - 0.06, width=_CARD, four_colours=four)
        yield api.evolve(under, label="")
    if table.mover not in (None, frame.seat) and (seat := table.seats[table.mover or 0]).play:
        key = f"seat{table.mover}-{seat.played - 1}"
        yield api.evolve(cards.back(key, x, y, width=_CARD), label="")
    top = cards.face(table.top, x, y, width=_CARD, four_colours=four)
    yield api.evolve(top, label=f"On the pile: {top.label}")

    suit, x, y = cards.SUITS[table.suit], x + _CARD + 1.25, y + 0.62
    badge = [
        api.Circle("suit-disc", 0, 0, 0.48, _PANEL),
        cards.pip(f"suit-{table.suit}", table.suit, 0, 0, 0.56, _WHITE),
        api.Text("suit-name", 0, 0.74, suit.capitalize(), 0.28, _WHITE),
    ]
    yield api.Group("suit", x, y, badge, label=f"The suit to follow: {suit}")
    if table.owed:
        yield api.Text("owed", x, y + 1.08, f"Draw {table.owed}", 0.28, _GOLD, bold=True)
    elif table.actions and len(table.seats) > 2:
        way = "Clockwise" if table.way > 0 else "Anticlockwise"
        yield api.Text("way", x, y + 1.08, way, 0.26, _PALE, label=f"Play goes {way.lower()}")


def _own_line(view: View, frame: api.Frame) -> api.Group:
    table, name = view.table, _name(frame, frame.seat)
    moving = table.turn == frame.seat and not (table.over or frame.outcome)
    held = counted(len(view.hand), "card")
    if table.over and view.hand:
        held += f", {counted(rules.points(view.hand), 'point')}"
    elif table.seats[frame.seat].skipped:
        held = f"Skipped. {held}"
    ink, width = _DARK if moving else _WHITE, WIDTH - 2 * _EDGE
    parts = (
        api.Rect("own-plate", 0, -0.23, width, 0.46, _GOLD if moving else _PANEL, radius=0.14),
        api.Text("own-name", 0.14, 0, _short(name, 22), 0.28, ink, align="left"),
        api.Text("own-count", width - 0.14, 0, held, 0.28, ink, bold=True, align="right"),
    )
    return api.Group("own", _EDGE, _NAME_Y, parts, label=f"{name}{', to play' * moving}: {held}")


def _hand(view: View, frame: api.Frame) -> Iterator[api.Node]:
    """A large hand takes more rows, so that a finger's width of each card shows."""
    ui: Ui = frame.ui
    hand, table, four = sorted_hand(view, ui), view.table, _four_colours(frame)
    rows = 1 + sum(len(hand) > most for most in (8, 18, 33))
    width = (1.5, _CARD, 1.0, 0.8)[rows - 1]
    across, spare = ceil(len(hand) / rows), _HAND_HEIGHT - width * cards.HEIGHT
    step = min(width + 0.08, (WIDTH - 2 * _EDGE - width) / max(across - 1, 1))
    for index, card in enumerate(hand):
        row, place = divmod(index, across)
        x = (WIDTH - width - step * (across - 1)) / 2 + place * step
        y = _HAND_Y + (spare * row / (rows - 1) if rows > 1 else spare / 2)
        fits = frame.active and rules.fits(table, card)
        y -= _LIFT * (fits and rows < 3)
        face = cards.face(card, x, y, width=width, four_colours=four)
        new = frame.active and table.drawn and card == view.hand[-1]
        parts = face.nodes
        if frame.active and not fits:
            tall, radius = width * cards.HEIGHT, width / 10
            shade = api.Rect(f"{card}-shade", 0, 0, width, tall, _DARK, radius=radius, opacity=0.24)
            parts += (shade,)
        if new:
            parts += (api.Circle(f"{card}-new", 0.22 * width, 0.9 * width, 0.07 * width, _MARK),)
        if card == frame.focus or (frame.active and card == ui.cursor):
            parts += (cards.outline(f"{card}-mark", 0, 0, _MARK, width=width),)
        notes = ", fits" * fits + ", just drawn" * new + ", chosen" * (card == ui.cursor)
        yield api.evolve(face, nodes=parts, label=face.label + notes)


def _controls(table: Table, frame: api.Frame) -> tuple[api.Control, ...]:
    if frame.seat < 0:
        return ()
    order, may = "By suit" if frame.ui.by_rank else "By rank", table.may_draw
    draw = f"Draw {min(table.owed, table.stock)}" if table.owed and frame.active and may else "Draw"
    return (
        api.Control("sort", order, icon="sort", keys=("s",), always=True),
        api.Control("pass", "Pass", "primary", enabled=not may, move=Pass(), keys=("x",)),
        api.Control("draw", draw, "primary", enabled=may, move=Draw(), keys=("d",)),
    )


def _message(view: View, frame: api.Frame) -> str:
    table = view.table
    if table.over or frame.outcome:
        return ""
    if not frame.active:
        return f"{_name(frame, table.turn)} is to play."
    if table.owed or any(rules.fits(table, card) for card in view.hand):
        return f"Your turn. Play {rules.wanted(table)}."
    if table.drawn:
        return f"You drew the {cards.name(view.hand[-1])}. Nothing fits, so pass."
    return f"Your turn. Nothing fits, so {'draw a card' if table.stock else 'pass'}."
