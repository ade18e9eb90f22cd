"""The game, and positions that are written out."""

from ludolog.api import CHANCE, Work
from ludolog.api.kit import cards
from tests.extras.loading import imported

GAME, rules, solver, layout = imported("klondike", "rules", "solver", "layout")


def dealt(tops, stock="", draw=1):
    """Each column ends with the cards that are given for it, and the stock begins with its own."""
    columns, stock = [column.split("/") for column in tops.split()], stock.split()
    rest = [card for card in cards.DECK if card not in sum(columns, stock)]
    deck = []
    for size, column in enumerate(columns, 1):
        deck += [rest.pop() for _ in range(size - len(column))] + column
    return rules.Deal((*deck, *stock, *rest), draw)


def position(*columns, waste="", stock="", homes=(0, 0, 0, 0), draw=1):
    """A column is written "9C 3D|8H 7S", with its hidden cards first. The stock has been seen."""
    parts = [column.rpartition("|") for column in (*columns, *[""] * 7)[:7]]
    buried, runs = (tuple(tuple(part[n].split()) for part in parts) for n in (0, 2))
    stock, down = tuple(stock.split()), tuple(map(len, buried))
    view = rules.View(draw, down, runs, len(stock), stock, tuple(waste.split()), homes, 1)
    return rules.State(view, buried, stock)


def play(state, move):
    """Make a move, and the finish if it follows."""
    state = GAME.apply(state, 0, move)
    if GAME.turn(state) == CHANCE:
        return GAME.apply(state, CHANCE, GAME.chance(state, None))
    return state


def after(state, moves):
    for text in moves.split():
        state = play(state, GAME.read_move(state.view, text))
    return state


def hinted(deal):
    """Yield each state that following the hints leads to, until they have no move."""
    state = GAME.start(deal)
    while not GAME.outcome(state, 0) and (moves := GAME.hint(state.view, 0, Work()).moves):
        yield (state := play(state, *moves))
