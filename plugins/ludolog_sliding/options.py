"""The options that choose a board's shape."""

from ludolog.api import BadOption, Numbers, Option, Options
from ludolog_sliding.rules import SIZES, Shape

_SQUARE, _RECTANGLE = {"shape": "square"}, {"shape": "rectangle"}
_SIDES = SIZES[0], SIZES[-1]

OPTIONS = (
    Option(
        "shape",
        "Shape",
        {"square": "Square", "rectangle": "Rectangle"},
        "square",
        quiet=True,
        added=True,
    ),
    Option("size", "Size", {size: f"{size}×{size}" for size in SIZES}, 3, when=_SQUARE),
    Option("rows", "Rows", Numbers(*_SIDES, label="{} rows"), 3, when=_RECTANGLE, added=True),
    Option(
        "columns", "Columns", Numbers(*_SIDES, label="{} columns"), 4, when=_RECTANGLE, added=True
    ),
)


def shape_of(options: Options) -> Shape:
    """Return the chosen shape. A square has one spelling, so that it has one table of scores."""
    if options.get("shape") != "rectangle":
        return Shape(options["size"], options["size"])
    shape = Shape(options["rows"], options["columns"])
    if shape.square:
        raise BadOption("With as many rows as columns, choose the shape Square.")
    return shape


def options_for(shape: Shape) -> Options:
    return {"size": shape.rows} if shape.square else {**_RECTANGLE, **shape._asdict()}
