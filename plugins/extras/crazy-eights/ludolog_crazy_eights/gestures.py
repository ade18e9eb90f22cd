"""What taps and keys do."""

from ludolog import api
from ludolog.api.kit import cards
from ludolog.api.kit.cards import Card
from ludolog_crazy_eights import rules
from ludolog_crazy_eights.rules import WILD, Play, View


@api.frozen
class Ui:
    by_rank: bool = False
    cursor: Card | None = None


def sorted_hand(view: View, ui: Ui) -> list[Card]:
    by_suit = sorted(view.hand, key=cards.DECK.index)
    return sorted(by_suit, key=cards.rank) if ui.by_rank else by_suit


def interact(view: View, ui: Ui, gesture: api.Gesture) -> api.Reaction | None:
    match gesture:
        case api.Press("sort"):
            return api.Reaction(ui=api.evolve(ui, by_rank=not ui.by_rank))
        case api.Tap(node=str(card)) | api.Swipe("up", api.Tap(node=str(card))):
            return _play(view, api.evolve(ui, cursor=None), card) if card in view.hand else None
        case api.Key("enter" | "space") if ui.cursor and ui.cursor in view.hand:
            return _play(view, ui, ui.cursor)
        case api.Key("left" | "right" | "up" | "down" | "enter" | "space" as name):
            return api.Reaction(ui=api.evolve(ui, cursor=_step(view, ui, name in ("left", "up"))))
    return None


def _step(view: View, ui: Ui, backwards: bool) -> Card:
    """Return the next card that fits, or simply the next if none does."""
    hand = sorted_hand(view, ui)[:: -1 if backwards else 1]
    after = hand.index(ui.cursor) + 1 if ui.cursor in hand else 0
    ahead = hand[after:] + hand[:after]
    return next((card for card in ahead if rules.fits(view.table, card)), ahead[0])


def _play(view: View, ui: Ui, card: Card) -> api.Reaction:
    if cards.rank(card) != WILD:
        return api.Reaction(ui=ui, moves=(Play(card),))
    if len(view.hand) == 1 or not rules.fits(view.table, card):  # The suit cannot matter.
        return api.Reaction(ui=ui, moves=(Play(card, cards.suit(card)),))
    # On a phone the question covers the hand, so each choice says how many of its suit are held.
    held = [cards.suit(other) for other in view.hand if cards.rank(other) != WILD]
    suits = tuple(
        api.Control(
            name,
            f"{name.capitalize()} ({held.count(suit)})",
            icon=f"cards-{name[:-1]}",
            move=Play(card, suit),
            keys=(suit.lower(),),
        )
        for suit, name in cards.SUITS.items()
    )
    return api.Reaction(ui=ui, request=api.Ask("Which suit must follow?", suits))
