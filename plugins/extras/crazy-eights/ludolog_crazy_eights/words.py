"""The game as text: the notation, the history and the diagram."""

from ludolog import api
from ludolog.api.kit import cards, counted
from ludolog_crazy_eights import rules
from ludolog_crazy_eights.rules import Draw, Move, Pass, Play, Seat, Shuffle, Table, View


def write_move(move: Move) -> str:
    match move:
        case Play(card, suit):
            return f"{card}:{suit}" if suit else card
        case Shuffle(order):
            return f"shuffle:{','.join(order)}"
    return "draw" if isinstance(move, Draw) else "pass"


def read_move(text: str) -> Move:
    first, _, rest = text.upper().partition(":")
    if first == "SHUFFLE":
        return Shuffle(tuple(map(cards.read, rest.split(","))))
    if first in ("DRAW", "PASS") and not rest:
        return Draw() if first == "DRAW" else Pass()
    try:
        return Play(cards.read(first), rest)
    except api.MalformedMove:
        forms = "a card such as QH, an 8 with its suit such as 8C:H, draw or pass"
        raise api.MalformedMove(f"{text!r:.40} is not a move. Write {forms}.") from None


def describe(before: Table, move: Move, after: Table) -> str:
    match move:
        case Play(card, suit):
            naming = f", naming {cards.SUITS[suit]}" if suit and not after.over else ""
            return cards.name(card).capitalize() + naming
        case Draw():
            return f"Drew {counted(before.stock - after.stock, 'card')}"
        case Pass():
            return "Passed"
    return "The discards are shuffled into the stock"


def last_turn(seat: Seat) -> str:
    """Say in a few letters what a player last did. A card that they played is shown beside it."""
    if seat.play and seat.play.suit and seat.count:
        return f"Named {cards.SUITS[seat.play.suit]}"
    if seat.play or seat.passed:
        deed = "played" if seat.play else "passed"
        return f"Drew and {deed}" if seat.drew else deed.capitalize()
    if seat.skipped:
        return "Was skipped"
    return f"Drew {counted(seat.drew, 'card')}" if seat.drew else ""


def summary(seat: Seat) -> str:
    card = f" ({cards.name(seat.play.card)})" if seat.play else ""
    return f"{counted(seat.count, 'card')}. {last_turn(seat)}{card}".strip()


def diagram(view: View) -> str:
    table = view.table
    lines = [f"Pile: {table.top}   Stock: {table.stock}"]
    for number, seat in enumerate(table.seats):
        mark = ">" if number == table.turn and not table.over else " "
        shown = " ".join(view.shown[number]) if view.shown else ""
        lines.append(f"{mark} Seat {number}: {summary(seat)} {shown}".rstrip())
    if view.hand:
        lines.append(f"Your hand: {' '.join(sorted(view.hand, key=cards.DECK.index))}")
    return "\n".join(lines if table.over else [*lines, f"To play: {rules.wanted(table)}"])
