"""Where each part of the play screen goes.

The first board takes all the room that the controls can spare at their smallest. What it cannot
use goes to larger controls, then to the other boards, and last to the history.
"""

from collections.abc import Callable
from math import ceil, sqrt
from typing import NamedTuple

from attrs import evolve, field, frozen

from ludolog.drawing.layout import BUTTON, GAP, Area, Outline, margin, row, row_size, stack

STRIP = 24
"""The height of the header's line of figures, where they need one."""
_MESSAGE = 48
_MESSAGE_WIDTH = 150
_SMALL_BOARDS = 120
_PINNED = 56
_PANEL = 104
_PANEL_WIDTH = 220
_PRIMARY_WIDTH = 128


@frozen(kw_only=True)
class Needs:
    """What a screen has to show.

    `header` is the width that the header needs to hold the figures, and `message` gives the
    message's height at a width and a font size, or 0. A long `clue` may take the keypad's place,
    so that the board that it speaks of holds still. A `pinned` panel is never left out.
    """

    boards: tuple[Outline, ...]
    tools: int
    keys: int
    primaries: int
    header: float
    message: Callable[[float, int], float] = field(eq=False)
    clue: bool = False
    pinned: bool = False


@frozen(kw_only=True)
class Places:
    """The place of each part. With `strip`, the figures have a line of their own in the header."""

    header: Area
    strip: bool
    boards: list[Area]
    tools: list[Area]
    keys: list[Area]
    primaries: list[Area]
    message: Area
    panel: Area | None


class _Controls(NamedTuple):
    """The heights and columns of the buttons. With `shared`, primaries stand beside the tools."""

    tools: float
    tool_columns: int
    keys: float
    key_columns: int
    primaries: float
    shared: bool

    @property
    def height(self) -> float:
        return stack(self.tools, self.keys, self.primaries)


def plan(width: float, height: float, needs: Needs) -> Places:
    """Lay out a screen, with the controls beside the board or under it: whichever is larger."""
    places = _largest(width, height, needs)
    if not (needs.clue and places.keys):
        return places
    quiet = _largest(width, height, evolve(needs, message=lambda *_: 0))
    first, last = quiet.keys[0], quiet.keys[-1]
    keypad = quiet.message._replace(y=first.y, height=last.y + last.height - first.y)
    cramped = places.boards != quiet.boards or not _fits(places.message, needs)
    if cramped and not needs.boards[1:] and _fits(keypad, needs):
        return evolve(quiet, message=keypad, keys=[])
    return places


def _fits(area: Area, needs: Needs) -> bool:
    return needs.message(area.width, 13) <= area.height


def _largest(width: float, height: float, needs: Needs) -> Places:
    edge = margin(width, height)
    screen = Area(edge, 0, width - 2 * edge, height - edge)
    plans = [_under(screen, needs), _beside(screen, needs)]
    return max(plans, key=lambda plan: plan.boards[0].width if plan.boards else 0)


def cut_header(area: Area, wanted: float, tall: float) -> tuple[Area, bool, Area]:
    """Cut off a header, which gets a strip for its figures if it lacks the width that it wants.

    It reaches into the margins, since its buttons have their own.
    """
    strip = area.width + 2 * GAP < wanted
    header, rest = area.top(tall + STRIP * strip, 0)
    return header._replace(x=header.x - GAP, width=header.width + 2 * GAP), strip, rest


def _under(screen: Area, needs: Needs) -> Places:
    edge = screen.x
    header, strip, body = cut_header(screen, needs.header, 56 if edge == GAP else 72)
    least = _least_side(body.width, needs)
    size = row_size(needs.boards[:1], body.width, body.height - least - edge)
    main, side = body.top(size[1], edge)
    return _fill(header, strip, main.centred(*size), side, needs, beside=False)


def _beside(screen: Area, needs: Needs) -> Places:
    edge = screen.x
    low = screen.height < 480
    # On a low screen the header stands over the controls alone, so the board gets all the height.
    header, strip, body = cut_header(screen, needs.header, GAP if low else 72)
    if low:
        body = screen.top(GAP, 0)[1]

    def holds(width: float) -> bool:
        over = (BUTTON + STRIP * (width + 2 * GAP < needs.header)) * low
        return over + _least_side(width, needs) <= body.height

    least = next(filter(holds, range(320 if low else 280, int(body.width), GAP)), body.width)
    gap = 1.5 * edge
    size = row_size(needs.boards[:1], body.width - least - gap, body.height)
    most = max(least, 560, body.height * (0.8 if needs.boards[1:] else 0.6))
    both = body.centred(min(body.width, size[0] + gap + most), body.height)
    main, side = both.left(size[0], gap)
    if low:
        header, strip, side = cut_header(side._replace(y=0, height=screen.height), needs.header, 56)
    return _fill(header, strip, main.centred(*size), side, needs, beside=True)


