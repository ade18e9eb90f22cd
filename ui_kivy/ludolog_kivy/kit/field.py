"""A one-line text field."""

from collections.abc import Callable
from typing import Any

from ludolog.api import Role
from ludolog.drawing.fonts import font_for, is_plain
from ludolog.present.models import Callback
from ludolog_kivy.kit.buttons import Focusable, is_pointer
from ludolog_kivy.kit.fonts import printable
from ludolog_kivy.kit.look import colour, dp
from ludolog_kivy.kit.paint import rounded
from ludolog_kivy.kit.text import draw_icon, draw_text

_JOINERS = "\u200c\u200d"
"""Persian and Indic names are spelled with these."""


def _font(text: str) -> str:
    return font_for(text if is_plain(text) else "")


class TextField(Focusable):
    """Takes up to `limit` characters. While it is empty it shows `hint`, or else its label.

    While it has the focus, its right end pastes if it is empty, and otherwise clears it.
    """

    def __init__(
        self,
        label: str,
        text: str = "",
        *,
        hint: str = "",
        changed: Callable[[str], object] | None = None,
        entered: Callback | None = None,
        limit: int = 1000,
        numeric: bool = False,
    ) -> None:
        # Importing Kivy's editor is slow, and the first screen has no field.
        from ludolog_kivy.kit.editor import Editor

        super().__init__()
        self.label, self._hint, self._changed, self._limit = label, hint or label, changed, limit
        self._numeric = numeric
        self._editor = Editor(
            text=printable(text),
            font_name=_font(text),
            font_size=dp(16),
            multiline=False,
            write_tab=False,
            use_bubble=False,
            use_handles=False,
            cursor_blink=False,
            cursor_width=dp(2),
            input_filter=self._admit,
            **({"input_type": "number", "halign": "center"} if numeric else {}),
        )
        self._editor.bind(text=self._edited, focus=self._editing)
        self._editor.bind(line_height=lambda *_: self.rearrange())
        if entered:
            self._editor.bind(on_text_validate=lambda _: entered())
        self.add_widget(self._editor)

    @property
    def parts(self) -> list[Any]:
        return []

    @property
    def text(self) -> str:
        return str(self._editor.text)

    @text.setter
    def text(self, text: str) -> None:
        self._editor.text = printable(text)

    def set_focus(self, focused: bool) -> None:
        self._editor.focus = focused

    def select_all(self) -> None:
        self._editor.select_all()

    def _admit(self, typed: str, _undoing: bool) -> str:
        kept = "".join(it for it in typed if it.isprintable() or it in _JOINERS)
        return kept[: max(self._limit - len(self.text), 0)]

    def _edited(self, _: Any, text: str) -> None:
        self._editor.font_name = _font(text)
        self.redraw()
        if self._changed:
            self._changed(text)

    def _editing(self, _: Any, focused: bool) -> None:
        super().set_focus(focused)
        self.rearrange()

    @property
    def _end(self) -> int:
        """The width of the button at the right end. A narrow field keeps its room for the text."""
        return dp(44) if self.focused and self.width >= dp(160) and not self._numeric else 0

    def on_touch_down(self, touch: Any) -> bool:
        if not is_pointer(touch):
            return False
        if self.collide_point(*touch.pos) and touch.x > self.right - self._end:
            # Kivy takes the focus away at the end of any touch that it is not told to ignore.
            self._editor.ignored_touch.append(touch)
            if self.text:
                self.text = ""
            else:
                self._editor.paste()
            return True
        return bool(super().on_touch_down(touch))

    def measure_width(self) -> float:
        return dp(200)

    def measure_height(self, width: float) -> float:
        return dp(48)

    def arrange(self) -> None:
        editor = self._editor
        editor.font_size = dp(16)
        editor.pos, editor.size = self.pos, self.size
        above = max((self.height - editor.line_height) // 2, 0)
        editor.padding = dp(14), above, self._end or dp(14), 0
        if not editor.focus:
            editor.cursor, editor.scroll_x = (0, 0), 0
            editor.do_cursor_movement("cursor_end")

    def draw(self) -> None:
        editor = self._editor
        editor.foreground_color, editor.cursor_color = colour(Role.INK), colour(Role.ACCENT)
        editor.selection_color = colour(Role.ACCENT, 0.3)
        rounded(self.area, Role.SURFACE)
        if self.focused:
            rounded(self.area, Role.ACCENT, stroke=2)
        else:
            rounded(self.area, Role.MUTED, stroke=1, opacity=0.6)
        if self._end:
            end = self.right - self._end, self.y, self._end, self.height
            draw_icon("close-circle" if self.text else "content-paste", end, 20, Role.MUTED)
        if not self.text:
            area = self.x + dp(16), self.y, self.width - dp(16) - (self._end or dp(14)), self.height
            draw_text(self._hint, area, 16, Role.MUTED, align="left")
