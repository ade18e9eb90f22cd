"""What the browser owns: its address, Back, reload, sleep, the link, files and long lists."""

import re
from urllib.parse import urlsplit

import pytest

from tests.command import ok
from tests.exports.playing import studied
from tests.present.playing import FOUR_MOVES_LEFT, ONE_MOVE_LEFT, branched, from_text, tile_place
from tests.web.client import Wire
from tests.web.driver import at_home

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
_BRING = """([kind, name, text]) => {
  const data = new DataTransfer();
  name ? data.items.add(new File([text], name)) : data.setData("text/plain", text);
  const event = kind === "drop" ? new DragEvent(kind, {dataTransfer: data, bubbles: true})
    : new ClipboardEvent(kind, {clipboardData: data, bubbles: true});
  document.body.dispatchEvent(event);
}"""


@pytest.fixture
def match(host):
    return from_text(host, "sliding", FOUR_MOVES_LEFT)


def test_the_secret_leaves_the_address_and_the_device_stays_paired(gateway, link, open_tab):
    stranger = open_tab(link.partition("#")[0])
    stranger.until("not paired")
    assert stranger.faults() == []
    stranger.page.goto(at_home(link))
    stranger.until("Games")
    assert "#" not in stranger.page.url and not [it for it in stranger.requests if "#" in it]
    again = open_tab(stranger.page.url, context=stranger.context)
    again.until("Games")
    (device,) = gateway.devices()
    gateway.revoke(device.id)
    again.until("not paired")
    assert "Games" not in again.page.content()


def test_a_reload_in_mid_game_keeps_the_board_and_the_dialog(tab, match):
    tab.resume(match)
    tab.touch(*tile_place(match, 5))
    tab.tap("More", "Restart")
    tab.page.reload()
    tab.tap("Cancel")
    assert match.refresh()
    tab.touch(*tile_place(match, 4))
    assert match.refresh() and match.cursor.depth == 2


def test_back_closes_one_thing_at_a_time_and_then_leaves(tab, match):
    studied(match)
    tab.go("History")
    tab.tap("Resume", "More", "This match…", "Replay", "More", "Help")
    seen = []
    for depth in (3, 2, 1, 0):
        tab.page.evaluate("history.back()")
        tab.until(lambda: tab.app("app.frame.depth") == depth)  # noqa: B023
        seen.append(tab.model.get("title", tab.model["type"]))
    assert seen == ["Replay", "Play", "History", ""]
    tab.go("Scores")
    tab.go("Play")
    tab.until(lambda: not tab.page.evaluate("history.state?.depth"))
    tab.page.go_back()
    assert tab.page.url == "about:blank"


def test_a_sleeping_tablet_pauses_the_match(tab, match):
    tab.resume(match)
    tab.set_hidden(True)
    tab.set_hidden(False)
    assert tab.sees("Paused") and not tab.page.locator(".board").count()
    tab.tap("Resume")
    assert tab.model["type"] == "Play"


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the tap is lost", "the answer is lost"])
def test_a_dropped_link_pauses_reconnects_and_plays_the_last_tap_once(link, open_tab, match, lost):
    wire = Wire(link)
    tab = open_tab(wire.link)
    tab.resume(match)
    tab.until(lambda: re.search(r"0:(?!00)\d\d", tab.text()))
    wire.losing.add(lost)
    tab.page.touchscreen.tap(*tab.point(*tile_place(match, 5)))
    tab.until(lambda: lost == "up" or match.refresh())
    wire.cut()
    tab.until("Your match is paused")
    assert tab.faults() == []
    tab.page.wait_for_timeout(3000)
    wire.losing.clear()
    tab.until(lambda: tab.app("app.link.settled()") and not tab.sees("Connection lost"))
    match.refresh()
    assert match.cursor.depth == len(match.record.positions) - 1 == 1
    wire.close()


def test_a_link_that_goes_silent_is_noticed(serve, open_tab, match):
    wire = Wire(serve().pairing_links()[0])
    tab = open_tab(wire.link)
    tab.resume(match)
    wire.losing.update(("up", "down"))
    tab.until("Connection lost")
    tab.until(lambda: match.refresh() or match.record.last.kind == "paused")
    assert match.record.last.kind == "paused"
    wire.close()


