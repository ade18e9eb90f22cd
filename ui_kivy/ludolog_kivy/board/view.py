"""A board that can be played on."""

from collections.abc import Callable
from math import hypot
from time import monotonic
from typing import Any, Unpack

from attrs import define, field
from kivy.clock import Clock
from kivy.graphics.scissor_instructions import ScissorPop, ScissorPush

from ludolog.api import Board, Drag, Group, Hold, Swipe, Tap
from ludolog.drawing.effects import duration, entering
from ludolog.present.boards.lens import Lens, Point
from ludolog.present.intents import Touch
from ludolog_kivy.board.drawing import Drawing
from ludolog_kivy.board.effects import Effects
from ludolog_kivy.kit.box import Box, Sizing, before_layout
from ludolog_kivy.kit.buttons import is_pointer
from ludolog_kivy.kit.look import dp, look

MOTION_SECONDS = 0.12
HOLD_SECONDS = 0.4
_DRAG_DP = 12
_SWIPE_DP = 24
_SLOPPY_UNITS = 0.7
_DENSE_DP = 24

OnGesture = Callable[[Touch], bool]


@define
class _Finger:
    touch: Any
    start: Tap
    pixel: tuple[float, float]
    travelled: bool = False
    answered: bool = False
    since: float = field(factory=monotonic)


