"""Plays seeded matches of a game, and reports where it breaks the contract."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import evolve, frozen

from ludolog.api import BadPuzzle, Game, LudologError, Options, Puzzle
from ludolog.base.folders import Folders
from ludolog.base.progress import Progress
from ludolog.check import (
    classes,
    leaks,
    legibility,
    onlooker,
    refusals,
    replay,
    rooms,
    variety,
    versions,
)
from ludolog.check.player import RandomPlayer
from ludolog.check.watched import Fault, Watched
from ludolog.engine.options import spelled
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.matches.match import Match
from ludolog.plugins.discovery import Catalog

_THOROUGH_EVERY = 6
"""Seeds. How a match is played hangs on its seed alone, so that it can be played again."""


@frozen
class Report:
    faults: tuple[Fault, ...]
    moves: int
    finished: int
    """How many of the matches reached an outcome by the rules."""
    notes: tuple[str, ...] = ()
    """What is no fault, such as what the check never reached."""
    pictures: frozenset[Path] = frozenset()
    """The files that its scenes drew."""


@frozen
class _Start:
    """How one match begins. A `brief` one is there only to try its options."""

    seed: int
    options: Options
    brief: bool = False
    puzzle: Puzzle | None = None
    number: int = 0
    """The puzzle's, from 1."""

    def __str__(self) -> str:
        chosen = (f"{key}={spelled(value)}" for key, value in self.options.items())
        return ", ".join(
            [f"seed {self.seed}", *[f"puzzle {self.number}"] * bool(self.puzzle), *chosen]
        )


def check(
    game: Rules,
    matches: int = 6,
    seed: int = 0,
    fixed: Options | None = None,
    progress: Progress | None = None,
    puzzles: Sequence[Puzzle] = (),
) -> Report:
    """Play `matches` seeds from `seed` on, in a database of their own.

    Seed 0 plays the default options and each other seed random ones, apart from those `fixed`.
    With `puzzles`, seed 0 plays the first of them, seed 1 the second, and so on round.
    """
    if flaws := [Fault("classes", text, "") for text in classes.flaws(game.game)]:
        return Report(tuple(flaws), 0, 0)
    seeds, fixed = range(seed, seed + matches), fixed or {}
    game.resolve(fixed)
    starts = [*(_from_file(game, seeds, fixed, puzzles) if puzzles else _dealt(game, seeds, fixed))]
    rules = Watched(game)
    rules.needs_version_2(versions.later_in_game(game.game))
    rules.legible(legibility.texts_of_info(game.info))
    if rules.secrets:
        leaks.check_contract(rules)
    with TemporaryDirectory() as home, Host(Folders.under(Path(home)), "sqlite://") as host:
        host.catalog = Catalog({rules.info.id: rules})
        series = _Series(host, rules)
        for index, start in enumerate(starts):
            if progress:
                progress(index / len(starts), "Playing")
            rules.where = str(start)
            try:
                series.play(start)
            except LudologError as error:
                rules.note_error(error)
            except (TypeError, AttributeError, ValueError):
                if not rules.faults:  # Otherwise the host has tripped over a reported value.
                    raise
    rules.where = ""
    if len(puzzles) > matches:
        text = f"Only {matches:,} of the {len(puzzles):,} puzzles were tried. Ask for more matches."
        rules.remarks["puzzles"] = text
    return series.report()


def _from_file(
    rules: Rules, seeds: Sequence[int], fixed: Options, puzzles: Sequence[Puzzle]
) -> Iterator[_Start]:
    for seed in seeds:
        rng, index = Random(f"check/{seed}"), seed % len(puzzles)
        options = variety.for_puzzle(rules, puzzles[index], fixed, rng if seed else None)
        yield _Start(seed, options, puzzle=puzzles[index], number=index + 1)


def _dealt(rules: Rules, seeds: Sequence[int], fixed: Options) -> Iterator[_Start]:
    tried: list[Options] = [rules.resolve(fixed)]
    for seed in seeds:
        rng = Random(f"check/{seed}")
        tried.append(variety.random_options(rules, fixed, rng) if seed else tried[0])
        yield _Start(seed, tried[-1])
    for options in variety.edges(rules, fixed, Random(f"edges/{seeds[0]}")):
        if options not in tried[1:]:
            tried.append(options)
            yield _Start(seeds[0], options, brief=True)


