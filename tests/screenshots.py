"""Writes the README's picture from real play: `python -m tests.screenshots`."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from ludolog.api import Game
from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog_web.serving.gateway import WebGateway
from tests.ui.driver import Driver
from tests.web.driver import NAME, Tab, chromium

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
WIDTH, HEIGHT, GAP, BEZEL = 1024, 640, 24, 32
TABLET = 800, 2 * HEIGHT + GAP - 2 * BEZEL


def follow_hints(match, count, seconds):
    """Make moves at a player's pace, and let the computer answer."""
    for _ in range(count):
        if match.outcome is None:
            match.clock.catch_up(match.clock.read() + seconds * 1000)
            view = match.view(0)
            if len(match.players) > 1:
                moves = [match.rules.bot(view, 0, match.header.options, match.task_rng())]
            else:
                moves = match.rules.slow(Game.hint, view, 0).moves
            match.play(0, moves)
            while job := match.bot_job():
                match.play(job[0], [job[1]()])
    return match


def wandering_solve(host):
    """Solve a sliding puzzle with a few detours and an undo, for the review to find."""
    match = host.new("sliding", {}, 4)
    for steps in (4, 5, 6):
        follow_hints(match, steps, 2)
        for _ in range(2):
            legal = match.rules.call(Game.legal_moves, match.view(0), 0)
            match.play(0, [next(move for move in legal if move != match.cursor.move)])
        if steps == 5:
            match.undo()
    return follow_hints(match, 60, 2)


def on_the_desktop(host, solved, folder):
    with Driver(host, size=(WIDTH, HEIGHT)) as ui:

        def shot(name):
            ui.until(lambda: not ui.presenters.workers.busy)
            ui.wait(0.4)
            ui.screenshot(folder / name)
            return folder / name

        home = shot("home.png")
        ui.set_dark()
        ui.presenters.replay(solved)
        ui.key(*["right"] * 13)
        return home, shot("replay.png")


def on_a_tablet(host, path):
    with closing(WebGateway(host, "127.0.0.1", 0, [NAME])) as gateway, chromium() as browser:
        gateway.admit(True)
        tab = Tab(browser, gateway.pairing_links()[0], TABLET)
        tab.tap("Resume Sudoku", "More", "Solving tools…", "Fill in all notes", "Hint")
        tab.until(lambda: tab.sees("Next") or tab.sees("Get help"))
        if tab.sees("Get help"):
            tab.tap("Get help")
        tab.tap("Next")
        tab.page.wait_for_timeout(400)
        tab.screenshot(path)
    return path


def main():
    left = WIDTH + 2 * GAP
    sheet = Image.new("RGB", (left + TABLET[0] + 2 * BEZEL + GAP, 2 * HEIGHT + 3 * GAP), "#8a8f99")
    frame = left, GAP, sheet.width - GAP, sheet.height - GAP
    ImageDraw.Draw(sheet).rounded_rectangle(frame, 56, "#16181d")
    places = (GAP, GAP), (GAP, HEIGHT + 2 * GAP), (left + BEZEL, GAP + BEZEL)
    with TemporaryDirectory() as name:
        host = Host(Folders.under(folder := Path(name)))
        solved = wandering_solve(host)
        follow_hints(host.new("battleship", {"level": "hard"}, 3), 19, 7)
        follow_hints(host.new("sliding", {"size": 4}, 2), 34, 2)
        follow_hints(host.new("sudoku", {"level": "hard"}, 5), 12, 19)
        shots = *on_the_desktop(host, solved, folder), on_a_tablet(host, folder / "tablet.png")
        for path, place in zip(shots, places, strict=True):
            with Image.open(path) as picture:
                sheet.paste(picture, place)
    sheet.save(PICTURES / "screens.png", optimize=True)


if __name__ == "__main__":
    main()
