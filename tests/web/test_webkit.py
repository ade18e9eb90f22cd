"""A smoke test in the engine of an iPad."""

import pytest

from tests.exports.playing import studied
from tests.needs import need
from tests.present.playing import FOUR_MOVES_LEFT, from_text
from tests.web.webkit import program, webkit

pytestmark = pytest.mark.slow


def test_a_match_is_won_across_a_reload(host, link, tmp_path):
    need(program(), "WebKitWebDriver and xvfb-run")
    match = studied(from_text(host, "sliding", FOUR_MOVES_LEFT))
    with webkit(tmp_path) as page:
        page.open(link)
        page.click("Resume Sliding puzzle")
        for tile in "5478":
            page.click(f"Tile {tile}")
            page.until(match.refresh)
            if tile == "4":
                page.reload()
        page.until("See board")
    match.refresh()
    assert match.outcome.winners == (0,)
