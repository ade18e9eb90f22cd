"""Two sound games, and a faulty copy for each thing that the check looks for."""

import os
import random
from functools import partial

from attrs import define

from ludolog import api
from ludolog.api import evolve, frozen


@frozen
class Setup:
    goal: int
    secret: int = 0


@frozen
class Add:
    amount: int


@frozen
class State:
    setup: Setup
    total: int = 0


def add_some(rng, work):
    return api.Reaction(moves=(Add(rng.randint(1, 3)),))


class Sound(api.Game):
    """It lists no legal moves, so the check must find them by touch."""

    info = api.Info(id="sum", title="Sum")
    setup_type = Setup
    moves = {"add": Add}

    def generate(self, options, rng, work):
        return Setup(rng.randint(30, 60), rng.randrange(1000))

    def start(self, setup):
        if setup.goal < 1:
            raise api.BadPuzzle("The goal is at least 1.")
        return State(setup)

    def apply(self, state, seat, move):
        if not 1 <= move.amount <= 3:
            raise api.IllegalMove("Add 1, 2 or 3.")
        return evolve(state, total=state.total + move.amount)

    def outcome(self, state, tally):
        return api.Outcome() if state.total >= state.setup.goal else None

    def nodes(self, view):
        return [api.Rect("bar", 0, 0, 1, 1, api.Heat(view.total / view.setup.goal), move=Add(1))]

    def scene(self, view, frame):
        controls = (api.Control("two", "Two", move=Add(2)), api.Control("some", "Some"))
        return api.Scene(api.Board("board", 1, 1, self.nodes(view)), controls=controls)

    def interact(self, view, frame, gesture):
        return api.Reaction(request=api.Run(add_some)) if gesture == api.Press("some") else None


@frozen
class View:
    goal: int
    total: int
    secret: int | None


class SoundDuel(Sound):
    """Only seat 0 may know the setup's secret."""

    info = api.Info(id="duel", title="Duel", seats=2)
    view_type = View

    def turn(self, state):
        return state.total % 2

    def view(self, state, seat):
        secret = state.setup.secret if seat in (0, api.REFEREE) else None
        return View(state.setup.goal, state.total, secret)

    def nodes(self, view):
        return [api.Rect("bar", 0, 0, 1, 1, move=Add(1))]

    def disguise(self, setup, moves, seat, rng):
        return (setup if seat == 0 else evolve(setup, secret=rng.randrange(1000))), moves


@define
class Loose:
    setup: Setup
    total: int = 0


class ChangesTheState(Sound):
    def start(self, setup):
        return Loose(super().start(setup).setup)

    def apply(self, state, seat, move):
        state.total = super().apply(state, seat, move).total
        return state


class ChangesItself(Sound):
    def apply(self, state, seat, move):
        self.last = move
        return super().apply(state, seat, move)


class DealsUnseeded(Sound):
    def generate(self, options, rng, work):
        return Setup(40, random.SystemRandom().getrandbits(60))


class DrawsAtRandom(Sound):
    def nodes(self, view):
        return [api.Rect("bar", 0, 0, 1, 1, api.Heat(random.random()), move=Add(1))]


class LeansOnItsProcess(Sound):
    def start(self, setup):
        return super().start(evolve(setup, secret=os.getpid()))


class BreaksItsSetupsTypes(Sound):
    def generate(self, options, rng, work):
        return Setup(40, "seven")


@frozen
class AddAll:
    amount: int
    more: tuple[int, ...] = frozenset({1, 2})


class LosesATuple(Sound):
    moves = {"add": Add, "all": AddAll}

    def nodes(self, view):
        return [api.Rect("bar", 0, 0, 1, 1, move=AddAll(1))]


class BreaksItsTallysType(Sound):
    def tally(self, tally, before, seat, move, after):
        return tally + 0.5


class AcceptsAnything(Sound):
    def apply(self, state, seat, move):
        return evolve(state, total=state.total + move.amount)


