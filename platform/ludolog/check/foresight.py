"""Looks one step ahead of a match, with all its secrets in sight, and writes nothing."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from ludolog.api import Frame, Game, LudologError, Outcome
from ludolog.base.errors import PluginError
from ludolog.check.watched import Watched
from ludolog.engine.rules import Rules
from ludolog.matches.match import Match


@frozen
class Ahead:
    state: Any
    tally: Any
    outcome: Outcome | None


def ahead(rules: Rules, match: Match, seat: int, moves: Sequence[Any]) -> Ahead | None:
    """Return where some moves would lead, or `None` if they are refused."""
    state, tally, outcome = match.state(match.cursor), match.tally, None
    try:
        for move in moves:
            if seat not in rules.turn(state):
                return None
            if type(move) not in rules.game.moves.values():
                rules.pack(move)  # It says what is wrong.
            before, state = state, rules.call(Game.apply, state, seat, move)
            tally = rules.call(Game.tally, tally, before, seat, move, state)
            if outcome := rules.call(Game.outcome, state, tally):
                break
    except PluginError:
        raise
    except LudologError:
        return None
    return Ahead(state, tally, outcome)


def glimpse(rules: Watched, match: Match, frame: Frame, moves: Sequence[Any]) -> None:
    """Draw and describe where some moves would lead, as for one that would end the match early."""
    seat = frame.seat
    if not moves or (then := ahead(rules, match, seat, moves)) is None:
        return
    view = rules.call(Game.view, then.state, seat)
    active = then.outcome is None and seat in rules.turn(then.state)
    rules.scene(view, evolve(frame, active=active, tally=then.tally, outcome=then.outcome))
    if len(moves) == 1:
        rules.describe(rules.call(Game.view, match.state(match.cursor), seat), seat, moves[0], view)
    for move in moves:
        rules.reached.use("move", rules.pack(move)[0])
