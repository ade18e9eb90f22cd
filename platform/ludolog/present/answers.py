"""What a gesture comes to: the move of a node or a control, or else the game's own answer."""

from typing import Any

from ludolog.api import (
    Control,
    Copy,
    DoubleTap,
    Frame,
    Game,
    Gesture,
    Hold,
    Key,
    Press,
    Reaction,
    Save,
    Scene,
    Tap,
)
from ludolog.drawing.shapes import move_at
from ludolog.engine.rules import Rules


def answer(
    rules: Rules, view: Any, frame: Frame, scene: Scene, gesture: Gesture
) -> Reaction | None:
    """Return what comes of a gesture on a scene, or `None` if the game takes no notice of it."""
    if control := _pressed(scene, gesture):
        return press(rules, view, frame, control) if frame.active or control.always else None
    if isinstance(gesture, Press) or not frame.active:
        return None
    if isinstance(gesture, Tap):
        nodes = next((it.nodes for it in scene.boards if it.key == gesture.board), ())
        if (move := move_at(nodes, gesture.x, gesture.y)) is not None:
            return Reaction(moves=(move,))
    reaction = _interact(rules, view, frame, gesture) if _wanted(scene, gesture) else None
    if reaction is None and isinstance(gesture, DoubleTap):
        return answer(rules, view, frame, scene, gesture.at)
    return reaction


def press(rules: Rules, view: Any, frame: Frame, control: Control) -> Reaction | None:
    """Return what comes of a control. For a viewer who may not move, that changes no match."""
    if control.move is not None:
        return Reaction(moves=(control.move,)) if frame.active else None
    reaction = _interact(rules, view, frame, Press(control.key))
    if reaction and not frame.active:
        harmless = isinstance(reaction.request, Save | Copy | None)
        if reaction.moves or reaction.helped or not harmless:
            raise rules.fault(
                f"the control {control.key!r} is `always` there, so unless frame.active it may "
                "only set ui, say a message, Save or Copy"
            )
    return reaction


def _pressed(scene: Scene, gesture: Gesture) -> Control | None:
    controls = (control for control in scene.controls if control.enabled)
    if isinstance(gesture, Key) and not gesture.shift:
        return next((it for it in controls if gesture.name in it.keys), None)
    if isinstance(gesture, Press):
        return next((it for it in controls if it.key == gesture.key), None)
    return None


def _wanted(scene: Scene, gesture: Gesture) -> bool:
    """A game that has not asked for the later kinds of tap may not know them."""
    if not isinstance(gesture, Hold | DoubleTap):
        return True
    boards = (it for it in scene.boards if it.key == gesture.at.board)
    return any(it.holds if isinstance(gesture, Hold) else it.double_taps for it in boards)


def _interact(rules: Rules, view: Any, frame: Frame, gesture: Gesture) -> Reaction | None:
    return rules.call(Game.interact, view, rules.completed(frame), gesture)
