"""The deal, the moves and the points."""

from collections.abc import Iterator
from typing import TypeVar

from ludolog import api
from ludolog.api.kit import cards
from ludolog.api.kit.cards import Card

COLUMNS = range(7)
HOME, WASTE, STOCK = 7, 8, 9
"""The piles that are no column. `HOME` is all four foundations."""
KING = 13
SUITS = "".join(cards.SUITS)

Cards = tuple[Card, ...]
Item = TypeVar("Item")


@api.frozen
class Deal:
    """The deck gives the columns from the left, each from its deepest card, and then the stock."""

    deck: tuple[Card, ...]
    draw: int


@api.frozen
class Shift:
    """Moves a card, with those that lie on it, to a column or `HOME`."""

    card: Card
    to: int


@api.frozen
class Turn:
    """Turns cards from the stock, or else turns the waste over."""


@api.frozen
class Finish:
    """The game's own move, which takes every card home."""


Move = Shift | Turn | Finish


@api.frozen
class View:
    """What the player knows.

    Each column has so many cards `down` under its `run`. `homes` has each suit's highest rank.
    `stock` counts its cards, and after the first pass `known` has them, the next one first.
    """

    draw: int
    down: tuple[int, ...]
    runs: tuple[Cards, ...]
    stock: int
    known: Cards = ()
    waste: Cards = ()
    homes: tuple[int, ...] = (0, 0, 0, 0)
    passes: int = 0
    points: int = 0

    @property
    def at_home(self) -> int:
        return sum(self.homes)

    @property
    def knows_stock(self) -> bool:
        return len(self.known) == self.stock


@api.frozen
class State:
    view: View
    buried: tuple[Cards, ...]
    stock: Cards


