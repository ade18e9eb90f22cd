"""A node that is none of the shapes is refused by name, wherever a board is drawn or sent."""

from io import BytesIO

import pytest
from attrs import frozen

from ludolog.api import Board, Group, Node, Rect, Scene
from ludolog.base.errors import PluginError
from ludolog.exports import Export, Look
from ludolog.present import wire
from ludolog.testing import check_game
from tests.host.toys import Count, install

COMPLAINT = "a Star is no shape. Use Rect, Circle, Line, Polygon, Text, Image or Group."


@frozen
class Star(Node):
    pass


class Starry(Count):
    def scene(self, view, frame):
        return Scene(Board("sky", 1, 1, [Group("stars", 0, 0, [Star("star")])]))


def test_it_cannot_be_sent_as_json():
    with pytest.raises(PluginError, match=COMPLAINT):
        wire.plain(Starry().scene(None, None).boards[0])


def test_a_subclass_of_a_shape_is_sent_as_that_shape():
    class Tile(Rect):
        pass

    assert wire.plain(Tile("tile", 0, 0, 1, 1)) == wire.plain(Rect("tile", 0, 0, 1, 1))


@pytest.mark.parametrize("format", ["svg", "html", "gif"])
def test_it_cannot_be_exported(host, format):
    install(host, Starry()).new("count")
    export = Export(host, host.library.summaries(), format, Look())
    with pytest.raises(PluginError, match=COMPLAINT):
        export.write(BytesIO())


def test_the_check_finds_it():
    with pytest.raises(AssertionError, match=COMPLAINT):
        check_game(Starry(), matches=1, options={"goal": 6})
