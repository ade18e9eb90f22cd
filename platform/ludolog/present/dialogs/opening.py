"""Opens what the player brings: a file, a drop or the clipboard."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from ludolog.api import LudologError, Puzzle, read_text
from ludolog.base.words import counted, joined
from ludolog.engine.dealing import recognise
from ludolog.engine.rules import Rules
from ludolog.host import savefile
from ludolog.host.backup.file import is_backup
from ludolog.matches.library import Arrival
from ludolog.present.captions import matches
from ludolog.present.device import FileRequest
from ludolog.present.dialogs.backup import offer_restore
from ludolog.present.dialogs.new_game import begin_puzzle
from ludolog.present.models import Action, Dialog, Field, Item, Paragraph, Picture, Rows, Section
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter, Prompt
from ludolog.present.thumbnails import of_setup

_ARRIVALS = {
    "new": "imported",
    "unchanged": "already here",
    "extended": "brought up to date",
    "diverged": "kept beside a copy that went another way",
}


def ask_for_file(app: Navigator) -> None:
    app.choose_file(FileRequest("Open a saved match or a puzzle"), partial(open_path, app))


def open_path(app: Navigator, path: Path) -> None:
    """Import a save file, restore a backup, install a wheel, or hand a puzzle to its game."""
    if not path.is_file():
        raise LudologError(f"{path} is {'not a file' if path.exists() else 'not there'}.")
    if path.suffix.lower() == ".whl":
        app.go("plugins").dropped(path)
    elif is_backup(path):
        offer_restore(app, path)
    elif savefile.is_save_file(path):
        _import(app, path)
    else:
        _read_puzzles(app, read_text(path), path.name)


def open_clipboard(app: Navigator) -> None:
    app.device.paste(lambda text: app.attempt(partial(open_text, app, text)))


def open_text(app: Navigator, text: str) -> None:
    """Open pasted or dropped text, as if it were a file's."""
    if not text.strip():
        app.toast("The clipboard is empty. Copy a puzzle or a saved match first.")
    elif savefile.looks_saved(text):
        _import(app, text.encode(errors="replace"))
    else:
        _read_puzzles(app, text, "The pasted text")


def _import(app: Navigator, source: Path | bytes) -> None:
    def done(arrivals: Sequence[Arrival]) -> None:
        results: list[str] = [arrival.result for arrival in arrivals]
        news = ", ".join(
            f"{matches(results.count(result))} {words}"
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


def _read_puzzles(app: Navigator, text: str, name: str) -> None:
    games = app.host.catalog.games

    def offer(rules: Rules, puzzles: Sequence[Puzzle]) -> None:
        if len(puzzles) == 1:
            begin_puzzle(app, rules, puzzles[0], "file")
        else:
            app.open(_Picker(app, name, rules, puzzles))

    def done(found: Mapping[str, Sequence[Puzzle]]) -> None:
        offers = {game: partial(offer, games[game], puzzles) for game, puzzles in found.items()}
        if len(offers) == 1:
            offers.popitem()[1]()
            return
        why = Paragraph(f"{name} can be read by more than one game.")
        buttons = (
            Action(id, games[id].info.title, run, style="soft") for id, run in offers.items()
        )
        app.open(Prompt(Dialog("Which game is this for?", (why, *buttons))))

    def failed(error: Exception) -> None:
        known = isinstance(error, LudologError)
        app.report(LudologError(f"{name} cannot be opened.\n\n{error}") if known else error)

    app.work("Reading", partial(recognise, list(games.values()), text), done, failed)


class _Picker(Presenter):
    """A collection's puzzles. It stays open under a refusal, so that another can be tried."""

    def __init__(self, app: Navigator, name: str, rules: Rules, puzzles: Sequence[Puzzle]) -> None:
        self._app, self._name, self._rules, self._puzzles = app, name, rules, puzzles
        self._typed, self._start = "", (0, 0)

    def model(self) -> Dialog:
        count = len(self._puzzles)
        about = Paragraph(joined(counted(count, "puzzle"), self._name), "note")
        number = Field("number", "Go to number", self._typed, self._go_to, limit=9)
        head = Section([about, number if count > 20 else None], flow="row")
        rows = Rows("puzzles", count, self._row, height=80, start=self._start)
        return Dialog(f"Pick a puzzle: {self._rules.info.title}", (head, rows), width=560)

    def _go_to(self, text: str) -> None:
        self._typed = text
        if text.strip().isdecimal():
            self._start = min(max(int(text), 1), len(self._puzzles)) - 1, self._start[1] + 1

    def _row(self, index: int) -> Item:
        rules, puzzle = self._rules, self._puzzles[index]
        number = f"Puzzle {index + 1:,}"
        play = partial(begin_puzzle, self._app, rules, puzzle, "file")
        picture = partial(of_setup, rules, puzzle.setup)
        return Item(
            puzzle.title or number,
            (joined(number if puzzle.title else "", rules.label(puzzle.options)),),
            picture=Picture(f"picture/{index}", (self.number, index), picture),
            action=Action(f"play/{index}", number, play),
        )
