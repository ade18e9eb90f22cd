"""What SDL makes of names in other scripts, read from the pixels."""

import numpy as np
import pytest

from tests.ui.driver import Driver

# isort: split
from ludolog_kivy.board.atlas import Atlas
from ludolog_kivy.kit.field import TextField
from ludolog_kivy.kit.fonts import text_glyphs, text_width
from tests.names import NAMES, PERSIAN, need_fonts


def ink(text):
    """Return where a line has ink, without the empty rows."""
    texture = text_glyphs(text, 40).texture
    alpha = np.frombuffer(texture.pixels, np.uint8)[3::4].reshape(texture.height, -1) > 128
    return alpha[alpha.any(axis=1)]


def test_arabic_letters_join():
    columns = np.flatnonzero(ink("محمد").any(axis=0))
    assert len(columns) == columns[-1] - columns[0] + 1


def test_hebrew_starts_on_the_right():
    tall_then_short = ink("\u05dc\u05d9\u05d9\u05d9")
    half = tall_then_short.shape[1] // 2
    rows = [part.any(axis=1).sum() for part in np.split(tall_then_short, [half], axis=1)]
    assert rows[1] > 1.5 * rows[0]


def test_hindi_letters_merge():
    need_fonts()
    assert text_width("क्ष", 40) < 0.7 * text_width("कष", 40)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_no_row_of_boxes_and_takes_the_room_that_was_measured(name):
    need_fonts()
    assert not np.array_equal(ink(name[0]), ink(name[-1]))
    line = f"Zoë vs {name} · 3 Jan"
    width = sum(text_width(part, 40) for part in ("Zoë vs ", name, " · 3 Jan"))
    assert ink(line).shape[1] == Atlas().glyph(line, 40, False).width == width
    assert ink(line)[:, -10:].any()


def test_a_field_takes_a_name_with_a_joiner_and_draws_it_as_a_label_would(home_folder):
    with Driver() as ui:
        ui.go("Settings")
        ui.type("name", PERSIAN)
        (field,) = ui.boxes(TextField)
        editor = field._editor
        assert field.text == PERSIAN
        assert editor._lines_labels[0] is text_glyphs(PERSIAN, 16).texture
        assert editor.cursor_offset() == text_width(PERSIAN, 16)
