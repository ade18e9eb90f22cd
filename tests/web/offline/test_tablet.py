"""The offline app in Chromium. It is installed once, and each test starts from a copy of that."""

import re
import shutil

import pypdfium2
import pytest
from playwright.sync_api import sync_playwright

from ludolog.base.folders import Folders
from ludolog.host import Host, backup, photos, savefile, upkeep
from ludolog_web.building import packages, pyodide, site
from tests.exports.browser import program
from tests.exports.test_printing import codes, text
from tests.extras.loading import GAMES, load_extras
from tests.host.test_photos import snapshot
from tests.needs import need
from tests.present.playing import FOUR_MOVES_LEFT, branched, duel
from tests.web import webkit
from tests.web.driver import PHONE
from tests.web.offline.tablet import (
    PATH,
    StaticHost,
    Tablet,
    download,
    restored,
    wait_for_app,
)

pytestmark = pytest.mark.slow

_MOVES = "app.frame.layers[app.frame.screen].model.heading.figures[0].value"
_STREAM = f"""void (async () => {{
  for (let n = 0; ; n++) {{
    await app.link.send({{type: "Keystroke", name: n % 2 ? "left" : "right"}});
    console.info("shown", {_MOVES});
  }}
}})()"""


@pytest.fixture(scope="module")
def gathered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("builder")
    with pytest.MonkeyPatch.context() as patch:
        load_extras(patch, folder, ["2048", "lights-out"])
        return packages.gather(Host(Folders.under(folder), bundled_only=False).catalog)


@pytest.fixture(scope="module")
def static(tmp_path_factory, gathered, runtime):
    folder = tmp_path_factory.mktemp("www")
    site.write(site.site_files(gathered, pyodide.from_folder(runtime)), folder / PATH)
    yield (host := StaticHost(folder))
    host.stop()


@pytest.fixture(scope="module")
def playwright():
    need(program(), "Chromium")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def installed(playwright, static, tmp_path_factory):
    """A profile that has loaded the site once, and what its first load showed."""
    tablet = Tablet(playwright, tmp_path_factory.mktemp("profile"), static.link)
    tab, shares = tablet.tab(), set()

    def is_up():
        shares.update(
            tab.page.locator(".trouble .meter").evaluate_all(
                "all => all.map(it => it.ariaValueNow)"
            )
        )
        return tab.sees("Daily puzzles")

    tab.until(is_up, timeout=240)
    tab.rest()
    tab.page.wait_for_timeout(500)
    faults = tab.context.new_cdp_session(tab.page).send("Page.getInstallabilityErrors")
    tablet.quit()
    assert not tablet.problems
    return tablet.profile, shares, faults["installabilityErrors"], tab.requests


@pytest.fixture
def tablet(playwright, static, installed, tmp_path):
    """It has no network: the server is stopped, and the browser has been started again."""
    static.stop()
    profile = shutil.copytree(installed[0], tmp_path / "profile", symlinks=True)
    yield (made := Tablet(playwright, profile, static.link))
    made.quit()
    assert not made.problems


def paste(tab, text):
    tab.tap("Paste")
    tab.control("Text to open").fill(text)
    tab.page.get_by_role("button", name="Open", exact=True).tap()
    return tab.match_id


def exported(tab, host):
    """Export the match in play, and return it as the desktop has checked it."""
    path = download(tab, "More", "This match…", "Save or export", "Export")
    (arrival,) = savefile.import_file(host, path)
    assert not [it for it in upkeep.verify(host) if it.fault]
    return host.open(arrival.id)


def follow_hints(tab):
    tab.tap("Hint", "Get help")
    while (model := tab.model)["type"] == "Play":
        hint = [it for it in model.get("tools", ()) if it["id"] == "hint" and it["enabled"]]
        if hint:
            tab.app("app.link.send({type: 'Pressed', layer: app.frame.screen, id: 'hint'})")
        else:
            tab.page.wait_for_timeout(10)
    tab.until("See board")


def text_after_the_computers_shot(tab):
    """It reads the screen once, since the computer may fire between two readings."""
    text = tab.text()
    return ("Play again" in text or ("Fire" in text and "fires next" not in text)) and text


def test_the_first_load_shows_progress_and_can_be_installed(installed, static):
    _, shares, faults, requests = installed
    assert len(shares) > 5 and faults == []
    assert all(url.startswith(static.link) for url in requests)


