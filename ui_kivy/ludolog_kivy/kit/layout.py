"""Rows, columns, grids and cards."""

from collections.abc import Sequence
from math import ceil
from typing import Literal, Unpack

from ludolog.api import Paint, Role
from ludolog_kivy.kit.box import Box, Drawn, Sizing
from ludolog_kivy.kit.look import dp, look
from ludolog_kivy.kit.paint import rounded

Pad = float | tuple[float, float] | tuple[float, float, float, float]
"""All sides; across and down; or left, top, right and bottom."""
Align = Literal["start", "center", "end", "stretch"]
_SHARE = {"start": 0.0, "stretch": 0.0, "center": 0.5, "end": 1.0}


class Padded(Box):
    """A box with a margin inside it and gaps between its children."""

    def __init__(
        self, *children: Box | None, gap: float = 8, pad: Pad = 0, **sizing: Unpack[Sizing]
    ) -> None:
        super().__init__(*children, **sizing)
        self.gap = gap
        sides = pad if isinstance(pad, tuple) else (pad,)
        self.pad = (sides * 4)[:4]

    def margins(self) -> tuple[int, int, int, int]:
        left, top, right, bottom = map(dp, self.pad)
        return left, top, right, bottom

    def gaps(self, count: int) -> int:
        return dp(self.gap) * max(count - 1, 0)


