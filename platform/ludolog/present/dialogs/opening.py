"""Opens what the player brings: a file, a drop or the clipboard."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ludolog.api import LudologError, Puzzle, read_text
from ludolog.base.progress import Progress
from ludolog.engine.dealing import recognise
from ludolog.engine.rules import Rules
from ludolog.host import Host, challenges, collections, savefile
from ludolog.host.backup.file import is_backup
from ludolog.host.collections import Collection
from ludolog.matches.library import Arrival, arrivals_in_words
from ludolog.present.device import FileRequest
from ludolog.present.dialogs.backup import offer_restore
from ludolog.present.dialogs.challenges import offer_challenge
from ludolog.present.dialogs.new_game import begin_puzzle
from ludolog.present.models import Action, Dialog, Paragraph
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Prompt

_Found = Collection | tuple[str, Puzzle] | list[str]
"""A collection, a game with its one puzzle, or the several games that read a text."""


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
        _read(app, read_text(path), path.name)


def open_clipboard(app: Navigator) -> None:
    app.device.paste(lambda text: app.attempt(partial(open_text, app, text)))


def open_text(app: Navigator, text: str) -> None:
    """Open pasted or dropped text, as if it were a file's."""
    if not text.strip():
        app.toast("The clipboard is empty. Copy a puzzle, a challenge or a saved match first.")
    elif savefile.looks_saved(text):
        _import(app, text.encode(errors="replace"))
    else:
        _read(app, text, "")


def _import(app: Navigator, source: Path | bytes) -> None:
    def done(arrivals: Sequence[Arrival]) -> None:
        news = ", ".join(arrivals_in_words(Counter(it.result for it in arrivals), "imported"))
        app.go("history")
        app.toast(f"{news or 'The file holds no matches'}.")
        if len(arrivals) == 1:
            match = app.host.library.find(arrivals[0].id)
            if match.header.game in app.host.catalog.games:
                app.open_match(match)

    app.work("Importing", partial(savefile.import_file, app.host, source), done)


def _read(app: Navigator, text: str, name: str, games: Sequence[Rules] = ()) -> None:
    """Take up a challenge, play a lone puzzle, or keep several as a collection."""
    installed = app.host.catalog.games

    def done(found: _Found) -> None:
        if isinstance(found, Collection):
            app.collection(found)
        elif isinstance(found, tuple):
            begin_puzzle(app, installed[found[0]], found[1], "file")
        else:
            why = Paragraph(f"{source} can be read by more than one game.")
            app.open(Prompt(Dialog("Which game is this for?", (why, *map(button, found)))))

    def button(game: str) -> Action:
        choose = partial(_read, app, text, name, [installed[game]])
        return Action(game, installed[game].info.title, choose, style="soft")

    def failed(error: Exception) -> None:
        known = isinstance(error, LudologError)
        app.report(LudologError(f"{source} cannot be opened.\n\n{error}") if known else error)

    if challenges.holds_code(text):
        offer_challenge(app, text)
        return
    source, title = name or "The pasted text", Path(name).stem or "Pasted puzzles"
    job = partial(_found, app.host, games or [*installed.values()], text, title)
    app.work("Reading", job, done, failed)


def _found(
    host: Host, games: Sequence[Rules], text: str, name: str, progress: Progress | None = None
) -> _Found:
    """A collection is kept right here, so that its puzzles need not leave the worker."""
    found = recognise(games, text, progress)
    if len(found) > 1:
        return list(found)
    game, puzzles = found.popitem()
    if len(puzzles) == 1:
        return game, puzzles[0]
    rules = next(it for it in games if it.info.id == game)
    return collections.add(host, rules, puzzles, name, progress)
