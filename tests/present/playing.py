"""What the tests of the play, replay and room presenters share."""

from functools import partial
from itertools import combinations
from types import SimpleNamespace

from ludolog.api import Game
from ludolog.engine import dealing
from ludolog.network.limits import Limits
from ludolog.network.protocol import DEFAULT_PORT
from ludolog.network.server import Server

ONE_MOVE_LEFT = "1 2 3 4 5 6 7 0 8"
THREE_MOVES_LEFT = "1 2 3 0 5 6 4 7 8"
FOUR_MOVES_LEFT = "1 2 3 5 0 6 4 7 8"
FLEET = "A1-A5,C1-C4,E1-E3,G1-G3,I1-I2"


# Matches


def from_text(host, game, text):
    rules = host.rules(game)
    return host.begin(dealing.deal_puzzle(rules, dealing.read_puzzles(rules, text)[0]))


def move(match, *texts):
    for text in texts:
        seat = match.turn()[0]
        match.play(seat, [match.rules.read_move(match.view(seat), text)])


def blanks(match):
    return [index for index, digit in enumerate(match.view(0).grid) if not digit]


def solution(match):
    return match.rules.slow(Game.play_out, match.view(0))


def branched(host, finish=True):
    """The line 5 5 5 4 7 8, which wastes a move, with the branch 1 2 after the first."""
    match = from_text(host, "sliding", FOUR_MOVES_LEFT)
    move(match, "5", "1", "2")
    match.bookmark("Before the guess")
    match.undo()
    match.undo()
    move(match, "5", "5", "4", "7", *["8"] * finish)
    return match


def duel(host, shots):
    """Two people's duel, in which every shot hits. The 33rd ends it."""
    match = host.new("battleship", {"opponent": "human"}, seed=1)
    for seat in (0, 1):
        match.play(seat, [match.rules.read_move(match.view(seat), FLEET)])
    lengths = {"A": 5, "C": 4, "E": 3, "G": 3, "I": 2}
    cells = [f"{row}{n + 1}" for row, length in lengths.items() for n in range(length)]
    move(match, *[name for name in cells for _ in range(2)][:shots])
    return match


# The app


def menu(ui, *labels):
    """Choose from the menu, or from its part "This match…"."""
    ui.tap("More")
    if labels and not ui.sees(labels[0]) and ui.sees("This match…"):
        ui.tap("This match…")
    for label in labels:
        ui.tap(label)


def boards(ui):
    """The top screen's boards as JSON, or `None` while they are hidden."""
    return ui.display["screen"]["model"].get("boards")


def place(ui, x, y):
    """A point of the first board, as a gesture's JSON holds it."""
    return {"board": ui.app.display().screen.model.boards[0].key, "x": x, "y": y}


def middle(index, size):
    """The middle of a cell of a square board whose cells are about a unit."""
    return index % size + 0.55, index // size + 0.55


def tile_place(match, number):
    tiles = match.view(0)
    return middle(tiles.index(number), round(len(tiles) ** 0.5))


def slide(ui, *numbers):
    for number in numbers:
        ui.touch(*tile_place(ui.screen.match, number))


def solve(ui):
    slide(ui, *(step.tile for step in solution(ui.screen.match)))


def drag(ui, start, *points):
    """Drag a finger over the first board, and lift it at the last point."""
    start = place(ui, *start)
    for (x, y), done in [*((point, False) for point in points), (points[-1], True)]:
        ui.gesture({"type": "Drag", "start": start, "x": x, "y": y, "done": done})


def share_time(ui, monkeypatch):
    """Make the clocks of matches run on the driver's time."""
    time = SimpleNamespace(monotonic=lambda: ui.device.time)
    monkeypatch.setattr("ludolog.matches.clock.time", time)


# Rooms


def _own_server(countdown, host, bind, port):
    port = 0 if port == DEFAULT_PORT else port
    return Server(host, bind, port, limits=Limits(countdown=countdown))


def host_briskly(monkeypatch, countdown=0):
    """Make the app host on a free port, deal in threads, and count down for less long."""
    monkeypatch.setenv("LUDOLOG_THREADS", "1")
    monkeypatch.setattr("ludolog.network.server.Server", partial(_own_server, countdown))


def join(ui, address, code, button="Join"):
    ui.type("Address", address)
    ui.type("Code", code)
    ui.tap(button)


# Layout


def apart(areas):
    for (ax, ay, aw, ah), (bx, by, bw, bh) in combinations(areas, 2):
        if min(min(ax + aw, bx + bw) - max(ax, bx), min(ay + ah, by + bh) - max(ay, by)) > 1:
            return False
    return True
