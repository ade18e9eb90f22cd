"""The `svg` format: one position as a picture."""

from ludolog.api import Paint, Role
from ludolog.drawing.images import ImageFile
from ludolog.drawing.svg import definition, escaped, hex_colour, images_of, markup
from ludolog.exports.picture import Sheet
from ludolog.exports.showing import Showing

_FONTS = "Roboto, 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"


def picture(showing: Showing, shared: dict[str, ImageFile] | None = None) -> str:
    """Return the document for the position at the end of the line.

    Its images go into `shared`, if that is given, for the page around it to define.
    """
    sheet, position = Sheet(showing), showing.end
    cursor = showing.playback.cursor
    of = cursor.depth if position in cursor.line() else position.tip().depth

    def colour(paint: Paint) -> str:
        return hex_colour(paint, showing.dark)

    shapes = sheet.shapes(position, showing.scene(position), of)
    images = images_of(shapes)
    if shared is not None:
        shared |= images
        images = {}
    width, height = sheet.width, sheet.height
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" role="img">',
        f"<title>{escaped(showing.title)} · {escaped(showing.subtitle)}</title>",
        *(f"<defs>{definition(file)}</defs>" for file in images.values()),
        f'<rect width="{width}" height="{height}" fill="{colour(Role.BACKGROUND)}"/>',
        *(markup(shape, colour) for shape in shapes),
        "</svg>\n",
    ]
    return "\n".join(lines)
