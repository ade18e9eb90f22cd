"""The game's card, help, options and preferences."""

from ludolog.api import BadOption, Info, Numbers, Option, Options
from ludolog_minesweeper.rules import LEAST_SIDE, MOST_COLS, MOST_ROWS

SIZES = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
"""Rows, columns and mines."""

_CELLS_A_MINE = {"no-guess": 4, "classic": 3}
_CUSTOM = {"size": "custom"}
_SWITCH = {False: "Off", True: "On"}

_HELP = """\
Dig every cell that has no mine. A number says how many of the eight cells round it hold one. \
Dig a mine, and the match is lost.

The first dig is always safe, and opens an area. Unless you chose a classic board, the rest \
follows by reasoning, with no guess.

# Playing

A tap digs. A hold or a right click plants a flag, or takes it off. The Flag tool swaps the two. \
Flags are only your notes: you win without them.

Tap a number that has all its flags to dig the other cells round it. That is a chord, and with a \
wrong flag it loses.

# Keys

The arrows move. D digs or chords, and F flags. Enter and Space are a tap, or with Shift a hold. \
M switches the Flag tool.

# Afterwards

"Safe cells" ticks the cells that the numbers proved safe, or else gives the risks. It is in \
the replay's menu too. The review points out your guesses, and gives the board's 3BV: the fewest \
digs that clear it without chords."""

INFO = Info(
    id="minesweeper",
    title="Minesweeper",
    tagline="Find the mines by logic",
    help=_HELP,
    options=(
        Option("size", "Size", {it: it.capitalize() for it in (*SIZES, "custom")}, "beginner"),
        Option("width", "Width", Numbers(LEAST_SIDE, MOST_COLS, label="{} wide"), 12, when=_CUSTOM),
        Option(
            "height", "Height", Numbers(LEAST_SIDE, MOST_ROWS, label="{} high"), 16, when=_CUSTOM
        ),
        Option(
            "mines",
            "Mines",
            Numbers(2, MOST_ROWS * MOST_COLS // _CELLS_A_MINE["classic"], label="{} mines"),
            30,
            when=_CUSTOM,
        ),
        Option(
            "board",
            "Board",
            {"no-guess": "No guessing", "classic": "Classic"},
            "no-guess",
            quiet=True,
        ),
        Option(
            "start",
            "First dig",
            {"marked": "Marked start", "anywhere": "Start anywhere"},
            "marked",
            quiet=True,
            alone=("anywhere",),
        ),
    ),
    preferences=(
        Option("chord", "Chord by", {"single": "A tap", "double": "A double tap"}, "single"),
        Option("upright", "Turn wide boards upright", _SWITCH, False),
        Option("obvious", "Flag the obvious mines", _SWITCH, False, helps=(True,)),
    ),
    api_version=2,
)


def measures(options: Options) -> tuple[int, int, int]:
    """Return the rows, columns and mines that were asked for, or raise `BadOption`."""
    if options["size"] in SIZES:
        return SIZES[options["size"]]
    rows, cols, mines = options["height"], options["width"], options["mines"]
    most = {board: rows * cols // cells for board, cells in _CELLS_A_MINE.items()}
    if mines > most[options["board"]]:
        raise BadOption(
            f"A {cols}×{rows} board takes at most {most['no-guess']} mines with no guessing, "
            f"and {most['classic']} as a classic board."
        )
    return rows, cols, mines