def _least_side(width: float, needs: Needs) -> float:
    """Return the least height of all but the first board."""
    wide, tall = row_size(needs.boards[1:], width, _SMALL_BOARDS)
    if tall and wide + GAP + _MESSAGE_WIDTH < 1.25 * width:
        info = max(tall, needs.message(max(width - wide - GAP, _MESSAGE_WIDTH), 12))
    else:
        info = stack(tall, max(_MESSAGE, needs.message(width, 12)))
    return stack(_controls(width, 0, needs).height, info, _PINNED * needs.pinned)


def _columns(count: int, width: float) -> int:
    """Return the columns that hold buttons in the fewest rows, and those most evenly."""
    most = max(1, int((width + GAP) // (BUTTON + GAP)))
    return ceil(count / ceil(count / most)) if count else 1


def _controls(width: float, room: float, needs: Needs, square: bool = False) -> _Controls:
    """Return the most generous buttons that fit in `room`, or else the smallest."""

    def sized(tool: float, key: float, columns: int, shared: bool = False) -> _Controls:
        tool_columns = _columns(needs.tools, width)
        return _Controls(
            stack(*[tool] * ceil(needs.tools / tool_columns)),
            tool_columns,
            stack(*[key] * ceil(needs.keys / columns)),
            columns,
            min(tool, 56) * (needs.primaries > 0 and not shared),
            shared,
        )

    flat, block = _columns(needs.keys, width), max(1, ceil(sqrt(needs.keys)))
    sizes = [(72, 104), (64, 88), (64, 72), (56, 64), (56, 56)] if width > 400 else [(56, 64)]
    choices = [sized(*size, block) for size in sizes if square and 2 < block <= flat]
    choices += [sized(tool, min(key, 72), flat) for tool, key in [*sizes, (BUTTON, BUTTON)]]
    beside_tools = width - needs.tools * (BUTTON + GAP)
    shared = bool(needs.tools) and 0 < needs.primaries * _PRIMARY_WIDTH <= beside_tools
    least = sized(BUTTON, BUTTON, flat, shared)
    return next((choice for choice in choices if choice.height <= room), least)


def _fill(header: Area, strip: bool, main: Area, side: Area, needs: Needs, beside: bool) -> Places:
    # The buttons' size does not depend on the message, so that they hold still under a finger.
    others = row_size(needs.boards[1:], side.width, side.height * 0.55)[1]
    wanted = stack(others, _PINNED * needs.pinned, max(2 * _MESSAGE, side.height * 0.27))
    sizes = _controls(side.width, side.height - wanted - GAP, needs, square=beside)
    at_top = beside and needs.keys and side.height > 400
    block, info = (side.top if at_top else side.bottom)(sizes.height, 2 * GAP if at_top else GAP)
    if needs.keys:
        tools, block = block.top(sizes.tools)
        keys, primaries = block.top(sizes.keys)
    else:
        keys = block
        tools, primaries = block.bottom(sizes.tools)
    if sizes.shared:
        spare = tools.width - needs.primaries * _PRIMARY_WIDTH
        tools, primaries = tools.left(min(spare, needs.tools * (64 + GAP)) - GAP)
    boards, message, panel = _info(info, needs, max(200, main.height / 2))
    return Places(
        header=header,
        strip=strip,
        boards=row(needs.boards[:1], main) + boards,
        tools=tools.grid(needs.tools, sizes.tool_columns),
        keys=keys.grid(needs.keys, sizes.key_columns),
        primaries=primaries.grid(needs.primaries, needs.primaries),
        message=message,
        panel=panel,
    )


def _info(area: Area, needs: Needs, most: float) -> tuple[list[Area], Area, Area | None]:
    """Share out an area: the smaller boards, of at most some height, the message and the panel."""
    shapes, boards, panel = needs.boards[1:], [], None
    if needs.pinned and area.height < 2 * _PANEL + _SMALL_BOARDS * bool(shapes):
        panel, area = area.top(_PINNED)
    if shapes:
        kept = stack(
            _MESSAGE if area.height < 200 else 72, _PANEL * (needs.pinned and panel is None)
        )
        above = row_size(shapes, area.width, min(most, area.height - kept - GAP))
        spare = area.width - max(_MESSAGE_WIDTH, area.width / 3) - GAP
        left = row_size(shapes, spare, min(most, area.height))
        if above[1] > left[1]:
            place, area = area.top(above[1], 2 * GAP if area.height > 400 else GAP)
            boards = row(shapes, place)
        else:
            place, area = area.left(left[0], 2 * GAP if area.width > 500 else GAP)
            boards = row(shapes, place.top(left[1])[0])
    tall = min(needs.message(area.width, 15), area.height)
    message, rest = area.bottom(max(tall, _MESSAGE) if tall else 0)
    roomy = rest.width >= _PANEL_WIDTH and rest.height >= _PANEL
    if panel is None and (roomy or needs.pinned):
        return boards, message, rest
    return boards, area, panel
