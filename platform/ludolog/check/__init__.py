"""Plays seeded random matches of a game, and reports where it breaks the contract."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import frozen

from ludolog.api import BadOption, Game, LudologError, Options
from ludolog.base.errors import BadRecord, PluginError
from ludolog.base.folders import Folders
from ludolog.base.progress import Progress
from ludolog.check import classes, leaks, refusals, replay, rooms
from ludolog.check.player import RandomPlayer
from ludolog.check.watched import Fault, Watched
from ludolog.engine.dealing import deal
from ludolog.engine.options import spelled
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.matches.match import Match
from ludolog.plugins.discovery import Catalog


@frozen
class Report:
    faults: tuple[Fault, ...]
    moves: int
    finished: int
    """How many of the matches reached an outcome."""


def check(
    game: Rules,
    matches: int = 6,
    seed: int = 0,
    fixed: Options | None = None,
    progress: Progress | None = None,
) -> Report:
    """Play `matches` seeds from `seed` on, in a database of their own.

    Seed 0 plays the default options and each other seed random ones, apart from those `fixed`.
    """
    if flaws := [Fault("classes", text, "") for text in classes.flaws(game.game)]:
        return Report(tuple(flaws), 0, 0)
    fixed = fixed or {}
    game.resolve(fixed)
    rules, played, traces = Watched(game), list[Match](), list[replay.Trace]()
    if rules.secrets:
        leaks.check_contract(rules)
    disguised = False
    with TemporaryDirectory() as home, Host(Folders.under(Path(home)), "sqlite://") as host:
        host.catalog = Catalog({rules.info.id: rules})
        for number in range(seed, seed + matches):
            if progress:
                progress((number - seed) / matches, "Playing")
            rng = Random(f"check/{number}")
            options = _options(game, fixed, rng) if number else game.resolve(fixed)
            chosen = (f", {key}={spelled(value)}" for key, value in options.items())
            rules.where = f"seed {number}{''.join(chosen)}"
            try:
                dealt = deal(rules, options, number)
                played.append(match := host.begin(dealt))
                refusals.check_setups(rules, dealt.setup, rng)
                RandomPlayer(match, rules, rng).play(thorough=number == seed)
                _look_back(match, rng)
                rooms.check_room(rules, match, rng)
                if rules.secrets and rules.can(Game.disguise):
                    disguised |= _check_secrets(rules, match, rng)
                events = list(host.library.events(match.id))
                traces.append(replay.trace(rules.where, number, dealt.setup, match, events))
            except LudologError as error:
                rules.note_error(error)
            except (TypeError, AttributeError, ValueError):
                if not rules.faults:  # Otherwise the host has tripped over a reported value.
                    raise
    rules.where = ""
    moves = sum(len(match.record.positions) - 1 for match in played)
    if not moves and not rules.faults:
        text = "Random play made no move. Put moves on nodes or controls, or write legal_moves()."
        rules.note("errors", "idle", text)
    if rules.secrets and not disguised and not rules.faults:
        text = "disguise() never changed anything, so it tests nothing. Deal the secrets again."
        rules.note("hidden information", "idle", text)
    if moves and rules.info.seats > 1 and not rules.can(Game.turn):
        text = f"The game has {rules.info.seats} seats, but only seat 0 ever moves. Write turn()."
        rules.note("errors", "turn", text)
    if traces and not any(fault.check == "workers" for fault in rules.faults.values()):
        replay.check_replays(rules, traces)
    finished = sum(match.outcome is not None for match in played)
    return Report(tuple(rules.faults.values()), moves, finished)


def _options(rules: Rules, fixed: Options, rng: Random) -> Options:
    for _ in range(100):
        drawn = {option.key: rng.choice(list(option.choices)) for option in rules.options}
        try:
            return rules.resolve({**drawn, **fixed})
        except BadOption:
            continue
    return rules.resolve(fixed)


def _look_back(match: Match, rng: Random) -> None:
    """Ask for what the replay, the match list, the exports and the win screen would."""
    rules, line = match.rules, match.cursor.line()
    for viewer in match.viewers:
        for position in (line[0], rng.choice(line), line[-1]):
            view = match.view(viewer, position)
            match.scene(viewer, position)
            rules.diagram(view)
            rules.position(view)
            rules.progress(view)
            if rules.can(Game.stats):
                rules.plain(rules.call(Game.stats, view, position.tally))
        for position in line[-40:]:
            match.describe(position, viewer)
    try:
        if rules.can(Game.review) and len(line) > 1:
            end = line[min(len(line) - 1, 6)]
            review = rules.slow(Game.review, match.played(end, match.viewer))
            if len(review.values) != end.depth + 1:
                raise rules.fault("review() must give a value for the start and for each move")
        if rules.can(Game.par) and match.outcome is not None:
            rules.slow(Game.par, match.setup, match.tally)
    except (PluginError, BadRecord):
        raise
    except LudologError:  # A game may decline to judge.
        return


def _check_secrets(rules: Watched, match: Match, rng: Random) -> bool:
    """Stop short of the last move, since the end of a match may lay all open."""
    line = [(position.seat, position.move) for position in match.cursor.line()[1:]]
    last = len(line) - (match.outcome is not None and bool(line))
    stops = sorted({0, min(last, rules.info.seats), rng.randint(0, min(last, 60))})
    return sum(leaks.check_line(rules, match.setup, line[:stop], rng) for stop in stops) > 0
