"""What any game's board gets from its screen: nodes for taps, a keyboard, and its last word."""

from ludolog.api import (
    Board,
    Drag,
    Group,
    Outcome,
    Reaction,
    Rect,
    Role,
    Scene,
    Swipe,
    Tap,
)
from tests.host.toys import Add, Count, install
from tests.present.playing import boards, drag, place


class Slider(Count):
    """Notes its gestures. Its one piece goes wherever a finger does."""

    first_ui = (1.0, 1.0)

    def __init__(self):
        self.gestures = []

    def scene(self, view, frame):
        piece = Group("piece", *frame.ui, [Rect("face", 0, 0, 1, 1, Role.ACCENT)])
        return Scene(Board("b", 4, 4, [Rect("paper", 0, 0, 4, 4), piece], drags=True))

    def interact(self, view, frame, gesture):
        self.gestures.append(gesture)
        return Reaction(ui=(gesture.x, gesture.y)) if isinstance(gesture, Drag) else None


class Targets(Count):
    places = ((0, 0), (1.5, 1.5), (3, 1.5), (3, 3))

    def scene(self, view, frame):
        nodes = [
            Rect(f"{x},{y}", x, y, 1, 1, move=None if view.added[2:] else Add(max(number, 1)))
            for number, (x, y) in enumerate(self.places)
        ]
        return Scene(Board("b", 4, 4, nodes))


class Terse(Count):
    def outcome(self, state, tally):
        return Outcome(winners=()) if state.added else None

    def scene(self, view, frame):
        board = Board("b", 1, 1, [Rect("one", 0, 0, 1, 1, move=Add(1))])
        return Scene(board, message="No moves are left." * bool(view.added))


def play(ui, game):
    return ui.play(install(ui.host, game).new("count"))


def test_a_gesture_names_the_outermost_node_where_it_began(ui):
    play(ui, game := Slider())
    ui.touch(1.5, 1.5)
    ui.gesture({"type": "Tap", **place(ui, 3, 3), "node": "piece"})
    ui.gesture({"type": "Swipe", "direction": "up", "start": place(ui, 1.5, 1.5)})
    on_piece = Tap("b", 1.5, 1.5, "piece")
    assert game.gestures == [on_piece, Tap("b", 3, 3, "paper"), Swipe("up", on_piece)]


def test_a_drag_keeps_the_node_that_it_took_hold_of_and_the_next_looks_again(ui):
    play(ui, game := Slider())
    for _ in range(2):
        drag(ui, (1.5, 1.5), (2.5, 2.5), (3, 3))
    assert [gesture.start.node for gesture in game.gestures] == ["piece"] * 3 + ["paper"] * 3


def test_the_keyboard_picks_among_nodes_with_a_move(ui):
    def ring():
        return [(node["x"], node["y"]) for node in boards(ui)[0]["nodes"][4:]]

    match = play(ui, Targets())
    assert ring() == []
    for name in ("down", "enter", "right", "right", "down", "space"):
        assert ui.send("Keystroke", name=name)
    assert match.view(0).added == (1, 3)
    assert ring() == [(3, 3)]
    ui.touch(0.5, 0.5)
    assert ring() == []
    assert not ui.send("Keystroke", name="left")


def test_a_scene_has_the_last_word_if_the_outcome_has_none(ui):
    play(ui, Terse())
    ui.touch(0.5, 0.5)
    assert ui.sees("No moves are left.")
