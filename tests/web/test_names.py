"""A browser leaves the numbers beside a right-to-left name where they are."""

import io

import pytest

from ludolog.exports import Export
from tests.exports.playing import begun
from tests.names import ARABIC

_LEFT_EDGES = """(element, parts) => parts.map((part) => {
  const text = element.firstChild, range = new Range(), start = text.data.indexOf(part);
  range.setStart(text, start);
  range.setEnd(text, start + part.length);
  return range.getBoundingClientRect().left;
})"""


def in_order(element, *parts):
    edges = element.evaluate(_LEFT_EDGES, parts)
    return edges == sorted(set(edges))


@pytest.mark.parametrize(("format", "line"), [("html", "#subtitle"), ("svg", "text")])
def test_the_date_follows_the_name_in_an_export(host, browser, format, line):
    match, out = begun(host, "sliding", name=ARABIC), io.BytesIO()
    Export(host, [host.library.find(match.id)], format).write(out)
    with browser.new_page() as page:
        page.set_content(out.getvalue().decode())
        element = page.locator(line, has_text=ARABIC)
        date = element.text_content().rpartition("·")[2]
        assert in_order(element, *reversed(ARABIC.split()), date[:2], date[-8:])


def test_a_number_follows_the_name_in_the_page(host, tab):
    host.library.rename(begun(host, "sliding").id, f"{ARABIC}: 7 moves")
    tab.go("History")
    element = tab.page.get_by_text(ARABIC).first
    assert in_order(element, *reversed(ARABIC.split()), "7", "moves")
