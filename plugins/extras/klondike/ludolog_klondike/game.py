"""Klondike as the host sees it."""

from collections.abc import Sequence
from random import Random

from ludolog import api
from ludolog.api.kit import cards, counted
from ludolog_klondike import gestures, hints, rules, scene, words
from ludolog_klondike.review import out_of_play, review
from ludolog_klondike.rules import Deal, Finish, Move, Shift, State, Turn, View

Line = Sequence[tuple[int, Move]]

HELP = """\
Build the four foundations by suit, from ace to king. In the columns, build downwards in \
alternating colours. A run moves as one, and only a king goes to an empty column.

Tap a card to send it to the best place, double-tap it for its foundation, or drag it where you \
want it. Tap the stock to turn one card or three, as often as you like. Once nothing is hidden \
and every card can go straight to its foundation, the game finishes by itself.

# Deals

A winnable deal is one that the computer has won, seeing every card. You may need to undo to find \
the way, and undo costs no ranking here. Hints know only what you have seen.

# Points

10 for a card to a foundation, 5 for one from the waste to a column, and 5 for turning one up in a \
column. A card back from a foundation costs 15. Turning the waste over costs 100 when you draw \
one. When you draw three it is free twice, and then costs 20.

# Keys

Space turns the stock. Left and Right choose a pile, and Up and Down a card in it. Enter sends the \
card to the best place, 1 to 7 to that column, and F to its foundation."""


class Klondike(api.Game):
    info = api.Info(
        id="klondike",
        title="Klondike",
        tagline="The classic solitaire",
        help=HELP,
        options=(
            api.Option("draw", "Draw", {1: "Draw one", 3: "Draw three"}, 1),
            api.Option("deal", "Deal", {"winnable": "Winnable", "random": "Random"}, "winnable"),
        ),
        preferences=(
            api.Option("hand", "Layout", {"right": "Right-handed", "left": "Left-handed"}, "right"),
        ),
        free_undo=True,
        api_version=2,
    )
    setup_type = Deal
    view_type = View
    moves = {"shift": Shift, "turn": Turn, "finish": Finish}
    first_ui = gestures.Ui()

    def generate(self, options: api.Options, rng: Random, work: api.Work) -> Deal:
        from ludolog_klondike import solver

        if options["deal"] == "random":
            return solver.shuffled(options["draw"], rng)
        return solver.winnable(options["draw"], rng, work)

    def start(self, setup: Deal) -> State:
        return rules.start(setup)

    def turn(self, state: State) -> int:
        return api.CHANCE if rules.finishes(state.view) else 0

    def chance(self, state: State, rng: Random) -> Finish:
        return Finish()

    def apply(self, state: State, seat: int, move: Move) -> State:
        if isinstance(move, Finish) != (seat == api.CHANCE):
            raise api.IllegalMove("The game finishes by itself, once nothing is hidden.")
        return rules.apply(state, move)

    def tally(self, tally: int, before: State, seat: int, move: Move, after: State) -> int:
        return tally + (after.view.at_home - before.view.at_home if seat == api.CHANCE else 1)

    def outcome(self, state: State, tally: int) -> api.Outcome | None:
        if not rules.won(state.view):
            return None
        scores = _points(state.view), api.Score("moves", "Fewest moves", tally)
        return api.Outcome(scores=scores, timed=True)

    def concede(self, state: State, seat: int) -> api.Outcome:
        text = f"{counted(state.view.at_home, 'card')} of 52 reached the foundations."
        return api.Outcome((), text, scores=(_points(state.view),))

    def view(self, state: State, seat: int) -> View:
        return state.view

    def disguise(self, setup: Deal, moves: Line, seat: int, rng: Random) -> tuple[Deal, Line]:
        state = rules.start(setup)
        for _, move in moves:
            if not isinstance(move, Finish):
                state = rules.apply(state, move)
        unseen = sum(state.buried, () if state.view.passes else state.stock)
        swaps = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
        return Deal(tuple(swaps.get(card, card) for card in setup.deck), setup.draw), moves

    def legal_moves(self, view: View, seat: int) -> Sequence[Move]:
        turns = [Turn()] if view.stock or view.waste else []
        return [*(move for move, _ in rules.shifts(view)), *turns]

    def scene(self, view: View, frame: api.Frame) -> api.Scene:
        return scene.scene(view, frame)

    def interact(self, view: View, frame: api.Frame, gesture: api.Gesture) -> api.Reaction | None:
        return gestures.interact(view, frame, gesture)

    def analyse(self, view: View, work: api.Work) -> bool:
        return hints.is_stuck(view, work)

    def hint(self, view: View, seat: int, work: api.Work) -> api.Hint:
        return hints.hint(view, work)

    def review(self, line: Sequence[api.Played], work: api.Work) -> api.Review:
        return review(line)

    def sound(self, before: View, after: View) -> api.Sound:
        if after.at_home > before.at_home:
            return api.Sound.HIT
        return api.Sound.MISS if after.passes > before.passes else api.Sound.PLACE

    def progress(self, view: View) -> float:
        steps = 2 * len(cards.DECK) - len(rules.COLUMNS)
        return 1 - (out_of_play(view) + len(cards.DECK) - view.at_home) / steps

    def describe(self, before: View, seat: int, move: Move, after: View) -> str:
        return words.describe(before, move, after)

    def write_move(self, move: Move) -> str:
        return words.write_move(move)

    def read_move(self, view: View, text: str) -> Move:
        return words.read_move(text)

    def diagram(self, view: View) -> str:
        return words.diagram(view)


def _points(view: View) -> api.Score:
    return api.Score("points", "Most points", view.points, "high")
