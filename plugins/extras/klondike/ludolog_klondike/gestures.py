"""What taps, drags and keys do."""

from math import dist

from ludolog import api
from ludolog.api.kit import cards
from ludolog.api.kit.cards import Card
from ludolog_klondike import rules
from ludolog_klondike.layout import Layout
from ludolog_klondike.rules import COLUMNS, HOME, STOCK, WASTE, Shift, Turn, View

_LEAST_DRAG = 0.45
_REACH = 0.55
"""How far beside a pile the middle of a dropped card may be."""


@api.frozen
class Ui:
    """`tapped` is the pile of the last tap and the card that it moved, and `held` a dragged card
    with how far it has come. The keys' `cursor` is a pile and a place among its free cards."""

    tapped: tuple[int, Card] | None = None
    held: tuple[Card, float, float] | None = None
    cursor: tuple[int, int] | None = None


def layout_of(view: View, frame: api.Frame) -> Layout:
    return Layout(view, frame.preferences.get("hand") == "left")


def interact(view: View, frame: api.Frame, gesture: api.Gesture) -> api.Reaction | None:
    layout = layout_of(view, frame)
    match gesture:
        case api.Tap():
            return _tap(layout, gesture)
        case api.DoubleTap():
            return _second_tap(layout, frame.ui, gesture.at)
        case api.Drag():
            return _drag(layout, gesture)
        case api.Key():
            return _key(layout, frame.ui, gesture.name)
    return None


def best_place(view: View, card: Card, pile: int) -> int | None:
    """Send a card home, unless it gains as much in a column and may be needed there.

    Of two columns it takes the next to the right, so that a further tap tries the other.
    """
    places = rules.places(view, card, pile)
    columns = sorted((to for to in places if to != HOME), key=lambda to: (to <= pile, to))
    gains = pile == WASTE or rules.uncovers(view, card, pile)
    if HOME in places and (rules.spare(view, card) or not (columns and gains)):
        return HOME
    return columns[0] if columns else None


def _picked(layout: Layout, tap: api.Tap) -> tuple[Card | None, int]:
    """Any part of the waste stands for its top card."""
    view, pile = layout.view, layout.pile_at(tap.x, tap.y)
    card = view.waste[-1] if tap.node in view.waste else tap.node
    return card if card and rules.movable(view).get(card) == pile else None, pile


def _tap(layout: Layout, tap: api.Tap) -> api.Reaction:
    card, pile = _picked(layout, tap)
    if pile == STOCK:
        return api.Reaction(ui=Ui(), moves=(Turn(),))
    if card is None:
        return api.Reaction(ui=Ui())
    reaction = _send(layout.view, card, pile)
    return api.evolve(reaction, ui=Ui(tapped=(pile, card) if reaction.moves else None))


def _send(view: View, card: Card, pile: int) -> api.Reaction:
    to = best_place(view, card, pile)
    if to is None:
        return api.Reaction(message=f"The {cards.name(card)} has nowhere to go.")
    return api.Reaction(moves=(Shift(card, to),))


def _second_tap(layout: Layout, ui: Ui, tap: api.Tap) -> api.Reaction | None:
    """The first tap has moved its card already, so this one is about that card, and never about
    the one that now lies under the finger. Where the first moved none, it is a plain tap."""
    if ui.tapped is None or ui.tapped[0] != layout.pile_at(tap.x, tap.y):
        return None
    (pile, card), view = ui.tapped, layout.view
    now = rules.movable(view).get(card)
    goes = pile != HOME and now is not None and HOME in rules.places(view, card, now)
    return api.Reaction(ui=Ui(), moves=(Shift(card, HOME),) if goes else ())


def _drag(layout: Layout, drag: api.Drag) -> api.Reaction:
    card, pile = _picked(layout, drag.start)
    dx, dy = drag.x - drag.start.x, drag.y - drag.start.y
    if card is None:
        return api.Reaction(ui=Ui(), moves=(Turn(),) if drag.done and pile == STOCK else ())
    if not drag.done:
        return api.Reaction(ui=Ui(held=(card, dx, dy)))
    x, y = layout.corners[card]
    x, y = x + dx + 0.5, y + dy + cards.HEIGHT / 2
    under = layout.pile_at(x, y)
    if dist((dx, dy), (0, 0)) < _LEAST_DRAG or under == pile:
        return api.Reaction(ui=Ui())
    # A pile that takes the card wins over a nearer one that does not.
    near = [under, layout.pile_at(drag.x, drag.y)]
    near += [layout.pile_at(x + side, y + up) for up in (0, -_REACH) for side in (-_REACH, _REACH)]
    places = rules.places(layout.view, card, pile)
    to = next((it for it in near if it in places), under)
    return api.Reaction(ui=Ui(), moves=(Shift(card, to),) if to <= HOME else ())


def free_cards(view: View, pile: int) -> list[Card]:
    return [card for card, where in rules.movable(view).items() if where == pile]


def under_cursor(view: View, cursor: tuple[int, int]) -> Card | None:
    free = free_cards(view, cursor[0])
    return free[cursor[1] % len(free)] if free else None


def _key(layout: Layout, ui: Ui, name: str) -> api.Reaction | None:
    view, (pile, place) = layout.view, ui.cursor or (WASTE, -1)
    card, here = under_cursor(view, (pile, place)), Ui(cursor=(pile, place))
    if name == "space" or (name == "enter" and pile == STOCK):
        return api.Reaction(ui=here, moves=(Turn(),))
    if name in ("left", "right") and ui.cursor:
        ring = [*sorted((HOME, WASTE, STOCK), key=layout.top), *COLUMNS]
        pile = ring[(ring.index(pile) + (1 if name == "right" else -1)) % len(ring)]
        return api.Reaction(ui=Ui(cursor=(pile, -1)))
    if name in ("up", "down") and ui.cursor:
        return api.Reaction(ui=Ui(cursor=(pile, place + (1 if name == "down" else -1))))
    if name not in ("left", "right", "up", "down", "enter", *"1234567f"):
        return None
    if card is None or ui.cursor is None:
        return api.Reaction(ui=here)
    there = Ui(cursor=(pile, -1))
    if name == "enter":
        return api.evolve(_send(view, card, pile), ui=there)
    return api.Reaction(ui=there, moves=(Shift(card, "1234567f".index(name)),))