class CrashesOnABadMove(Sound):
    def apply(self, state, seat, move):
        return evolve(state, total=state.total + {1: 1, 2: 2, 3: 3}[move.amount])


class ListsTooLittle(Sound):
    def legal_moves(self, view, seat):
        return [Add(1)]


class ListsTooMuch(Sound):
    def legal_moves(self, view, seat):
        return [Add(amount) for amount in range(4)]


class HintsAnIllegalMove(Sound):
    def hint(self, view, seat, work):
        return api.Hint((api.Clue("Add 9."),), (Add(9),))


class BotCheats(SoundDuel):
    def bot(self, view, seat, options, rng, work):
        return Add(9)


class TrustsItsSetup(Sound):
    def start(self, setup):
        return State(setup)


class MisreadsMoves(Sound):
    def read_move(self, view, text):
        return Add(1)


class CrashesOnATypingSlip(Sound):
    def read_move(self, view, text):
        return Add(int(text))


class RepeatsAKey(Sound):
    def nodes(self, view):
        return [*super().nodes(view), api.Group("group", 0, 0, [api.Circle("bar", 0, 0, 0.1)])]


class NamesAColour(Sound):
    def nodes(self, view):
        return [api.Rect("bar", 0, 0, 1, 1, "red", move=Add(1))]


class CrashesOnASwipe(Sound):
    def interact(self, view, frame, gesture):
        return gesture.node if isinstance(gesture, api.Swipe) else None


class GivesStatsThatAreNoJson(Sound):
    def stats(self, view, tally):
        return {"root": 1j}


class RunsALambda(Sound):
    def interact(self, view, frame, gesture):
        return api.Reaction(request=api.Run(partial(lambda rng, work: api.Reaction())))


class CannotBePlayed(Sound):
    def scene(self, view, frame):
        return api.Scene(api.Board("board", 1, 1, []))


class LeaksInItsView(SoundDuel):
    def view(self, state, seat):
        return super().view(state, 0)


class LeaksInItsTally(SoundDuel):
    def tally(self, tally, before, seat, move, after):
        return after.setup.secret


class BreaksItsViewsTypes(SoundDuel):
    def view(self, state, seat):
        return evolve(super().view(state, seat), total=str(state.total))


class DisguisesNothing(SoundDuel):
    def disguise(self, setup, moves, seat, rng):
        return setup, moves


class HasNoDisguise(SoundDuel):
    disguise = api.Game.disguise


class LeaksInItsWords(SoundDuel):
    """Here a move is a secret too: 1 and 3 do the same, and only their seat knows which it was."""

    def apply(self, state, seat, move):
        super().apply(state, seat, move)
        return evolve(state, total=state.total + 1)

    def disguise(self, setup, moves, seat, rng):
        return setup, [(by, move if by == seat else Add(3)) for by, move in moves]

    def describe(self, before, seat, move, after):
        return f"Added {move.amount}"


class PublishesTooLittle(Sound):
    info = evolve(Sound.info, api_version=2)

    def public_setup(self, setup):
        return Setup(0)


class PublishesAnotherPuzzle(Sound):
    info = evolve(Sound.info, api_version=2)

    def public_setup(self, setup):
        return Setup(setup.goal + 1000)


@frozen
class Answered(Setup):
    answer: str = "three, three and three"


class PublishesItsAnswer(Sound):
    info = evolve(Sound.info, api_version=2)
    setup_type = Answered

    def generate(self, options, rng, work):
        return Answered(9)

    def solve(self, setup, limit, work):
        return api.Solution(1, setup.answer)


def peek(rng, work):
    return api.Reaction(message="Add three.", helped=True)


class HelpsInARoom(Sound):
    info = evolve(Sound.info, api_version=2)

    def interact(self, view, frame, gesture):
        return api.Reaction(request=api.Run(peek)) if gesture == api.Press("some") else None


class KeepsItsDefaultAlone(Sound):
    info = evolve(Sound.info, options=(api.Option("mode", "Mode", {1: "One"}, 1, alone=(1,)),))
