"""Tiny games that use each part of the contract."""

from functools import partial

from ludolog.api import (
    CHANCE,
    REFEREE,
    Board,
    Clue,
    Control,
    Copy,
    Figure,
    Game,
    GoBack,
    Hint,
    IllegalMove,
    Info,
    Option,
    Outcome,
    Press,
    Reaction,
    Rect,
    Run,
    Scene,
    Score,
    frozen,
)
from ludolog.engine.rules import Rules


@frozen
class Target:
    goal: int


@frozen
class Add:
    amount: int


@frozen
class Sum:
    goal: int
    added: tuple[int, ...] = ()


def _roll(most, rng, work):
    return Reaction(moves=(Add(rng.randint(1, most)),))


class Count(Game):
    """Add 1 to 3 until the sum reaches the goal."""

    info = Info(
        id="count", title="Count", options=(Option("goal", "Goal", {6: "Six", 999: "Far"}, 999),)
    )
    setup_type = Target
    moves = {"add": Add}

    def generate(self, options, rng, work):
        return Target(options["goal"])

    def start(self, setup):
        return Sum(setup.goal)

    def apply(self, state, seat, move):
        if not 1 <= move.amount <= (10**9 if seat == CHANCE else 3):
            raise IllegalMove("Add 1, 2 or 3.", focus=move.amount)
        return Sum(state.goal, (*state.added, move.amount))

    def outcome(self, state, tally):
        if sum(state.added) >= state.goal:
            return Outcome(scores=(Score("moves", "Fewest moves", tally),), timed=True)
        return None

    def scene(self, view, frame):
        nodes = [Rect("one", 0, 0, 1, 1, move=Add(1)), Rect("plain", 1, 0, 1, 1)]
        controls = [Control(key, key) for key in ("roll", "copy", "back", "pair")]
        controls += [Control("two", "2", move=Add(2), keys=("t",))]
        controls += [Control("off", "3", move=Add(3), enabled=False)]
        return Scene(
            Board("board", 2, 1, nodes),
            controls=tuple(controls),
            figures=(Figure("Moves", frame.tally),),
            message=str(frame.analysis),
            analyse=True,
        )

    def interact(self, view, frame, gesture):
        return {
            Press("roll"): Reaction(request=Run(partial(_roll, 3))),
            Press("copy"): Reaction(ui="copied", request=Copy("text"), message="Copied"),
            Press("back"): Reaction(request=GoBack(lambda old: 3 not in old.added), helped=True),
            Press("pair"): Reaction(moves=(Add(1), Add(1))),
        }.get(gesture)

    def analyse(self, view, work):
        return view.goal - sum(view.added)

    def hint(self, view, seat, work):
        return Hint((Clue("Look", focus="here"), Clue("Add three")), (Add(3),))

    def play_out(self, view, work):
        return [Add(1)] * (view.goal - sum(view.added))


class Dice(Count):
    """Chance adds a number at the start and after each move."""

    info = Info(id="dice", title="Dice")

    def generate(self, options, rng, work):
        return Target(10**15)

    def turn(self, state):
        return 0 if len(state.added) % 2 else CHANCE

    def chance(self, state, rng):
        return Add(rng.randint(1, 10**9))


class Duel(Count):
    """Two seats take turns, and each sees only what it added."""

    info = Info(id="duel", title="Duel", seats=2)
    view_type = Sum

    def generate(self, options, rng, work):
        return Target(rng.randint(20, 30))

    def turn(self, state):
        return len(state.added) % 2

    def view(self, state, seat):
        shown = (n if seat in (i % 2, REFEREE) else 0 for i, n in enumerate(state.added))
        return Sum(state.goal, tuple(shown))

    def bot(self, view, seat, options, rng, work):
        return Add(rng.randint(1, 3))


def install(host, *games):
    """Give a host these games, by default the toys, and return it."""
    for game in games or (Count(), Dice(), Duel()):
        host.catalog.games[game.info.id] = Rules(game)
    return host


def add(match, *amounts):
    """Play each amount as a step of its own, and let the computer answer."""
    for amount in amounts:
        match.play(match.turn()[0], [Add(amount)])
        if job := match.bot_job():
            match.play(job[0], [job[1]()])
    return match


def added(match):
    return match.state(match.cursor).added
