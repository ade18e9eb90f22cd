"""A game's own pictures, colours and sounds in the exports."""

from base64 import b64encode

import pytest
from PIL import Image

from ludolog import api
from ludolog.base.errors import PluginError
from tests.drawing.toys import (
    GREEN,
    HIT,
    LISTEN,
    PLACE,
    RED,
    WIN,
    Album,
    misses,
    paint_pictures,
)
from tests.exports.test_page import browser, visit  # noqa: F401
from tests.exports.test_pictures import drawing, frames
from tests.host.toys import add, install


@pytest.fixture
def match(games, tmp_path):
    return add(install(games, Album(paint_pictures(tmp_path))).new("album"), 1, 2, 3)


def on_sheet(image):
    return lambda x, y: image.getpixel((int(24 + 120 * x), int(84 + 120 * y)))


def shot(tab, path):
    tab.value("Promise.all([...document.querySelectorAll('image')].map(it => it.decode()))")
    tab.screenshot(path)
    return Image.open(path)


@pytest.mark.parametrize("format", ["svg", "html"])
def test_a_picture_is_embedded_once_and_its_path_is_not(export, match, tmp_path, format):
    written = export(format, match)
    assert written.count(b64encode((tmp_path / "lawn.jpg").read_bytes())) == 1
    assert b"lawn.jpg" not in written


@pytest.mark.parametrize("dark", [False, True])
def test_the_gif_paints_and_glides_them(export, match, dark):
    shown = [on_sheet(image) for image, _ in frames(export("gif", match, dark=dark))]
    assert misses(shown[0], dark) == misses(shown[-1], dark) == {}
    assert [shown[2](x, 0.7) == pytest.approx(RED, abs=8) for x in (0.5, 1, 1.8)] == [0, 1, 0]


def test_a_picture_may_reach_far_beyond_the_board(games, export, tmp_path):
    vast = api.Image("vast", -30, -30, 70, 70, paint_pictures(tmp_path) / "lawn.jpg")
    image, _ = next(frames(export("gif", drawing(games, vast))))
    assert on_sheet(image)(2, 2) == pytest.approx(GREEN, abs=8)


@pytest.mark.parametrize("format", ["svg", "html", "gif"])
def test_a_missing_picture_is_the_fault_of_the_game(games, export, tmp_path, format):
    with pytest.raises(PluginError, match=r"the picture lawn\.jpg cannot be read"):
        export(format, install(games, Album(tmp_path)).new("album"))


@pytest.mark.slow
@pytest.mark.parametrize("dark", [False, True])
def test_a_browser_draws_them(match, visit, tmp_path, dark):  # noqa: F811
    tab = visit(match, system_dark=dark)
    box, image = tab.box("#stage svg"), shot(tab, tmp_path / "page.png")
    unit = box["width"] / 4

    def on_page(x, y):
        return image.getpixel((int(box["x"] + unit * x), int(box["y"] + unit * y)))

    assert misses(on_page, dark) == {}
    assert tab.problems == []


@pytest.mark.slow
def test_the_page_is_silent_until_sound_is_switched_on(match, visit):  # noqa: F811
    tab = visit(match, size=(360, 640))
    tab.value(LISTEN)
    tab.touch("#forward")
    tab.shows("#count", "1 / 3")
    tab.touch("#sound")
    tab.until("window.speaker?.state == 'running'")
    tab.touch("#first")
    for count in (1, 2, 3):
        tab.touch("#forward")
        tab.until(f"played.length >= {count}")
    assert tab.value("played") == [PLACE, HIT, WIN]
