"""The base of every widget: it measures itself, places its children and draws, once a frame."""

from collections.abc import Callable, Iterator
from math import floor
from typing import Any, Generic, Self, TypedDict, TypeVar, overload

from kivy.base import ExceptionManager
from kivy.clock import Clock
from kivy.uix.widget import Widget

from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.paint import Area

T = TypeVar("T")


class Sizing(TypedDict, total=False):
    """A fixed `width` or `height` in dp, and a share of a row's or column's spare room."""

    width: float | None
    height: float | None
    grow: float


class Box(Widget):
    """A widget whose children each fill it. Subclasses override the four methods below.

    Constructors take lengths in dp; `measure_*`, `place` and Kivy's own properties use pixels.
    Children that are `None` are left out.
    """

    def __init__(
        self,
        *children: "Box | None",
        width: float | None = None,
        height: float | None = None,
        grow: float = 0,
    ) -> None:
        self.fixed_width, self.fixed_height, self.grow = width, height, grow
        self._measures: dict[float | None, float] = {}
        super().__init__(size=(0, 0), size_hint=(None, None))
        self.fbind("pos", self._moved)
        self.fbind("size", self._moved)
        self.add(*children)

    def measure_width(self) -> float:
        """Return the width that the content would like."""
        return max((child.wanted_width() for child in self.parts), default=0)

    def measure_height(self, width: float) -> float:
        """Return the height that the content needs at a width."""
        return max((child.wanted_height(width) for child in self.parts), default=0)

    def arrange(self) -> None:
        """Place the children."""
        for child in self.parts:
            child.place(*self.area)

    def draw(self) -> None:
        """Draw under the children. The canvas is empty and open."""

    def apply_class_lang_rules(self, *_: Any, **__: Any) -> None:
        """Skip Kivy's search for kv rules, of which the app has none."""

    @property
    def parts(self) -> list["Box"]:
        """The children, in the order that they were added."""
        return list(reversed(self.children))

    @property
    def area(self) -> Area:
        return self.x, self.y, self.width, self.height

    def add(self, *children: "Box | None") -> None:
        for child in children:
            if child is not None:
                if child.parent is not None:
                    child.parent.remove(child)
                self.add_widget(child)
        self.remeasure()

    def remove(self, child: "Box") -> None:
        self.remove_widget(child)
        self.remeasure()

    def fill(self, *children: "Box | None") -> None:
        """Replace the children."""
        self.clear_widgets()
        self.add(*children)

    def hold(self, *children: "Box | None") -> Self:
        """Have just these children, and disturb nothing if it already has."""
        if self.parts != [child for child in children if child is not None]:
            self.fill(*children)
        return self

    def descendants(self) -> Iterator["Box"]:
        """Yield this box and all inside it, in reading order."""
        yield self
        for child in self.parts:
            if isinstance(child, Box):
                yield from child.descendants()

    def ancestors(self) -> Iterator["Box"]:
        box = self.parent
        while isinstance(box, Box):
            yield box
            box = box.parent

    def wanted_width(self) -> float:
        if self.fixed_width is not None:
            return dp(self.fixed_width)
        if None not in self._measures:
            self._measures[None] = self.measure_width()
        return self._measures[None]

    def wanted_height(self, width: float) -> float:
        if self.fixed_height is not None:
            return dp(self.fixed_height)
        if width not in self._measures:
            self._measures[width] = self.measure_height(width)
        return self._measures[width]

    def place(self, x: float, y: float, width: float, height: float) -> None:
        # `round` takes halves to the even side, which can cost a centred text a pixel and a word.
        x, y = x + 0.5, y + 0.5
        left, bottom = floor(x), floor(y)
        self.pos = left, bottom
        self.size = max(floor(x + width) - left, 0), max(floor(y + height) - bottom, 0)

    def redraw(self) -> None:
        """Call `draw` before the next frame."""
        _to_draw[self] = None
        _settle_soon()

    def rearrange(self) -> None:
        """Call `arrange` before the next frame."""
        _to_arrange[self] = None
        _settle_soon()

    def remeasure(self) -> None:
        """Say that the content's size may have changed, so that the boxes around it adapt."""
        for box in reversed([self, *self.ancestors()]):
            box._measures.clear()
            box.rearrange()

    def _moved(self, *_: Any) -> None:
        _to_arrange[self] = _to_draw[self] = None
        _settle_soon()


class Drawn(Generic[T]):
    """An attribute whose change redraws its box and, with `measured`, lays it out again."""

    def __init__(self, default: T, *, measured: bool = False) -> None:
        self._default, self._measured = default, measured

    def __set_name__(self, owner: type, name: str) -> None:
        self._slot = f"_{name}_value"

    @overload
    def __get__(self, box: None, owner: type) -> Self: ...
    @overload
    def __get__(self, box: Box, owner: type) -> T: ...
    def __get__(self, box: Box | None, owner: type) -> "T | Self":
        return self if box is None else getattr(box, self._slot, self._default)

    def __set__(self, box: Box, value: T) -> None:
        if value != getattr(box, self._slot, self._default):
            setattr(box, self._slot, value)
            box.redraw()
            if self._measured:
                box.remeasure()


_to_do: dict[Callable[[], object], None] = {}
_to_arrange: dict[Box, None] = {}
_to_draw: dict[Box, None] = {}


def before_layout(action: Callable[[], object]) -> None:
    """Run an action once before the next frame's layout, so that nothing is drawn twice."""
    _to_do[action] = None
    _settle_soon()


def settle(*_: Any) -> None:
    """Lay out and draw all that is waiting. It runs by itself before each frame that needs it."""
    while _to_do or _to_arrange or _to_draw:
        try:
            if _to_do:
                _to_do.popitem()[0]()
            elif _to_arrange:
                box = next(iter(_to_arrange))
                del _to_arrange[box]
                # A box that was never placed has nothing to share out yet.
                if box.width or box.height:
                    box.arrange()
            else:
                box, _unused = _to_draw.popitem()
                _paint(box)
        except Exception as error:
            hand_over(error)


def _paint(box: Box) -> None:
    if type(box).draw is not Box.draw:
        box.canvas.before.clear()
        if box.width and box.height:
            with box.canvas.before:
                box.draw()


def hand_over(error: Exception) -> None:
    """Give an error to the app without unwinding Kivy's dispatch, which would strand touches."""
    if ExceptionManager.handle_exception(error) == ExceptionManager.RAISE:
        raise error


_settle_soon = Clock.create_trigger(settle, -1)
