"""A tiny game for two to four that uses what API version 2 adds."""

import json

from ludolog import api
from tests.host.toys import Add, Sum

PEEK = api.Option("peek", "Show the goal", {False: "Off", True: "On"}, False, helps=(True,))


@api.frozen
class Race:
    goal: int
    players: int


@api.frozen
class Standing(Sum):
    players: int = 2


class Party(api.Game):
    """Seats add 1 to 3 in turn, and whoever reaches the goal wins."""

    info = api.Info(
        id="party",
        title="Party",
        seats=2,
        most_seats=4,
        pace=1.0,
        options=(api.Option("goal", "Goal", api.Numbers(10, 500, 5, label="To {}"), 20),),
        preferences=(api.Option("look", "Look", {"plain": "Plain", "loud": "Loud"}, "plain"), PEEK),
        exports=(api.FileFormat("sums", "Sums", "The moves as JSON"),),
        api_version=2,
    )
    setup_type = Race
    moves = {"add": Add}
    first_ui = ()

    def generate(self, options, rng, work):
        return Race(options["goal"], options["players"])

    def start(self, setup):
        return Standing(setup.goal, (), setup.players)

    def turn(self, state):
        return len(state.added) % state.players

    def apply(self, state, seat, move):
        if not 1 <= move.amount <= 3:
            raise api.IllegalMove("Add 1, 2 or 3.")
        return api.evolve(state, added=(*state.added, move.amount))

    def outcome(self, state, tally):
        last = (len(state.added) - 1) % state.players
        return api.Outcome((last,)) if sum(state.added) >= state.goal else None

    def bot(self, view, seat, options, rng, work):
        return Add(1)

    def sound(self, before, after):
        return {1: None, 2: api.Sound.MISS, 3: api.Sound.HIT}[after.added[-1]]

    def scene(self, view, frame):
        nodes = [api.Rect("two", 0, 0, 1, 1, move=Add(2)), api.Rect("plain", 1, 0, 1, 1)]
        controls = (
            api.Control("choose", "Choose"),
            api.Control("note", "Note", always=True),
            api.Control("copy", "Copy the sum", "menu", always=True),
            api.Control("cheat", "Cheat", "menu", always=True),
        )
        figures = [api.Figure("Look", frame.preferences["look"]), api.Figure("Seen", str(frame.ui))]
        figures += [api.Figure("Goal", view.goal)] * frame.preferences["peek"]
        boards = (
            api.Board("new", 2, 1, nodes, holds=True, double_taps=True),
            api.Board("old", 2, 1, nodes[1:]),
        )
        return api.Scene(boards, controls=controls, figures=tuple(figures))

    def interact(self, view, frame, gesture):
        match gesture:
            case api.Press("choose"):
                three = api.Control("three", "Three", move=Add(3), keys=("t",))
                return api.Reaction(
                    request=api.Ask("How many?", (three, api.Control("no", "None")))
                )
            case api.Press("copy"):
                return api.Reaction(request=api.Copy(str(sum(view.added))))
            case api.Press("cheat"):
                return api.Reaction(moves=(Add(9),))
            case api.DoubleTap(api.Tap(node="two")):
                return None
        return api.Reaction(ui=(*frame.ui, type(gesture).__name__))

    def read_move(self, view, text):
        return self.interact(view, None, api.Press(text)) if text == "choose" else Add(int(text))

    def export(self, format, match):
        moves = [it.move and it.move.amount for it in match.line]
        return json.dumps([[it.name for it in match.players], moves, sum(match.last.added)])


class SecretParty(Party):
    info = api.evolve(Party.info, id="secret-party")
    view_type = Standing

    def view(self, state, seat):
        return api.evolve(state, goal=0)

    def concede(self, state, seat):
        return api.Outcome(((seat + 1) % state.players,), "The next seat wins.")


class Patience(SecretParty):
    info = api.evolve(Party.info, id="patience", seats=1, most_seats=0, free_undo=True)

    def generate(self, options, rng, work):
        return Race(rng.randint(100, 10**9), 1)

    def concede(self, state, seat):
        return api.Outcome(())
