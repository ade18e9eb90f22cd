"""Plays a match at random through a `Table`, as a person at the app would."""

from random import Random
from string import ascii_lowercase, digits
from typing import Any

from ludolog.api import (
    Ask,
    Begin,
    Copy,
    DoubleTap,
    Drag,
    Game,
    Gesture,
    Hold,
    IllegalMove,
    Key,
    Press,
    Save,
    Scene,
    Swipe,
    Tap,
)
from ludolog.base.errors import PluginError
from ludolog.base.workers import Inline
from ludolog.check import onlooker, questions, refusals
from ludolog.check.scenes import offered_moves
from ludolog.check.watched import Watched
from ludolog.drawing.shapes import node_at
from ludolog.engine.dealing import deal_puzzle
from ludolog.matches.match import Match
from ludolog.present.table import NAMED_KEYS, Table

_ACTIONS = 80
"""Taps, keys, undos and so on in each match."""
_LAST_MOVES = 150
"""The most moves that are then spent on reaching the end."""
_LAST_HINTS = 12

_WAYS: Any = ("left", "right", "up", "down")


class RandomPlayer:
    """Plays a match at random through a table, whose listener it is."""

    def __init__(self, match: Match, rules: Watched, rng: Random) -> None:
        self.match = match
        self.rules = rules
        self.rng = rng
        self.table = Table(match, Inline(), self)
        self._refusal: Exception | None = None
        self._question: Ask | None = None

    def play(self, thorough: bool, brief: bool = False) -> None:
        """A `thorough` player follows hints for longer, to reach the end.

        Raises `PluginError` if the game fails so that play cannot go on.
        """
        self.match.settle()
        self.table.sync()
        refusals.check_texts(self.rules, self.match.view(self.table.viewer))
        actions = (self._move, self._gesture, self.table.undo, self.table.redo, self._hint)
        for count in range(12 if brief else _ACTIONS):
            if not self._sit():
                return
            if count % 8 == 0:
                self._probe()
            if count == 2:  # A short match must not end before any hint.
                self._hint()
            else:
                self.rng.choices(actions, weights=(35, 55, 5, 3, 2))[0]()
        if not brief:
            self._finish(thorough)

    def changed(self) -> None:
        return

    def said(self, text: str) -> None:
        return

    def refused(self, error: Exception) -> None:
        self._refusal = error
        if isinstance(error, PluginError):
            self.rules.note_error(error)

    def requested(self, request: Begin | Save | Copy | Ask) -> None:
        if isinstance(request, Ask):
            self._question = request
        elif isinstance(request, Begin):
            self.rules.stores("The setup", request.puzzle.setup, self.rules.game.setup_type)
            defaults = {option.key: option.default for option in self.rules.options}
            deal_puzzle(self.rules, request.puzzle, defaults, seed=0)

    def _sit(self) -> bool:
        """Take the seat that is to move and look at its scene. Say whether there is one."""
        if self.table.handover is not None:
            self.table.cover()
            self.table.scene()
            self.table.take_over()
        self.table.scene()
        if self.match.outcome is None and not self.table.active and not self.rules.faults:
            text = f"turn() gives {self.match.turn()}, so nobody can move, yet there is no outcome."
            if self.rules.info.most_seats:
                text += ' In generate(), read options["players"].'
            self.rules.note("errors", "stuck", text)
        return self.table.active

    def _moves(self) -> list[Any]:
        seat = self.table.viewer
        if self.rules.can(Game.legal_moves):
            moves = list(self.rules.call(Game.legal_moves, self.match.view(seat), seat))
            if not moves:
                text = "legal_moves() is empty, yet there is no outcome. End the match, or pass."
                self.rules.note("illegal moves", "empty", text)
            return moves
        return offered_moves(self.table.scene())

    def _move(self) -> None:
        if moves := self._moves():
            self.table.play(self.rng.choice(moves))
        else:
            self._gesture()

    def _gesture(self) -> None:
        for gesture in _gestures(self.table.scene(), self.rng):
            self.table.gesture(gesture)
            self.table.scene()
            question, self._question = self._question, None
            if question and self.table.active:
                state = self.match.state(self.match.cursor)
                questions.check_question(self.rules, question, state, self.table.frame())
                if controls := [it for it in question.controls if it.enabled]:
                    self.table.choose(self.rng.choice(controls))

    def _hint(self) -> None:
        if not self.rules.can(Game.hint):
            return
        self.table.cancel()
        idle = self.table.hint_label
        self.table.hint()
        self._refusal = None
        while self.table.hint_label != idle:
            self.table.scene()
            self.table.hint()
        self._must_be_legal("hint")

    def _finish(self, thorough: bool) -> None:
        """Head for the outcome by the shortest way that the game offers."""
        if self.rules.can(Game.play_out) and self._sit():
            self.table.play_out()
            self._refusal = None
            for _ in range(min(len(self.table.script), _LAST_MOVES)):
                self.table.step()
            self._must_be_legal("play_out")
            self.table.cancel()
            return
        alone = self.rules.can(Game.hint) and self.rules.info.seats == 1
        for _ in range(_LAST_HINTS if alone and not thorough else _LAST_MOVES):
            if not self._sit():
                return
            (self._hint if alone else self._move)()

    def _must_be_legal(self, method: str) -> None:
        if isinstance(self._refusal, IllegalMove):
            text = f"{method}() gave a move that apply() refuses: {self._refusal}"
            self.rules.note("illegal moves", method, text)

    def _probe(self) -> None:
        match, seat = self.match, self.table.viewer
        made = [position.move for position in match.cursor.line()[1:][-20:]]
        known = [*made, *self._moves()[:20], *offered_moves(self.table.scene())[:20]]
        for move in known:
            self.rules.pack(move)
        state = match.state(match.cursor)
        refusals.check_moves(self.rules, state, seat, known, self.rng, match.tally)
        onlooker.look_on(self.rules, match, self.table.frame())
        onlooker.export(self.rules, match)


def _gestures(scene: Scene, rng: Random) -> list[Gesture]:
    kind = rng.choices(("press", "key", "tap", "stroke"), weights=(3, 2, 4, 2))[0]
    # A menu item may well end the match, so those are pressed less.
    controls = [c for c in scene.controls if c.enabled and (c.kind != "menu" or rng.random() < 0.2)]
    if kind == "press" and controls:
        return [Press(rng.choice(controls).key)]
    if kind == "key":
        name = rng.choice(rng.choice((NAMED_KEYS, digits, ascii_lowercase)))
        return [Key(name, shift=rng.random() < 0.1)]
    board = scene.boards[0] if rng.random() < 0.8 else rng.choice(scene.boards)
    x, y = rng.random() * board.width, rng.random() * board.height
    node = node_at(board, x, y)
    tap = Tap(board.key, x, y, node.key if node else None)
    if board.holds and rng.random() < 0.25:
        return [Hold(tap)]
    if board.double_taps and rng.random() < 0.5:
        return [tap, DoubleTap(tap)]
    if kind != "stroke":
        return [tap]
    if not board.drags:
        return [Swipe(rng.choice(_WAYS), tap)]
    return [
        Drag(tap, rng.uniform(-0.2, 1.2) * board.width, rng.uniform(-0.2, 1.2) * board.height, done)
        for done in (False, True)
    ]
