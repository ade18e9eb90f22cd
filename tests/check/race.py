"""A game shaped like chess: easy to resign, and with a promotion that only purposeful play reaches.

Each seat has a pawn on a track, which goes a step forward, a step back or home, and a king with
nowhere to go. A piece is moved by a tap on it and a tap on a square that then lights up.
"""

from ludolog import api
from ludolog.api import evolve, frozen

LAST = 16
"""The rank of the promotion, which is so at least 31 plies deep."""
KING, PAWN = 0, 1


@frozen
class Start:
    pawn: int = 0


@frozen
class Step:
    piece: int
    to: int
    crown: str = ""


@frozen
class Resign:
    pass


@frozen
class State:
    places: tuple[int, ...]
    """By row: the first seat's king and pawn, then the second's."""
    plies: int = 0
    winner: int | None = None


@frozen
class Ui:
    piece: int | None = None
    promoting: bool = False


class Race(api.Game):
    info = api.Info(id="race", title="Race", seats=2)
    setup_type, moves, first_ui = Start, {"step": Step, "resign": Resign}, Ui()

    def generate(self, options, rng, work):
        return Start()

    def read_puzzles(self, text):
        if not all(word.isascii() and word.isdigit() and len(word) < 4 for word in text.split()):
            raise api.UnknownFormat("A puzzle is the rank of the pawns.")
        return [api.Puzzle(Start(int(word))) for word in text.split()]

    def start(self, setup):
        if not 0 <= setup.pawn < LAST:
            raise api.BadPuzzle("The pawn is off its track.")
        return State((2, setup.pawn, 2, setup.pawn))

    def turn(self, state):
        return state.plies % 2

    def steps(self, state, seat):
        king, pawn = state.places[2 * seat : 2 * seat + 2]
        steps = [Step(KING, to) for to in range(6) if to != king]
        steps += [Step(PAWN, to) for to in sorted({0, pawn - 1}) if 0 <= to < pawn]
        return steps + [Step(PAWN, pawn + 1, it) for it in ("QN" if pawn + 1 == LAST else [""])]

    def legal_moves(self, view, seat):
        return [*self.steps(view, seat), Resign()]

    def apply(self, state, seat, move):
        if move == Resign():
            return evolve(state, winner=1 - seat)
        if move not in self.steps(state, seat):
            raise api.IllegalMove("That piece cannot go there.")
        places = list(state.places)
        places[2 * seat + move.piece] = move.to
        return State(tuple(places), state.plies + 1, seat if move.crown else None)

    def outcome(self, state, tally):
        return None if state.winner is None else api.Outcome((state.winner,))

    def crowns(self, view):
        return [api.Control(it, it, "key", move=Step(PAWN, LAST, it)) for it in "QN"]

    def scene(self, view, frame):
        nodes = [api.Rect("board", 0, 0, LAST + 1, 4, api.Role.SOFT)]
        for row, place in enumerate(view.places):
            nodes.append(api.Circle(f"piece{row}", place + 0.5, row + 0.5, 0.4, api.Role.INK))
        piece, controls = frame.ui.piece, [api.Control("resign", "Resign", move=Resign())]
        if frame.active and piece is not None:
            targets = {it.to for it in self.steps(view, frame.seat) if it.piece == piece}
            row = 2 * frame.seat + piece
            nodes += [api.Circle(f"to{to}", to + 0.5, row + 0.5, 0.1) for to in sorted(targets)]
            controls += self.crowns(view) if frame.ui.promoting else []
        return api.Scene(api.Board("board", LAST + 1, 4, nodes), controls=tuple(controls))

    def interact(self, view, frame, gesture):
        if not isinstance(gesture, api.Tap) or int(gesture.y) // 2 != frame.seat:
            return None
        piece, to = int(gesture.y) % 2, int(gesture.x)
        if view.places[int(gesture.y)] == to:
            return api.Reaction(ui=Ui(piece))
        steps = [it for it in self.steps(view, frame.seat) if (it.piece, it.to) == (piece, to)]
        if piece != frame.ui.piece or not steps:
            return api.Reaction(ui=Ui())
        if steps[0].crown:
            return api.Reaction(ui=Ui(piece, promoting=True))
        return api.Reaction(ui=Ui(), moves=(steps[0],))


class FailsToOfferAPromotion(Race):
    """Only a tap on the pawn and then one on the last rank lead to the fault."""

    def crowns(self, view):
        return [1 / 0]


class FailsByTouchAlone(FailsToOfferAPromotion):
    legal_moves = api.Game.legal_moves


@frozen
class Spelled:
    text: str


class FailsWithMovesAsText(FailsToOfferAPromotion):
    """Its moves are texts, as a chess library gives them: "1-07", and "1-16Q" to promote."""

    moves = {"step": Spelled, "resign": Resign}

    def spelled(self, state, seat):
        return {Spelled(f"{it.piece}-{it.to:02}{it.crown}"): it for it in self.steps(state, seat)}

    def legal_moves(self, view, seat):
        return [*self.spelled(view, seat), Resign()]

    def apply(self, state, seat, move):
        return super().apply(state, seat, self.spelled(state, seat).get(move, move))

    def interact(self, view, frame, gesture):
        reaction = super().interact(view, frame, gesture)
        texts = {step: text for text, step in self.spelled(view, frame.seat).items()}
        return reaction and evolve(reaction, moves=tuple(texts[it] for it in reaction.moves))


class FailsToDrawAQueen(Race):
    def scene(self, view, frame):
        1 / (LAST - max(view.places[1::2]))
        return super().scene(view, frame)


class FailsToApplyAPromotion(Race):
    def apply(self, state, seat, move):
        after = super().apply(state, seat, move)
        return 1 / 0 if getattr(move, "crown", "") == "N" else after


class RefusesItsPromotion(Race):
    def apply(self, state, seat, move):
        if getattr(move, "crown", ""):
            raise api.IllegalMove("Not yet.")
        return super().apply(state, seat, move)