def start(deal: Deal) -> State:
    if sorted(deal.deck) != sorted(cards.DECK) or deal.draw not in (1, 3):
        raise api.BadPuzzle("A deal has each of the 52 cards once, and draws one or three.")
    columns = [deal.deck[n * (n + 1) // 2 :][: n + 1] for n in COLUMNS]
    view = View(deal.draw, tuple(COLUMNS), tuple(column[-1:] for column in columns), 24)
    return State(view, tuple(column[:-1] for column in columns), deal.deck[28:])


def won(view: View) -> bool:
    return view.at_home == len(cards.DECK)


def foundation(view: View, suit: int) -> Cards:
    return cards.DECK[KING * suit : KING * suit + view.homes[suit]]


def movable(view: View) -> dict[Card, int]:
    """Return the pile of each card that can be picked up."""
    piles = {card: column for column in COLUMNS for card in view.runs[column]}
    piles |= dict.fromkeys(view.waste[-1:], WASTE)
    return piles | {card: HOME for suit in range(4) for card in foundation(view, suit)[-1:]}


def carried(view: View, card: Card, pile: int) -> Cards:
    """Return a card and those that lie on it."""
    return view.runs[pile][view.runs[pile].index(card) :] if pile in COLUMNS else (card,)


def fits(view: View, card: Card, to: int) -> bool:
    rank = cards.rank(card)
    if to == HOME:
        return view.homes[SUITS.index(cards.suit(card))] == rank - 1
    if not view.runs[to]:
        return rank == KING
    under = view.runs[to][-1]
    return cards.rank(under) == rank + 1 and cards.is_red(under) != cards.is_red(card)


def places(view: View, card: Card, pile: int) -> list[int]:
    """List where a card of a pile may go."""
    targets = range(HOME + (len(carried(view, card, pile)) == 1))
    return [to for to in targets if to != pile and fits(view, card, to)]


def shifts(view: View) -> Iterator[tuple[Shift, int]]:
    """Yield each legal shift, with the pile that it leaves."""
    for card, pile in movable(view).items():
        yield from ((Shift(card, to), pile) for to in places(view, card, pile))


def uncovers(view: View, card: Card, pile: int) -> bool:
    """Say whether moving a card turns another face up."""
    return pile in COLUMNS and view.runs[pile][0] == card and view.down[pile] > 0


def is_spare(homes: tuple[int, ...], rank: int, suit: int) -> bool:
    """Say whether no card outside the foundations could need this one to lie on."""
    opposite, twin = min(homes[(suit + 1) % 4], homes[(suit + 3) % 4]), homes[(suit + 2) % 4]
    return rank <= 2 or (opposite >= rank - 1 and twin >= rank - 2)


def spare(view: View, card: Card) -> bool:
    return is_spare(view.homes, cards.rank(card), SUITS.index(cards.suit(card)))


def shifted(view: View, move: Shift, pile: int) -> View:
    """Make a legal shift, and leave face down any card that it uncovers."""
    runs, homes, waste = view.runs, view.homes, view.waste
    load, suit = carried(view, move.card, pile), SUITS.index(cards.suit(move.card))
    if pile == HOME:
        homes, gain = put(homes, suit, homes[suit] - 1), -15
    elif pile == WASTE:
        waste, gain = waste[:-1], 5
    else:
        runs, gain = put(runs, pile, runs[pile][: -len(load)]), 0
    if move.to == HOME:
        homes, gain = put(homes, suit, homes[suit] + 1), 10
    else:
        runs = put(runs, move.to, runs[move.to] + load)
    return api.evolve(view, runs=runs, homes=homes, waste=waste, points=max(view.points + gain, 0))


def turned(view: View, stock: Cards) -> View:
    """Turn from a stock with these cards, or turn the waste over if it has none."""
    if stock:
        waste, known = view.waste + stock[: view.draw], view.known[view.draw :]
        return api.evolve(view, waste=waste, known=known, stock=len(stock[view.draw :]))
    cost = 100 if view.draw == 1 else 20 * (view.passes >= 2)
    again = api.evolve(view, waste=(), known=view.waste, stock=len(view.waste))
    return api.evolve(again, passes=view.passes + 1, points=max(view.points - cost, 0))


def reachable(view: View) -> list[Card]:
    """List the known cards that turning alone brings to the top of the waste."""
    if not view.knows_stock:
        return list(view.waste[-1:])
    talon = view.waste + view.known
    return [talon[place] for place in tops(len(talon), len(view.waste), view.draw)]


def tops(size: int, in_waste: int, draw: int) -> list[int]:
    """List the places in the waste and the stock, as one row, that come to the top in turn."""
    this_pass, next_pass = range(in_waste - 1, size, draw), range(draw - 1, size, draw)
    return [place for place in dict.fromkeys((*this_pass, size - 1, *next_pass)) if place >= 0]


def finishes(view: View) -> bool:
    """Say whether no card of a column is hidden, and all can go straight home."""
    if any(view.down) or won(view):
        return False
    while view.draw > 1 and (view.stock or view.waste):
        ends = ((run[-1], column) for column, run in enumerate(view.runs) if run)
        if end := next((it for it in ends if fits(view, it[0], HOME)), None):
            view = shifted(view, Shift(end[0], HOME), end[1])
            continue
        card = next((it for it in reachable(view) if fits(view, it, HOME)), None)
        if card is None or not view.knows_stock:
            return False
        while view.waste[-1:] != (card,):
            view = turned(view, view.known)
        view = shifted(view, Shift(card, HOME), WASTE)
    return True


def apply(state: State, move: Move) -> State:
    view = state.view
    if isinstance(move, Shift):
        return _shift(state, move)
    if isinstance(move, Turn):
        if not (state.stock or view.waste):
            raise api.IllegalMove("The stock and the waste are empty.")
        stock = state.stock[view.draw :] if state.stock else view.waste
        return State(turned(view, state.stock), state.buried, stock)
    if not finishes(view):
        raise api.IllegalMove("The game finishes by itself, once nothing is hidden.")
    points = view.points + 10 * (len(cards.DECK) - view.at_home)
    end = View(view.draw, view.down, ((),) * 7, 0, (), (), (KING,) * 4, view.passes, points)
    return State(end, state.buried, ())


def _shift(state: State, move: Shift) -> State:
    view, pile = state.view, movable(state.view).get(move.card)
    if pile is None:
        raise api.IllegalMove("That card is not free to move.")
    if move.to not in places(view, move.card, pile):
        raise api.IllegalMove(_refusal(view, move, pile))
    after = shifted(view, move, pile)
    if not uncovers(view, move.card, pile):
        return api.evolve(state, view=after)
    buried = state.buried[pile]
    runs, down = put(after.runs, pile, buried[-1:]), put(view.down, pile, len(buried) - 1)
    after = api.evolve(after, runs=runs, down=down, points=after.points + 5)
    return State(after, put(state.buried, pile, buried[:-1]), state.stock)


def _refusal(view: View, move: Shift, pile: int) -> str:
    if move.to == pile:
        return "The card is there already."
    if move.to == HOME:
        if len(carried(view, move.card, pile)) > 1:
            return "Cards go to the foundations one at a time."
        suit = SUITS.index(cards.suit(move.card))
        return (
            f"That foundation needs the {cards.name(cards.DECK[KING * suit + view.homes[suit]])}."
        )
    if move.to not in COLUMNS:
        return "A card goes to one of the seven columns, or to its foundation."
    if not view.runs[move.to]:
        return "Only a king goes to an empty column."
    under = view.runs[move.to][-1]
    if cards.rank(under) == 1:
        return "Nothing goes on an ace."
    lower = cards.name(cards.DECK[cards.rank(under) - 2]).split()[0]
    return f"The {cards.name(under)} takes a {'black' if cards.is_red(under) else 'red'} {lower}."


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
