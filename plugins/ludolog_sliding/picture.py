"""The picture on the tiles: which one it is, and what part of it each tile has."""

from pathlib import Path

from ludolog.api import Image, Option, Options, Photo
from ludolog_sliding.rules import Shape

_OURS = {"harbour": "Harbour", "balloons": "Balloons", "reef": "Reef"}
_SIDE = 960

PREFERENCES = (
    Option(
        "picture", "Picture", {"none": "None", **_OURS, "photo": "My photo"}, "none", photo="photo"
    ),
    Option("numbers", "Numbers on a picture", {True: "Yes", False: "No"}, True),
)


def chosen(preferences: Options) -> Photo | None:
    value = preferences.get("picture")
    if value in _OURS:
        return Photo(Path(__file__).parent / "pictures" / f"{value}.png", _SIDE, _SIDE)
    return value if isinstance(value, Photo) else None


def piece(
    key: str, picture: Photo, shape: Shape, at: tuple[float, float], box: tuple[float, ...]
) -> Image:
    """Return what lies in a box of the solved board, in cells, drawn `at` a place.

    The picture covers the board, and loses as much at one end as at the other.
    """
    cell = min(picture.width / shape.columns, picture.height / shape.rows)
    across, down = cell / picture.width, cell / picture.height
    x, y, width, height = box
    left, top = 0.5 + (x - shape.columns / 2) * across, 0.5 + (y - shape.rows / 2) * down
    part = left, top, width * across, height * down
    return Image(key, *at, width, height, picture.source, part=part)
