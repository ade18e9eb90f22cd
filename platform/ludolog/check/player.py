"""Plays a match through a `Table`: first as a curious person would, then deep, then to win."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from attrs import evolve

from ludolog.api import (
    Ask,
    Begin,
    Copy,
    Game,
    Gesture,
    Hint,
    IllegalMove,
    LudologError,
    Press,
    Reaction,
    Run,
    Save,
)
from ludolog.base.errors import PluginError
from ludolog.base.workers import Inline
from ludolog.check import onlooker, questions, refusals, touches
from ludolog.check.choosing import DRAWS, REFUSED, WINS, Chooser
from ludolog.check.foresight import glimpse
from ludolog.check.novelty import shape
from ludolog.check.scenes import offered_moves
from ludolog.check.touches import NARROW, WIDE
from ludolog.check.variety import values_to_try
from ludolog.check.watched import Watched
from ludolog.engine.dealing import deal_puzzle
from ludolog.matches.match import Match
from ludolog.present import answers
from ludolog.present.table import Table

_ACTIONS, _BRIEF_ACTIONS = 60, 10
"""Taps, keys, undos and so on at the start of a match."""
_DEEP_MOVES, _DEEP_MOVES_ALONE = 160, 60
"""The moves that follow, away from the end and towards what is new."""
_LAST_MOVES = 200
"""The most moves that are then spent on reaching the end."""
_FEW_HINTS, _MANY_HINTS = 6, 400
_NODES = 50_000
"""Drawn in one stage of a match. A large board is slow, and so gets fewer moves."""
_WIDE_SURVEYS = 10
_OPENING = 4
"""The moves in which every sort of move is new."""
_BOTS_IN_A_ROW = 1000


class RandomPlayer:
    """Plays a match through a table, whose listener it is."""

    def __init__(self, match: Match, rules: Watched, rng: Random) -> None:
        self.match = match
        self.rules = rules
        self.rng = rng
        self.table = Table(match, Inline(), self)
        self.table.holds_bots = True
        self._chooser = Chooser(match, rules, rng)
        self._surveyor = touches.Surveyor(rules, rng)
        self._tried = set[tuple[object, ...]]()
        self._thorough, self._surveys = False, 0
        self._refusal: Exception | None = None

    def play(self, thorough: bool, brief: bool = False) -> None:
        """A `thorough` player follows hints from start to end, and a `brief` one stops early.

        Raises `PluginError` if the game fails so that play cannot go on.
        """
        self.rules.stand_in, self._thorough = self._chooser.for_bot, thorough
        self.match.settle()
        self.table.sync()
        refusals.check_texts(self.rules, self.match.view(self.table.viewer))
        if brief:
            self._surveys = _WIDE_SURVEYS
            self._repeat(self._poke, _BRIEF_ACTIONS)
        else:
            self._repeat(self._poke, _ACTIONS)
            alone = len(self.match.players) == 1
            self._repeat(self._go_deep, _DEEP_MOVES_ALONE if alone else _DEEP_MOVES)
            self._finish()
        self._sit()

    def changed(self) -> None:
        return

    def said(self, text: str) -> None:
        return

    def refused(self, error: Exception) -> None:
        self._refusal = error
        if isinstance(error, PluginError):
            self.rules.note_error(error)

    def requested(self, request: Begin | Save | Copy | Ask) -> None:
        if isinstance(request, Begin):
            self.rules.stores("The setup", request.puzzle.setup, self.rules.game.setup_type)
            defaults = {option.key: option.default for option in self.rules.options}
            deal_puzzle(self.rules, request.puzzle, defaults, seed=0)

    # The stages

    def _repeat(self, act: Callable[[int], object], times: int) -> None:
        """Act until the match is over, or the stage has had its share of work."""
        limit = self.rules.nodes_drawn + _NODES
        for count in range(times):
            if not self._sit() or (count > times // 4 and self.rules.nodes_drawn > limit):
                return
            act(count)

    def _poke(self, count: int) -> None:
        table, rng = self.table, self.rng
        if count % 12 == 0:
            self._probe()
        if count == 1:
            self._survey(WIDE if self._thorough else NARROW)
        elif count == 2:  # A short match must not end before any hint.
            self._hint()
        elif count == _ACTIONS // 4 and (preferences := self.rules.info.preferences):
            table.prefer({it.key: rng.choice(values_to_try(it)) for it in preferences})
        elif not (rng.random() < 0.5 and self._press_new()):
            actions = (self._move, self._gesture, table.undo, table.redo, self._hint)
            rng.choices(actions, weights=(30, 60, 5, 3, 2))[0]()

    def _go_deep(self, count: int) -> None:
        if count % 40 == 39:
            self._probe()
        if count % 80 == 79:
            self._hint()
        elif not (count % 2 and self._press_new()):
            self._move()

    def _finish(self) -> None:
        """Head for a win by the shortest way that the game offers."""
        self._chooser.let_end()
        thorough = self._thorough
        hints = self.rules.can(Game.hint) and len(self.match.players) == 1
        solves = self.rules.can(Game.play_out) and self._sit()
        if solves and (self._play_out() or (thorough and self._start_again() and self._play_out())):
            return
        if not hints:
            self._repeat(lambda _: self._move(), _LAST_MOVES)
            return
        self._repeat(lambda _: self._hint(), _FEW_HINTS)
        if thorough and self._start_again():
            for _ in range(_MANY_HINTS):
                if not (self._sit() and self._hint()):
                    return

    def _start_again(self) -> bool:
        """Play at random may have lost a game that the game's own help can win."""
        if not self.match.rewinds or self.match.outcome:
            return False
        self.match.jump(self.match.record.root)
        self.table.sync()
        return self._sit()

    # Looking

    def _sit(self) -> bool:
        """Let the computers move, take the seat that is next, and say whether there is one."""
        table = self.table
        for _ in range(_BOTS_IN_A_ROW):
            if not table.bot_move:
                break
            table.scene()
            table.play_bot()
        self._chooser.take_in()
        if table.handover is not None:
            table.cover()
            table.scene()
            table.take_over()
        table.scene()
        if not (self.match.outcome or table.active or table.bot_move or self.rules.faults):
            text = f"turn() gives {self.match.turn()}, so nobody can move, yet there is no outcome."
            self.rules.note("errors", "stuck", text)
        return table.active

    def _probe(self) -> None:
        match, seat = self.match, self.table.viewer
        made = [position.move for position in match.cursor.line()[1:][-20:]]
        known = [*made, *self._chooser.legal(seat)[:20], *offered_moves(self.table.scene())[:20]]
        for move in known:
            self.rules.pack(move)
        state = match.state(match.cursor)
        refusals.check_moves(self.rules, state, seat, known, self.rng, match.tally)
        onlooker.look_on(self.rules, match, self.table.frame())
        onlooker.export(self.rules, match)

    def _survey(self, breadth: int) -> list[touches.Way]:
        """Find what gestures can do here, and draw the result of each sort that is new."""
        table, rules = self.table, self.rules
        if not rules.can(Game.interact):
            return []
        view, scene = self.match.view(table.viewer), table.scene()
        ways = self._surveyor.ways(view, table.frame(), scene, breadth)
        for way in ways:
            last, moves, request = way.gestures[-1], way.reaction.moves, way.reaction.request
            sort = last if isinstance(last, Press) else type(last)
            if isinstance(request, Ask) and not moves and self._first(sort, *_keys(request)):
                questions.check_question(rules, request, self.match, way.frame)
            elif moves and self._first(sort, shape(moves[0])):
                ui = way.frame.ui if way.reaction.ui is None else way.reaction.ui
                glimpse(rules, self.match, evolve(way.frame, ui=ui), moves)
            else:
                continue
            rules.reached.touch(scene, last)
        return ways

    def _first(self, *thing: object) -> bool:
        new = thing not in self._tried
        self._tried.add(thing)
        return new

    # Acting

    def _move(self) -> None:
        """Make the best move that is listed, on the scene or, with no list, found by touch."""
        table, seat = self.table, self.table.viewer
        least = DRAWS if self._chooser.late else WINS
        moves = self._chooser.legal(seat) or offered_moves(table.scene())
        striking = self._chooser.novelty.striking(moves)
        self._look_into(striking)
        move, merit = self._chooser.best_move(seat, moves, striking) if moves else (None, REFUSED)
        unlisted = self.rules.can(Game.interact) and not self.rules.can(Game.legal_moves)
        if ways := [it for it in self._survey(NARROW) if it.reaction.moves] if unlisted else []:
            index, rival = self._chooser.best(seat, [way.reaction.moves for way in ways])
            if rival > max(merit, least):
                for gesture in ways[index].gestures:
                    self._touch(gesture)
                return
        if moves and (merit >= least or not unlisted):
            table.play(move)
        else:
            self._gesture()

    def _look_into(self, striking: list[Any]) -> None:
        """A new sort of move may have a scene of its own, and its own gestures."""
        for move in striking:
            if self._first("glimpse", shape(move)):
                glimpse(self.rules, self.match, self.table.frame(), [move])
        if striking and self.match.depth > _OPENING and self._surveys < _WIDE_SURVEYS:
            self._surveys += 1
            self._survey(WIDE)

    def _press_new(self) -> bool:
        """Press a control that this match has not yet tried, if there is one."""
        keys = [control.key for control in self.table.scene().controls if control.enabled]
        if not (new := [key for key in keys if ("press", key) not in self._tried]):
            return False
        key = self.rng.choice(new)
        self._first("press", key)
        self._touch(Press(key))
        return True

    def _gesture(self) -> None:
        for gesture in touches.at_random(self.table.scene(), self.rng):
            self._touch(gesture)

    def _touch(self, gesture: Gesture) -> None:
        table = self.table
        scene, view = table.scene(), self.match.view(table.viewer)
        try:
            reaction = answers.answer(self.rules, view, table.frame(), scene, gesture)
        except LudologError:
            reaction = None
            table.gesture(gesture)  # So that it shows the refusal.
        if reaction or isinstance(gesture, Press):
            self.rules.reached.touch(scene, gesture)
        if reaction:
            self._react(reaction)
        table.scene()

    def _react(self, reaction: Reaction, depth: int = 0) -> None:
        """Carry out a reaction with all that it asks for, unless it ends the match too soon."""
        table, match, request = self.table, self.match, reaction.request
        if reaction.moves and self._too_soon(reaction.moves):
            return
        self._refusal = None
        table.play(evolve(reaction, request=None) if isinstance(request, Run | Ask) else reaction)
        if self._refusal or not table.active or depth > 8:
            return
        try:
            if isinstance(request, Run):
                self._react(self.rules.run(request, match.task_rng()), depth + 1)
            elif isinstance(request, Ask):
                table.scene()
                if replies := questions.check_question(self.rules, request, match, table.frame()):
                    self._react(self.rng.choice(replies), depth + 1)
        except LudologError as error:
            self.refused(error)

    def _too_soon(self, moves: Sequence[Any]) -> bool:
        if not self._chooser.ends_early(self.table.viewer, moves):
            return False
        glimpse(self.rules, self.match, self.table.frame(), moves)
        return True

    def _hint(self) -> bool:
        """Follow a hint through its clues, and say whether it led to a move."""
        table, before = self.table, self.match.cursor
        if not self.rules.can(Game.hint):
            return False
        found = list[Hint]()
        table.find_hint(found.append)
        for hint in found:
            view = self.match.view(table.viewer)
            for clue in hint.clues:
                self.rules.scene(view, evolve(table.frame(), focus=clue.focus))
            self._refusal = None
            self._react(Reaction(moves=hint.moves))
            self._must_be_legal("hint")
        return self.match.cursor is not before

    def _play_out(self) -> bool:
        """Play the solver's moves, and say whether it had any."""
        table = self.table
        table.play_out()
        self._refusal, steps = None, len(table.script)
        for _ in range(min(steps, 10 * _LAST_MOVES)):
            table.step()
        self._must_be_legal("play_out")
        table.cancel()
        return steps > 0

    def _must_be_legal(self, method: str) -> None:
        if isinstance(self._refusal, IllegalMove):
            text = f"{method}() gave a move that apply() refuses: {self._refusal}"
            self.rules.note("illegal moves", method, text)


def _keys(question: Ask) -> list[object]:
    return [getattr(control, "key", None) for control in question.controls]
