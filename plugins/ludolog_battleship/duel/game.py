"""The duel as the host sees it. What only some commands need is imported when they run."""

from collections.abc import Sequence
from functools import partial
from random import Random
from types import MappingProxyType

from ludolog.api import (
    Frame,
    Game,
    Gesture,
    Hint,
    Info,
    Option,
    Options,
    Outcome,
    Played,
    Reaction,
    Review,
    Run,
    Scene,
    Score,
    Sound,
    Work,
)
from ludolog_battleship.duel import bots, notation, rules
from ludolog_battleship.duel.rules import Fire, Place, Setup, State, View

_HELP = """\
Sink the enemy's five hidden ships before yours are sunk. They are 5, 4, 3, 3 and 2 cells long.

# Place your fleet

Drag a ship to move it and tap it to turn it, or press Shuffle. Then press Ready.

# Take turns to fire

Tap a cell in the enemy's waters to aim, and tap it again to fire. A ring is a miss and a fire is \
a hit. A ship sinks when all its cells are hit. After a hit, try the cells beside it.

Hint shows the odds of a hit in each cell. A hint or an undo keeps the match out of the scores.

# Salvo

Each turn has a shot for each of your ships afloat. Tap that many cells, and press Fire. Tap a \
mark to take it off.

# Keys

1 to 5 pick a ship, the arrows move it, T turns it, S shuffles and Enter confirms. Then the \
arrows aim and Enter fires. In Salvo, Space marks a cell."""


class Battleship(Game):
    info = Info(
        id="battleship",
        title="Battleship",
        tagline="Sink the hidden fleet",
        help=_HELP,
        credits="A traditional pencil-and-paper game.",
        seats=2,
        options=(
            Option(
                "level",
                "Level",
                {level: level.title() for level in bots.LEVELS},
                "medium",
                when={"opponent": "computer"},
            ),
            Option(
                "touching",
                "Ships",
                {True: "Ships may touch", False: "Ships apart"},
                True,
                quiet=True,
            ),
            Option(
                "salvo", "Rule", {False: "One shot", True: "Salvo"}, False, quiet=True, added=True
            ),
        ),
        api_version=2,
        order=30,
        pace=0.3,
    )
    setup_type = Setup
    moves = MappingProxyType({"place": Place, "fire": Fire})
    view_type = View

    def generate(self, options: Options, rng: Random, work: Work) -> Setup:
        touching = options["touching"]
        drafts = tuple(rules.random_fleet(touching, rng) for _ in range(2))
        return Setup(touching, drafts, options["salvo"])

    def start(self, setup: Setup) -> State:
        return rules.start(setup)

    def apply(self, state: State, seat: int, move: Place | Fire) -> State:
        return rules.apply(state, seat, move)

    def outcome(self, state: State, tally: int) -> Outcome | None:
        winner = rules.winner(state.shots)
        if winner is None:
            return None
        shots, salvo = state.shots[1 - winner], state.setup.salvo
        key = "salvos" if salvo else "shots"
        score = Score(key, f"Fewest {key}", rules.turns(shots), seat=winner)
        message = f"The winner sank the fleet in {notation.effort(shots, salvo)}."
        return Outcome((winner,), message, scores=(score,))

    def scene(self, view: View, frame: Frame) -> Scene:
        from ludolog_battleship.duel import scene

        return scene.scene(view, frame)

    def turn(self, state: State) -> int | tuple[int, ...]:
        return rules.turn(state)

    def view(self, state: State, seat: int) -> View:
        return rules.view(state, seat)

    def disguise(
        self, setup: Setup, moves: Sequence[tuple[int, Place | Fire]], seat: int, rng: Random
    ) -> tuple[Setup, Sequence[tuple[int, Place | Fire]]]:
        return rules.disguise(setup, moves, seat, rng)

    def legal_moves(self, view: View, seat: int) -> Sequence[Place | Fire]:
        """Of billions of fleets and salvos, list only the draft, or a salvo from each open cell."""
        if view.placing:
            return [Place(view.draft)] if view.draft else []
        cells = bots.open_cells(view.waters[1 - seat])
        guns = rules.guns(view.shots, seat, view.salvo)
        return [Fire.at((cells * 2)[first : first + guns]) for first in range(len(cells))]

    def bot(self, view: View, seat: int, options: Options, rng: Random, work: Work) -> Place | Fire:
        if view.placing:
            return Place(rules.random_fleet(view.touching, rng))
        guns = rules.guns(view.shots, seat, view.salvo)
        return Fire.at(bots.aim(options["level"], view.waters[1 - seat], view.touching, rng, guns))

    def interact(self, view: View, frame: Frame, gesture: Gesture) -> Reaction | None:
        from ludolog_battleship.duel import gestures

        return gestures.interact(view, frame.ui or gestures.Ui(), gesture)

    def progress(self, view: View) -> float:
        return max(sum(shot.hit for shot in shots) for shots in view.shots) / sum(rules.LENGTHS)

    def sound(self, before: View, after: View) -> Sound:
        pairs = zip(before.shots, after.shots, strict=True)
        fired = [shot for old, new in pairs for shot in new[len(old) :]]
        if rules.sunk(fired):
            return Sound.SINK
        if any(shot.hit for shot in fired):
            return Sound.BLAST
        return Sound.SPLASH if fired else Sound.PLACE

    def describe(self, before: View, seat: int, move: Place | Fire, after: View) -> str:
        return notation.describe(seat, move, after)

    def write_move(self, move: Place | Fire) -> str:
        return notation.write_move(move)

    def read_move(self, view: View, text: str) -> Place | Fire | Reaction:
        if text.strip().lower() == "random":
            from ludolog_battleship.duel import gestures

            task = partial(gestures.place_at_random, view.touching)
            return Reaction(request=Run(task, "Placing the fleet"))
        return notation.read_move(text)

    def position(self, view: View) -> str:
        return notation.position(view)

    def stats(self, view: View, tally: int) -> dict[str, list[int]]:
        fired = view.shots[::-1]  # A seat's shots fall in the other's waters.
        return {
            "shots": [len(shots) for shots in fired],
            "hits": [sum(shot.hit for shot in shots) for shots in fired],
        }

    def diagram(self, view: View) -> str:
        return notation.diagram(view)

    def hint(self, view: View, seat: int, work: Work) -> Hint:
        from ludolog_battleship.duel import hints

        return hints.hint(view, seat)

    def review(self, line: Sequence[Played], work: Work) -> Review:
        from ludolog_battleship.duel import hints

        return hints.review(line, work)
