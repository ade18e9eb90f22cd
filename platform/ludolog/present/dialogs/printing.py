"""The dialog that makes a book of new puzzles, or of a collection's."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ludolog.api import Numbers, Option, Options
from ludolog.base.progress import Progress
from ludolog.base.words import counted, joined
from ludolog.engine.options import allowed, unraced
from ludolog.engine.rules import Rules
from ludolog.exports import book
from ludolog.exports.book import Book
from ludolog.host import collections
from ludolog.host.collections import Collection
from ludolog.present import models as m
from ludolog.present.device import FileRequest
from ludolog.present.dialogs.forms import chooser
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter

_USUAL_COUNT = 12
_LAYOUT = (
    Option("per_page", "To a page", {count: str(count) for count in book.GRIDS}, 4),
    Option("paper", "Paper", {"a4": "A4", "letter": "Letter"}, "a4"),
)


def print_action(app: Navigator, rules: Rules, source: Collection | Options) -> m.Action:
    """Return "Print" for a collection or for options, or else a line that says why not."""
    alone = not isinstance(source, Collection) and unraced(rules.options, source)
    if book.why_not(rules) or alone:
        return m.Action("print", "Cannot be printed", None, "printer-off", "plain", enabled=False)

    def ask() -> None:
        app.open(_PrintDialog(app, rules, source))

    return m.Action("print", "Print…", ask, "printer-outline", "plain")


class _PrintDialog(Presenter):
    def __init__(self, app: Navigator, rules: Rules, source: Collection | Options) -> None:
        self._app, self._rules, self._source = app, rules, source
        most, first = book.MOST, []
        if isinstance(source, Collection):
            self._title, most = source.name, min(most, source.count)
            unsolved = next(source.unsolved(), 1)
            first = [Option("first", "From number", Numbers(1, source.count), unsolved)]
        else:
            self._title = joined(rules.info.title, rules.label(source))
        count = Option("count", "Puzzles", Numbers(1, most), min(most, _USUAL_COUNT))
        self._options = *first, count, *_LAYOUT
        self._values: dict[str, Any] = {option.key: option.default for option in self._options}
        self._answers = True

    def model(self) -> m.Dialog:
        faults = [it for it in self._options if self._values[it.key] not in it.choices]
        problems = [m.Notice(f"{it.label} must be {allowed(it)}.", "warning") for it in faults]
        verb = "Print" if self._app.printer else "Save as PDF"
        go = m.Action("make", verb, self._make, enabled=not faults)
        return m.Dialog(f"Print {self._title}", [*self._parts(), *problems], [go], width=560)

    def _parts(self) -> Iterator[m.Part]:
        values = self._values
        choosers = (
            chooser(f"set/{it.key}", it, values[it.key], partial(values.__setitem__, it.key))
            for it in self._options
        )
        yield m.Section(choosers, flow="grid", cell=230)
        flip = partial(setattr, self, "_answers", not self._answers)
        yield m.Action("answers", "Answers at the back", flip, style="switch", on=self._answers)

    def _make(self) -> None:
        app, rules, source, values = self._app, self._rules, self._source, self._values
        if isinstance(source, Collection):
            numbers = range(values["first"], source.count + 1)[: values["count"]]
            sources = book.given_puzzles(rules, collections.puzzles(app.host, source, numbers), {})
        else:
            sources = book.new_puzzles(rules, source, values["count"], None)
        made = Book(
            rules=rules,
            title=self._title,
            sources=sources,
            per_page=values["per_page"],
            answers=self._answers,
            paper=values["paper"],
            address=app.address,
        )
        if app.printer:
            app.close(self)
            app.work("Making the pages", made.svg_pages, partial(app.printer, made.paper))
        else:
            app.choose_file(
                FileRequest("Save as PDF", f"{rules.info.id}.pdf"), partial(self._save, made)
            )

    def _save(self, made: Book, path: Path) -> None:
        def done(pages: int) -> None:
            self._app.toast(f"Saved {path.name}, with {counted(pages, 'page')}.")

        self._app.close(self)
        # The player has agreed to replace a file that is there now, but not one that comes later.
        self._app.work(f"Making {path.name}", partial(_save, made, path, path.exists()), done)


def _save(made: Book, path: Path, overwrite: bool, progress: Progress | None = None) -> int:
    from ludolog.exports.pdf import save  # Only the worker pays for the PDF library.

    return save(made, path, overwrite, progress)
