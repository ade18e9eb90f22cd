"""Tries a match as a room would give it to a player: on the public setup, and with no help."""

from contextlib import suppress
from random import Random
from typing import Any

from ludolog.api import BadPuzzle, Frame, Game, IllegalMove, LudologError, Press, Run
from ludolog.base.errors import PluginError
from ludolog.check.sameness import difference
from ludolog.check.watched import Watched
from ludolog.engine.options import unraced
from ludolog.matches.match import Match

_CHECK = "rooms"
_LONG = 12
"""A text in a setup must be this long to be taken for the solution. A short one may be chance."""


def check_room(rules: Watched, match: Match, rng: Random) -> None:
    if unraced(rules.options, match.header.options):
        return
    public = rules.public_setup(match.setup)
    if rules.can(Game.public_setup):
        rules.stores("The public setup", public, rules.game.setup_type)
        _check_play(rules, match, public)
    if rules.info.api_version >= 2:  # An older game had no way to mend these.
        _check_help(rules, match, rng)
        if rules.can(Game.solve) and not rules.secrets:
            _check_answer(rules, match.setup, public)


def _check_play(rules: Watched, match: Match, public: Any) -> None:
    ui, players = rules.game.first_ui, match.players
    frame = Frame(seat=match.viewer, players=players, active=False, ui=ui, tally=match.tally)

    def seen(setup: Any) -> dict[str, Any]:
        state = rules.call(Game.start, setup)
        for position in match.cursor.line()[1:]:
            state = rules.call(Game.apply, state, position.seat, position.move)
        view = rules.call(Game.view, state, match.viewer)
        outcome = rules.call(Game.outcome, state, match.tally)
        return {"boards": rules.scene(view, frame).boards, "outcome": outcome}

    try:
        change = difference(seen(match.setup), seen(public))
    except (BadPuzzle, IllegalMove) as error:
        change = str(error).rstrip(".")
    if change:
        text = f"The match plays differently on public_setup(): {change}. Keep what play needs."
        rules.note(_CHECK, "play", text)


def _check_help(rules: Watched, match: Match, rng: Random) -> None:
    seat = match.seats[0]
    view = match.view(seat, match.record.root)
    game = rules.game
    frame = Frame(
        seat=seat, players=match.players, ui=game.first_ui, tally=game.first_tally, may_help=False
    )
    frame = rules.completed(frame)
    if seat not in rules.turn(match.state(match.record.root)):
        return
    for control in rules.scene(view, frame).controls:
        if not control.enabled or control.move is not None:
            continue
        with suppress(IllegalMove):
            reaction = rules.call(Game.interact, view, frame, Press(control.key))
            if reaction and isinstance(reaction.request, Run) and not reaction.helped:
                reaction = rules.run(reaction.request, rng)
            if reaction and reaction.helped:
                text = (
                    f"The control {control.key!r} gives help, which a room refuses. Offer it only "
                    "if frame.may_help."
                )
                rules.note(_CHECK, "help", text)


def _check_answer(rules: Watched, setup: Any, public: Any) -> None:
    if not (texts := _long_texts(rules.plain(public))):
        return
    try:
        answer = rules.slow(Game.solve, setup, 1).text
    except PluginError:
        raise
    except LudologError:  # A solver may give up.
        return
    if answer in texts:
        text = "Racers would be sent the solution in the setup. Leave it out in public_setup()."
        rules.note(_CHECK, "answer", text)


def _long_texts(data: Any) -> list[str]:
    if isinstance(data, dict | list):
        parts = data.values() if isinstance(data, dict) else data
        return [text for part in parts for text in _long_texts(part)]
    return [data] if isinstance(data, str) and len(data) >= _LONG else []
