"""The game as text: the notation, the history and the diagram."""

import re
from itertools import zip_longest

from ludolog import api
from ludolog.api.kit import cards
from ludolog_klondike import rules
from ludolog_klondike.rules import COLUMNS, HOME, WASTE, Finish, Move, Shift, Turn, View


def write_move(move: Move) -> str:
    if isinstance(move, Shift):
        return f"{move.card}:{'F' if move.to == HOME else move.to + 1}"
    return "turn" if isinstance(move, Turn) else "finish"


def read_move(text: str) -> Move:
    if text.lower() in ("turn", "finish"):
        return Turn() if text.lower() == "turn" else Finish()
    if found := re.fullmatch("(.*):([1-7F])", text.upper()):
        return Shift(cards.read(found[1]), "1234567F".index(found[2]))
    forms = "turn, or a card and its place: QH:3 for a column, AS:F for the foundation"
    raise api.MalformedMove(f"{text!r:.40} is not a move. Write {forms}.")


def destination(view: View, to: int) -> str:
    if to == HOME:
        return "to its foundation"
    return f"onto the {cards.name(view.runs[to][-1])}" if view.runs[to] else f"to column {to + 1}"


def describe(before: View, move: Move, after: View) -> str:
    if isinstance(move, Finish):
        return "The rest go to the foundations"
    if isinstance(move, Turn):
        return (
            f"Turned the {cards.name(after.waste[-1])}" if after.waste else "Turned the waste over"
        )
    ups = (after.runs[it][0] for it in COLUMNS if after.down[it] < before.down[it])
    shows = "".join(f", showing the {cards.name(card)}" for card in ups)
    return f"{cards.name(move.card).capitalize()} {destination(before, move.to)}{shows}"


def pile_name(pile: int) -> str:
    return f"column {pile + 1}" if pile in COLUMNS else "waste" if pile == WASTE else "foundation"


def diagram(view: View) -> str:
    homes = " ".join((rules.foundation(view, suit) or ("--",))[-1] for suit in range(4))
    waste = " ".join(view.waste[-view.draw :]) or "--"
    columns = [(str(it + 1), *["##"] * view.down[it], *view.runs[it]) for it in COLUMNS]
    rows = (" ".join(it.rjust(3) for it in row) for row in zip_longest(*columns, fillvalue=""))
    head = f"Stock: {view.stock}   Waste: {waste}   Foundations: {homes}"
    return "\n".join([head, *map(str.rstrip, rows)])
