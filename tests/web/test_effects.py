"""A group's entrance in a real browser."""

import pytest

pytestmark = pytest.mark.slow
EFFECTS = "document.querySelector('.stage > .board').children[1].childElementCount"


@pytest.mark.parametrize("motion", [True, False])
def test_a_salvo_by_touch_has_effects_that_pass(host, tab, motion):
    if not motion:
        tab.go("Settings")
        tab.tap("Motion")
        tab.go("Play")
    match = host.open(tab.start("Battleship", "Salvo"))
    tab.tap("Ready")
    tab.until("Tap 5 cells")
    for step in range(5):
        tab.touch(1.1 + step, 1.1 + step)
    watch = f"() => window.most = Math.max(window.most, {EFFECTS})"
    tab.page.evaluate(
        f"""window.most = 0;
        new MutationObserver({watch}).observe(document.body, {{subtree: true, childList: true}})"""
    )
    tab.tap("Fire 5/5")
    tab.until(lambda: tab.control("Fire 0/…").count() and not tab.sees("fires next"))
    match.refresh()
    tab.until(lambda: not tab.page.evaluate(EFFECTS))
    assert (tab.page.evaluate("most") > 0) == motion
    assert [shot.cell for shot in match.view(0).waters[1].shots] == [(n, n) for n in range(5)]
