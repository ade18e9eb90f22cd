"""Toy games with a range of seats, and rooms in which people and computers play them."""

import os
from pathlib import Path

from attrs import evolve

from ludolog.api import (
    REFEREE,
    Ask,
    Board,
    Control,
    Game,
    IllegalMove,
    Info,
    Option,
    Outcome,
    Press,
    Reaction,
    Rect,
    Scene,
    frozen,
)
from ludolog.host import Host
from tests.host.toys import Add, install

SWITCH = {False: "Off", True: "On"}


@frozen
class Pot:
    seats: int
    added: tuple[int, ...] = ()


class Heap(Game):
    """Each adds 1 to 3 in turn, and whoever makes the eighth move wins. All can see all."""

    info = Info(
        id="heap",
        title="Heap",
        seats=2,
        most_seats=4,
        pace=0,
        options=(Option("bite", "Bite", {1: "Small", 3: "Large"}, 1, quiet=True),),
        preferences=(
            Option("loud", "Loud", SWITCH, False),
            Option("peek", "Peek", SWITCH, False, helps=(True,)),
        ),
        api_version=2,
    )
    setup_type = Pot
    moves = {"add": Add}
    first_ui = False

    def generate(self, options, rng, work):
        return Pot(options["players"])

    def start(self, setup):
        return setup

    def turn(self, state):
        return len(state.added) % state.seats

    def apply(self, state, seat, move):
        if not 1 <= move.amount <= 3:
            raise IllegalMove(f"{move.amount} is too many.")
        return Pot(state.seats, (*state.added, move.amount))

    def outcome(self, state, tally):
        return Outcome((7 % state.seats,)) if len(state.added) == 8 else None

    def concede(self, state, seat):
        return Outcome(((seat + 1) % state.seats,), "The next seat wins.")

    def bot(self, view, seat, options, rng, work):
        return Add(options["bite"])

    def describe(self, before, seat, move, after):
        return f"Adds {after.added[-1] or 'some'}"

    def scene(self, view, frame):
        controls = Control("add", "Add"), Control("flip", "Flip", always=True, on=frame.ui)
        chosen = " ".join(key for key, value in frame.preferences.items() if value)
        board = Board("board", 1, 1, [Rect("heap", 0, 0, 1, 1)])
        return Scene(board, controls=controls, message=chosen and f"Prefers {chosen}.")

    def interact(self, view, frame, gesture):
        amounts = tuple(Control(str(n), f"Add {n}", move=Add(n)) for n in (1, 2, 3))
        return {
            Press("add"): Reaction(request=Ask("How many?", amounts)),
            Press("flip"): Reaction(ui=not frame.ui),
        }.get(gesture)


class HiddenHeap(Heap):
    """Each sees only what it added."""

    info = evolve(Heap.info, id="hidden-heap", title="Hidden heap")
    view_type = Pot

    def view(self, state, seat):
        own = (n * (seat in (at % state.seats, REFEREE)) for at, n in enumerate(state.added))
        return Pot(state.seats, tuple(own))


class SpinningHeap(Heap):
    """Its computer writes its process's id to the file `SPINNER`, and never moves."""

    info = evolve(Heap.info, id="spinning-heap")

    def bot(self, view, seat, options, rng, work):
        Path(os.environ["SPINNER"]).write_text(str(os.getpid()))
        while True:
            pass


def heap_host(*arguments, **more):
    return install(Host(*arguments, **more), Heap(), HiddenHeap())


def table_of_four(party, server, game="heap", second=None, **options):
    """Return two people, whose round with two computers has begun."""
    ann = party.create(server, game, players=4, **options)
    bob = party.join(second or server, ann)
    party.start(ann, bob)
    return ann, bob


def both_add(party, first, second):
    party.play(first, "2")
    party.play(second, "2")
