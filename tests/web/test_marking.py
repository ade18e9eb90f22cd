"""Marking a Sudoku by finger."""

import pytest

from ludolog.drawing.theme import rgb
from ludolog_sudoku.palette import SWATCHES
from ludolog_sudoku.sheet import corner
from tests.present.playing import from_text
from tests.web.driver import PHONE

pytestmark = pytest.mark.slow


def test_cells_are_dragged_over_and_coloured_on_a_phone(host, link, open_tab):
    def at(cell, x=0.5, y=0.5):
        left, top = corner(9, cell)
        return tab.point(left + x, top + y)

    def marked(kind):
        match.refresh()
        return [cell for cell, own in enumerate(getattr(match.view(0), kind)) if own]

    match = from_text(host, "sudoku", "1" + "." * 80)
    tab = open_tab(link, PHONE, dark=True)
    tab.until("Games")
    tab.resume(match)
    tab.tap("More", "Solving tools…", "Colours")
    tab.stroke(at(0), at(1), at(2))
    tab.tap("Purple")
    assert marked("colours") == [0, 1, 2]
    assert "Row 1, column 2: blank, coloured purple" in tab.accessible_names()
    fill = tab.control("Purple").evaluate("it => getComputedStyle(it).backgroundColor")
    assert fill == f"rgb{rgb(SWATCHES[2].fill, dark=True)}"
    assert tab.faults() == []
    tab.tap("Colour", "Corner", "7", "Corner")
    assert marked("corners") == [1, 2]
    tab.stroke(at(40), at(40, 1.05, 0.6))
    tab.tap("5")
    assert marked("grid") == [0, 40]
    tab.tap("More", "Copy or save…")
    cut = "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.textContent)"
    labels = tab.page.locator("[role=dialog] button span")
    assert "Copy position for HoDoKu" in labels.all_inner_texts()
    assert labels.evaluate_all(cut) == []
    tab.tap("Cancel")
    tab.resize(800, 360)
    assert tab.layout_faults() == []
