"""The game's card: its options, help and credits."""

from ludolog.api import FileFormat, Info, Option
from ludolog_sudoku.lessons import LESSONS

_HELP = """\
Fill the grid so that every row, column and box holds each digit once. The digits of a 16×16 \
grid are 1 to 9 and A to G.

# Variants

In X, the two long diagonals hold each digit once too. In a jigsaw, the outlined regions take the \
boxes' place. In a killer, the digits of each dashed cage differ, and add up to the number in its \
corner. Select a cell to see the digits that its cage can hold.

# Entering digits

Tap a cell, then a digit. Or go digit first: press a digit while no cell is selected, or choose \
Digit first under Solving tools, and tap every cell that takes it. Press the digit again to stop.

With Notes on, digits become pencil marks. Solving tools, in the menu, can fill them all in, and a \
digit that you place rubs out the marks that it rules out.

# Several cells

Drag over cells to select them. For cells that lie apart, hold one and tap the others. A digit, a \
note or a colour then goes into all of them, or comes out if all have it. On a 16×16, two fingers \
zoom and move the board.

# Corner notes and colours

Solving tools switches them on, and Preferences can keep their keys on show. To colour a note and \
not its cell, press Cells beside the colours and choose the digit.

# Points

A digit that repeats nothing earns a point, once for each cell. A repeat, or a cage's wrong sum, \
is flagged and costs a point, which undo does not give back.

# Help

Hint first says where to look, then why, and then makes the move. In a long argument, r3c4 \
is row 3, column 4. Notes in squares make the argument, and notes in circles can go. In a chain, \
a filled square is taken as true and a hollow one as false; a solid arrow is a strong link and a \
dashed one a weak link. The mode Practice deals a position that needs a technique of your choice.

Check marks the wrong digits, frames the cells whose notes lack the true digit, and can take you \
back to just before the first wrong digit. Hint, Check and Show solution keep the match out of \
the score tables.

# Design

Type in a newspaper's puzzle and press Play. Or press Complete for a full grid, and Hide to blank \
cells for a level; Show brings them back. The menu saves the design with its solution.

In a jigsaw, select two cells and press Trade to swap their regions. In a killer, select cells, \
press Cage and type the sum; or press Complete and then Hide, which deals the cages.

# Keyboard

Arrows move, and with Shift they select more. A digit enters, and with Shift it is pencilled. \
Backspace erases. N or Space switches Notes, X corner notes and V colours, and Z returns to \
digits. M fills in all notes, and K checks."""

_IN_PLAY = {"mode": "play"}
_SWITCH = {False: "Off", True: "On"}

INFO = Info(
    id="sudoku",
    title="Sudoku",
    tagline="Solve one or design one",
    help=_HELP,
    credits="Howard Garns devised the puzzle as Number Place in 1979, and Nikoli named it Sudoku. "
    "Grades are modelled on the ratings of Nicolas Juillerat's Sudoku Explainer.",
    options=(
        Option(
            "mode",
            "Mode",
            {"play": "Play", "design": "Design", "practice": "Practice"},
            "play",
            quiet=True,
            alone=("design", "practice"),
        ),
        Option("size", "Size", {4: "4×4", 6: "6×6", 9: "9×9", 16: "16×16"}, 9),
        Option(
            "variant",
            "Variant",
            {"classic": "Classic", "x": "X", "jigsaw": "Jigsaw", "killer": "Killer"},
            "classic",
            quiet=True,
            added=True,
        ),
        Option(
            "level",
            "Level",
            {level: level.title() for level in ("easy", "medium", "hard", "expert", "master")},
            "medium",
            when=_IN_PLAY,
        ),
        Option(
            "holes",
            "Hidden cells",
            {"unique": "One solution", "random": "Random holes"},
            "unique",
            when=_IN_PLAY,
            quiet=True,
        ),
        Option(
            "technique",
            "Technique",
            {key: name for key, (name, _) in LESSONS.items()},
            "x-wing",
            when={"mode": "practice"},
            added=True,
        ),
    ),
    preferences=(
        Option(
            "flags",
            "Flag",
            {"none": "Nothing", "clashes": "Clashes", "wrong": "Wrong digits"},
            "clashes",
            helps=("wrong",),
        ),
        Option("notes", "Notes", {"fixed": "In fixed places", "centre": "In the centre"}, "fixed"),
        Option("tidy", "Remove notes automatically", _SWITCH, True),
        Option("expert", "Keys for corner notes and colours", _SWITCH, False),
        Option("clock", "Show the clock", _SWITCH, True),
        Option("points", "Show the points", _SWITCH, True),
    ),
    shortcuts={"Design": {"mode": "design"}},
    exports=(
        FileFormat("hodoku", "HoDoKu line", "A classic 9×9 position, with its candidates"),
        FileFormat("sdx", "Sudoku .sdx", "A classic 9×9 position, as a grid with notes"),
        FileFormat("sav", "Solo save", "The position, for Simon Tatham's puzzles"),
        FileFormat("ipuz", "ipuz", "The position of any variant, with its notes"),
    ),
    api_version=2,
    order=10,
)
