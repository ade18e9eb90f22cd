"""Writes a book's pages as a vector PDF."""

from pathlib import Path

from fpdf import FPDF

from ludolog.api import Circle, Image, Line, Polygon, Rect, Text
from ludolog.base.files import writing
from ludolog.base.progress import Progress
from ludolog.drawing.flat import BASELINE, Shape
from ludolog.drawing.fonts import font_for
from ludolog.drawing.images import decoded
from ludolog.drawing.theme import rgb
from ludolog.exports.book import PAPERS, POINT, Book

_BEFORE = {"left": 0, "center": 0.5, "right": 1}
"""The share of a text's width that lies before its place."""


def save(book: Book, path: Path, overwrite: bool, progress: Progress | None = None) -> int:
    """Write the file whole or not at all, and return its number of pages."""
    with writing(path, overwrite=overwrite) as file:
        pages, pdf = book.pages(progress), FPDF(unit=1 / POINT, format=PAPERS[book.paper])
        pdf.set_title(book.title)
        pdf.set_creator("Ludolog")
        for done, page in enumerate(pages):
            if progress:
                progress(done / len(pages), "Drawing the pages")
            pdf.add_page()
            with pdf.local_context(stroke_cap_style="round"):
                for shape in page:
                    _draw(pdf, shape)
        file.write(pdf.output())
    return len(pages)


def _draw(pdf: FPDF, shape: Shape) -> None:
    match shape:
        case Rect() if style := _style(pdf, shape):
            box = shape.x, shape.y, shape.width, shape.height
            pdf.rect(*box, style, round_corners=shape.radius > 0, corner_radius=shape.radius)
        case Circle() if style := _style(pdf, shape):
            pdf.circle(shape.x, shape.y, shape.radius, style)
        case Line():
            pdf.polyline(list(shape.points), style=_style(pdf, shape))
        case Polygon():
            pdf.polygon(list(shape.points), style=_style(pdf, shape))
        case Text():
            _write(pdf, shape)
        case Image():
            grey = decoded(shape.source).convert("RGBA").convert("LA")
            pdf.image(grey, shape.x, shape.y, shape.width, shape.height)


def _style(pdf: FPDF, shape: Rect | Circle | Line | Polygon) -> str:
    """Take up a shape's colours, and return the letters for drawing its edge and filling it."""
    style = ""
    if not isinstance(shape, Polygon) and shape.stroke:
        pdf.set_draw_color(rgb(shape.stroke)[0])
        pdf.set_line_width(shape.stroke_width)
        style += "D"
    if not isinstance(shape, Line) and shape.fill:
        pdf.set_fill_color(rgb(shape.fill)[0])
        style += "F"
    return style


def _write(pdf: FPDF, text: Text) -> None:
    file = Path(font_for(text.text, text.bold))
    if (family := file.stem.lower()) not in pdf.fonts:
        pdf.add_font(family, fname=file)
    pdf.set_font(family, size=text.size / POINT)
    pdf.set_text_color(rgb(text.fill)[0])
    x = text.x - pdf.get_string_width(text.text) * _BEFORE[text.align]
    pdf.text(x, text.y + BASELINE * text.size, text.text)
