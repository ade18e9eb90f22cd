"""Has SDL draw a line of any scripts. A label of Kivy's takes one font, script and direction."""

from functools import lru_cache
from typing import Any

from kivy.core.text import Label

from ludolog.drawing.fonts import font_for, is_plain
from ludolog.drawing.runs import Run, runs


def lettering(text: str, size: int, bold: bool = False) -> Label:
    """Return the label of one line, not yet drawn."""
    if is_plain(text):
        return Label(text=text, font_name=font_for(text, bold), font_size=size)
    return _Line(text, size, bold)


class _Piece(Label):
    """Draws and measures one run."""

    def __init__(self, run: Run, size: int) -> None:
        self.run = run
        way = {"font_script_name": run.script, "font_direction": "rtl" if run.rtl else "ltr"}
        super().__init__(font_name=run.font, font_size=size, **way)
        # Kivy tells SDL's font its script and direction only when it draws, not when it measures.
        self._size = 1, 1
        self._render_begin()
        self._render_text(" ", 0, 0)
        self.advance = self.get_extents(run.text)[0]

    def _get_font_id(self) -> str:
        return f"{super()._get_font_id()}|{self.run.script}|{self.run.rtl}"


_piece = lru_cache(maxsize=1024)(_Piece)


class _Line(Label):
    """Runs on one baseline. Tall letters add as much above as below, so a centred line stays."""

    def __init__(self, text: str, size: int, bold: bool) -> None:
        super().__init__(text=text, font_name=font_for("", bold), font_size=size)
        self._pieces = [_piece(run, size) for run in runs(text, bold)]
        ascent, descent = super().get_ascent(), self.get_descent()
        beyond = (max(it.get_ascent() - ascent, descent - it.get_descent()) for it in self._pieces)
        extra = max(0, *beyond)
        self._baseline, self._height = ascent + extra, super().get_extents(" ")[1] + 2 * extra

    def get_ascent(self) -> Any:
        return self._baseline

    def get_extents(self, _text: str) -> tuple[int, int]:
        return sum(piece.advance for piece in self._pieces), self._height

    def _render_text(self, _text: str, x: int, y: int) -> None:
        for piece in self._pieces:
            if piece.advance:
                top = y + self._baseline - piece.get_ascent()
                self._surface.render(piece, piece.run.text, x, top)
            x += piece.advance
