"""Crazy Eights as the host sees it."""

from collections.abc import Sequence
from random import Random

from ludolog import api
from ludolog.api.kit import cards
from ludolog_crazy_eights import gestures, rules, scene, strategy, words
from ludolog_crazy_eights.disguise import Line, disguise
from ludolog_crazy_eights.rules import Deal, Draw, Move, Pass, Play, Shuffle, State, View

HELP = """\
Be the first to play all your cards. Tap a card of the pile's suit or rank to play it. An 8 fits \
on anything, and you name the suit that must follow.

# Drawing and passing

You may draw one card in your turn, even if you could play. Then play any card that fits, or pass. \
When the stock runs out, the discards are shuffled to make a new one, twice at most. With no \
stock, you pass without drawing.

# Winning

Whoever goes out scores the cards that the others hold: 50 for an 8, 10 for a jack, queen or king, \
1 for an ace, and its number for any other. If there is no stock and everybody passes in a row, \
the hand with the fewest points wins.

# Action cards

With this option, a queen skips the next player and an ace turns the order of play round. After a \
2, the next player draws two cards and loses the turn, or plays another 2 to pass on the total.

# Keys

The arrows choose a card and Enter plays it. D draws, X passes and S sorts. C, D, H and S name a \
suit."""


class CrazyEights(api.Game):
    info = api.Info(
        id="crazy-eights",
        title="Crazy Eights",
        tagline="Match the suit or the rank",
        help=HELP,
        seats=2,
        most_seats=4,
        options=(
            api.Option(
                "actions", "Rules", {False: "Classic", True: "Action cards"}, False, quiet=True
            ),
        ),
        preferences=(
            api.Option(
                "four_colours", "Suits", {False: "Two colours", True: "Four colours"}, False
            ),
        ),
        pace=0.9,
        api_version=2,
    )
    setup_type = Deal
    view_type = View
    moves = {"play": Play, "draw": Draw, "pass": Pass, "shuffle": Shuffle}
    first_ui = gestures.Ui()

    def generate(self, options: api.Options, rng: Random, work: api.Work) -> Deal:
        return rules.deal(options["players"], options["actions"], rng)

    def start(self, setup: Deal) -> State:
        return rules.start(setup)

    def turn(self, state: State) -> int:
        return api.CHANCE if state.table.must_shuffle else state.table.turn

    def chance(self, state: State, rng: Random) -> Shuffle:
        discards = state.table.pile[:-1]
        return Shuffle(tuple(rng.sample(discards, len(discards))))

    def apply(self, state: State, seat: int, move: Move) -> State:
        return rules.apply(state, seat, move)

    def outcome(self, state: State, tally: int) -> api.Outcome | None:
        return rules.outcome(state)

    def concede(self, state: State, seat: int) -> api.Outcome:
        others = [other for other in range(len(state.hands)) if other != seat]
        why = "Of the other hands, the lowest wins." if len(others) > 1 else ""
        return api.Outcome(rules.lowest(state, others), why)

    def view(self, state: State, seat: int) -> View:
        return rules.view(state, seat)

    def disguise(self, setup: Deal, moves: Line, seat: int, rng: Random) -> tuple[Deal, Line]:
        return disguise(setup, moves, seat, rng)

    def legal_moves(self, view: View, seat: int) -> Sequence[Move]:
        return rules.legal_moves(view)

    def bot(self, view: View, seat: int, options: api.Options, rng: Random, work: api.Work) -> Move:
        return strategy.best(view)

    def hint(self, view: View, seat: int, work: api.Work) -> api.Hint:
        return strategy.hint(view)

    def scene(self, view: View, frame: api.Frame) -> api.Scene:
        return scene.scene(view, frame)

    def interact(self, view: View, frame: api.Frame, gesture: api.Gesture) -> api.Reaction | None:
        return gestures.interact(view, frame.ui, gesture)

    def sound(self, before: View, after: View) -> api.Sound:
        old, new = before.table, after.table
        if new.top == old.top:
            return api.Sound.MISS
        special = new.owed or cards.rank(new.top) == rules.WILD
        return api.Sound.HIT if special else api.Sound.PLACE

    def progress(self, view: View) -> float:
        return max(seat.played / (seat.played + seat.count) for seat in view.table.seats)

    def describe(self, before: View, seat: int, move: Move, after: View) -> str:
        return words.describe(before.table, move, after.table)

    def write_move(self, move: Move) -> str:
        return words.write_move(move)

    def read_move(self, view: View, text: str) -> Move:
        return words.read_move(text)

    def diagram(self, view: View) -> str:
        return words.diagram(view)