class BoardView(Box):
    """Draws a board as large as fits, in its middle, and reports what a finger does on it.

    `on_gesture` returns whether the gesture did anything. A swipe that did nothing and stayed
    near its start counts as a tap. Without `on_gesture` the board only shows.

    On a board that `holds`, a finger that rests is a hold, and is heard no more.

    Two fingers zoom and move a dense board. Once it is zoomed, one finger moves it too, unless
    the board takes drags.
    """

    def __init__(self, on_gesture: OnGesture | None = None, **sizing: Unpack[Sizing]) -> None:
        super().__init__(**sizing)
        self.board: Board | None = None
        self._on_gesture = on_gesture
        self._finger: _Finger | None = None
        self._elapsed = 0.0
        self._drawing = Drawing()
        self.canvas.add(self._drawing.context)
        self._frames = Clock.create_trigger(self._animate, 0, interval=True)
        self._entering: list[Group] = []
        self._entered = 0.0
        self._effects: Effects | None = None  # Made when first needed, as it compiles a shader.
        self._entrance = Clock.create_trigger(self._enter, 0, interval=True)
        # It looks after the frame's input, so that a slow frame turns no tap into a hold.
        self._resting = Clock.create_trigger(lambda _: before_layout(self._hold), 0.02, True)
        self._fitted: object = None
        self._lens = Lens()
        self._movers: list[Any] = []
        self._clipped = False

    def arrange(self) -> None:
        if self._fitted != (self.area, look.dark):
            if not self.dense:
                self._lens = Lens()
            self._draw(animate=False)

    @property
    def scale(self) -> float:
        """Pixels to a board unit."""
        board = self.board
        if board is None or min(board.width, board.height) <= 0:
            return 0.0
        fitting = float(max(0, min(self.width / board.width, self.height / board.height)))
        return fitting * self._lens.zoom

    @property
    def dense(self) -> bool:
        """Whether a unit of the whole board is too small for a finger."""
        return 0 < self.scale / self._lens.zoom < dp(_DENSE_DP)

    @property
    def animating(self) -> bool:
        """Whether nodes are on their way."""
        return self._drawing.moving or bool(self._entering)

    def show(self, board: Board | None, *, animate: bool = True) -> None:
        """Draw a board, or nothing. A change ends any animation that is still running."""
        old, self.board = self.board, board
        if board is old:
            return
        if board is None or old is None or board.key != old.key:
            self._finger, animate = None, False
            self._lens, self._movers = Lens(), []
        dragging = self._finger is not None and self._finger.travelled and old and old.drags
        animate = animate and not dragging
        if not self._entering or board != old:
            staged = animate and look.motion
            self._entering = entering(old, board) if staged and old and board else []
            self._entered = 0.0
        self._draw(animate=animate)

    def zoom_out(self) -> None:
        """Show the whole board again."""
        if self._lens.zoom > 1:
            self._lens, self._movers = Lens(), []
            self._draw(animate=False)

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Return where a point of the board is, in the parent's coordinates."""
        left, top = self._corner()
        return left + x * self.scale, top - y * self.scale

    def on_touch_down(self, touch: Any) -> bool:
        board = self.board
        if board is None or self._on_gesture is None or not self.scale:
            return False
        x, y = self._units(touch)
        if not (0 <= x < board.width and 0 <= y < board.height and self.collide_point(*touch.pos)):
            return False
        # A finger whose lift was lost, as when the screen changed under it, must not block others.
        if self._finger is not None and self._finger.touch.time_end != -1:
            self._finger = None
        self._movers = [mover for mover in self._movers if mover.time_end == -1]
        finger = self._finger
        held = [finger.touch] if finger and not finger.travelled else self._movers
        self._resting.cancel()
        if board.holds and getattr(touch, "button", None) == "right":
            if not (self._movers or (finger and finger.travelled)):
                self._finger = None
                self._send(Hold(Tap(board.key, x, y)))
        elif held and self.dense and is_pointer(touch):
            touch.grab(self)
            self._move_with(held[0], touch)
        elif finger is None and is_pointer(touch):
            self._finger = _Finger(touch, Tap(board.key, x, y), touch.pos)
            touch.grab(self)
            self._drawing.advance(1)
            if board.holds:
                self._resting()
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        if touch in self._movers:
            self._move_lens()
        elif self._finger is not None and self._finger.touch is touch:
            self._follow(self._finger)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        if touch in self._movers:
            self._move_with(*(mover for mover in self._movers if mover is not touch))
        finger = self._finger
        if finger is None or finger.touch is not touch or self.board is None:
            return True
        if not finger.travelled:
            self._follow(finger)
        self._finger = None
        x, y = self._units(touch)
        if finger.travelled and self.board.drags:
            self._send(Drag(finger.start, x, y, done=True))
        elif not finger.travelled or (
            not finger.answered and hypot(x - finger.start.x, y - finger.start.y) < _SLOPPY_UNITS
        ):
            self._send(finger.start)
        return True

    def _hold(self) -> None:
        finger = self._finger
        if finger is None or finger.travelled or finger.touch.time_end != -1:
            self._resting.cancel()
        elif monotonic() - finger.since >= HOLD_SECONDS:
            self._finger = None
            self._send(Hold(finger.start))

    def _follow(self, finger: _Finger) -> None:
        touch = finger.touch
        dx, dy = touch.x - finger.pixel[0], touch.y - finger.pixel[1]
        if self.board is not None and self.board.drags:
            finger.travelled = finger.travelled or hypot(dx, dy) > dp(_DRAG_DP)
            if finger.travelled:
                self._send(Drag(finger.start, *self._units(touch)))
        elif not finger.travelled and hypot(dx, dy) > dp(_SWIPE_DP):
            finger.travelled = True
            if self._lens.zoom > 1:
                finger.answered = True
                self._move_with(touch)
            elif abs(dx) > abs(dy):
                finger.answered = self._send(Swipe("right" if dx > 0 else "left", finger.start))
            else:
                finger.answered = self._send(Swipe("up" if dy > 0 else "down", finger.start))

    def _move_with(self, *touches: Any) -> None:
        """Give some fingers to the lens. The game hears no more of them."""
        self._finger, self._movers = None, list(touches)
        if touches:
            self._lens.hold(self._mover_places())

    def _mover_places(self) -> list[Point]:
        return [(touch.x - self.center_x, touch.y - self.center_y) for touch in self._movers]

    def _move_lens(self) -> None:
        zoom = self._lens.zoom
        self._lens.follow(self._mover_places())
        if zoom == self._lens.zoom:
            self._place()
        else:
            self._draw(animate=False)

    def _clip(self) -> None:
        self.canvas.before.clear()
        self.canvas.after.clear()
        self._clipped = self._lens.zoom > 1
        if self._clipped:
            x, y, width, height = map(int, (*self.to_window(*self.pos), *self.size))
            self.canvas.before.add(ScissorPush(x=x, y=y, width=width, height=height))
            self.canvas.after.add(ScissorPop())

    def _send(self, gesture: Touch) -> bool:
        return self._on_gesture is not None and self._on_gesture(gesture)

    def _corner(self) -> tuple[int, int]:
        width, height = (self.board.width, self.board.height) if self.board else (0, 0)
        scale = self.scale
        self._lens.confine(width * scale - self.width, height * scale - self.height)
        x, y = self.center_x + self._lens.shift[0], self.center_y + self._lens.shift[1]
        return round(x - width * scale / 2), round(y + height * scale / 2)

    def _units(self, touch: Any) -> tuple[float, float]:
        left, top = self._corner()
        scale = self.scale or 1
        return (touch.x - left) / scale, (top - touch.y) / scale

    def _draw(self, *, animate: bool) -> None:
        scale = self.scale
        nodes = self.board.nodes if self.board and scale else ()
        self._fitted = self.area, look.dark
        if self._clipped or self._lens.zoom > 1:
            self._clip()
        if waiting := self._waiting():
            nodes = tuple(node for node in nodes if node.key not in waiting)
        if self._entering and self._effects is None:
            self._effects = Effects()
            self.canvas.add(self._effects.context)
        self._place()
        self._drawing.show(nodes, scale, look.dark, animate and look.motion)
        if self._effects is not None:
            self._effects.load(self._entering if scale else [], scale, look.dark)
            self._effects.seek(self._entered)
        if self._entering:
            self._entrance()
        if self._drawing.moving:
            self._elapsed = 0.0
            self._frames()

    def _place(self) -> None:
        for drawing in filter(None, (self._drawing, self._effects)):
            drawing.place(*self._corner())

    def _waiting(self) -> set[str]:
        return {group.key for group in self._entering if group.delay > self._entered}

    def _enter(self, seconds: float) -> bool:
        waiting = self._waiting()
        self._entered += seconds
        if self._entered >= duration(self._entering):
            self._entering = []
        if not self._entering or waiting != self._waiting():
            self._draw(animate=True)
        elif self._effects is not None:
            self._effects.seek(self._entered)
        return bool(self._entering)

    def _animate(self, seconds: float) -> bool:
        self._elapsed += seconds
        share = min(1.0, self._elapsed / MOTION_SECONDS)
        self._drawing.advance(1 - (1 - share) ** 2)
        return self._drawing.moving
