"""The deal, the moves, and what each seat knows."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from ludolog import api
from ludolog.api.kit import cards, counted
from ludolog.api.kit.cards import Card

WILD = 8
REVERSE, DRAW_TWO, SKIP = 1, 2, 12
"""The ranks of the action cards."""
RESHUFFLES = 2

Hand = tuple[Card, ...]
Item = TypeVar("Item")


@api.frozen
class Deal:
    """The stock is drawn from its start. `first` is the seat that begins."""

    hands: tuple[Hand, ...]
    starter: Card
    stock: tuple[Card, ...]
    first: int
    actions: bool


@api.frozen
class Play:
    """`suit` is what an eight asks for, and is empty for any other card."""

    card: Card
    suit: str = ""


@api.frozen
class Draw:
    pass


@api.frozen
class Pass:
    pass


@api.frozen
class Shuffle:
    """Chance puts the discards, but for the top one, under the stock in this order."""

    order: tuple[Card, ...]


Move = Play | Draw | Pass | Shuffle


@api.frozen
class Seat:
    """What everybody knows of a player. The fields from `drew` to `skipped` are their last turn.

    `lacks` has the suits that they failed to follow, and `played` counts their cards so far.
    """

    count: int
    drew: int = 0
    play: Play | None = None
    passed: bool = False
    skipped: bool = False
    lacks: str = ""
    played: int = 0


@api.frozen
class Table:
    """What everybody knows.

    `suit` is the one to follow, `way` is 1 or -1, and `owed` counts the cards that twos demand.
    `drawn` says that the seat to move has drawn. `passes` counts those in a row with nothing to
    draw, and `mover` is the seat of the latest move.
    """

    seats: tuple[Seat, ...]
    pile: tuple[Card, ...]
    suit: str
    stock: int
    turn: int
    actions: bool
    way: int = 1
    owed: int = 0
    drawn: bool = False
    passes: int = 0
    reshuffles: int = RESHUFFLES
    mover: int | None = None

    @property
    def top(self) -> Card:
        return self.pile[-1]

    @property
    def over(self) -> bool:
        return self.passes == len(self.seats) or not all(seat.count for seat in self.seats)

    @property
    def must_shuffle(self) -> bool:
        short = self.stock < max(self.owed, 1)
        return short and self.reshuffles > 0 and len(self.pile) > 1 and not self.over

    @property
    def may_draw(self) -> bool:
        return self.stock > 0 and not self.drawn

    def after(self, seat: int) -> int:
        return (seat + self.way) % len(self.seats)


@api.frozen
class State:
    """Each hand is in the order in which its cards came."""

    table: Table
    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]


@api.frozen
class View:
    """`hand` is the viewer's own, with the newest card last. At the end, `shown` has every hand."""

    table: Table
    hand: Hand
    shown: tuple[Hand, ...]


def deal(players: int, actions: bool, rng: Random) -> Deal:
    deck, size = rng.sample(cards.DECK, len(cards.DECK)), 7 if players == 2 else 5
    hands = tuple(tuple(deck.pop() for _ in range(size)) for _ in range(players))
    starter = rng.choice([card for card in deck if cards.rank(card) != WILD])
    deck.remove(starter)
    return Deal(hands, starter, tuple(deck), rng.randrange(players), actions)


def start(setup: Deal) -> State:
    hands = setup.hands
    if not (2 <= len(hands) <= 4 and all(hands) and 0 <= setup.first < len(hands)):
        raise api.BadPuzzle("A deal has 2 to 4 hands with cards in them, and one of those begins.")
    if sorted([*sum(hands, ()), setup.starter, *setup.stock]) != sorted(cards.DECK):
        raise api.BadPuzzle("A deal has each of the 52 cards once.")
    seats, suit = tuple(Seat(len(hand)) for hand in hands), cards.suit(setup.starter)
    table = Table(seats, (setup.starter,), suit, len(setup.stock), setup.first, setup.actions)
    return State(table, hands, setup.stock)


def view(state: State, seat: int) -> View:
    open_hands = state.hands if state.table.over or seat == api.REFEREE else ()
    shown = tuple(tuple(sorted(hand, key=cards.DECK.index)) for hand in open_hands)
    return View(state.table, state.hands[seat] if seat >= 0 else (), shown)


def points(hand: Iterable[Card]) -> int:
    return sum(50 if rank == WILD else min(rank, 10) for rank in map(cards.rank, hand))


def fits(table: Table, card: Card) -> bool:
    rank = cards.rank(card)
    if table.owed:
        return rank == DRAW_TWO
    return rank in (WILD, cards.rank(table.top)) or cards.suit(card) == table.suit


def wanted(table: Table) -> str:
    """Say what may be played, to follow "Play"."""
    if table.owed:
        taken = min(table.owed, table.stock)
        return f"a 2, or draw {counted(taken, 'card')}" if taken else "a 2, or pass"
    suit, rank = cards.SUITS[table.suit][:-1], cards.name(table.top).split()[0]
    if cards.rank(table.top) == WILD:
        return f"a {suit} or an 8"
    return f"a {suit}, {'an' if cards.rank(table.top) == 1 else 'a'} {rank} or an 8"


