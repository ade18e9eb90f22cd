"""Opens what the player brings: a file, a drop or the clipboard."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from ludolog.api import LudologError, Puzzle, Role, read_text
from ludolog.base.words import counted
from ludolog.engine.dealing import recognise
from ludolog.engine.rules import Rules
from ludolog.host import savefile
from ludolog.matches.library import Arrival
from ludolog_kivy import covers
from ludolog_kivy.app import LudologApp
from ludolog_kivy.captions import joined
from ludolog_kivy.kit import (
    Box,
    Button,
    Column,
    Dialog,
    Label,
    Pressable,
    Row,
    TextField,
    VirtualList,
)
from ludolog_kivy.pictures import Picture
from ludolog_kivy.screens.files import choose_file
from ludolog_kivy.screens.new_game import begin_puzzle

_ARRIVALS = {
    "new": "imported",
    "unchanged": "already here",
    "extended": "brought up to date",
    "diverged": "kept beside a copy that went another way",
}


def ask_for_file(app: LudologApp) -> None:
    choose_file(app, partial(open_path, app), title="Open a saved match or a puzzle")


def open_path(app: LudologApp, path: Path) -> None:
    """Import a save file, install a wheel, or hand a puzzle to the game that reads it."""
    if not path.is_file():
        raise LudologError(f"{path} is {'not a file' if path.exists() else 'not there'}.")
    if path.suffix.lower() == ".whl":
        app.go("plugins").dropped(path)
    elif savefile.is_save_file(path):
        _import(app, path)
    else:
        _read_puzzles(app, read_text(path), path.name)


def open_text(app: LudologApp, text: str) -> None:
    """Open pasted or dropped text, as if it were a file's."""
    if not text.strip():
        app.toast("The clipboard is empty. Copy a puzzle or a saved match first.")
    elif savefile.looks_saved(text):
        _import(app, text.encode(errors="replace"))
    else:
        _read_puzzles(app, text, "The pasted text")


def _import(app: LudologApp, source: Path | bytes) -> None:
    def done(arrivals: Sequence[Arrival]) -> None:
        results = [arrival.result for arrival in arrivals]
        news = ", ".join(
            f"{counted(results.count(result), 'match', 'matches')} {words}"
            for result, words in _ARRIVALS.items()
            if result in results
        )
        app.go("history")
        app.toast(f"{news or 'The file holds no matches'}.")
        if len(arrivals) == 1:
            match = app.host.library.find(arrivals[0].id)
            if match.header.game in app.host.catalog.games:
                app.open_match(match)

    app.work("Importing", partial(savefile.import_file, app.host, source), done)


def _read_puzzles(app: LudologApp, text: str, name: str) -> None:
    games = app.host.catalog.games

    def done(found: Mapping[str, Sequence[Puzzle]]) -> None:
        offers = {games[game]: puzzles for game, puzzles in found.items()}
        if len(offers) == 1:
            _offer(app, name, *offers.popitem())
            return
        dialog = Dialog("Which game is this for?", f"{name} can be read by more than one game.")
        for rules, puzzles in offers.items():
            choose = dialog.closing(partial(_offer, app, name, rules, puzzles))
            dialog.body.add(Button(rules.info.title, choose, "soft"))
        app.open(dialog)

    def failed(error: Exception) -> None:
        known = isinstance(error, LudologError)
        app.report(LudologError(f"{name} cannot be opened.\n\n{error}") if known else error)

    app.work("Reading", partial(recognise, list(games.values()), text), done, failed)


def _offer(app: LudologApp, name: str, rules: Rules, puzzles: Sequence[Puzzle]) -> None:
    if len(puzzles) == 1:
        begin_puzzle(app, rules, puzzles[0], "file")
    else:
        app.open(_Picker(app, name, rules, puzzles))


class _Picker(Dialog):
    """A collection's puzzles. It stays open under a refusal, so that another can be tried."""

    def __init__(self, app: LudologApp, name: str, rules: Rules, puzzles: Sequence[Puzzle]) -> None:
        self._app, self._rules, self._puzzles = app, rules, puzzles
        self._token = object()
        self._list = VirtualList(len(puzzles), self._row, 80)
        count = Label(joined(counted(len(puzzles), "puzzle"), name), 14, Role.MUTED, grow=1)
        number = TextField("Go to number", changed=self._go_to, limit=9, width=140)
        head = Row(count, number if len(puzzles) > 20 else None)
        super().__init__(
            f"Pick a puzzle: {rules.info.title}", head, self._list, width=560, scroll=False
        )

    def _go_to(self, text: str) -> None:
        if text.strip().isdecimal():
            self._list.scroll_to_row(int(text) - 1)

    def _row(self, index: int) -> Box:
        rules, puzzle = self._rules, self._puzzles[index]
        cover = partial(covers.setup_cover, rules, puzzle.setup)
        number = f"Puzzle {index + 1:,}"
        numbered = not puzzle.title or puzzle.title.endswith(f" {index + 1}")
        about = joined("" if numbered else number, rules.label(puzzle.options))
        words = Column(
            Label(puzzle.title or number, 16, bold=True),
            Label(about, 13, Role.MUTED),
            gap=2,
            grow=1,
        )
        picture = self._app.pictures.add(Picture((self._token, index), 68, cover))
        play = partial(begin_puzzle, self._app, rules, puzzle, "file")
        return Pressable(number, play, Row(picture, words, gap=16, pad=(8, 0)))
