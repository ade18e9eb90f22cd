"""What a screen shows, as frozen values. A front end draws each kind once.

A field made by `behaviour` stays in the process: it is no part of a model's value or of its JSON.
An `id` is unique within its screen or dialog, and is never made from a label.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any, Literal, TypeAlias, TypeVar

from attrs import field, fields, frozen

from ludolog.api import Board, Colour, Figure, Role

Callback = Callable[[], object]
Style = Literal["primary", "soft", "outline", "plain", "danger", "switch"]
Tone = Literal["info", "good", "warning", "bad", "plain"]
T = TypeVar("T")


def behaviour() -> Any:
    return field(default=None, eq=False, repr=False, metadata={"behaviour": True})


def _parts(values: Iterable["Model | None"]) -> tuple[Any, ...]:
    """Parts may come in any sequence, in which `None` stands for one that is left out."""
    return tuple(value for value in values if value is not None)


@cache
def shown_fields(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if "behaviour" not in each.metadata)


@cache
def _nesting_fields(kind: type) -> tuple[str, ...]:
    flat = {each.name for each in fields(kind) if each.type in (str, int, bool, Role, Style)}
    return tuple(name for name in shown_fields(kind) if name not in flat)


class Model:
    """The base of every kind."""

    __slots__ = ()

    def walk(self) -> list["Model"]:
        """Return this model and all inside it, but not the rows of a list."""
        found = [self]
        for model in found:
            kind: type = type(model)
            for name in _nesting_fields(kind):
                value = getattr(model, name)
                for part in value if isinstance(value, tuple) else (value,):
                    if isinstance(part, Model):
                        found.append(part)
        return found


@frozen
class Action(Model):
    """A button, a switch or a line of a menu. `on` marks it chosen; `bare` is icon only.

    `fill` and `dim` are for a key of the keypad.
    """

    id: str
    label: str
    run: Callback | None = behaviour()
    icon: str = ""
    style: Style = "primary"
    bare: bool = False
    enabled: bool = True
    on: bool = False
    note: str = ""
    fill: Colour | None = None
    dim: bool = False


def icon_button(
    id: str, label: str, run: Callback, icon: str, style: Style = "plain", enabled: bool = True
) -> Action:
    return Action(id, label, run, icon, style, bare=True, enabled=enabled)


def back_button(run: Callback) -> Action:
    return icon_button("back", "Back", run, "arrow-left")


@frozen
class Choice(Model):
    """One of a few values, side by side. The chosen one is `on`."""

    label: str
    options: tuple[Action, ...]


def choice(
    id: str, label: str, labels: dict[T, str], value: T, changed: Callable[[T], object]
) -> Choice:
    def option(key: T, text: str) -> Action:
        def choose() -> object:
            return key == value or changed(key)

        return Action(f"{id}/{key}", str(text), choose, style="outline", on=key == value)

    return Choice(label, tuple(option(*pair) for pair in labels.items()))


@frozen
class Field(Model):
    """A line of text to type. Enter presses it. With `focus`, typing starts over its text.

    A `numeric` one gets a keyboard of digits.
    """

    id: str
    label: str
    text: str
    edit: Callable[[str], object] | None = behaviour()
    run: Callback | None = behaviour()
    hint: str = ""
    limit: int = 1000
    focus: bool = False
    numeric: bool = False


@frozen
class Stepper(Model):
    """A whole number to type, between two buttons that repeat while they are held."""

    label: str
    less: Action
    number: Field
    more: Action
    note: str = ""


@frozen
class Paragraph(Model):
    """Plain text, after a `lead` such as a bullet."""

    text: str
    style: Literal["body", "note", "strong", "label", "heading", "large", "huge", "giant"] = "body"
    lead: str = ""


@frozen
class Notice(Model):
    """One thing to notice, with the icon of its tone unless it has its own."""

    text: str
    tone: Tone = "info"
    actions: tuple[Action, ...] = field(default=(), converter=_parts)
    icon: str = ""


@frozen
class Empty(Model):
    """What stands in for content: why there is none, and what to do next."""

    icon: str
    title: str
    text: str = ""
    actions: tuple[Action, ...] = field(default=(), converter=_parts)


@frozen
class Meter(Model):
    """The share of some work that is done, or `None` while that is unknown."""

    done: float | None = None


@frozen
class Value(Model):
    """A short fact at the end of an item or in a row of totals, with small print under it."""

    text: str
    label: str = ""
    note: str = ""
    icon: str = ""
    ink: Role = Role.INK
    strong: bool = True


@frozen
class Totals(Model):
    values: tuple[Value, ...] = field(default=(), converter=_parts)


@frozen
class Thumbnail:
    """A board to picture something by, and how far its match has come."""

    board: Board
    progress: float | None = None


@frozen
class Picture(Model):
    """A place for a `Thumbnail`, which a front end asks for once the place is in sight.

    `quick` finds it at once, or else `slow` does in a worker. Pictures with one `source` are alike.
    """

    id: str
    source: Hashable = behaviour()
    quick: Callable[[], Thumbnail | None] | None = behaviour()
    slow: Callable[..., Thumbnail] | None = behaviour()


@frozen
class Item(Model):
    """A row or a card. A tap anywhere on it does `action`, and `actions` are its buttons.

    A `feature` is a large card that shows its picture's progress, and stacks its buttons.
    `upright` has the picture on top.
    `status` stands before the last of the `lines`, and `rank` in place of an icon. An `aside` is
    an indented line, all in its `ink`.
    """

    title: str
    lines: tuple[str, ...] = ()
    look: Literal["line", "aside", "option", "card", "feature", "upright"] = "line"
    icon: str = ""
    ink: Role = Role.ACCENT
    rank: str = ""
    picture: Picture | None = None
    status: Value | None = None
    value: Value | None = None
    action: Action | None = None
    actions: tuple[Action, ...] = field(default=(), converter=_parts)


@frozen
class Move(Model):
    """A row of a list of moves. The first of its `marks` that has a text is a note under it."""

    text: str
    time: str
    number: str = ""
    marks: tuple[Value, ...] = field(default=(), converter=_parts)
    faint: bool = field(default=False, eq=False)
    action: Action | None = None


@frozen
class Rows(Model):
    """A layer's one list of any length, whose rows a front end asks for as they come into sight.

    They differ whenever `stamp` does. A new `start` scrolls to its row: it is a row's number, and a
    count that tells one such request from the next. With `room`, the list is that many rows tall
    however many it has.
    """

    id: str
    count: int
    row: Callable[[int], Item | Move | None] | None = behaviour()
    stamp: int = 0
    height: int = 48
    start: tuple[int, int] = (0, 0)
    room: int = 0


@frozen
class Series:
    """Points of a chart. `faults` are drawn as triangles, so that they differ without colour."""

    points: tuple[tuple[float, float], ...]
    kind: Literal["line", "dotted", "dots", "faults"] = "line"
    ink: Role = Role.ACCENT


@frozen
class Chart(Model):
    """Series over whole numbers from 0 to `last`, between the values that `rules` name.

    `captions` stand under it, left to right. With `edit`, a touch on it picks the `marker`.
    """

    id: str
    series: tuple[Series, ...]
    last: int
    rules: tuple[tuple[float, str], ...]
    captions: tuple[str, ...] = ()
    marker: tuple[int, float | None] | None = None
    edit: Callable[[int], object] | None = behaviour()


@frozen
class Day(Model):
    """A calendar's cell. Its action's label says in words what its icon shows."""

    text: str
    action: Action
    icon: str = ""
    ink: Role = Role.MUTED


@frozen
class Calendar(Model):
    """Days in rows of a week, after so many `blanks`."""

    weekdays: tuple[str, ...]
    blanks: int
    days: tuple[Day, ...]


@frozen
class Enlarged(Model):
    """A board to look at."""

    key: str
    board: Board = field(eq=False)


@frozen
class QrCode(Model):
    """A text for a camera to read."""

    label: str
    text: str


@frozen
class Standing:
    """How one player of a round stands. `badges` are icons, each with its colour."""

    name: str
    detail: str
    progress: float | None
    badges: tuple[tuple[str, Role], ...]
    mine: bool
    done: bool


@frozen
class Standings(Model):
    heading: str
    lines: tuple[Standing, ...]
    warning: str = ""


@frozen
class Section(Model):
    """Parts that belong together, on a card if `boxed`, under a heading if it has a `title`.

    They flow down a `column` or a tight `list`, along a `row`, or into a `grid` of cells that are
    at least `cell` wide. A `strip` is a grid that leaves out what does not fit at a glance.
    """

    parts: "tuple[Part, ...]" = field(default=(), converter=_parts)
    title: str = ""
    note: str = ""
    actions: tuple[Action, ...] = field(default=(), converter=_parts)
    flow: Literal["column", "list", "row", "grid", "strip"] = "column"
    cell: int = 320
    boxed: bool = False


Part: TypeAlias = (
    Action | Calendar | Chart | Choice | Empty | Enlarged | Field | Item | Meter | Notice
) | (Paragraph | QrCode | Rows | Section | Standings | Stepper | Totals)


@frozen
class Page(Model):
    """A screen made of parts, at most `width` wide."""

    title: str
    body: tuple[Part, ...] = field(default=(), converter=_parts)
    subtitle: str = ""
    back: Action | None = None
    actions: tuple[Action, ...] = field(default=(), converter=_parts)
    footer: tuple[Action, ...] = field(default=(), converter=_parts)
    width: int = 720


@frozen
class Dialog(Model):
    """Parts over the screen. A `sticky` one has no cross; an `unseen` one only blocks input."""

    title: str
    body: tuple[Part, ...] = field(default=(), converter=_parts)
    actions: tuple[Action, ...] = field(default=(), converter=_parts)
    width: int = 440
    sticky: bool = False
    unseen: bool = False
    confetti: bool = False


@frozen
class Menu(Model):
    """Actions beside the control whose id is `anchor`."""

    items: tuple[Action, ...] = field(default=(), converter=_parts)
    anchor: str = ""


@frozen
class Heading(Model):
    """The bar over a board."""

    title: str
    subtitle: str
    back: Action
    actions: tuple[Action, ...] = field(default=(), converter=_parts)
    figures: tuple[Figure, ...] = ()


@frozen
class Navigation(Model):
    """The app's sections, of which the current one is `on`."""

    sections: tuple[Action, ...]
    about: Action


@frozen
class Layer:
    """A screen or a dialog. Intents name it by its number, which is never used again."""

    number: int
    model: Model


@frozen(kw_only=True)
class Display:
    """All that the app shows. `covered` numbers the screens that will show again, and `depth`
    counts the steps back to the first screen."""

    title: str
    dark: bool
    motion: bool
    scale: float
    navigation: Layer | None
    screen: Layer
    overlays: tuple[Layer, ...]
    covered: tuple[int, ...]
    depth: int
