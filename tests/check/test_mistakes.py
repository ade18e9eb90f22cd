"""A beginner's slips in the new game's template, and what the check says about each."""

import sys
from importlib.resources import files

import pytest

from tests.command import run

TEMPLATE = (files("ludolog.install") / "template.py").read_text("utf-8")
FIGURES, NUMBERS = "figures=(figure,)", "numbers: tuple[int, ...]"


HOOK = "ludolog_games = kit.games(Numbers())"


def node(text):
    return "board(tiles)", f"board([*tiles, api.{text}])"


def control(text):
    return FIGURES, f"controls=[api.Control('a', 'A', {text})]"


SLIPS = {
    "Setup.numbers is stored or sent, so it cannot be typed list[int]": (
        NUMBERS,
        "numbers: list[int]",
    ),
    "cannot be typed tuple.": (NUMBERS, "numbers: tuple"),
    "cannot be typed dict[str, int]": (NUMBERS, NUMBERS + "\n    more: dict[str, int] = {}"),
    "needs Setup to be a class with @api.frozen": ("@api.frozen\nclass Setup", "class Setup"),
    "needs the class of its setups in `setup_type`": ("setup_type = Setup", ""),
    "needs its move classes by name": ('{"pick": Pick}', "[Pick]"),
    "needs a class of its own for each name": ('{"pick": Pick}', '{"a": Pick, "b": Pick}'),
    "needs one number from 1 to 16 in `seats`": ("help=", "seats=(2, 4), help="),
    "only seat 0 ever moves. Write turn()": ("help=", "seats=2, help="),
    "A tuple of one ends in a comma": ("3),),", "3)),"),
    "as labels by value": ('{3: "3×3", 4: "4×4", 5: "5×5"}', "[3, 4, 5]"),
    "'ludolog_game'. The hooks are ludolog_games()": ("ludolog_games", "ludolog_game"),
    "marked with @api.hookimpl": (HOOK, "def ludolog_games(): return [Numbers()]"),
    "Give an object of it: Numbers()": ("(Numbers())", "(Numbers)"),
    "'frozn' (slip.py, line 11)": ("@api.frozen", "@api.frozn"),
    "never calls legal_move(). Name it legal_moves": ("def legal_moves", "def legal_move"),
    "Write apply(self, state, seat, move)": ("State, seat: int, move", "State, move"),
    "apply() returned None. Return the new state.": ("return api.evolve", "api.evolve"),
    "outcome() returned True. Return Outcome | None.": ("api.Outcome(timed=True)", "True"),
    "The winners of the Outcome is 0. Use a tuple": ("Outcome(timed=True)", "Outcome(0)"),
    "Use a tuple, with each item a Figure": (FIGURES, "figures=(figure)"),
    "is 6. Use a str": node("Text('a', 0, 0, 6)"),
    "is 'middle'. Use 'left' or": node("Text('a', 0, 0, '', align='middle')"),
    "The kind of 'a' is 'button'": control("'button'"),
    "There is no icon 'flagg'. Use a Material Design Icons name, such as flag": control(
        "icon='flagg'"
    ),
    "No key is called 'Enter'": control("keys=('Enter',)"),
    "lies outside its board": node("Rect('a', 100, 100, 50, 50, move=Pick(1))"),
    "has a move, but takes no taps": node("Text('a', 0, 0, '', move=Pick(1))"),
}
HARMLESS = [
    (HOOK, "@api.hookimpl\ndef ludolog_games(): return Numbers()"),
    ("Outcome(timed=True)", "Outcome([0], scores=[api.Score('taps', 'Taps', tally)])"),
    control("icon='flag-outline', keys=['f']"),
]


@pytest.fixture
def check(tmp_path, monkeypatch):
    def check(old, new):
        assert old in TEMPLATE
        (tmp_path / "pyproject.toml").write_text('[project.entry-points.ludolog]\na = "slip"')
        (tmp_path / "slip.py").write_text(TEMPLATE.replace(old, new, 1), "utf-8")
        return run("plugins", "check", tmp_path, "--matches", 1)

    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield check
    sys.modules.pop("slip", None)


@pytest.mark.parametrize("advice", SLIPS)
def test_a_slip_is_told_with_what_to_mend(advice, check):
    result = check(*SLIPS[advice])
    assert result.code == 1
    assert advice in result.out + result.err


@pytest.mark.parametrize("change", HARMLESS, ids=lambda change: change[1])
def test_what_works_is_let_through(change, check):
    result = check(*change)
    assert result.code == 0, result.out + result.err
