"""Where each part of the replay screen goes.

Beside or under the board are three panes: the moves, the review and the scene's other boards.
Where they do not all fit, one shows at a time, and a button changes to the next.
"""

from attrs import frozen

from ludolog.drawing.layout import BUTTON, GAP, Area, Outline, margin, row, row_size, stack
from ludolog.present.boards.play_layout import cut_header

PANES = {
    "moves": ("format-list-numbered", "Show the moves"),
    "review": ("chart-line", "Show the review"),
    "boards": ("view-grid-outline", "Show the other boards"),
}
"""The icon and the label of the button that leads to each."""

_STEPS = 5
_LEAST_PANE = 112
_LEAST_SIDE = 344
_ONE_ROW = 720


@frozen(kw_only=True)
class ReplayPlaces:
    """`bar` holds the steps, the slider, the speed and Play from here."""

    header: Area
    strip: bool
    boards: list[Area]
    panes: dict[str, Area]
    bar: list[Area]
    switch: Area | None
    next_pane: str


def plan(
    width: float,
    height: float,
    boards: tuple[Outline, ...],
    header: float,
    reviewed: bool,
    pane: int,
) -> ReplayPlaces:
    """Lay out a screen whose header needs some width, after `pane` presses of the switch."""
    edge = margin(width, height)
    screen = Area(edge, 0, width - 2 * edge, height - edge)
    if width < 1.15 * height:
        top, strip, body = cut_header(screen, header, 56 if edge == GAP else 72)
        bar, body = body.bottom(_bar_height(body.width))
        size = row_size(boards[:1], body.width, body.height - _LEAST_PANE - edge)
        main, side = body.top(size[1], edge)
    elif height < 480:
        body = screen.top(GAP, 0)[1]
        size = row_size(boards[:1], body.width - _LEAST_SIDE - 2 * GAP, body.height)
        main, side = body.left(size[0], 2 * GAP)
        top, strip, side = cut_header(side._replace(y=0, height=screen.height), header, 56)
        bar, side = side.bottom(_bar_height(side.width))
    else:
        top, strip, body = cut_header(screen, header, 72)
        bar, body = body.bottom(_bar_height(screen.width), edge)
        size = row_size(boards[:1], body.width - 280 - 2 * edge, body.height)
        wide = min(body.width, size[0] + 2 * edge + max(560, body.height * 0.8))
        main, side = body.centred(wide, body.height).left(size[0], 2 * edge)
        bar = bar.centred(max(wide, min(bar.width, _ONE_ROW)), bar.height)
    names = ["moves"] + ["review"] * reviewed + ["boards"] * bool(boards[1:])
    shared = _share(side, boards[1:], reviewed)
    panes = shared or {names[pane % len(names)]: side}
    buttons, switch = _bar(bar, shared is None)
    return ReplayPlaces(
        header=top,
        strip=strip,
        boards=row(boards[:1], main)
        + (row(boards[1:], panes["boards"]) if "boards" in panes else []),
        panes=panes,
        bar=buttons,
        switch=switch,
        next_pane=names[(pane + 1) % len(names)],
    )


def _share(area: Area, others: tuple[Outline, ...], reviewed: bool) -> dict[str, Area] | None:
    """Return an area for each pane, or `None` if they do not all fit."""
    panes = {}
    wide = area.width > max(560, area.height)
    least = stack(_LEAST_PANE + 48, 128 * reviewed)
    if others and wide:
        width, height = row_size(others, area.width * 0.5, area.height)
        panes["boards"], area = area.left(width, 2 * GAP)
        if reviewed and area.height - height > 128:
            panes["boards"], panes["review"] = panes["boards"].top(height)
        wide = False
    elif others:
        height = row_size(others, area.width, min(area.height * 0.36, area.height - least))[1]
        if height < min(_LEAST_PANE, row_size(others, area.width, area.height)[1]):
            return None
        panes["boards"], area = area.top(height, 2 * GAP)
    if reviewed and "review" not in panes:
        if wide:
            panes["review"], area = area.left(area.width / 2, 2 * GAP)
        elif area.height >= least - GAP:
            panes["review"], area = area.top(min(max(128, area.height * 0.46), 320))
        else:
            return None
    return {**panes, "moves": area}


def _bar(area: Area, switching: bool) -> tuple[list[Area], Area | None]:
    if area.height < 2 * BUTTON:
        steps, track = area.left(_STEPS * (BUTTON + GAP) - GAP)
        carry_on, track = track.right(168)
    else:
        track, lower = area.top(BUTTON)
        carry_on, steps = lower.right(min(lower.width - _STEPS * BUTTON - GAP, 168))
    switch, track = track.right(BUTTON * switching)
    speed, track = track.right(56, 0)
    pitch = steps.width / _STEPS
    places = [
        steps._replace(x=steps.x + index * pitch, width=pitch).centred(BUTTON, BUTTON)
        for index in range(_STEPS)
    ]
    places += [place.centred(place.width, BUTTON) for place in (track, speed, carry_on)]
    return places, switch.centred(BUTTON, BUTTON) if switching else None


def _bar_height(width: float) -> float:
    return BUTTON if width >= _ONE_ROW else 2 * BUTTON + GAP
