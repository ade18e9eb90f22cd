"""Picks a move from what a seat knows, and says why: for the computer and for hints."""

from ludolog import api
from ludolog.api.kit import cards, counted
from ludolog_crazy_eights import rules
from ludolog_crazy_eights.rules import DRAW_TWO, REVERSE, SKIP, WILD, Move, Play, View


def best(view: View) -> Move:
    *plays, otherwise = rules.legal_moves(view)
    worth = {play: _worth(view, play) for play in plays if isinstance(play, Play)}
    return max(worth, key=worth.__getitem__) if worth else otherwise


def hint(view: View) -> api.Hint:
    move, table = best(view), view.table
    if isinstance(move, Play):
        naming = f" and name {cards.SUITS[move.suit]}" if move.suit else ""
        clue = api.Clue(f"Play the {cards.name(move.card)}{naming}. {_why(view, move)}", move.card)
    elif table.may_draw:
        why = "You have no 2 to pass it on" if table.owed else "None of your cards fits"
        clue = api.Clue(f"{why}, so draw.", "stock")
    else:
        clue = api.Clue("None of your cards fits, and you cannot draw now, so pass.")
    return api.Hint((clue,), (move,))


def _worth(view: View, play: Play) -> float:
    """Weigh what a play leaves: cards to follow it with, and few for the next player."""
    table, rank, suit = view.table, cards.rank(play.card), _suit(play)
    rest = [card for card in view.hand if card != play.card and cards.rank(card) != WILD]
    known = {*view.hand, *table.pile}
    unseen = sum(cards.suit(card) == suit for card in cards.DECK if card not in known)
    rival = table.seats[table.after(table.turn)]
    worth = 3.0 * _followers(view, play) - 0.4 * unseen + 0.02 * rules.points([play.card])
    worth += 6 * (suit in rival.lacks)
    # A card whose rank is in the hand twice is a way into another suit, and so worth keeping.
    worth -= sum(cards.rank(card) == rank for card in rest)
    if table.actions and rank in (DRAW_TWO, SKIP):
        worth += 8 if rival.count <= 2 else 2
    return worth - 100 * (rank == WILD)


def _why(view: View, play: Play) -> str:
    table, rank, suit = view.table, cards.rank(play.card), _suit(play)
    rival, more = table.seats[table.after(table.turn)], _followers(view, play)
    fitting = [card for card in view.hand if rules.fits(table, card)]
    action = rank if table.actions else 0
    if len(view.hand) == 1:
        return "It is your last card."
    if action == DRAW_TWO:
        return f"The next player must then play a 2 or draw {table.owed + 2}."
    if action == SKIP:
        return f"It skips the next player, who has {counted(rival.count, 'card')}."
    if len(fitting) == 1 and rank != WILD:
        return "It is your only card that fits."
    if rank == WILD:
        saving = "Nothing but an 8 fits. "
    else:
        saving = "That saves your 8 for later. " * any(cards.rank(it) == WILD for it in fitting)
    if suit in rival.lacks and not (action == REVERSE and len(table.seats) > 2):
        return f"{saving}The next player has failed to follow {cards.SUITS[suit]}."
    if more:
        return f"{saving}You keep {counted(more, cards.SUITS[suit][:-1])} to follow it with."
    gone = sum(cards.suit(card) == suit for card in {*view.hand, *table.pile})
    return f"{saving}The others can hold at most {counted(13 - gone, cards.SUITS[suit][:-1])}."


def _suit(play: Play) -> str:
    return play.suit or cards.suit(play.card)


def _followers(view: View, play: Play) -> int:
    rest = (card for card in view.hand if card != play.card and cards.rank(card) != WILD)
    return sum(cards.suit(card) == _suit(play) for card in rest)
