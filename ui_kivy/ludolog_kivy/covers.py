"""Boards to picture a game, a match or a puzzle by. Workers import this, so it needs no Kivy."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ludolog.api import CHANCE, Board, Frame, Game, LudologError, Player, read_text
from ludolog.base.files import writing
from ludolog.base.progress import Progress
from ludolog.engine.dealing import deal
from ludolog.engine.rules import Rules
from ludolog.host import Host


class Cover(NamedTuple):
    board: Board
    progress: float | None = None


def match_cover(host: Host, match_id: str, progress: Progress | None = None) -> Cover:
    """Return a match's current position. It replays the match, so a long one is slow."""
    match = host.open(match_id)
    return Cover(match.scene().boards[0], match.rules.progress(match.view(match.viewer)))


def setup_cover(rules: Rules, setup: Any, moves: Any = ()) -> Cover:
    """Return what the first seat sees of a setup, after some `(seat, move)` pairs."""
    state = rules.call(Game.start, setup)
    for seat, move in moves:
        state = rules.call(Game.apply, state, seat, move)
    frame = Frame(
        players=tuple(Player(f"Player {seat + 1}") for seat in range(rules.info.seats)),
        active=False,
        ui=rules.game.first_ui,
        tally=rules.game.first_tally,
    )
    return Cover(rules.scene(rules.call(Game.view, state, 0), frame).boards[0])


def kept_cover(rules: Rules) -> Cover | None:
    """Return the sample that `game_cover` kept, if the game can still read it."""
    path = _sample_file(rules)
    if path is None:
        return None
    try:
        setup, moves = json.loads(read_text(path))
        played = [(seat, rules.unpack(name, data)) for seat, name, data in moves]
        return setup_cover(rules, rules.unpack("setup", setup), played)
    except (LudologError, ValueError, TypeError, RecursionError):
        return None


def game_cover(rules: Rules, progress: Progress | None = None) -> Cover:
    """Deal a sample of a game, which may be slow, and keep it for the next start."""
    setup = deal(rules, {}, seed="cover", progress=progress).setup
    moves = _opening(rules, setup)
    if path := _sample_file(rules):
        sample = [rules.plain(setup), [(seat, *rules.pack(move)) for seat, move in moves]]
        with suppress(LudologError), writing(path, overwrite=True) as file:
            file.write(json.dumps(sample).encode())
    return setup_cover(rules, setup, moves)


def _sample_file(rules: Rules) -> Path | None:
    return rules.cache and rules.cache / f".cover-{rules.info.rules_version}.json"


def _opening(rules: Rules, setup: Any) -> list[tuple[int, Any]]:
    """Play at random a while, where the board would otherwise be all but empty."""
    if rules.secrets or (rules.info.seats == 1 and not rules.can(Game.chance)):
        return []
    rng, state = Random(1), rules.call(Game.start, setup)
    moves: list[tuple[int, Any]] = []
    for _ in range(60 if rules.can(Game.chance) else 12):
        seat = next(iter(rules.turn(state)), 0)
        if seat == CHANCE:
            move = rules.call(Game.chance, state, rng)
        elif rules.can(Game.legal_moves) and (
            legal := rules.call(Game.legal_moves, rules.call(Game.view, state, seat), seat)
        ):
            move = rng.choice(legal)
        else:
            break
        state = rules.call(Game.apply, state, seat, move)
        if rules.call(Game.outcome, state, rules.game.first_tally):
            break
        moves.append((seat, move))
    return moves
