"""Where each part of the play screen goes.

The first board takes all the room that the controls can spare at their smallest. What it cannot
use goes to larger controls, then to the other boards, and last to the list of moves.
"""

from collections.abc import Callable
from math import ceil, sqrt
from typing import Literal, NamedTuple

from attrs import evolve, field, frozen

from ludolog.drawing.layout import BUTTON, GAP, Area, Outline, margin, row, row_size, stack
from ludolog.present.boards.moves import ROW

STRIP = 24
"""The height of the header's line of figures, where they need one."""
_MESSAGE = 48
_MESSAGE_WIDTH = 150
_SMALL_BOARDS = 120
_PINNED = 56
_PANEL = 104
_PANEL_WIDTH = 220
_PRIMARY_WIDTH = 128
_SUBTITLE = 48
_THIN_GAP = 4


@frozen(kw_only=True)
class Needs:
    """What a screen has to show.

    `header` is the width that the header needs to hold the figures, and `message` gives the
    message's height at a width and a font size, or 0. So that the board holds still, a `brief`
    message may take the figures' place, and a `clue` the keypad's. A `pinned` panel is never left
    out. `moves` says how the list of moves shows, if that is the panel.
    """

    boards: tuple[Outline, ...]
    tools: int
    keys: int
    primaries: int
    header: float
    message: Callable[[float, int], float] = field(eq=False)
    clue: bool = False
    brief: bool = False
    pinned: bool = False
    moves: Literal["open", "folded"] | None = None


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
    edge = margin(width, height)
    screen = Area(edge, 0, width - 2 * edge, height - edge)
    if not needs.keys or len(needs.boards) != 1:
        return _largest(screen, needs)
    silent = evolve(needs, message=lambda *_: 0)
    places, quiet = _largest(screen, needs), _largest(screen, silent)
    if edge == GAP and _size(tight := _tight(screen, silent)) > 1.1 * _size(quiet):
        places, quiet = _tight(screen, needs), tight
    if places.boards == quiet.boards and _fits(places.message, needs):
        return places
    figures = quiet.message._replace(y=quiet.header.height - STRIP, height=STRIP + 2)
    if needs.brief and quiet.strip and needs.message(figures.width, 12) <= figures.height:
        return evolve(quiet, message=figures)
    first, last = quiet.keys[0], quiet.keys[-1]
    keypad = quiet.message._replace(y=first.y, height=last.y + last.height - first.y)
    if needs.clue and _fits(keypad, needs):
        return evolve(quiet, message=keypad, keys=[])
    return places


def _fits(area: Area, needs: Needs) -> bool:
    return needs.message(area.width, 13) <= area.height


def _size(places: Places) -> float:
    return places.boards[0].width if places.boards else 0


def _largest(screen: Area, needs: Needs) -> Places:
    plans = [_under(screen, needs), _beside(screen, needs, full_height=True)]
    if screen.height >= 480:
        plans.append(_beside(screen, needs, full_height=False))
    return max(plans, key=_size)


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


def _tight(screen: Area, needs: Needs) -> Places:
    """Fit a large keypad on a phone: with thin gaps, and no room kept for a message."""
    header, strip, body = cut_header(screen, needs.header, BUTTON)
    body = body.top(_THIN_GAP, 0)[1]
    buttons = []
    for count in (needs.primaries, needs.keys, needs.tools):
        columns = _columns(count, body.width)
        tall = max(ceil(count / columns) * (BUTTON + _THIN_GAP) - _THIN_GAP, 0)
        block, body = body.bottom(tall, _THIN_GAP)
        buttons.append(block.grid(count, columns, _THIN_GAP))
    words = min(needs.message(body.width, 13), body.height / 2)
    message, body = body.bottom(max(words, _MESSAGE) if words else 0, _THIN_GAP)
    panel, body = body.bottom(_PINNED * needs.pinned, _THIN_GAP)
    return Places(
        header=header,
        strip=strip,
        boards=row(needs.boards, body),
        tools=buttons[2],
        keys=buttons[1],
        primaries=buttons[0],
        message=message,
        panel=panel if needs.pinned else None,
    )


def _beside(screen: Area, needs: Needs, full_height: bool) -> Places:
    """For a board of `full_height`, the header stands over the controls alone."""
    edge = screen.x
    tall, wanted = (56, needs.header) if screen.height < 480 else (72, needs.header + _SUBTITLE)
    header, strip, body = cut_header(screen, wanted, tall)
    if full_height:
        body = screen.top(edge, 0)[1]

    def holds(width: float) -> bool:
        over = (tall - edge + STRIP * (width + 2 * GAP < wanted)) * full_height
        return over + _least_side(width, needs) <= body.height

    widths = range(320 if full_height else 280, int(body.width), GAP)
    least = next(filter(holds, widths), body.width)
    gap = 1.5 * edge
    size = row_size(needs.boards[:1], body.width - least - gap, body.height)
    most = max(least, 560, body.height * 0.8) if needs.boards[1:] else max(least, 440, size[1] / 2)
    both = body.centred(min(body.width, size[0] + gap + most), body.height)
    main, side = both.left(size[0], gap)
    if full_height:
        side = side._replace(y=0, height=screen.height)
        header, strip, side = cut_header(side, wanted, tall)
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
    if panel and needs.moves:
        rows = (min(panel.height, stack(sizes.height, _MESSAGE)) - BUTTON) // ROW
        panel = panel._replace(height=BUTTON + ROW * rows * (needs.moves == "open"))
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
    roomy = rest.width >= _PANEL_WIDTH and rest.height >= (BUTTON + ROW if needs.moves else _PANEL)
    if panel is None and (roomy or needs.pinned):
        return boards, message, rest
    return boards, area, panel
