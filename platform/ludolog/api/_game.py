"""The game contract."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from ludolog.api._info import CHANCE, Info, Options
from ludolog.api._input import Frame, Gesture, Reaction
from ludolog.api._results import (
    Hint,
    Outcome,
    Played,
    Puzzle,
    Review,
    Solution,
    Transcript,
)
from ludolog.api._scene import Scene
from ludolog.api._sound import Sound
from ludolog.api._work import Work


class Game(ABC):
    """A game's rules: pure functions over frozen values.

    Set `info`, `setup_type` and `moves`, and write the five abstract methods. Every other method
    is an ability: override it, and the app and the command line offer it.

    Setups and moves are stored, so they are frozen attrs classes with typed fields: numbers,
    strings, booleans, enums, tuples, frozensets, `None` and other such classes. `moves` gives
    each move class the name that the log knows it by. A method that takes `work` may be slow and
    runs in another process, so the game object holds no data of its own.
    """

    info: Info
    setup_type: type
    moves: Mapping[str, type]
    view_type: type | None = None
    """The class of `view`'s results, in a game with secrets. It follows the rules for setups."""
    first_ui: Any = None
    """`Frame.ui` when a match opens."""
    first_tally: Any = 0
    """The tally before any move: an `int`, or a class that follows the rules for setups."""

    @abstractmethod
    def generate(self, options: Options, rng: Random, work: Work) -> Any:
        """Deal a setup. Bound it by work done, never by time, so that a seed gives one setup."""

    @abstractmethod
    def start(self, setup: Any) -> Any:
        """Return the first state, or raise `BadPuzzle`: setups also arrive in files."""

    @abstractmethod
    def apply(self, state: Any, seat: int, move: Any) -> Any:
        """Return the next state, or raise `IllegalMove`.

        The host has checked the turn and the types of the move's fields, but not their values.
        """

    @abstractmethod
    def outcome(self, state: Any, tally: Any) -> Outcome | None:
        """Return how the match ended, or `None` while it goes on."""

    @abstractmethod
    def scene(self, view: Any, frame: Frame) -> Scene:
        """Return what to draw. In a game without secrets, the view is the state."""

    # Seats, secrets and chance

    def turn(self, state: Any) -> int | tuple[int, ...]:
        """Return the seat to move, several that may each move now, or `CHANCE`."""
        return 0

    def view(self, state: Any, seat: int) -> Any:
        """Return what a seat, `SPECTATOR` or `REFEREE` knows, as a `view_type`."""
        return state

    def disguise(
        self, setup: Any, moves: Sequence[tuple[int, Any]], seat: int, rng: Random
    ) -> tuple[Any, Sequence[tuple[int, Any]]]:
        """Return another setup and `(seat, move)` list that differ only in what `seat` (or
        `SPECTATOR`) must not know. `ludolog plugins check` compares the two to find leaks."""
        raise NotImplementedError

    def public_setup(self, setup: Any) -> Any:
        """Return the setup that a room sends out in a game without secrets (API version 2).

        Leave out what play does not need and players must not read, such as a stored solution.
        """
        return setup

    def chance(self, state: Any, rng: Random) -> Any:
        """Return the move of `CHANCE`. Undo cannot change what `rng` draws."""
        raise NotImplementedError

    def legal_moves(self, view: Any, seat: int) -> Sequence[Any]:
        """List the seat's moves. A game without secrets gets a computer opponent from this.

        That opponent calls `outcome` with `first_tally`, so the winner must follow from the state.
        """
        raise NotImplementedError

    def bot(self, view: Any, seat: int, options: Options, rng: Random, work: Work) -> Any:
        """Return the computer's move."""
        raise NotImplementedError

    def concede(self, state: Any, seat: int) -> Outcome:
        """Return how the match ends if a seat gives up, in its turn or not (API version 2).

        By default all the other seats win. A game for one offers "Give up" only if it has this.
        """
        raise NotImplementedError

    # Playing

    def check_options(self, options: Options) -> None:
        """Raise `BadOption` for values that are each allowed but do not go together."""
        return

    def interact(self, view: Any, frame: Frame, gesture: Gesture) -> Reaction | None:
        """Answer a gesture that no node's or control's `move` took, while `frame.active`.

        Raise `IllegalMove` to refuse it. If the arrow keys and Enter get `None`, the host uses
        them to pick among the nodes that carry a move.
        """
        return None

    def tally(self, tally: Any, before: Any, seat: int, move: Any, after: Any) -> Any:
        """Fold a move into the figures that undo must not erase; every viewer may see them.

        The host calls it for each move ever made, on all branches, and not for a redo. By
        default it counts the seats' moves.
        """
        return tally + (seat != CHANCE)

    def progress(self, view: Any) -> float:
        """Return how far the match has come, from 0 to 1."""
        raise NotImplementedError

    def analyse(self, view: Any, work: Work) -> Any:
        """Return a slow fact about the position, for a scene that sets `Scene.analyse`."""
        raise NotImplementedError

    def sound(self, before: Any, after: Any) -> Sound | None:
        """Return what to hear as one view leads to the next, or `None` (API version 2).

        By default it is `Sound.PLACE`. The host sounds refusals and the end itself.
        """
        raise NotImplementedError

    # Words

    def describe(self, before: Any, seat: int, move: Any, after: Any) -> str:
        """Say what a move did, for the viewer whose views these are. Keep a secret move secret."""
        raise NotImplementedError

    def write_move(self, move: Any) -> str:
        """Return a move's notation. By default it is the move's fields, joined by commas."""
        raise NotImplementedError

    def read_move(self, view: Any, text: str) -> Any:
        """Return the move that a text names, or raise `MalformedMove`.

        A word that stands for a control, such as `random`, may give a `Reaction` instead.
        """
        raise NotImplementedError

    def position(self, view: Any) -> str:
        """Return the position on one line. `read_puzzles` should read that of a first state."""
        raise NotImplementedError

    def diagram(self, view: Any) -> str:
        """Return the board as lines of text, for `ludolog show`."""
        raise NotImplementedError

    def stats(self, view: Any, tally: Any) -> Mapping[str, Any]:
        """Return JSON data for `ludolog show --json`. By default it is the scene's figures."""
        raise NotImplementedError

    def export(self, format: str, match: Transcript) -> str:
        """Return a file's text, in the one of `Info.exports` that has this key (API version 2)."""
        raise NotImplementedError

    # Puzzles and help

    def read_puzzles(self, text: str) -> Sequence[Puzzle]:
        """Return the puzzles in a file's text, or raise `UnknownFormat` or `BadPuzzle`.

        Lines end in "\\n". Leave it to `start` to refuse a puzzle that has no solution.
        """
        raise NotImplementedError

    def complete(self, setup: Any, options: Options, rng: Random, work: Work) -> Any:
        """Return the setup to play, once the player has chosen what a `Puzzle` asks."""
        raise NotImplementedError

    def solve(self, setup: Any, limit: int, work: Work) -> Solution:
        """Count a setup's solutions up to `limit`, for `ludolog solve`."""
        raise NotImplementedError

    def grade(self, setup: Any, work: Work) -> str:
        """Say in a few words how hard a puzzle of a collection is (API version 2)."""
        raise NotImplementedError

    def paper(self, setup: Any, answer: bool, work: Work) -> Scene:
        """Return a puzzle to solve with a pencil, or its answer, for printing (API version 2).

        Only the boards are printed, in black, white and a light grey. Raise `BadPuzzle` for a
        setup that does not suit paper.
        """
        raise NotImplementedError

    def hint(self, view: Any, seat: int, work: Work) -> Hint:
        """Return a hint. The match is unranked from then on."""
        raise NotImplementedError

    def play_out(self, view: Any, work: Work) -> Sequence[Any]:
        """Return moves that win from here, for "Solve it for me", or raise `IllegalMove`."""
        raise NotImplementedError

    def par(self, setup: Any, tally: Any, work: Work) -> str:
        """Return a line for the win screen that compares the result with the best possible."""
        raise NotImplementedError

    def review(self, line: Sequence[Played], work: Work) -> Review:
        """Judge each move of a line, which holds at least one."""
        raise NotImplementedError

    def warm_up(self, view: Any, work: Work) -> None:
        """Fill `work.cache`. The app runs this in the background when help is first needed."""
        raise NotImplementedError

    # Old matches

    def upgrade(self, version: int, name: str, data: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """Turn a payload of rules `version` into one of the next; `name` is "setup" or a move's.

        If the rules themselves changed, mark the upgraded setup, so that `apply` can keep to the
        rules that the match began with.
        """
        return name, data
