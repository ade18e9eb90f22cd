"""Asks of a match all that is asked beside play: by replays, lists, exports and those who wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from random import Random
from typing import Any

from attrs import evolve

from ludolog.api import REFEREE, SPECTATOR, Frame, Game, LudologError
from ludolog.base.errors import BadRecord, PluginError
from ludolog.check.variety import values_to_try
from ludolog.check.watched import Watched
from ludolog.exports.showing import Look, Showing
from ludolog.matches.match import Match
from ludolog.present import answers

_REVIEWED = 6
"""Moves. A review may think long about each."""


def look_back(rules: Watched, match: Match, rng: Random) -> None:
    """Ask for what the replay, the match list, the exports and the win screen would."""
    line = match.cursor.line()
    for viewer in match.viewers:
        for position in (line[0], rng.choice(line), line[-1]):
            view = match.view(viewer, position)
            _watch(rules, view, match.frame(viewer, position))
            rules.diagram(view)
            rules.position(view)
            rules.progress(view)
            if rules.can(Game.stats):
                rules.plain(rules.call(Game.stats, view, position.tally))
        views = [match.view(viewer, position) for position in line]
        for position, (before, after) in zip(line[1:], pairwise(views), strict=True):
            rules.describe(before, position.seat, position.move, after)
            rules.sound(before, after)
        for before, after in zip(views, views[3:], strict=False):  # A step may be several moves.
            rules.sound(before, after)
    _try_preferences(rules, match.view(match.viewer), match.frame(match.viewer, match.cursor))
    export(rules, match)
    with _may_decline():
        if rules.can(Game.review) and len(line) > 1:
            end = line[min(len(line) - 1, _REVIEWED)]
            review = rules.slow(Game.review, match.played(end, match.viewer))
            if len(review.values) != end.depth + 1:
                raise rules.fault("review() must give a value for the start and for each move")
        if rules.can(Game.par) and match.outcome is not None and not match.record.conceded:
            rules.slow(Game.par, match.setup, match.tally)
    with _may_decline():
        if rules.can(Game.grade):
            rules.slow(Game.grade, match.setup)
        for answer in (False, True) if rules.can(Game.paper) else ():
            rules.slow(Game.paper, match.setup, answer)


def look_on(rules: Watched, match: Match, frame: Frame) -> None:
    """Look at an open match as those would who may not move, and as if each seat gave up."""
    state = match.state(match.cursor)
    _try_preferences(rules, match.view(frame.seat), frame)
    waiting = [seat for seat in range(len(match.players)) if seat not in match.turn()]
    for viewer in (*waiting, SPECTATOR):
        _watch(rules, rules.call(Game.view, state, viewer), match.frame(viewer, match.cursor))
    for seat in range(len(match.players)) if rules.concedes else ():
        outcome = rules.concede(state, seat, match.players)
        named = (*outcome.winners, *(score.seat for score in outcome.scores))
        if any(other not in range(len(match.players)) for other in named):
            text = f"concede() names a seat that a match of {len(match.players)} lacks."
            rules.note("errors", "concede", f"{text} Count the seats in the state.")
            continue
        for viewer in (seat, REFEREE) if rules.secrets and not seat else (seat,):
            ended = evolve(match.frame(viewer, match.cursor), outcome=outcome)
            rules.scene(rules.call(Game.view, state, viewer), ended)


def export(rules: Watched, match: Match) -> None:
    """Write each of the game's own formats, of the whole line and of its start."""
    hidden = rules.secrets and match.outcome is None
    viewers = match.viewers if rules.secrets and not hidden else (None,)
    for own in rules.info.exports:
        try:
            for look in (*(Look(viewer=viewer) for viewer in viewers), Look(moves=0)):
                with _may_decline():
                    Showing(match, look).in_own_format(own.key)
        except PluginError as error:
            advice = "While a match with secrets is open, each Played.move is None. " * hidden
            rules.note_error(error, "exports", f"{advice}The line may be empty.")


def _watch(rules: Watched, view: Any, frame: Frame) -> None:
    """Draw a scene for one who may not move, and press each control that is `always` there."""
    for control in rules.scene(view, frame).controls:
        if control.always and control.enabled:
            rules.reached.use("control", control.key)
            with _may_decline():
                reaction = answers.press(rules, view, frame, control)
                if reaction and reaction.ui is not None:
                    rules.scene(view, evolve(frame, ui=reaction.ui))


def _try_preferences(rules: Watched, view: Any, frame: Frame) -> None:
    frame = rules.completed(frame)
    for option in rules.info.preferences:
        for value in values_to_try(option):
            values = {**frame.preferences, **option.when, option.key: value}
            try:
                rules.scene(view, evolve(frame, preferences=values))
            except PluginError as error:
                advice = f"It must draw with the preference {option.key}={value!r}."
                rules.note_error(error, "preferences", advice)


@contextmanager
def _may_decline() -> Iterator[None]:
    try:
        yield
    except (PluginError, BadRecord):
        raise
    except LudologError:
        return
