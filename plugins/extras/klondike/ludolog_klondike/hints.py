"""Hints, from the view alone.

Each one is a gain that cannot be lost again (a card turned up, one out of the waste, one home), or
the first move of a shortest way to a gain. So following them never goes round in a circle.
"""

from collections.abc import Callable, Sequence

from ludolog import api
from ludolog.api.kit import cards, counted
from ludolog.api.kit.cards import Card
from ludolog_klondike import rules
from ludolog_klondike.rules import COLUMNS, HOME, STOCK, WASTE, Shift, Turn, View
from ludolog_klondike.words import destination

STUCK = "No useful move is left. Undo some moves, or give up from the menu."
_MOST_POSITIONS = 500

Way = list[tuple[Shift, int]]
"""Shifts, each with the pile that it leaves."""


@api.frozen
class Mark:
    """What a hint points at: a card, if any, and the pile to play on."""

    card: Card | None
    to: int


def hint(view: View, work: api.Work) -> api.Hint:
    for move, _ in rules.shifts(view):
        if move.to == HOME and rules.spare(view, move.card):
            return _shift(view, move, "No other card needs to lie on it.")
    if way := _to_new_card(view, view.waste[-1:], work):
        return _shift(view, way[0][0], _why(view, way))
    if not view.knows_stock:
        return _turn(view, f"You have yet to see {counted(view.stock, 'card')} of it.")
    coming = rules.reachable(view)
    if way := _to_new_card(view, coming, work):
        return _turn(view, f"The {cards.name(way[-1][0].card)} will come up, and can be played.")
    homeward = _to_home(view, work)
    if homeward:
        card = cards.name(homeward[-1][0].card)
        why = f"That frees the {card} for its foundation."
        return _shift(view, homeward[0][0], why if homeward[1:] else "Nothing else gains a card.")
    unsure = "No move that gains a card is in sight. Try to rearrange the columns, or undo."
    return api.Hint((api.Clue(unsure if way is None or homeward is None else STUCK),))


def is_stuck(view: View, work: api.Work) -> bool:
    """Say whether it is certain that no card can be turned up, leave the stock, or go home."""
    if not view.knows_stock:
        return False
    return _to_new_card(view, rules.reachable(view), work) == _to_home(view, work) == []


def _shift(view: View, move: Shift, why: str) -> api.Hint:
    text = f"Move the {cards.name(move.card)} {destination(view, move.to)}. {why}"
    return api.Hint((api.Clue(text, Mark(move.card, move.to)),), (move,))


def _turn(view: View, why: str) -> api.Hint:
    text = f"{'Turn the stock' if view.stock else 'Turn the waste over'}. {why}"
    return api.Hint((api.Clue(text, Mark(None, STOCK)),), (Turn(),))


def _why(view: View, way: Way) -> str:
    move, pile = way[-1]
    if way[1:]:
        gain = "can leave the waste" if pile == WASTE else "can move and turn a card up"
        later = "Then" if len(way) == 2 else f"After {counted(len(way) - 2, 'more move')},"
        return f"{later} the {cards.name(move.card)} {gain}."
    if pile != WASTE:
        return f"That turns a card up, in a column that hides {view.down[pile]}."
    after = rules.shifted(view, move, pile)
    if freed := [it for it, pile in rules.shifts(after) if rules.uncovers(after, it.card, pile)]:
        return f"Then the {cards.name(freed[0].card)} can move and turn a card up."
    return "That brings it out of the waste and into play."


def _to_new_card(view: View, waste: Sequence[Card], work: api.Work) -> Way | None:
    """Find a shortest way to turn a card up, or else to play one of some cards from the waste."""

    def gain(now: View, shifts: Way) -> Way:
        ups = [(move, pile) for move, pile in shifts if rules.uncovers(now, move.card, pile)]
        ups.sort(key=lambda up: -now.down[up[1]])
        plays = [(Shift(it, to), WASTE) for it in waste for to in rules.places(now, it, WASTE)]
        return (ups or plays)[:1]

    return _search(view, gain, work, back=True)


def _to_home(view: View, work: api.Work) -> Way | None:
    return _search(view, lambda _, shifts: [it for it in shifts if it[0].to == HOME][:1], work)


def _search(
    view: View, gain: Callable[[View, Way], Way], work: api.Work, back: bool = False
) -> Way | None:
    """Rearrange the columns, breadth first. Return `[]` if nothing gains, or `None` at the limit.

    With `back`, cards may leave the foundations. The limit is tested between whole layers, so that
    a way that was found is found again from its next position.
    """
    seen, layer = {view.runs}, [(view, Way())]
    while layer:
        if len(seen) > _MOST_POSITIONS:
            return None
        following = []
        for now, way in layer:
            work.progress()
            shifts = [it for it in rules.shifts(now) if _rearranges(now, *it, back)]
            if last := gain(now, shifts):
                return way + last
            for move, pile in shifts:
                after = rules.shifted(now, move, pile)
                if after.runs not in seen:
                    seen.add(after.runs)
                    following.append((after, [*way, (move, pile)]))
        layer = following
    return []


def _rearranges(view: View, move: Shift, pile: int, back: bool) -> bool:
    if pile not in COLUMNS:
        return pile == HOME and back and not rules.spare(view, move.card)
    return move.to == HOME or bool(view.runs[move.to]) or view.down[pile] > 0
