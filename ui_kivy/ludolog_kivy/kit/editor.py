"""Kivy's text editor, with the lettering of every other text."""

from typing import Any

from kivy.uix.textinput import TextInput

from ludolog.drawing.fonts import is_plain
from ludolog_kivy.kit.fonts import text_glyphs, text_width


class Editor(TextInput):
    """Its cursor runs from left to right in any script."""

    def _create_line_label(self, text: str, hint: bool = False) -> Any:
        if is_plain(text):
            return super()._create_line_label(text, hint)
        return text_glyphs(text, int(self.font_size)).texture

    def _get_text_width(self, text: str, *rest: Any) -> Any:
        if is_plain(self.text):
            return super()._get_text_width(text, *rest)
        return text_width(text, int(self.font_size))
