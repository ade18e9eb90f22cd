"""Finds leaks: two matches that differ only in a viewer's secrets must look the same to them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from random import Random
from typing import Any

from ludolog.api import SPECTATOR, BadPuzzle, Game, IllegalMove, LudologError, Played, Transcript
from ludolog.check.sameness import difference
from ludolog.check.watched import Watched
from ludolog.matches.playback import Playback

_CHECK = "hidden information"
Line = Sequence[tuple[int, Any]]


def check_contract(rules: Watched) -> None:
    if rules.game.view_type is None:
        rules.note(_CHECK, "type", "The game has view() but no view_type. Name the view's class.")
    if not rules.can(Game.disguise):
        text = (
            "The game has view(), so write disguise() to test it with. It returns (setup, moves) "
            "with what the viewer has not seen dealt again: see Secrets in the guide."
        )
        rules.note(_CHECK, "ability", text)


def check_line(
    rules: Watched, setup: Any, moves: Line, rng: Random, match: Playback | None = None
) -> bool:
    """Compare a line with its disguises, and say whether any of them differed from it."""
    disguised = False
    for viewer in (*range(len(match.players) if match else rules.info.seats), SPECTATOR):
        who = "a spectator" if viewer == SPECTATOR else f"seat {viewer}"
        other = rules.call(Game.disguise, setup, moves, viewer, rng)
        disguised |= bool(difference((setup, list(moves)), (other[0], list(other[1]))))
        try:
            seen = list(_seen(rules, setup, moves, viewer, match))
            also = list(_seen(rules, other[0], other[1], viewer, match))
        except (BadPuzzle, IllegalMove) as error:
            text = f"What disguise() gave for {who} cannot be played: {error}"
            rules.note(_CHECK, "unplayable", text)
            continue
        if kind := rules.game.view_type:
            rules.stores("The view", seen[-1]["view"], kind)
        if len(moves) != len(other[1]):
            rules.note(_CHECK, "length", "disguise() must keep the number of moves.")
        for depth, (ours, theirs) in enumerate(zip(seen, also, strict=False)):
            for method in ours:
                if change := difference(ours[method], theirs[method], method):
                    text = (
                        f"{method}() tells {who} a secret after {min(depth, len(moves))} moves: "
                        f"under disguise(), {change}. Build it only from what that viewer may know."
                    )
                    rules.note(_CHECK, method, text)
    return disguised


def _seen(
    rules: Watched, setup: Any, moves: Line, viewer: int, match: Playback | None
) -> Iterator[dict[str, Any]]:
    """Yield all that reaches a viewer at each position. Scenes, stats and bots see only that."""
    state, tally = rules.call(Game.start, setup), rules.game.first_tally
    view = rules.call(Game.view, state, viewer)
    first, line = view, list[Played]()
    yield {"view": view, "turn": rules.turn(state)}
    for seat, move in moves:
        before, old_view = state, view
        state = rules.call(Game.apply, before, seat, move)
        tally = rules.call(Game.tally, tally, before, seat, move, state)
        view = rules.call(Game.view, state, viewer)
        words = rules.describe(old_view, seat, move, view)
        line.append(Played(old_view, seat, None, view, 0.0))
        yield {"view": view, "turn": rules.turn(state), "tally": tally, "describe": words}
    if viewer == SPECTATOR and rules.info.exports and match:
        transcript = Transcript(
            players=match.players,
            options=match.header.options,
            day=date(2000, 1, 1),
            first=first,
            line=tuple(line),
            last=view,
            outcome=None,
        )
        with suppress(LudologError):  # A game may decline, and a crash is found elsewhere.
            texts = [rules.call(Game.export, own.key, transcript) for own in rules.info.exports]
            yield {"view": view, "export": texts}
