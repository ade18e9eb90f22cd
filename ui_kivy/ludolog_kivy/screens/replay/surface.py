"""The widgets of a replay, and where they go."""

from ludolog_kivy.board.areas import BUTTON, GAP, Area, margin, row, row_size, stack
from ludolog_kivy.board.stage import Stage
from ludolog_kivy.kit import Box, Button, IconButton, Slider
from ludolog_kivy.screens.play.header import STRIP, Header

_PANES = {
    "moves": ("format-list-numbered", "Show the moves"),
    "review": ("chart-line", "Show the review"),
    "boards": ("view-grid-outline", "Show the other boards"),
}
_LEAST_PANE = 112
_LEAST_SIDE = 344
_ONE_ROW = 720


class Surface(Stage):
    """Beside or under the board are the moves, the review and the scene's other boards.

    Where they do not all fit, one shows at a time, and a button changes to the next.
    """

    def __init__(
        self,
        header: Header,
        steps: list[IconButton],
        slider: Slider,
        speed: Button,
        carry_on: Button,
        moves: Box,
        review: Box | None,
    ) -> None:
        super().__init__(header, *steps, slider, speed, carry_on)
        self._header, self._steps, self._slider = header, steps, slider
        self._speed, self._carry_on, self._moves, self._review = speed, carry_on, moves, review
        self._pane = 0
        self._switch = IconButton("", "", self._next_pane, "outline")

    def _next_pane(self) -> None:
        self._pane += 1
        self.rearrange()

    def arrange(self) -> None:
        width, height = self.width / self.density, self.height / self.density
        edge = margin(width, height)
        screen = Area(edge, 0, width - 2 * edge, height - edge)
        if width < 1.15 * height:
            body = self._put_header(screen, 56 if edge == GAP else 72)
            bar, body = body.bottom(_bar_height(body.width))
            size = row_size(self.shapes[:1], body.width, body.height - _LEAST_PANE - edge)
            main, side = body.top(size[1], edge)
        elif height < 480:
            body = screen.top(GAP, 0)[1]
            size = row_size(self.shapes[:1], body.width - _LEAST_SIDE - 2 * GAP, body.height)
            main, side = body.left(size[0], 2 * GAP)
            side = self._put_header(side._replace(y=0, height=screen.height), 56)
            bar, side = side.bottom(_bar_height(side.width))
        else:
            bar, body = self._put_header(screen, 72).bottom(_bar_height(screen.width), edge)
            size = row_size(self.shapes[:1], body.width - 280 - 2 * edge, body.height)
            wide = min(body.width, size[0] + 2 * edge + max(560, body.height * 0.8))
            main, side = body.centred(wide, body.height).left(size[0], 2 * edge)
            bar = bar.centred(max(wide, min(bar.width, _ONE_ROW)), bar.height)
        panes = self._share(side)
        switch = None
        if panes is None:
            names = self._names()
            panes = {names[self._pane % len(names)]: side}
            switch = names[(self._pane + 1) % len(names)]
            self._switch.icon, self._switch.label = _PANES[switch]
        boards = row(self.shapes[:1], main.centred(*size))
        if area := panes.get("boards"):
            others = self.shapes[1:]
            boards += row(others, area.centred(*row_size(others, area.width, area.height)))
        self.put_boards(boards)
        self.offer(self._moves, panes.get("moves"))
        if self._review is not None:
            self.offer(self._review, panes.get("review"))
        self._put_bar(bar, switch is not None)

    def _names(self) -> list[str]:
        return ["moves"] + ["review"] * bool(self._review) + ["boards"] * bool(self.shapes[1:])

    def _share(self, area: Area) -> dict[str, Area] | None:
        """Return an area for each pane, or `None` if they do not all fit."""
        panes, others, reviewed = {}, self.shapes[1:], self._review is not None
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

    def _put_header(self, area: Area, height: float) -> Area:
        strip = (area.width + 2 * GAP) * self.density < self._header.measure_width()
        bar, rest = area.top(height + STRIP * strip, 0)
        self._header.set_strip(strip)
        self.put(self._header, bar._replace(x=bar.x - GAP, width=bar.width + 2 * GAP))
        return rest

    def _put_bar(self, area: Area, switch: bool) -> None:
        one_row = area.height < 2 * BUTTON
        if one_row:
            steps, track = area.left(len(self._steps) * (BUTTON + GAP) - GAP)
            carry_on, track = track.right(168)
        else:
            track, lower = area.top(BUTTON)
            spare = lower.width - len(self._steps) * BUTTON - GAP
            carry_on, steps = lower.right(min(spare, 168))
        place = None
        if switch:
            place, track = track.right(BUTTON)
            place = place.centred(BUTTON, BUTTON)
        self.offer(self._switch, place)
        speed, track = track.right(56, 0)
        for button in self._steps:
            width = steps.width / (len(self._steps) - self._steps.index(button))
            place, steps = steps.left(width, 0)
            self.put(button, place.centred(BUTTON, BUTTON))
        for box, place in ((self._slider, track), (self._speed, speed), (self._carry_on, carry_on)):
            self.put(box, place.centred(place.width, BUTTON))


def _bar_height(width: float) -> float:
    return BUTTON if width >= _ONE_ROW else 2 * BUTTON + GAP
