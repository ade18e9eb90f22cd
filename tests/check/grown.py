"""A sound game with all that API version 2 added, and a faulty copy for each addition."""

from pathlib import Path

from ludolog import api
from ludolog.api import evolve, frozen
from tests.check.faulty import Add

HERE = Path(__file__).parent
SWITCH = {False: "Off", True: "On"}


@frozen
class Deal:
    goal: int
    secrets: tuple[int, ...]
    """One for each seat."""


@frozen
class State:
    deal: Deal
    total: int = 0
    moves: int = 0


@frozen
class View:
    goal: int
    total: int
    secret: int | None


class Grown(api.Game):
    info = api.Info(
        id="grown",
        title="Grown",
        seats=2,
        most_seats=4,
        options=(
            api.Option("custom", "Custom", SWITCH, False),
            api.Option("goal", "Goal", api.Numbers(20, 400), 30, when={"custom": True}),
            api.Option("spare", "Spare", api.Numbers(0, 99), 5),
        ),
        preferences=(api.Option("big", "Large", SWITCH, False, helps=(True,)),),
        exports=(api.FileFormat("txt", "Text"),),
        api_version=2,
    )
    setup_type, view_type = Deal, View
    moves = {"add": Add}
    answers = (api.Control("two", "Two", move=Add(2)), api.Control("three", "Three"))

    def check_options(self, options):
        if options["spare"] >= options["goal"]:
            raise api.BadOption("The spare is less than the goal.")

    def generate(self, options, rng, work):
        self.check_options(options)
        return Deal(options["goal"], tuple(rng.randrange(99) for _ in range(options["players"])))

    def start(self, setup):
        if setup.goal < 1 or not 2 <= len(setup.secrets) <= 4:
            raise api.BadPuzzle("It takes a goal, and 2 to 4 seats.")
        return State(setup)

    def turn(self, state):
        return state.moves % len(state.deal.secrets)

    def apply(self, state, seat, move):
        if not 1 <= move.amount <= 3:
            raise api.IllegalMove("Add 1, 2 or 3.")
        return State(state.deal, state.total + move.amount, state.moves + 1)

    def outcome(self, state, tally):
        return api.Outcome((self.turn(state),)) if state.total >= state.deal.goal else None

    def view(self, state, seat):
        return View(state.deal.goal, state.total, state.deal.secrets[seat] if seat >= 0 else None)

    def disguise(self, setup, moves, seat, rng):
        secrets = (it if n == seat else it + 1 for n, it in enumerate(setup.secrets))
        return evolve(setup, secrets=tuple(secrets)), moves

    def bot(self, view, seat, options, rng, work):
        return Add(1)

    def concede(self, state, seat):
        return api.Outcome(((seat + 1) % len(state.deal.secrets),))

    def sound(self, before, after):
        return api.Sound.HIT if after.total % 2 else None

    def export(self, format, match):
        return " ".join(str(played.after.total) for played in match.line)

    def nodes(self, view, frame):
        size = 0.8 if frame.preferences["big"] else 0.4
        return [
            api.Image("back", 0, 0, 1, 1, HERE / "dot.png"),
            api.Rect("card", 0, 0, 1, 1, api.Colour("#FFFFFF"), move=Add(1)),
            api.Text("total", 0.5, 0.5, f"♠ {view.total}", size, api.Colour("#000000")),
        ]

    def scene(self, view, frame):
        board = api.Board("board", 1, 1, self.nodes(view, frame), holds=True, double_taps=True)
        controls = (api.Control("more", "More"), api.Control("copy", "Copy", "menu", always=True))
        return api.Scene(board, controls=controls)

    def interact(self, view, frame, gesture):
        match gesture:
            case api.Hold() | api.DoubleTap() | api.Press("three"):
                return api.Reaction(moves=(Add(3),))
            case api.Press("more"):
                return api.Reaction(request=api.Ask("How many?", self.answers))
            case api.Press("copy"):
                return api.Reaction(request=api.Copy(str(view.total)))
        return None


