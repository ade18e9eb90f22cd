"""Whatever texts a file brings stay plain text, in every command and format."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest

from tests.command import as_json, ok, refused, run, spawn
from tests.forgery import forged

NAME = "<b>=1+1[size=x]Zoë"
NASTY = NAME + "\x1b[31m\x1b]0;title\x07\x9b\u202e\n\r\ud800\ufffe;=2"
CODES = re.compile("[\x07\x1b\x9b\u202e\ufffe]")
MATCHES = {
    "sliding": ("1 2 0 3", "3"),
    "sudoku": ("2,23414123321_1432", "r3c4=4"),
    "battleship-puzzle": ("2:2,0:1,1:l./..", "A2=ship"),
    "battleship": (None, "random"),
}


def spoil(kind, payload):
    if kind == "started":
        header = payload["header"]
        header.update(title=NASTY, label=NASTY, origin=NASTY)
        for player in header["players"]:
            player["name"] = NASTY
    elif kind == "bookmarked":
        payload["name"] = NASTY
    elif kind == "finished":
        payload["outcome"]["message"] = NASTY
        for score in payload["outcome"]["scores"]:
            score["label"] = NASTY


def saved(game):
    puzzle, move = MATCHES[game]
    match = ok("new", game, *(("--puzzle", "-") if puzzle else ()), stdin=puzzle or "")
    ok("bookmark", match)
    ok("move", match, move)
    return ok("export", match)


@pytest.fixture(params=MATCHES)
def match(request):
    return ok("import", "-", stdin=forged(saved(request.param), spoil))


def test_no_command_passes_on_terminal_codes(match):
    ok("rename", match, NASTY)
    for command in (["show", match], ["history", match], ["list"]):
        assert NAME in ok(*command)
    for command in (
        *([name, match] for name in ("show", "history", "hint", "undo", "restart")),
        *(["export", match, "--format", name] for name in ("jsonl", "csv", "html", "svg")),
        ["move", match, "B7"],
        ["show", match, "--json"],
        *(["list"], ["list", "--json"], ["scores"], ["scores", "--json"], ["verify"]),
    ):
        _, out, err = run(*command)
        assert not CODES.search(out + err), command


def test_no_format_takes_a_name_for_markup_or_a_formula(match):
    picture = ElementTree.fromstring(ok("export", match, "--format", "svg"))
    assert NAME in "".join(picture.itertext())
    assert NAME not in ok("export", match, "--format", "html")
    table = ok("export", match, "--format", "csv")
    assert NAME in table
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(table), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith("=")]


@pytest.mark.parametrize("part", ["header", "setup"])
def test_a_refusal_quotes_no_terminal_codes(part):
    def add_key(kind, payload):
        payload.get(part, {})["\x1b[31m"] = 1

    assert not CODES.search(refused("import", "-", stdin=forged(saved("sliding"), add_key)))


def test_a_name_is_kept_as_it_was_typed():
    match = ok("new", "sliding")
    ok("rename", match, NAME)
    assert as_json("list")[0]["name"] == NAME


def test_a_pipe_gets_a_name_in_any_script():
    match, name = ok("new", "sliding"), "Łucja 明 Ζωή"
    ok("rename", match, name)
    assert name in spawn("list").stdout
