import io
import math
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageSequence, features

from ludolog.api import REFEREE, Board, Circle, Group, Line, Polygon, Rect, Role, Scene, Text
from ludolog.base.errors import PluginError
from ludolog.drawing.shapes import walk
from ludolog.drawing.theme import rgb
from ludolog.exports import Look, gif
from ludolog.exports.picture import Sheet
from ludolog.exports.raster import paint
from ludolog.exports.showing import Showing
from tests.exports.playing import GAMES, NAME, begun, branched, endless, finished, play
from tests.host.toys import Count, add, install
from tests.names import NAMES, need_fonts
from tests.needs import need


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind("{*}text")]


def frames(data):
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data))):
        yield frame.convert("RGB"), frame.info["duration"]


def painted(match, position, of, **look):
    showing = Showing(match, Look(**look))
    sheet = Sheet(showing)
    shapes = sheet.shapes(position, showing.scene(position), of)
    return paint(shapes, [(0, 0, sheet.width, sheet.height)], showing.dark)[0]


def share_that_differs(one, other, by=48):
    difference = ImageChops.difference(one, other).convert("L")
    return sum(difference.histogram()[by:]) / (one.width * one.height)


def drawing(games, *nodes, width=4):
    """Return a match whose scene is these nodes."""

    class Drawing(Count):
        def scene(self, view, frame):
            return Scene(Board("board", width, 4, nodes))

    return add(install(games, Drawing()).new("count"), 1)


@pytest.mark.parametrize("game", GAMES)
def test_the_svg_holds_the_scene_and_a_name_stays_text(games, export, game):
    match = finished(games, game, name=NAME)
    middle = match.record.after(3)
    for position, svg in (
        (match.cursor, export("svg", match)),
        (middle, export("svg", match, moves=3)),
    ):
        boards = match.scene(position=position).boards
        nodes = [node for board in boards for node, *_, seen in walk(board.nodes) if seen]
        wanted = [node.text for node in nodes if isinstance(node, Text) and node.text]
        found = iter(texts(svg))
        assert all(text in found for text in wanted)
        root = ElementTree.fromstring(svg)
        assert NAME in root.find("{*}title").text
        tags = {node.tag.split("}")[1] for node in root}
        assert tags <= {"title", "rect", "circle", "polyline", "polygon", "text", "defs", "use"}
        assert f"{position.depth} / {match.cursor.depth}" in texts(svg)


def test_an_svg_of_another_line_and_in_the_dark(games, export):
    match = branched(games, "sliding")
    abandoned = match.cursor.parent.children[0]
    assert match.describe(abandoned) in texts(export("svg", match, event=abandoned.seq))
    assert b'fill="#f6f4ef"' in export("svg", match)
    assert b'fill="#12161f"' in export("svg", match, dark=True)


@pytest.mark.parametrize(
    "name", ["]]></text><script>", "a\x00\x1b\ufffe\ud800b", "名前 ♞", "W" * 500]
)
def test_any_name_gives_sound_files(games, export, name):
    match = play(begun(games, "four-in-a-row", name=name), 1)
    assert not ElementTree.fromstring(export("svg", match)).findall(".//{*}script")
    assert export("html", match).count(b"<script") == 2
    assert len(list(frames(export("gif", match)))) > 1


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_painted_in_letters_and_leaves_the_date_alone(name):
    need_fonts()
    need(features.check("raqm"), "FriBiDi")

    def line(text, left=0):
        shape = Text("", 400, 20, text, 20, align="right")
        return paint([shape], [(left, 0, 400, 40)], False)[0]

    assert line(name[0]) != line(name[-1])
    date = line(" · 3 Jan 2026", 290)
    difference = ImageChops.difference(line(f"Zoë vs {name} · 3 Jan 2026", 290), date)
    assert difference.convert("L").getextrema()[1] < 100  # Rounding may shift it by a hair.


