"""A small puzzle file in each format that a game reads."""

import json

from ludolog.api import Game
from ludolog.engine.dealing import deal
from ludolog_sudoku.formats import writing

_SEAS = (
    "problem(1,[2:1,1:1],[2,0,1],[1,1,1],[l@[1,1]]).\n",
    "ROW 2 0 1\nCOLUMN 1 1 1\n1\nHINT 0 0 l\n",
    "Board ID: 1\nHint: 0 0 Left\nRow Tallies: 2 0 1\nColumn Tallies: 1 1 1\n"
    "PlaceShip 2\nPlaceShip 1\n",
    "width = 3;\nheight = 3;\nmaxship = 2;\nship = [1, 1];\nhint = [|0,0,0|0,0,0|0,0,0|];\n"
    "rowsum = [2, 0, 1];\ncolsum = [1, 1, 1];\n",
)
_OTHERS = {
    "battleship-puzzle": _SEAS,
    "sliding": ("3x2:1,2,3,4,0,5\n", "name,board\nfirst,1 2 3 4 5 6 7 0 8\n", "[[1,2],[0,3]]"),
    "nonogram": ('title "Step"\nwidth 2\nheight 2\n\nrows\n1\n2\n\ncolumns\n2\n1\n',),
}
_OPTIONS = {
    "sudoku": ({}, {"size": 4}, {"variant": "jigsaw"}, {"variant": "killer", "level": "easy"}),
    "sliding": ({}, {"shape": "rectangle"}),
    "battleship-puzzle": ({"size": 6, "tallies": "hidden"},),
    "nonogram": ({"size": "5"},),
}
GAMES = tuple(_OPTIONS)


def files_of(rules):
    found = list(_OTHERS.get(rules.info.id, ()))
    for options in _OPTIONS[rules.info.id]:
        state = rules.call(Game.start, deal(rules, options, 1).setup)
        found.append(rules.position(state))
        if rules.info.id == "sudoku":
            forms = (it for it in writing.FORMS[1:-1] if writing.holds(it, state.shape))
            found += [writing.write(state, form) for form in forms]
            found += _of_other_apps(rules.position(state)) if not options else ()
    return found


def _of_other_apps(line):
    digits = [int(it) for it in line.replace(".", "0")]
    rows = [digits[at : at + 9] for at in range(0, 81, 9)]
    cells = [
        {"position": divmod(cell, 9), "value": digit, "fixed": bool(digit), "earmarks": []}
        for cell, digit in enumerate(digits)
    ]
    letters = "".join("_bcdefghij"[digit] for digit in digits)
    saved = "".join(f"{digit}|0|{int(not digit)}|" for digit in digits)
    return (
        json.dumps({"puzzles": [{"grid": rows}]}),
        f"grid = {tuple(rows)}",
        json.dumps({"cells": cells}),
        "\n".join(",".join(str(digit or "") for digit in row) for row in rows),
        "".join("".join(it if mark in (it, ".") else "." for it in "123456789") for mark in line),
        f"https://puzz.link/p?sudoku/9/9/{line.replace('.', 'g')}",
        f'<opensudoku><game data="version: 2&#10;{saved}"/></opensudoku>',
        '<ksudoku><game><puzzle><graph type="sudoku" order="9"/>'
        f"<values>{letters}</values></puzzle></game></ksudoku>",
    )