class _Line(Padded):
    default_align: Align

    def __init__(
        self,
        *children: Box | None,
        gap: float = 8,
        pad: Pad = 0,
        align: Align | None = None,
        justify: Align = "start",
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(*children, gap=gap, pad=pad, **sizing)
        self.align, self.justify = align or self.default_align, justify

    def _share_out(self, wanted: Sequence[float], room: float) -> list[float]:
        parts = self.parts
        pairs = list(zip(parts, wanted, strict=True))
        spare = max(room - sum(length for part, length in pairs if not part.grow), 0)
        shares = sum(part.grow for part in parts)
        return [spare * part.grow / shares if part.grow else length for part, length in pairs]


class Row(_Line):
    """Children side by side. Those with `grow` share the spare width; if there is too little,
    the widest give way first. `align` places them up and down, and `justify` along the row."""

    default_align = "center"

    def _widths(self, width: float) -> list[float]:
        left, _, right, _ = self.margins()
        parts = self.parts
        room = width - left - right - self.gaps(len(parts))
        wanted = [part.wanted_width() for part in parts]
        kept = sum(min(part.wanted_width(), dp(48)) for part in parts if part.grow)
        rigid = sorted((wanted[i], i) for i, part in enumerate(parts) if not part.grow)
        rigid.sort(key=lambda pair: parts[pair[1]].fixed_width is None)
        left_over = room - kept
        if sum(length for length, _ in rigid) > left_over:
            for done, (length, index) in enumerate(rigid):
                if parts[index].fixed_width is None:
                    wanted[index] = max(min(length, left_over // (len(rigid) - done)), 0)
                left_over -= wanted[index]
        return self._share_out(wanted, room)

    def measure_width(self) -> float:
        left, _, right, _ = self.margins()
        parts = self.parts
        return left + right + self.gaps(len(parts)) + sum(part.wanted_width() for part in parts)

    def measure_height(self, width: float) -> float:
        _, top, _, bottom = self.margins()
        pairs = zip(self.parts, self._widths(width), strict=True)
        return top + bottom + max((part.wanted_height(int(w)) for part, w in pairs), default=0)

    def arrange(self) -> None:
        left, top, right, bottom = self.margins()
        widths = self._widths(self.width)
        spare = self.width - left - right - sum(widths) - self.gaps(len(widths))
        x, room = self.x + left + spare * _SHARE[self.justify], self.height - top - bottom
        for part, width in zip(self.parts, widths, strict=True):
            height = min(part.wanted_height(int(width)) or room, room)
            if self.align == "stretch":
                height = room
            drop = (room - height) * _SHARE[self.align]
            part.place(x, self.top - top - int(drop) - height, width, height)
            x += width + dp(self.gap)


class Column(_Line):
    """Children from the top down. Those with `grow` share the spare height. `align` places them
    from side to side, and `justify` along the column."""

    default_align = "stretch"

    def _width_of(self, part: Box, width: float) -> float:
        left, _, right, _ = self.margins()
        room = width - left - right
        if self.align == "stretch" and part.fixed_width is None:
            return room
        return min(part.wanted_width() or room, room)

    def _heights(self, width: float) -> list[float]:
        return [part.wanted_height(self._width_of(part, width)) for part in self.parts]

    def measure_width(self) -> float:
        left, _, right, _ = self.margins()
        return left + right + super().measure_width()

    def measure_height(self, width: float) -> float:
        _, top, _, bottom = self.margins()
        return top + bottom + self.gaps(len(self.children)) + sum(self._heights(width))

    def arrange(self) -> None:
        left, top, right, bottom = self.margins()
        room = self.height - top - bottom - self.gaps(len(self.children))
        heights = self._share_out(self._heights(self.width), room)
        y = self.top - top - int(max(room - sum(heights), 0) * _SHARE[self.justify])
        for part, height in zip(self.parts, heights, strict=True):
            width = self._width_of(part, self.width)
            shift = (self.width - left - right - width) * _SHARE[self.align]
            part.place(self.x + left + int(shift), y - height, width, height)
            y -= height + dp(self.gap)


class Grid(Padded):
    """Equal cells, as many across as fit at `cell` dp, or exactly `columns`."""

    def __init__(
        self,
        *children: Box | None,
        cell: float = 160,
        columns: int | None = None,
        gap: float = 8,
        pad: Pad = 0,
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(*children, gap=gap, pad=pad, **sizing)
        self.cell, self.columns = cell, columns

    def count_columns(self, room: float) -> int:
        return self.columns or max(int((room + dp(self.gap)) // dp(self.cell + self.gap)), 1)

    def _rows(self, width: float) -> tuple[float, list[tuple[list[Box], float]]]:
        left, _, right, _ = self.margins()
        count, parts = self.count_columns(width - left - right), self.parts
        cell = (width - left - right - self.gaps(count)) / count
        rows = [parts[start : start + count] for start in range(0, len(parts), count)]
        return cell, [(row, max(part.wanted_height(int(cell)) for part in row)) for row in rows]

    def measure_width(self) -> float:
        left, _, right, _ = self.margins()
        count = self.columns or len(self.children)
        return left + right + count * super().measure_width() + self.gaps(count)

    def measure_height(self, width: float) -> float:
        _, top, _, bottom = self.margins()
        _, rows = self._rows(width)
        return top + bottom + self.gaps(len(rows)) + sum(height for _, height in rows)

    def arrange(self) -> None:
        left, top, _, _ = self.margins()
        cell, rows = self._rows(self.width)
        y = self.top - top
        for row, height in rows:
            for index, part in enumerate(row):
                part.place(self.x + left + index * (cell + dp(self.gap)), y - height, cell, height)
            y -= height + dp(self.gap)


class EvenGrid(Grid):
    """Rows of even length. A wide one gets larger cells, but room for `least` if they fit."""

    least = 1

    def count_columns(self, room: float) -> int:
        fit, count = min(super().count_columns(room), 5), max(len(self.children), 1)
        return max(ceil(count / ceil(count / fit)), min(fit, self.least) * (count < self.least))


class Card(Column):
    """A column on a rounded surface."""

    paint = Drawn[Paint](Role.SURFACE)

    def __init__(
        self,
        *children: Box | None,
        paint: Paint = Role.SURFACE,
        gap: float = 8,
        pad: Pad = 16,
        justify: Align = "start",
        **sizing: Unpack[Sizing],
    ) -> None:
        super().__init__(*children, gap=gap, pad=pad, justify=justify, **sizing)
        self.paint = paint

    def draw(self) -> None:
        rounded(self.area, self.paint, 16)
        if self.paint is Role.SURFACE and not look.dark:
            rounded(self.area, Role.LINE, 16, stroke=1)


class Narrow(Box):
    """Centres its child, and keeps it to at most `limit` dp across, for easy reading."""

    def __init__(self, limit: float, **sizing: Unpack[Sizing]) -> None:
        super().__init__(**sizing)
        self._limit = limit

    def measure_height(self, width: float) -> float:
        return super().measure_height(min(width, dp(self._limit)))

    def arrange(self) -> None:
        width = min(self.width, dp(self._limit))
        for child in self.parts:
            child.place(self.x + (self.width - width) // 2, self.y, width, self.height)