@pytest.mark.parametrize("game", GAMES)
def test_the_gif_rests_on_each_position_as_if_painted_afresh(games, export, game):
    match, dark = play(branched(games, game, NAME), 1), GAMES.index(game) % 2 == 1
    data = export("gif", match, dark=dark)
    rests = [image for image, duration in frames(data) if duration > 100]
    line = match.cursor.line()
    assert Image.open(io.BytesIO(data)).info["loop"] == 0
    for image, position in zip(rests, line, strict=True):
        assert share_that_differs(image, painted(match, position, len(line) - 1, dark=dark)) < 1e-4
        assert image.getpixel((1, 1)) == rgb(Role.BACKGROUND, dark)
    assert share_that_differs(rests[0], rests[-1]) > 1e-3


def test_a_tile_glides(games, export):
    match = play(begun(games, "sliding"), 1)
    found = list(frames(export("gif", match)))
    assert [duration for _, duration in found] == [1000, 30, 30, 30, 3000]
    assert len({image.tobytes() for image, _ in found}) == 5


def test_a_gif_of_a_match_with_no_move(games, export):
    assert len(list(frames(export("gif", games.new("sliding"))))) == 1


def test_a_long_match_gives_a_bounded_gif_that_ends_on_its_last_position(games, export):
    match = endless(games, 1000)
    shares = []
    data = export("gif", match, progress=lambda done, _: shares.append(done or 0))
    image = Image.open(io.BytesIO(data))
    assert image.n_frames == gif.MAX_POSITIONS and len(data) < 2_000_000
    assert "400 of 1,001 positions" in export.notes[0]
    assert shares == sorted(shares) and shares[-1] > 0.99
    image.seek(image.n_frames - 1)
    assert share_that_differs(image.convert("RGB"), painted(match, match.cursor, 1000)) < 1e-4


def test_each_kind_of_node_is_painted_in_its_place(games, export):
    match = drawing(
        games,
        Rect("rect", 0, 0, 1, 1, Role.ACCENT, stroke=Role.BAD, stroke_width=0.2),
        Group("group", 2, 0, [Circle("circle", 0.5, 0.5, 0.5, Role.GOOD)]),
        Line("line", [(0, 2), (4, 2)], Role.WARNING, stroke_width=0.2),
        Polygon("polygon", ((0, 3), (2, 3), (0, 4)), Role.INK),
        Rect("veil", 3, 3, 1, 1, Role.INK, opacity=0.5),
        Rect("unseen", 0, 0, 4, 4, Role.INK, opacity=0),
    )
    image, _ = next(frames(export("gif", match)))

    def at(x, y):
        return image.getpixel((24 + x * 120, 84 + y * 120))

    places = [(0.5, 0.5), (1.05, 0.5), (2.5, 0.5), (2.05, 0.05), (3, 2.05), (0.5, 3.2), (1.5, 3.8)]
    roles = ["accent", "bad", "good", "background", "warning", "ink", "background"]
    assert [at(*place) for place in places] == [rgb(Role(role)) for role in roles]
    assert at(3.5, 3.5) == pytest.approx((137, 140, 145), abs=6)


@pytest.mark.parametrize("format", ["svg", "gif", "html"])
def test_a_scene_that_cannot_be_drawn_is_the_games_fault(games, export, format):
    bad = [Rect("a", math.nan, 0, 1, 1, Role.INK), Rect("a", 0, 0, 1, 1, "red"), Text("a", 0, 0, 7)]
    for nodes, width in [*(([node], 4) for node in bad), ([], math.inf), ([], 0), ([], -1)]:
        with pytest.raises(PluginError, match="count"):
            export(format, drawing(games, *nodes, width=width))
    odd = Rect("a", 1, 1, -1, 0, Role.INK), Circle("b", 0, 0, 1e9, Role.INK), Line("c", ())
    assert export(format, drawing(games, *odd, Text("d", 1, 1, "x", 0)))


def test_a_finished_duel_shows_from_either_seat_or_revealed(games, export):
    match = finished(games, "battleship")
    views = [export("svg", match, moves=4, viewer=viewer) for viewer in (0, 1, REFEREE)]
    assert len(set(views)) == 3 and export("svg", match, moves=4) == views[0]
