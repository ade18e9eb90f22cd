"""Makes up gestures: at random, or as a person does, who touches next what has just lit up."""

from collections import deque
from random import Random
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from attrs import evolve, frozen

from ludolog.api import (
    Board,
    DoubleTap,
    Drag,
    Frame,
    Gesture,
    Group,
    Hold,
    Key,
    LudologError,
    Press,
    Reaction,
    Scene,
    Swipe,
    Tap,
)
from ludolog.base.errors import PluginError
from ludolog.check.novelty import shape
from ludolog.check.watched import Watched
from ludolog.drawing.shapes import bounds, node_at, walk
from ludolog.present import answers
from ludolog.present.table import NAMED_KEYS

_WAYS: Any = ("left", "right", "up", "down")
WIDE, NARROW = 64, 8
"""The breadth of a survey where something new is on offer, and where only a move is needed."""
_ENOUGH = 3
_LONGEST = 4
"""The most gestures that a survey takes for one move."""

Point = tuple[float, float]


@frozen
class Way:
    """Gestures that lead to moves or to a request, and the frame in which the last was made."""

    gestures: tuple[Gesture, ...]
    frame: Frame
    reaction: Reaction


class _Stop(NamedTuple):
    path: tuple[Gesture, ...]
    frame: Frame
    earlier: Scene | None


def at_random(scene: Scene, rng: Random) -> list[Gesture]:
    kind = rng.choices(("press", "key", "tap", "stroke"), weights=(3, 2, 4, 2))[0]
    controls = [control for control in scene.controls if control.enabled]
    if kind == "press" and controls:
        return [Press(rng.choice(controls).key)]
    if kind == "key":
        name = rng.choice(rng.choice((NAMED_KEYS, digits, ascii_lowercase)))
        return [Key(name, shift=rng.random() < 0.1)]
    board = scene.boards[0] if rng.random() < 0.8 else rng.choice(scene.boards)
    tap = _tap(board, _anywhere(board, rng))
    if kind != "stroke":
        ways: list[list[Gesture]] = [[tap], [Hold(tap)], [tap, DoubleTap(tap)]]
        return rng.choices(ways, (2, bool(board.holds), bool(board.double_taps)))[0]
    if not board.drags:
        return [Swipe(rng.choice(_WAYS), tap)]
    return [
        Drag(tap, rng.uniform(-0.2, 1.2) * board.width, rng.uniform(-0.2, 1.2) * board.height, done)
        for done in (False, True)
    ]


class Surveyor:
    """Tries gestures on a position without playing them, and draws the selections they make."""

    def __init__(self, rules: Watched, rng: Random) -> None:
        self._rules, self._rng = rules, rng
        self._sorts = set[object]()

    def ways(self, view: Any, frame: Frame, scene: Scene, breadth: int) -> list[Way]:
        """Touch up to `breadth` places of a scene, and draw up to that many scenes.

        A `ui` of a sort not yet seen goes first, as it may be a mode such as a promotion's choice.
        Once those are drawn, a survey that is not `WIDE` stops at a few moves.
        """
        rules, found, seen = self._rules, list[Way](), {repr(frame.ui)}
        urgent, waiting = [_Stop((), frame, None)], deque[_Stop]()
        for _ in range(breadth):
            enough = breadth < WIDE and sum(bool(it.reaction.moves) for it in found) >= _ENOUGH
            if not urgent and (enough or not waiting):
                break
            path, frame, earlier = urgent.pop() if urgent else waiting.popleft()
            scene = rules.scene(view, frame) if path else scene
            for gesture in _candidates(scene, earlier, path, self._rng, breadth):
                reaction = self._answer(view, frame, scene, gesture)
                if reaction.moves or reaction.request:
                    found.append(Way((*path, gesture), frame, reaction))
                elif reaction.ui is not None and repr(reaction.ui) not in seen:
                    rules.reached.touch(scene, gesture)
                    seen.add(repr(reaction.ui))
                    queue = waiting if shape(reaction.ui) in self._sorts else urgent
                    self._sorts.add(shape(reaction.ui))
                    if len(path) < _LONGEST:
                        queue.append(_Stop((*path, gesture), evolve(frame, ui=reaction.ui), scene))
        for stop in urgent:
            rules.scene(view, stop.frame)
        return found

    def _answer(self, view: Any, frame: Frame, scene: Scene, gesture: Gesture) -> Reaction:
        try:
            return answers.answer(self._rules, view, frame, scene, gesture) or Reaction()
        except LudologError as error:
            if isinstance(error, PluginError):
                self._rules.note_error(error)
            return Reaction()


def _candidates(
    scene: Scene, earlier: Scene | None, path: tuple[Gesture, ...], rng: Random, breadth: int
) -> list[Gesture]:
    """List the gestures to try on a scene: after an earlier one, mostly on what has changed."""
    last = path[-1] if path else None
    held = last.start if isinstance(last, Drag) and not last.done else None
    found: list[Gesture] = []
    for board in scene.boards:
        old = next((it for it in earlier.boards if it.key == board.key), None) if earlier else None
        places = _places(board, old)
        points = rng.sample(places, min(len(places), 12 if earlier else breadth))
        points += [_anywhere(board, rng) for _ in range(2 if earlier else breadth - len(points))]
        if held:
            found += [Drag(held, *point, True) for point in points if held.board == board.key]
            continue
        for tap in (_tap(board, point) for point in points):
            found.append(tap)
            found += [Hold(tap)] if board.holds else []
            found += [DoubleTap(tap)] if board.double_taps else []
            if not earlier and board.drags:
                found.append(Drag(tap, tap.x + board.width / 40, tap.y))
        if not earlier and not board.drags:
            found += [Swipe(way, tap) for way in _WAYS]
    if not held:
        known = earlier.controls if earlier else ()
        controls = (it for it in scene.controls if it.kind == "key" or it not in known)
        presses = [Press(control.key) for control in controls if control.enabled]
        found += rng.sample(presses, min(len(presses), breadth))
    rng.shuffle(found)
    return found


def _places(board: Board, old: Board | None) -> list[Point]:
    """List the middles of a board's shapes, but for those that an older board had too."""
    before = {node.key: node for node in old.nodes} if old else {}
    changed = [node for node in board.nodes if before.get(node.key) != node]
    former = walk(before[node.key] for node in changed if node.key in before)
    same = {node.key: (node, x, y) for node, x, y, _ in former}
    places = {}
    for node, x, y, _ in walk(changed):
        box = None if isinstance(node, Group) else bounds(node)
        if box and same.get(node.key) != (node, x, y):
            middle = x + (box[0] + box[2]) / 2, y + (box[1] + box[3]) / 2
            if 0 <= middle[0] < board.width and 0 <= middle[1] < board.height:
                places[round(middle[0], 3), round(middle[1], 3)] = middle
    return list(places.values())


def _anywhere(board: Board, rng: Random) -> Point:
    return rng.random() * board.width, rng.random() * board.height


def _tap(board: Board, point: Point) -> Tap:
    node = node_at(board, *point)
    return Tap(board.key, *point, node.key if node else None)