class CrashesOnAHold(Grown):
    def interact(self, view, frame, gesture):
        if isinstance(gesture, api.Hold):
            return gesture.node
        return super().interact(view, frame, gesture)


class CrashesOnADoubleTap(Grown):
    def interact(self, view, frame, gesture):
        if isinstance(gesture, api.DoubleTap):
            return gesture.x
        return super().interact(view, frame, gesture)


class IgnoresHolds(Grown):
    interact = api.Game.interact


class LacksItsPicture(Grown):
    source = HERE / "absent.png"

    def nodes(self, view, frame):
        return [api.Image("back", 0, 0, 1, 1, self.source, move=Add(1))]


class DrawsATextFile(LacksItsPicture):
    source = Path(__file__)


class DrawsAStrangersFile(LacksItsPicture):
    source = Path(api.__file__)


class DrawsFromTheWorkingFolder(LacksItsPicture):
    source = Path("tests/check/dot.png")


class NamesItsPictureInAText(LacksItsPicture):
    source = "dot.png"


class FailsAtItsLargest(Grown):
    def generate(self, options, rng, work):
        return super().generate({**options, "goal": [*range(400)][options["goal"]]}, rng, work)


class FailsAtALargestThatNeedsAnother(Grown):
    def generate(self, options, rng, work):
        return super().generate({**options, "spare": [*range(99)][options["spare"]]}, rng, work)


class AlwaysDealsForFour(Grown):
    def generate(self, options, rng, work):
        return super().generate({**options, "players": 4}, rng, work)


class FailsWithTwoPeopleOfThree(Grown):
    def bot(self, view, seat, options, rng, work):
        return Add(9 if (options["players"], options["people"]) == (3, 2) else 1)


class LeaksToTheFourthSeat(Grown):
    def view(self, state, seat):
        return super().view(state, 0 if seat == 3 else seat)


class AsksForTheImpossible(Grown):
    answers = (*Grown.answers, api.Control("nine", "Nine", move=Add(9)))


class IgnoresAnAnswer(Grown):
    answers = (*Grown.answers, api.Control("four", "Four"))


class AsksWithNoAnswer(Grown):
    answers = ()


class ConcedesOnlyInTurn(Grown):
    def concede(self, state, seat):
        return {self.turn(state): super().concede(state, seat)}[seat]


class ConcedesToNobody(Grown):
    def concede(self, state, seat):
        return api.Outcome((seat + 1,))


class DrawsOnlyARealEnd(Grown):
    def nodes(self, view, frame):
        assert frame.outcome is None or view.total >= view.goal, "not yet"
        return super().nodes(view, frame)


class MovesOutOfTurn(Grown):
    def interact(self, view, frame, gesture):
        return api.Reaction(moves=(Add(1),))


class HasAMoveAlways(Grown):
    def scene(self, view, frame):
        control = api.Control("one", "One", move=Add(1), always=True)
        return evolve(super().scene(view, frame), controls=(control,))


class ExportsHiddenMoves(Grown):
    def export(self, format, match):
        return " ".join(str(played.move.amount) for played in match.line)


class ExportsTheTime(Grown):
    def export(self, format, match):
        return str(next(COUNT))


class ExportsASecret(Grown):
    def start(self, setup):
        LAST[:] = [setup]
        return super().start(setup)

    def export(self, format, match):
        return str(LAST[0].secrets)


COUNT, LAST = iter(range(10**9)), []


class FailsWithAPreference(Grown):
    def nodes(self, view, frame):
        return {False: super().nodes(view, frame)}[frame.preferences["big"]]


class NamesASound(Grown):
    def sound(self, before, after):
        return "hit"


class HelpsWithNoChoice(Grown):
    info = evolve(Grown.info, preferences=(api.Option("big", "Large", SWITCH, False, helps=(2,)),))


class DeclaresTooLittle(Grown):
    info = evolve(Grown.info, api_version=1)
