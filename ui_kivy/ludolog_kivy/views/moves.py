"""Rows of a list of moves. Each is one widget, since a move or a seek shifts all the rows."""

from kivy.graphics import Canvas, PopMatrix, PushMatrix, Translate

from ludolog.api import Role
from ludolog.present.models import Move
from ludolog_kivy.kit.box import Box, Drawn
from ludolog_kivy.kit.buttons import Pressable
from ludolog_kivy.kit.fonts import text_width, wrap
from ludolog_kivy.kit.look import dp
from ludolog_kivy.kit.paint import Area
from ludolog_kivy.kit.text import Label, draw_icon, draw_text
from ludolog_kivy.views.link import Link


def move_view(link: Link, move: Move, kept: Box | None, spare: dict[object, Box]) -> Box:
    """`kept` is the view of an equal move, if any. A button may also come from the `spare` ones."""
    if move.action:
        idle = (
            key for key, box in spare.items() if isinstance(box, _MoveButton) and not box.in_use
        )
        box = kept or spare.pop(next(idle, None), None)
        button = box if isinstance(box, _MoveButton) else _MoveButton("", None)
        button.move, button.ident = move, ""
        return link.update(button, move.action)
    line = kept or _MoveLine(move)
    line.opacity = 0.72 if move.faint else 1  # That makes ink as pale as muted text.
    return line


class _MoveButton(Pressable):
    move = Drawn(Move("", ""))

    @property
    def in_use(self) -> bool:
        return self.held or self.focused

    def draw(self) -> None:
        super().draw()
        x, y, width, height = self.area
        indent = dp(18 + 8 * max(len(self.move.number), 3))
        draw_text(self.move.number, (x + dp(10), y, indent, height), 13, Role.MUTED, align="left")
        _draw((x + indent, y, width - indent, height), self.move, Role.MUTED)


class _MoveLine(Label):
    """It keeps its drawing, so that to shift it costs nothing."""

    def __init__(self, move: Move) -> None:
        super().__init__(move.text)
        self.move, self._picture = move, Canvas()
        self._drawn: object = None

    def draw(self) -> None:
        PushMatrix()
        Translate(*self.pos)
        self.canvas.before.add(self._picture)
        PopMatrix()
        if self._drawn != (wanted := (self.width, self.height)):
            self._drawn = wanted
            self._picture.clear()
            with self._picture:
                _draw((0, 0, self.width, self.height), self.move, Role.INK)


def _draw(area: Area, move: Move, time_ink: Role) -> None:
    """Draw a move's words, over a note or on up to two lines, then its icons and its time."""
    x, y, width, height = area
    width -= dp(12)
    draw_text(move.time, (x, y, width, height), 13, time_ink, align="right")
    width -= text_width(move.time, dp(13)) + dp(6)
    for mark in reversed(move.marks):
        width -= dp(24)
        draw_icon(mark.icon, (x + width, y, dp(24), height), 18, mark.ink)
    notes = [(mark.text, 12, mark.ink) for mark in move.marks if mark.text][:1]
    wrapped = wrap(move.text, dp(14), False, width, 2 - len(notes))
    lines = [*((line, 14, Role.INK) for line in wrapped), *notes]
    top = y + (height + dp(18) * len(lines)) / 2
    for number, (line, size, colour) in enumerate(lines, 1):
        draw_text(line, (x, top - dp(18) * number, width, dp(18)), size, colour, align="left")