def legal_moves(seen: View) -> list[Move]:
    plays = [
        Play(card, suit)
        for card in seen.hand
        if fits(seen.table, card)
        for suit in (cards.SUITS if cards.rank(card) == WILD else [""])
    ]
    return [*plays, Draw() if seen.table.may_draw else Pass()]


def apply(state: State, seat: int, move: Move) -> State:
    if isinstance(move, Shuffle) != (seat == api.CHANCE):
        raise api.IllegalMove("The discards are shuffled when the stock runs out, and only then.")
    match move:
        case Play():
            return _play(state, seat, move)
        case Draw():
            return _draw(state, seat)
        case Pass():
            return _pass(state, seat)
    table = state.table
    if sorted(move.order) != sorted(table.pile[:-1]):
        raise api.IllegalMove("A shuffle has all the discards but the top one.")
    stock = state.stock + move.order
    table = api.evolve(table, pile=(table.top,), stock=len(stock), reshuffles=table.reshuffles - 1)
    return State(table, state.hands, stock)


def _play(state: State, seat: int, move: Play) -> State:
    table, hand, card = state.table, state.hands[seat], move.card
    if card not in hand:
        raise api.IllegalMove("You do not hold that card.")
    if not fits(table, card):
        raise api.IllegalMove(f"The {cards.name(card)} does not fit. Play {wanted(table)}.")
    if move.suit not in (cards.SUITS if cards.rank(card) == WILD else [""]):
        raise api.IllegalMove("An 8 names a suit (C, D, H or S), and no other card does.")
    old, action = table.seats[seat], cards.rank(card) if table.actions and len(hand) > 1 else 0
    lacks = old.lacks.replace(cards.suit(card), "")
    player = Seat(old.count - 1, int(table.drawn), move, lacks=lacks, played=old.played + 1)
    table = api.evolve(
        _end_turn(api.evolve(table, way=-table.way) if action == REVERSE else table, player),
        pile=(*table.pile, card),
        suit=move.suit or cards.suit(card),
        owed=table.owed + 2 if action == DRAW_TWO else 0,
    )
    if action == SKIP:
        old = table.seats[table.turn]
        skipped = Seat(old.count, skipped=True, lacks=old.lacks, played=old.played)
        table = api.evolve(_end_turn(table, skipped), mover=seat)
    rest = tuple(other for other in hand if other != card)
    return State(table, _put(state.hands, seat, rest), state.stock)


def _draw(state: State, seat: int) -> State:
    table = state.table
    if not table.may_draw:
        why = "You have drawn" if table.drawn else "The stock is empty"
        raise api.IllegalMove(f"{why}. Play a card or pass.")
    taken, old = state.stock[: table.owed or 1], table.seats[seat]
    lacks = "" if table.owed else _lacking(table, old)
    player = Seat(old.count + len(taken), len(taken), lacks=lacks, played=old.played)
    if table.owed:
        table = _end_turn(table, player)
    else:
        table = api.evolve(table, seats=_put(table.seats, seat, player), drawn=True, mover=seat)
    hands, stock = _put(state.hands, seat, state.hands[seat] + taken), state.stock[len(taken) :]
    return State(api.evolve(table, stock=len(stock)), hands, stock)


def _pass(state: State, seat: int) -> State:
    table, old = state.table, state.table.seats[seat]
    if table.may_draw:
        raise api.IllegalMove("Draw before you pass.")
    lacks = old.lacks if table.owed else _lacking(table, old)
    player = Seat(old.count, int(table.drawn), passed=True, lacks=lacks, played=old.played)
    passes = 0 if table.drawn or table.owed else table.passes + 1
    return api.evolve(state, table=api.evolve(_end_turn(table, player), passes=passes))


def _lacking(table: Table, player: Seat) -> str:
    return player.lacks.replace(table.suit, "") + table.suit


def _end_turn(table: Table, player: Seat) -> Table:
    seat = table.turn
    seats, turn = _put(table.seats, seat, player), table.after(seat)
    return api.evolve(table, seats=seats, turn=turn, owed=0, drawn=False, passes=0, mover=seat)


def _put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def lowest(state: State, seats: Iterable[int]) -> tuple[int, ...]:
    """Return those of some seats whose hands have the fewest points."""
    held = {seat: points(state.hands[seat]) for seat in seats}
    return tuple(seat for seat in held if held[seat] == min(held.values()))


def outcome(state: State) -> api.Outcome | None:
    if not state.table.over:
        return None
    winners, held = lowest(state, range(len(state.hands))), [*map(points, state.hands)]
    least = held[winners[0]]
    if len(winners) == len(held):
        return api.Outcome((), "Everybody passed, and the hands are worth the same.")
    won = sum(other - least for other in held)
    scores = tuple(api.Score("points", "Most points", won, "high", seat=seat) for seat in winners)
    how = "Everybody passed, so the lowest hand scores" if least else "Going out scores"
    return api.Outcome(winners, f"{how} {counted(won, 'point')}.", scores=scores)
