"""Where each part of the play screen goes.

The first board takes all the room that the controls can spare at their smallest. What it cannot
use goes to larger controls, then to the other boards, and last to the history.
"""

from collections.abc import Callable
from math import ceil, sqrt
from typing import NamedTuple

from attrs import frozen

from ludolog_kivy.board.areas import BUTTON, GAP, Area, Shape, margin, row, row_size, stack
from ludolog_kivy.screens.play.header import STRIP

_MESSAGE = 48
_MESSAGE_WIDTH = 150
_SMALL_BOARDS = 120
_PINNED = 56
_PANEL = 112
_PRIMARY_WIDTH = 128


@frozen(kw_only=True)
class Needs:
    """What a screen has to show.

    `header` is the width that the header needs to hold the figures, and `message` gives the
    message's height at a width and a font size, or 0. A `pinned` panel is never left out.
    """

    boards: tuple[Shape, ...]
    tools: int
    keys: int
    primaries: int
    header: float
    message: Callable[[float, int], float]
    pinned: bool = False


@frozen(kw_only=True)
class Plan:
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


def plan(width: float, height: float, needs: Needs) -> Plan:
    """Lay out a screen, with the controls beside the board or under it: whichever is larger."""
    edge = margin(width, height)
    screen = Area(edge, 0, width - 2 * edge, height - edge)
    plans = [_under(screen, needs), _beside(screen, needs)]
    return max(plans, key=lambda plan: plan.boards[0].width if plan.boards else -plan.header.x)


def _header(area: Area, needs: Needs, tall: float, edge: float) -> tuple[Area, bool, Area]:
    """Cut off the header, which reaches into the margins since its buttons have their own."""
    strip = area.width + 2 * edge < needs.header
    header, rest = area.top(tall + STRIP * strip, 0)
    return header._replace(x=header.x - edge, width=header.width + 2 * edge), strip, rest


def _under(screen: Area, needs: Needs) -> Plan:
    edge = screen.x
    header, strip, body = _header(screen, needs, 56 if edge == GAP else 72, GAP)
    least = stack(_controls(body.width, 0, needs).height, _least_info(body.width, needs))
    size = row_size(needs.boards[:1], body.width, body.height - least - edge)
    main, side = body.top(size[1], edge)
    return _fill(header, strip, main.centred(*size), side, needs, beside=False)


def _beside(screen: Area, needs: Needs) -> Plan:
    edge = screen.x
    low = screen.height < 480
    # On a low screen the header stands over the controls alone, so the board gets all the height.
    header, strip, body = _header(screen, needs, GAP if low else 72, GAP)
    if low:
        body = screen.top(GAP, 0)[1]
    room = body.height - (BUTTON + STRIP + GAP) * low
    least = 320 if low else 280
    while least < body.width and room < stack(
        _controls(least, 0, needs).height, _least_info(least, needs)
    ):
        least += 2 * GAP
    gap = 1.5 * edge
    size = row_size(needs.boards[:1], body.width - least - gap, body.height)
    most = max(least, 560, body.height * (0.8 if needs.boards[1:] else 0.6))
    both = body.centred(min(body.width, size[0] + gap + most), body.height)
    main, side = both.left(size[0], gap)
    if low:
        header, strip, side = _header(side._replace(y=0, height=screen.height), needs, 56, GAP)
    return _fill(header, strip, main.centred(*size), side, needs, beside=True)


def _least_info(width: float, needs: Needs) -> float:
    if needs.boards[1:]:
        boards = row_size(needs.boards[1:], width - _MESSAGE_WIDTH - GAP, _SMALL_BOARDS)
        least = max(_SMALL_BOARDS, needs.message(width - boards[0] - GAP, 12))
    else:
        least = max(_MESSAGE, needs.message(width, 12))
    return stack(least, _PINNED * needs.pinned)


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
    choices = [sized(*size, block) for size in sizes if square and block <= flat]
    choices += [sized(tool, min(key, 72), flat) for tool, key in [*sizes, (BUTTON, BUTTON)]]
    beside_tools = width - needs.tools * (BUTTON + GAP)
    shared = bool(needs.tools) and 0 < needs.primaries * _PRIMARY_WIDTH <= beside_tools
    least = sized(BUTTON, BUTTON, flat, shared)
    return next((choice for choice in choices if choice.height <= room), least)


def _fill(header: Area, strip: bool, main: Area, side: Area, needs: Needs, beside: bool) -> Plan:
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
    boards, message, panel = _info(info, needs)
    return Plan(
        header=header,
        strip=strip,
        boards=row(needs.boards[:1], main) + boards,
        tools=tools.grid(needs.tools, sizes.tool_columns),
        keys=keys.grid(needs.keys, sizes.key_columns),
        primaries=primaries.grid(needs.primaries, needs.primaries),
        message=message,
        panel=panel,
    )


def _info(area: Area, needs: Needs) -> tuple[list[Area], Area, Area | None]:
    """Share an area among the smaller boards, the message and the panel."""
    shapes, boards, panel = needs.boards[1:], [], None
    if needs.pinned and area.height < 2 * _PANEL + _SMALL_BOARDS * bool(shapes):
        panel, area = area.top(_PINNED)
    if shapes:
        kept = stack(64, _PANEL * (needs.pinned and panel is None))
        above = row_size(shapes, area.width, area.height - kept - GAP)
        left = row_size(shapes, area.width - max(_MESSAGE_WIDTH, area.width / 3) - GAP, area.height)
        if above[1] > left[1]:
            place, area = area.top(above[1], 2 * GAP if area.height > 400 else GAP)
            boards = row(shapes, place.centred(*above))
        else:
            place, area = area.left(left[0])
            boards = row(shapes, place.centred(*left))
    tall = min(needs.message(area.width, 15), area.height)
    if panel is not None or area.height < stack(_PANEL, _MESSAGE):
        return boards, area, panel
    message, rest = area.bottom(max(tall, _MESSAGE) if tall else 0)
    return boards, message, rest if rest.height >= (_PINNED if needs.pinned else _PANEL) else None
