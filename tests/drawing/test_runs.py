"""Names in every script: which fonts they get, and in which order a line's pieces stand."""

from pathlib import Path

import pytest

from ludolog.drawing.fonts import characters, font_for
from ludolog.drawing.runs import isolated, runs
from tests.names import ARABIC, HEBREW, NAMES, PERSIAN, need_fonts


def pieces(text):
    return [run.text for run in runs(text)]


@pytest.mark.parametrize("name", NAMES)
def test_each_piece_of_a_line_has_a_font_with_its_characters(name):
    need_fonts()
    line = runs(f"Zoë vs {name} · 3 Jan 2026")
    assert (line[0].text, line[-1].text) == ("Zoë vs ", " · 3 Jan 2026")
    assert line[0].font == line[-1].font == font_for("")
    for run in line:
        assert set(map(ord, run.text)) <= characters(run.font)
    assert {ord(it) for it in name if it.isalpha()} <= characters(font_for(f"{name} vs Zoë"))


def test_the_words_of_a_name_run_leftwards_and_the_line_rightwards():
    first, second = ARABIC.split()
    assert pieces(f"{ARABIC}: 7 in row 5") == [second, " ", first, ": 7 in row 5"]
    assert pieces(f"{first} 3, {HEBREW} 2") == [first, " 3, ", HEBREW, " 2"]
    assert pieces(f"{first} ٣٤ {second}") == [second, " ", "٣٤", " ", first]
    ways = [(run.script, run.rtl) for run in runs(f"{first} vs {HEBREW}")]
    assert ways == [("Arab", True), ("Latn", False), ("Hebr", True)]


@pytest.mark.parametrize("word", [PERSIAN, "مُحَمَّد", "שָׂרָה", "क्\u200dष", "さくら・"])
def test_marks_and_joiners_stay_in_their_word(word):
    assert pieces(f"({word})") == ["(", word, ")"]


def test_a_bold_line_takes_a_bold_font_of_the_system():
    need_fonts()
    assert "Bold" in Path(font_for("प्रिया", bold=True)).name
    assert "Bold" not in Path(font_for("प्रिया")).name


def test_latin_and_symbols_stay_whole_in_a_bundled_font():
    for text, font in (("Zoë · 9×9", "Roboto-Bold"), ("10 ♠", "DejaVuSans")):
        (run,) = runs(text, bold=True)
        assert (run.text, Path(run.font).stem, isolated(text)) == (text, font, text)


def test_what_no_font_has_and_a_damaged_font_are_no_error(tmp_path):
    assert Path(font_for("\U0003134a\U000e0fff")).is_file()
    assert pieces("\u200e") == [""]
    assert pieces("a\ud800\u202eb") == ["a  b"]
    (damaged := tmp_path / "font.ttf").write_bytes(Path(font_for("")).read_bytes()[:500])
    assert not characters(str(damaged))
