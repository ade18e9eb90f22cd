"""Plays the real app offscreen, and writes the README's pictures: `python -m tests.screenshots`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from ludolog.api import Game
from ludolog.base.folders import Folders
from ludolog.host import Host
from tests.ui.driver import Driver

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
WIDTH, HEIGHT, GAP = 1024, 640, 12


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


def main():
    with TemporaryDirectory() as folder:
        host, shots = Host(Folders.under(Path(folder))), []
        solved = wandering_solve(host)
        duel = follow_hints(host.new("battleship", {"level": "hard"}, 3), 19, 7)
        follow_hints(host.new("sliding", {"size": 4}, 2), 34, 2)
        sudoku = follow_hints(host.new("sudoku", {"level": "hard"}, 5), 12, 19)
        with Driver(host, size=(WIDTH, HEIGHT)) as ui:

            def shoot():
                ui.until(lambda: not ui.presenters.workers.busy)
                ui.wait(0.4)
                ui.screenshot(path := Path(folder, f"{len(shots)}.png"))
                with Image.open(path) as picture:
                    shots.append(picture.copy())

            shoot()
            ui.presenters.play(sudoku)
            ui.pump()
            ui.tap("More")
            ui.tap("Solving tools")
            ui.tap("Fill in all notes")
            ui.tap("Hint")
            ui.until(lambda: ui.screen.table.clue or ui.sees("Get help"))
            if ui.overlay:
                ui.tap("Get help")
            ui.until(lambda: ui.screen.table.clue)
            ui.tap("Next")
            shoot()
            ui.set_dark()
            ui.presenters.play(duel)
            ui.pump()
            ui.tap(ui.view.views[0].pixel(9.1, 8.1))
            shoot()
            ui.presenters.replay(solved)
            ui.key(*["right"] * 13)
            shoot()
    sheet = Image.new("RGB", (2 * WIDTH + GAP, 2 * HEIGHT + GAP), "#8a8f99")
    for index, shot in enumerate(shots):
        sheet.paste(shot, (index % 2 * (WIDTH + GAP), index // 2 * (HEIGHT + GAP)))
    PICTURES.mkdir(exist_ok=True)
    sheet.save(PICTURES / "screens.png", optimize=True)


if __name__ == "__main__":
    main()
