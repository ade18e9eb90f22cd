"""What every scene must be like."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from string import ascii_lowercase, digits

from attrs import evolve

from ludolog.api import Board, Control, Group, Node, Scene
from ludolog.base.errors import PluginError
from ludolog.check.typed import mistyped
from ludolog.drawing.shapes import bounds, shape_of, walk
from ludolog.present.table import NAMED_KEYS

_KEYS = frozenset((*NAMED_KEYS, *ascii_lowercase, *digits))


class Changes:
    """Takes from each scene the nodes that are as they were, since a look at one is slow."""

    def __init__(self) -> None:
        self._nodes: dict[tuple[object, ...], Node] = {}

    def of(self, scene: Scene) -> Scene:
        if not all(type(board) is Board for board in scene.boards):
            return scene
        return evolve(scene, boards=[evolve(it, nodes=self._new(it)) for it in scene.boards])

    def _new(self, board: Board) -> Iterator[Node]:
        size = str((board.key, board.width, board.height))
        for node in board.nodes:
            place = size, str(getattr(node, "key", ""))
            if (old := self._nodes.get(place)) is not node and (old is None or old != node):
                self._nodes[place] = node
                yield node


def flaws(scene: Scene, changed: Scene | None = None) -> Iterator[tuple[str, str]]:
    """Yield the kind of each flaw, and what to mend. `changed` has the nodes to look at closely."""
    changed = changed or scene
    if wrong := list(mistyped(changed)):
        yield from wrong
        return
    for key in _repeats(board.key for board in scene.boards):
        yield "board key", f"Two boards have the key {key!r}. Give each its own."
    yield from control_flaws(scene.controls)
    for board in scene.boards:
        for key in _repeats(keys_of(board.nodes)):
            yield (
                "node key",
                f"Two nodes of the board {board.key!r} have the key {key!r}. The host animates by "
                "key, so give each node its own, inside groups too.",
            )
    for board in changed.boards:
        yield from _board_flaws(board)


def offered_moves(scene: Scene) -> list[object]:
    """Return the moves that a scene's nodes and controls carry."""
    moves = [node.move for board in scene.boards for node, *_ in walk(board.nodes)]
    moves += [control.move for control in scene.controls if control.enabled]
    return [move for move in moves if move is not None]


def control_flaws(controls: Sequence[Control]) -> Iterator[tuple[str, str]]:
    for key in _repeats(control.key for control in controls):
        yield "control key", f"Two controls have the key {key!r}. Give each its own."
    for control in controls:
        yield from _control_flaws(control)


def _control_flaws(control: Control) -> Iterator[tuple[str, str]]:
    if control.always and control.move is not None:
        text = f"The control {control.key!r} is `always` there, but a move cannot always be played."
        yield "always", f"{text} Drop `always`, or answer its Press in interact()."
    if control.icon and (advice := _icon_advice(control.icon)):
        yield "icon", f"There is no icon {control.icon!r}. {advice}"
    for name in control.keys:
        if name not in _KEYS:
            known = f"a lower-case letter, a digit, {', '.join(NAMED_KEYS)}"
            yield "keys", f"No key is called {name!r}. Use one of: {known}."


@cache
def _icon_advice(icon: str) -> str:
    names = [name.replace("_", "-") for name in dir(import_module("fonticon_mdi7").MDI7)]
    if icon.replace("_", "-") in names:
        return ""
    close = get_close_matches(icon, names)
    return f"Use a Material Design Icons name, such as {' or '.join(close) or 'eraser'}."


def _board_flaws(board: Board) -> Iterator[tuple[str, str]]:
    if not (board.width > 0 and board.height > 0):
        yield "size", f"The board {board.key!r} has no area. Give it a width and a height."
    for node, x, y, _ in walk(board.nodes):
        try:
            shape_of(node)
        except PluginError as error:
            yield "shape", str(error)
        if node.move is None:
            continue
        if (box := bounds(node)) is None:
            text = f"{node.key!r} has a move, but takes no taps. Put it in a Group with a Rect."
            yield "no taps", text
        elif not (-box[2] < x < board.width - box[0] and -box[3] < y < board.height - box[1]):
            yield (
                "outside",
                f"{node.key!r} has a move, but lies outside its board, which is {board.width:g} "
                f"by {board.height:g}. Lengths are in the board's units, not in pixels.",
            )


def keys_of(nodes: Sequence[Node]) -> list[str]:
    keys = [node.key for node in nodes]
    for node in nodes:
        if isinstance(node, Group):
            keys += keys_of(node.nodes)
    return keys


def _repeats(keys: Iterable[str]) -> list[str]:
    return [key for key, count in Counter(keys).items() if count > 1]
