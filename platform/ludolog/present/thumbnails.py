"""Boards to picture a game, a match or a puzzle by."""

import json
import logging
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from ludolog.api import CHANCE, Frame, Game, LudologError, Player, read_text
from ludolog.base.files import writing
from ludolog.base.progress import Progress
from ludolog.base.workers import Call, Runner
from ludolog.engine.dealing import deal
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.matches.summary import Summary
from ludolog.present.models import Picture, Thumbnail

_QUICK_EVENTS = 1000
_KEPT = 300
_MOST_WAITING = 48
_MOST_HINTS, _FAR_ENOUGH = 16, 0.7

_Take = Callable[[Thumbnail | None], object]


def game_picture(rules: Rules) -> Picture:
    quick, slow = partial(kept_sample, rules), partial(game_sample, rules)
    return Picture(f"picture/{rules.info.id}", rules, quick, slow)


def match_picture(host: Host, match: Summary) -> Picture:
    rules = host.catalog.games.get(match.header.game)
    load = partial(of_match, host, match.id) if rules else None
    quick = load if match.events <= _QUICK_EVENTS else None
    return Picture(f"picture/{match.id}/{match.events}", (rules, match.head), quick, load)


class Thumbnails:
    """Makes thumbnails and keeps the latest. One that cannot be made is `None`."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._kept: dict[Hashable, Thumbnail | None] = {}
        # The oldest requests are for rows that were scrolled past.
        self._waiting: deque[tuple[Picture, _Take]] = deque(maxlen=_MOST_WAITING)
        self.busy = False

    def fetch(self, picture: Picture, take: _Take) -> None:
        if picture.source not in self._kept:
            try:
                found = picture.quick() if picture.quick else None
            except Exception as error:
                self._failed(picture, error)
            else:
                if found is None and picture.slow:
                    return self._ask_worker(picture, picture.slow, take)
                self._keep(picture, found)
        take(self._kept[picture.source])
        return None

    def _ask_worker(self, picture: Picture, call: Call, take: _Take) -> None:
        """One at a time, so that pictures never take the workers from the player."""

        def finish(note: Callable[..., None], result: object) -> None:
            note(picture, result)
            self.busy = False
            take(self._kept[picture.source])
            while self._waiting and not self.busy:
                self.fetch(*self._waiting.popleft())

        if self.busy:
            self._waiting.append((picture, take))
        else:
            self.busy = True
            self._runner.submit(call, partial(finish, self._keep), partial(finish, self._failed))

    def _keep(self, picture: Picture, thumbnail: Thumbnail | None) -> None:
        if len(self._kept) >= _KEPT:
            del self._kept[next(iter(self._kept))]
        self._kept[picture.source] = thumbnail

    def _failed(self, picture: Picture, error: Exception) -> None:
        logging.getLogger("ludolog").info("No thumbnail", exc_info=error)
        self._keep(picture, None)


def of_match(host: Host, match_id: str, progress: Progress | None = None) -> Thumbnail:
    """Return a match's current position. It replays the match, so a long one is slow."""
    match = host.open(match_id)
    return Thumbnail(match.scene().boards[0], match.rules.progress(match.view(match.viewer)))


def of_setup(rules: Rules, setup: Any, moves: Any = ()) -> Thumbnail:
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
    return Thumbnail(rules.scene(rules.call(Game.view, state, 0), frame).boards[0])


def kept_sample(rules: Rules) -> Thumbnail | None:
    """Return the sample that `game_sample` kept, if the game can still read it."""
    path = _sample_file(rules)
    if path is None:
        return None
    try:
        setup, moves = json.loads(read_text(path))
        played = [(seat, rules.unpack(name, data)) for seat, name, data in moves]
        return of_setup(rules, rules.unpack("setup", setup), played)
    except (LudologError, ValueError, TypeError, RecursionError):
        return None


def game_sample(rules: Rules, progress: Progress | None = None) -> Thumbnail:
    """Deal a sample of a game, which may be slow, and keep it for the next start."""
    setup = deal(rules, {}, seed="cover", progress=progress).setup
    alone = rules.info.seats == 1 and not rules.can(Game.chance)
    moves = _hinted(rules, setup, progress) if alone else _opening(rules, setup)
    if path := _sample_file(rules):
        sample = [rules.plain(setup), [(seat, *rules.pack(move)) for seat, move in moves]]
        with suppress(LudologError), writing(path, overwrite=True) as file:
            file.write(json.dumps(sample).encode())
    return of_setup(rules, setup, moves)


def _sample_file(rules: Rules) -> Path | None:
    return rules.cache and rules.cache / f".cover-{rules.info.rules_version}.json"


def _hinted(rules: Rules, setup: Any, progress: Progress | None) -> list[tuple[int, Any]]:
    """Follow a puzzle's hints a while, if it starts from nothing."""
    state = rules.call(Game.start, setup)
    moves: list[tuple[int, Any]] = []
    if not rules.can(Game.hint) or rules.progress(rules.call(Game.view, state, 0)) != 0:
        return moves
    with suppress(LudologError):
        for _ in range(_MOST_HINTS):
            view = rules.call(Game.view, state, 0)
            if (rules.progress(view) or 0) > _FAR_ENOUGH:
                break
            for move in rules.slow(Game.hint, view, 0, progress=progress).moves:
                state = rules.call(Game.apply, state, 0, move)
                if rules.call(Game.outcome, state, rules.game.first_tally):
                    return moves
                moves.append((0, move))
    return moves


def _opening(rules: Rules, setup: Any) -> list[tuple[int, Any]]:
    """Play at random a while, where the board would otherwise be all but empty."""
    if rules.secrets:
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
