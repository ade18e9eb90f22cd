"""Writes a book's pages as a vector PDF."""

from pathlib import Path

from fpdf import FPDF

from ludolog.api import Circle, Image, Line, Polygon, Rect, Text
from ludolog.base.files import writing
from ludolog.base.progress import Progress
from ludolog.drawing.flat import BASELINE, Shape
from ludolog.drawing.images import decoded
from ludolog.drawing.runs import Run, runs
from ludolog.drawing.theme import rgb
from ludolog.exports.book import PAPERS, POINT, Book

_BEFORE = {"left": 0, "center": 0.5, "right": 1}
"""The share of a text's width that lies before its place."""
_UNSHAPED = "Latn", "Grek", "Cyrl"


def save(book: Book, path: Path, overwrite: bool, progress: Progress | None = None) -> int:
    """Write the file whole or not at all, and return its number of pages."""
    with writing(path, overwrite=overwrite) as file:
        pages, pdf = book.pages(progress), FPDF(unit=1 / POINT, format=PAPERS[book.paper])
        pdf.set_title(book.title)
        pdf.set_creator("Ludolog")
        pdf.set_auto_page_break(False)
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
            radius = min(shape.radius, 0.499 * min(box[2:]))  # fpdf2 squares off a full half.
            pdf.rect(*box, style, round_corners=radius > 0, corner_radius=radius)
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
    pieces = runs(text.text, text.bold)
    widths = [_width(pdf, run, text.size) for run in pieces]
    x, y = text.x - sum(widths) * _BEFORE[text.align], text.y + BASELINE * text.size
    pdf.set_text_color(rgb(text.fill)[0])
    for run, width in zip(pieces, widths, strict=True):
        _take_font(pdf, run, text.size)
        if pdf.text_shaping:  # Only a cell shapes its text, whose baseline is 0.3 below its middle.
            pdf.set_xy(x - pdf.c_margin, y - 0.8 * text.size)
            pdf.cell(text=run.text)
        else:
            pdf.text(x, y, run.text)
        x += width


def _width(pdf: FPDF, run: Run, size: float) -> float:
    _take_font(pdf, run, size)
    return pdf.get_string_width(run.text)


def _take_font(pdf: FPDF, run: Run, size: float) -> None:
    if (family := Path(run.font).stem.lower()) not in pdf.fonts:
        pdf.add_font(family, fname=run.font)
    pdf.set_font(family, size=size / POINT)
    pdf.set_text_shaping(run.script not in _UNSHAPED)
