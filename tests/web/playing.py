"""Plays each bundled game to its end in a browser. `host` shows the log that the page plays in."""

from ludolog_sudoku.rules import Place
from tests.present.playing import blanks, solution, tile_place


def answers(match):
    """What a 4×4 Sudoku lacks."""
    solution = match.view(0).solution
    return [Place(cell // 4 + 1, cell % 4 + 1, solution[cell]) for cell in blanks(match)]


def play_sudoku(tab, host):
    for step in answers(host.open(tab.start("Sudoku", "4×4"))):
        tab.touch(step.column - 0.5, step.row - 0.5)
        tab.tap(str(step.digit))


def play_sliding(tab, host):
    match = host.open(tab.start("Sliding puzzle"))
    for step in solution(match):
        tab.touch(*tile_place(match, step.tile))
        match.refresh()


def play_battleship(tab, host):
    tab.go("Settings")
    tab.tap("Motion")  # Off, or each of fifty shots would be waited for.
    tab.go("Play")
    match = host.open(tab.start("Battleship"))
    tab.tap("Ready")
    while match.refresh() or not match.outcome:
        if match.turn() == (0,) and tab.control("Fire").count() and not tab.sees("fires next"):
            shot = match.rules.bot(match.view(0), 0, match.header.options, match.task_rng())
            for _ in range(2):
                tab.touch(shot.col + 1.1, shot.row + 1.1)
        tab.page.wait_for_timeout(5)


def play_battleship_puzzle(tab, host):
    tab.start("Battleship puzzle", "6×6")
    tab.tap("Hint", "Get help")
    while tab.model["type"] == "Play":
        hint = [it for it in tab.model.get("tools", ()) if it["id"] == "hint" and it["enabled"]]
        # Its label changes whenever the hint has been found.
        button = tab.control("Hint").or_(tab.control("Next")).or_(tab.control("Play it"))
        button.tap() if hint else tab.page.wait_for_timeout(50)