class _Series:
    """The matches of one check."""

    def __init__(self, host: Host, rules: Watched) -> None:
        self._host, self._rules = host, rules
        self._played: list[Match] = []
        self._traces: list[replay.Trace] = []
        self._refused: dict[int, str] = {}
        self._disguised = False
        for name in rules.game.moves:
            rules.reached.offer("move", name)

    def play(self, start: _Start) -> None:
        rules, rng = self._rules, Random(f"play/{start.seed}")
        try:
            dealt = replay.dealt(rules, start.options, start.seed, start.puzzle)
        except BadPuzzle as error:
            if not start.puzzle:
                raise
            self._refused[start.number] = f"The game refuses puzzle {start.number}: {error}"
            return
        rules.stores("The setup", dealt.setup, rules.game.setup_type)
        rules.seats = sum(rules.seating(dealt.options))
        match = self._host.begin(dealt)
        for seat in range(rules.seats):
            rules.reached.offer("seat", seat)
        if not start.brief:
            self._played.append(match)
            refusals.check_setups(rules, dealt.setup, rng)
        thorough = start.seed % _THOROUGH_EVERY == 0 and not start.brief
        RandomPlayer(match, rules, rng).play(thorough, start.brief)
        onlooker.look_back(rules, match, rng)
        rooms.check_room(rules, match, rng)
        if rules.secrets and rules.can(Game.disguise):
            self._disguised |= _check_secrets(rules, match, rng, start.brief)
        events = list(self._host.library.events(match.id))
        trace = replay.trace(rules.where, start.seed, dealt.setup, match, events)
        self._traces.append(evolve(trace, options=start.options, puzzle=start.puzzle))
        if rules.concedes and match.outcome is None and not start.brief:
            match.give_up(rng.choice(match.seats))
            onlooker.look_back(rules, match, rng)

    def report(self) -> Report:
        """Check what only all the matches together can show."""
        rules = self._rules
        if self._refused and not (self._played or rules.faults):
            raise BadPuzzle(next(iter(self._refused.values())))
        moves = sum(len(match.record.positions) - 1 for match in self._played)
        if not moves and not rules.faults:
            text = "Random play made no move. Put moves on nodes or controls, or write"
            rules.note("errors", "idle", f"{text} legal_moves().")
        if rules.secrets and not self._disguised and not rules.faults:
            text = "disguise() never changed anything, so it tests nothing. Deal the secrets again."
            rules.note("hidden information", "idle", text)
        if moves and rules.info.seats > 1 and not rules.can(Game.turn):
            text = f"The game has {rules.info.seats} seats, but only seat 0 ever moves."
            rules.note("errors", "turn", f"{text} Write turn().")
        if self._traces and not any(fault.check == "workers" for fault in rules.faults.values()):
            replay.check_replays(rules, self._traces)
        ends = [it.outcome for it in self._played if it.outcome and not it.record.conceded]
        notes = [*classes.doubts(rules.game), *rules.remarks.values(), *self._refused.values()]
        if not rules.faults:  # A fault cuts play short.
            notes += rules.reached.gaps()
            if not any(outcome.winners for outcome in ends):
                how = "was won" if ends else "came to its end"
                notes.append(f"No match {how}. Test that yourself, or check a puzzle close to it.")
        faults = tuple(rules.faults.values())
        return Report(faults, moves, len(ends), tuple(notes), frozenset(rules.pictures))


def _check_secrets(rules: Watched, match: Match, rng: Random, brief: bool) -> bool:
    """Stop short of the last move, since the end of a match may show every secret."""
    line = [(position.seat, position.move) for position in match.cursor.line()[1:]]
    last, seats = len(line) - (match.outcome is not None and bool(line)), len(match.players)
    stops = [last] if brief else sorted({0, min(last, seats), rng.randint(0, min(last, 60))})
    return sum(leaks.check_line(rules, match.setup, line[:stop], rng, match) for stop in stops) > 0