def test_after_the_computer_starts_again_the_match_is_back(serve, gateway, tab, link, match):
    tab.resume(match)
    gateway.close()
    tab.until("Connection lost")
    serve(urlsplit(link).port)
    tab.until(lambda: not tab.sees("Connection lost") and tab.app("app.frame"))
    tab.touch(*tile_place(match, 5))
    assert match.refresh() and match.cursor.depth == 1


def test_files_come_by_upload_drop_and_paste(host, tab, tmp_path):
    tab.tap("Open file")
    assert tab.faults() == []
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_text("Choose a file").tap()
    ok("export", branched(host).id, "--output", saved := tmp_path / "match.jsonl")
    chooser.value.set_files(saved)
    tab.until("1 match already here")
    tab.tap("Back")
    for way in (["drop", "puzzle.txt"], ["drop", ""], ["paste", ""]):
        tab.page.evaluate(_BRING, [*way, ONE_MOVE_LEFT])
        assert tab.match_id
        tab.tap("Back")
    tab.go("Play")
    tab.tap("Paste")
    assert tab.faults() == []
    tab.control("Text to open").fill("nonsense")
    tab.page.get_by_role("button", name="Open", exact=True).tap()
    tab.until("The pasted text cannot be opened")
    assert host.library.count() == 4


def test_copy_works_with_no_clipboard_api(host, tab):
    match = tab.resume(host.new("sudoku", {"size": 4}, seed=1))
    assert tab.page.evaluate("navigator.clipboard") is None
    tab.tap("More", "Copy or save…", "Copy as one line", "Back")
    tab.key("Control+v")
    tab.until(lambda: tab.place not in ("home/", f"home/{match.id}"))
    assert host.open(tab.match_id).view(0).grid == match.view(0).grid


def test_a_name_stays_text(host, tab, match):
    studied(match)
    tab.go("History")
    tab.tap("More for…", "Rename")
    tab.page.keyboard.type(MARKUP)
    tab.key("Enter")
    tab.until(MARKUP)
    assert host.library.find(match.id).name == MARKUP and not tab.page.locator("img").count()


def test_a_long_list_scrolls_to_its_end_and_is_there_again_after_a_match(host, tab):
    first = studied(host.new("sudoku", {"size": 4}, seed=1))
    for seed in range(120):
        studied(host.new("sliding", seed=seed))
    tab.go("History")
    tab.page.locator(".rows").evaluate("list => list.scrollTop = 1e6")
    tab.tap("Sudoku")
    assert tab.match_id == first.id
    tab.tap("Back")
    tab.until("Sudoku")
    assert tab.page.locator(".slot").count() < 40


def test_the_theme_follows_the_system_and_the_screen_follows_a_turn(tab, match):
    paper = "getComputedStyle(document.body).backgroundColor"
    tab.resume(match)
    tab.page.emulate_media(color_scheme="dark")
    tab.until(lambda: tab.page.evaluate(paper) == "rgb(18, 22, 31)")
    tab.resize(800, 1280)
    assert tab.page.locator(".playable").bounding_box()["width"] > 750
    tab.tap("Back")
    tab.go("Settings")
    tab.tap("Light", "150%")
    assert tab.page.evaluate(paper) == "rgb(246, 244, 239)"
    tab.resume(match)
    tab.touch(*tile_place(match, 5))
    assert match.refresh() and tab.control("Back").bounding_box()["width"] == 72


def test_nothing_lies_under_a_notch(tab, match):
    insets = {"left": 44, "right": 44, "bottom": 21}
    tab.context.new_cdp_session(tab.page).send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": insets}
    )
    tab.resume(match)
    tab.rest()
    boxes = [it.bounding_box() for it in tab.page.locator(".stage > *").all()]
    assert min(it["x"] for it in boxes) >= 44
    assert max(it["x"] + it["width"] for it in boxes) <= 1280 - 44
    assert max(it["y"] + it["height"] for it in boxes) <= 800 - 21


def test_a_device_that_is_removed_while_home_shows_is_told_and_nothing_throws(host, link, open_tab):
    studied(host.new("sliding"))
    tab = open_tab(link)
    tab.until("Continue")
    ok("web", "revoke", "--all")
    tab.until("Not paired")
    tab.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 100)))")
    assert [problem for problem in tab.problems if "TypeError" in problem] == []