def test_each_bundled_game_is_played_to_its_end_and_counts_in_the_scores(tablet):
    tab = tablet.open()
    for game in (["Sudoku", "4×4"], ["Sliding puzzle"], ["Battleship puzzle", "6×6"]):
        tab.start(*game)
        follow_hints(tab)
        tab.tap("See board", "Back")
    tab.start("Battleship")
    tab.tap("Ready")
    for cell in range(100):
        if "Play again" in tab.until(lambda: text_after_the_computers_shot(tab)):
            break
        for _ in range(2):
            tab.touch(cell % 10 + 1.1, cell // 10 + 1.1)
    tab.until("See board")
    tab.tap("Replay")
    tab.until(lambda: tab.page.locator(".chart").count())
    tab.key("Escape")
    tab.until(lambda: tab.key("Escape") or tab.sees("Daily puzzles"))
    tab.go("History")
    assert tab.sees("4 matches") and not tab.sees("In progress")
    tab.go("Scores")
    tab.until("Played")
    assert not tab.sees("rebuilt")


def test_what_cannot_work_is_not_offered_and_the_rest_is(tablet):
    tablet.launch(PHONE)
    tab = tablet.open()
    assert not tab.sees("Together") and not tab.sees("another device")
    tab.go("Plugins")
    assert tab.sees("Lights Out") and not tab.sees("Install a game") and tab.faults() == []
    tab.go("Play")
    tab.start("Lights Out")
    tab.touch(0.5, 0.5)
    tab.tap("More", "This match…", "Save or export")
    assert not [it for it in ("Web page", "Animation", "Picture") if tab.sees(it)]
    assert len(download(tab, "Spreadsheet", "Export").read_text().splitlines()) >= 3
    tab.tap("Back")
    assert tab.sees("Add Ludolog to your home screen") and tab.faults() == []
    tab.tap("Daily Sliding puzzle", "Back")
    tab.start("Battleship", "Two players")
    tab.until("Player 1")


def test_the_gallery_s_games_install_and_stay_until_they_are_removed(tablet, extras, host):
    def restarted():
        tablet.quit()
        return tablet.open()

    tab = tablet.open()
    tab.tap("More games")
    tab.until("Install")
    for left in range(len(GAMES) - 2, 0, -1):
        tab.tap("Install")
        tab.until(lambda left=left: tab.text().count("Not installed") == left - 1)
        tab.until(lambda: tab.model["type"] == "Page")
    assert tab.faults() == []
    tab = restarted()
    tab.start("Four in a row")
    tab.touch(3.5, 3)
    tab.until(lambda: tab.model["heading"]["figures"][0]["value"] == 2)
    assert exported(tab, host).cursor.depth == 2
    tab.tap("Back", "More games", "Remove Four in a row", "Remove")
    tab = restarted()
    tab.until("Daily puzzles")
    assert tab.sees("Crazy Eights") and not tab.sees("Four in a row")


def test_home_shows_at_once_and_settings_and_a_reload_keep_their_place(tablet):
    tab = tablet.open()
    tab.go("Settings")
    tab.tap("Dark")
    tab.type("Player name", "Zoë")
    tab.go("Play")
    match = paste(tab, FOUR_MOVES_LEFT)
    tab.page.reload()
    wait_for_app(tab)
    assert tab.match_id == match
    tab.tap("Hint")
    tab.until("The shortest solution")
    tab.tap("Back")
    tab.until(lambda: "Resume Sliding puzzle" in tab.page.evaluate("JSON.stringify(localStorage)"))
    tablet.quit()
    tablet.launch()
    tablet.context.add_init_script("window.Worker = class { postMessage() {} terminate() {} }")
    stalled = tablet.tab().page
    stalled.wait_for_selector(".dark:has(.trouble.clear) [aria-label='Resume Sliding puzzle']")
    tablet.quit()
    (tab := tablet.open()).go("Settings")
    assert tab.control("Player name").input_value() == "Zoë" and tab.sees("this browser")


def test_no_move_that_was_shown_is_lost_when_the_browser_is_killed(tablet, host):
    tab, shown = tablet.open(), [0]
    paste(tab, FOUR_MOVES_LEFT)
    for round in range(20):
        before = shown[-1]
        tab.page.on(
            "console", lambda it: shown.extend(map(int, re.findall(r"^shown (\d+)", it.text)))
        )
        tab.app(_STREAM)
        tab.until(lambda: shown[-1] > before + 5)  # noqa: B023
        tab.page.wait_for_timeout(37 * round)
        tablet.kill()
        (tab := tablet.open()).tap("Resume Sliding puzzle")
        assert int(tab.app(_MOVES)) >= shown[-1]
    assert exported(tab, host).cursor.depth >= shown[-1] > 100


def test_a_second_tab_is_told_and_can_take_over(tablet):
    first = tablet.open()
    paste(first, FOUR_MOVES_LEFT)
    first.key("ArrowRight")
    second = tablet.tab()
    second.until("Open in another tab")
    assert second.faults() == []
    second.page.get_by_role("button", name="Play here").tap()
    first.until("Open in another tab")
    second.page.wait_for_selector("[aria-label='Resume Sliding puzzle']:not([inert] *)")
    second.tap("Resume Sliding puzzle")
    assert int(second.app(_MOVES)) == 1


def test_a_full_quota_refuses_the_move_and_loses_nothing(tablet, static, host, tmp_path):
    def set_quota(**size):
        cdp.send("Storage.overrideQuotaForOrigin", {"origin": static.origin, **size})

    tab = tablet.open()
    paste(tab, FOUR_MOVES_LEFT)
    tab.key("ArrowRight")
    tablet.quit()
    tablet.launch()
    cdp = tablet.context.new_cdp_session(tablet.context.pages[0])
    set_quota(quotaSize=1)
    tab = tablet.open()
    tab.tap("Resume Sliding puzzle")
    tab.page.keyboard.press("ArrowLeft")
    tab.until("storage is full")
    tab.tap("OK")
    assert int(tab.app(_MOVES)) == 1 == exported(tab, host).cursor.depth
    tab.tap("Back")
    tab.until(lambda: tab.sees("Daily puzzles") or (tab.sees("storage is full") and tab.tap("OK")))
    tab.go("Settings")
    backup.restore(other := Host(Folders.under(tmp_path / "other")), download(tab, "Back up"))
    assert other.library.count() == 1
    other.close()
    set_quota()
    tab.until(lambda: tab.sees("Player name") or (tab.sees("storage is full") and tab.tap("OK")))
    tab.go("Play")
    tab.tap("Resume Sliding puzzle")
    tab.key("ArrowLeft")
    tablet.kill()
    (tab := tablet.open()).tap("Resume Sliding puzzle")
    assert int(tab.app(_MOVES)) == 2


def test_backups_go_both_ways_and_the_player_is_reminded(tablet, host, tmp_path):
    host.settings.change(player="Ada", disabled_plugins=("ludolog-2048",))
    branched(host), duel(host, 33)
    for seed in range(10):
        host.new("sliding", seed=seed)
    backup.write(host, path := tmp_path / "desk.ludolog-backup")
    tab = restored(tablet, path, "12 matches added")
    tab.until("Keep a backup")
    assert tab.sees("2048")
    match = tab.start("Sudoku", "4×4")
    tab.tap("Back")
    assert backup.restore(host, download(tab, "Back up")).results == {"unchanged": 12, "new": 1}
    assert host.open(match).players[0].name == "Ada" and not tab.sees("Keep a backup")


def test_our_pictures_and_a_restored_photo_show_without_pillow(tablet, host, tmp_path):
    photos.keep(host, photos.read(snapshot(tmp_path / "me.jpg", (90, 60))))
    backup.write(host, path := tmp_path / "desk.ludolog-backup")
    tab = restored(tablet, path, "1 photo taken")
    tab.start("Sliding puzzle")
    tab.tap("More", "Preferences", "Reef")
    tab.until(tab.page.locator("#images [href^='data:image/png']").count)
    tab.tap("My photo")
    tab.until(tab.page.locator("#images [href^='data:image/jpeg']").count)
    assert tab.sees("Remove photo") and not tab.sees("Change photo")


def test_it_prints_through_the_browser_and_its_pages_link_back_to_it(tablet, static):
    tab = tablet.open()
    # Headless, nobody would close the browser's own dialog.
    tab.page.evaluate("void (window.print = () => window.printed = true)")
    tab.tap("Sudoku options", "4×4", "Print…", "Letter", "Print")
    tab.until(lambda: tab.page.evaluate("window.printed"))
    pages = pypdfium2.PdfDocument(tab.page.pdf(prefer_css_page_size=True))
    assert [page.get_size() for page in pages] == [(612, 792)] * 5
    first, *_, last = ("".join(text(page).split()) for page in pages)
    assert "Answers" in last and "Games" not in first
    links = codes(pages[0])
    assert len(links) == 4 and links[0].startswith(f"{static.link}#challenge=")
    tab.page.goto(links[0])
    tab.until("A challenge")
    tab.tap("Play")
    assert tab.sees("Challenge · 4×4")


def test_a_collection_is_kept_and_graded(tablet):
    tab = tablet.open()
    tab.tap("Paste")
    tab.control("Text to open").fill("1.34341221434321\n12.4341221434321")
    tab.page.get_by_role("button", name="Open", exact=True).tap()
    tab.until("Grade 1.")
    tablet.quit()
    tab = tablet.open()
    tab.tap("Next puzzle of Pasted puzzles")
    assert tab.match_id and tab.sees("Pasted puzzles")


def test_a_solver_shows_progress_and_is_cancelled_and_hints_need_no_tables(tablet):
    tab = tablet.open()
    tab.start("Sliding puzzle", "10×10")
    tab.tap("More", "Solve it for me")
    if tab.model["type"] == "Dialog":
        tab.tap(tab.model["actions"][-1]["label"])
    tab.until("Solving")
    tab.tap(tab.model["message"]["stop"]["label"])
    assert int(tab.app(_MOVES)) == 0
    for size in (10, 4, 5):
        if size != 10:
            tab.tap("Back")
            tab.start("Sliding puzzle", f"{size}×{size}")
        tab.tap("Hint", "Get help")
        tab.until("This way takes")


def test_a_new_build_waits_for_the_matchs_end_and_migrates_the_data(
    tablet, static, gathered, runtime, tmp_path, monkeypatch, host
):
    schema = "ludolog_storage/schema.py"
    script = "from alembic import op\nrevision, down_revision = '9000', '0001'\ndef upgrade():\n"
    script += "    op.execute(\"UPDATE matches SET name = 'Migrated'\")\n"
    loose = gathered.loose | {
        schema: gathered.loose[schema] + b"REVISION = '9000'\n",
        "ludolog_storage/migrations/versions/r9000.py": script.encode(),
    }
    newer = packages.Packages(gathered.library, loose, gathered.licences)
    site.write(site.site_files(newer, pyodide.from_folder(runtime)), tmp_path / "www" / PATH)
    build = "document.querySelector('[name=build]').content"
    tab = tablet.open()
    old = tab.page.evaluate(build)
    paste(tab, FOUR_MOVES_LEFT)
    monkeypatch.setattr(static, "folder", tmp_path / "www")
    static.start()
    tab.page.evaluate("navigator.serviceWorker.ready.then(it => it.update()).then(() => 0)")
    tab.until(lambda: tab.page.evaluate("navigator.serviceWorker.ready.then(it => !!it.waiting)"))
    static.stop()
    tab.key("ArrowRight", "ArrowLeft")
    assert tab.page.evaluate(build) == old
    tab.control("Back").tap()
    tab.page.wait_for_selector("[aria-label='Resume Migrated']:not([inert] *)", timeout=240_000)
    assert tab.page.evaluate(build) != old and len(tab.page.evaluate("caches.keys()")) == 2
    tab.tap("Resume Migrated")
    assert exported(tab, host).cursor.depth == 2


def test_in_webkit_a_move_outlasts_a_reload(static, tmp_path):
    need(webkit.program(), "WebKitWebDriver and xvfb-run")
    static.stop()
    static.start()
    with webkit.webkit(tmp_path) as page:
        page.open(static.link)
        page.until("Daily puzzles", timeout=300)
        page.click("Daily Sliding puzzle")
        page.click("Hint")
        page.click("Get help")
        page.until("The shortest solution")
        page.click(f"Tile {re.search(r'Slide (.)', page.value('document.body.innerText'))[1]},")
        page.until("Move 1: Tile ")
        page.open("about:blank")
        page.open(static.link)
        page.until("Moves\n1\n")
