"""Starts matches: from options, from the form that is built from them, or from a puzzle."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from ludolog.api import LudologError, Options, Puzzle
from ludolog.base.words import MAX_NAME, joined, one_line
from ludolog.engine.dealing import Deal, deal, deal_puzzle, numbered_deal
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.host.seating import usual_names
from ludolog.present.dialogs.forms import OptionsForm
from ludolog.present.dialogs.help import open_help
from ludolog.present.dialogs.text import TextDialog
from ludolog.present.models import Action, Dialog, Field, Paragraph, Part, Section
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter


def offered(rules: Rules, options: Options) -> dict[str, Any]:
    """Return those of some options that a game deals. A puzzle from a file may have others."""
    return {o.key: options[o.key] for o in rules.options if options.get(o.key) in o.choices}


def last_options(host: Host, rules: Rules) -> dict[str, Any]:
    """Return the options last chosen for a game, as far as it still offers them."""
    kept = host.settings.values.last_options.get(rules.info.id, {})
    try:
        return rules.resolve(offered(rules, kept))
    except LudologError:
        return {option.key: option.default for option in rules.options}


def begin(app: Navigator, dealt: Deal, *, replace: bool = False) -> None:
    app.play(app.host.begin(dealt), replace=replace)


def start(app: Navigator, rules: Rules, options: Options, *, replace: bool = False) -> None:
    """Deal a match and play it."""
    job = partial(numbered_deal, rules, options)
    app.work(f"Setting up {rules.info.title}", job, partial(begin, app, replace=replace))


def open_form(
    app: Navigator, rules: Rules, options: Options | None = None, *, replace: bool = False
) -> None:
    """Ask for a game's options, starting from the given ones or else the last, and play."""

    def play(values: Options) -> None:
        _remember(app.host, rules, values)
        start(app, rules, values, replace=replace)

    def others(values: Options) -> list[Action]:
        from ludolog.present.dialogs.printing import print_action

        ask = partial(_ask_number, app, rules, values, replace)
        number = Action("number", "Deal number…", ask, "pound", "plain")
        return [number, print_action(app, rules, values)] if rules.info.seats == 1 else []

    form = OptionsForm(rules, last_options(app.host, rules) if options is None else options)
    guide = Action("help", "Help", partial(open_help, app, rules), style="outline")
    app.open(OptionsDialog(app, form, play, guide, others=others))


def _ask_number(app: Navigator, rules: Rules, options: Options, replace: bool) -> None:
    def play(text: str) -> None:
        digits = "".join(text.replace(",", "").split()).removeprefix("#")
        if not digits.isdecimal():
            raise LudologError(f"{text!r} is no deal number. One has only digits.")
        job = partial(deal, rules, options, int(digits))
        app.work(f"Setting up {rules.info.title}", job, partial(begin, app, replace=replace))

    field = Field("number", "Deal number", "", limit=12, focus=True, numeric=True)
    note = "A number gives the same puzzle for the same options. Share shows it. It is unranked."
    title = joined(rules.info.title, rules.label(options))
    app.open(TextDialog(app, title, field, verb="Play", take=play, note=note))


def begin_puzzle(app: Navigator, rules: Rules, puzzle: Puzzle, origin: str = "design") -> None:
    begin_asking(app, rules, puzzle, partial(deal_puzzle, rules, puzzle, origin=origin))


def begin_asking(app: Navigator, rules: Rules, puzzle: Puzzle, make: Callable[..., Deal]) -> None:
    """Play a puzzle, once the player has chosen what it asks. `make` deals it from the answers."""

    def dealt(result: Deal) -> None:
        begin(app, result)
        if puzzle.note:
            app.toast(puzzle.note)

    def play(values: Options) -> None:
        job = partial(make, {key: values[key] for key in puzzle.asks})
        app.work(f"Setting up {rules.info.title}", job, dealt)

    if puzzle.asks:
        app.open(OptionsDialog(app, OptionsForm(rules, puzzle.options, puzzle.asks), play))
    else:
        play({})


def _remember(host: Host, rules: Rules, values: Options) -> None:
    # What has a button of its own on the card must not take over Play.
    if any(shortcut.items() <= values.items() for shortcut in rules.info.shortcuts.values()):
        return
    with suppress(LudologError):
        kept = {**host.settings.values.last_options, rules.info.id: dict(values)}
        host.settings.change(last_options=kept)


class OptionsDialog(Presenter):
    """The options, and the names of the people if several are to play.

    `others` gives the buttons for what else can be done with the chosen options.
    """

    def __init__(
        self,
        app: Navigator,
        form: OptionsForm,
        take: Callable[[Options], None],
        *more: Action,
        verb: str = "Play",
        others: Callable[[Options], list[Action]] = lambda _: [],
    ) -> None:
        self._app, self._form, self._take, self._more = app, form, take, more
        self._verb, self._others = verb, others
        self._names = dict(enumerate(app.host.settings.values.company))

    def model(self) -> Dialog:
        body = [*self._form.parts(), *self._name_fields()]
        play = Action("play", self._verb, self._play, enabled=not self._form.problem)
        body = body or [Paragraph("There is nothing to choose.", "note")]
        if others := [] if self._form.problem else self._others(self._form.options):
            body.append(Section(others, flow="row"))
        return Dialog(self._form.rules.info.title, body, (*self._more, play), width=520)

    def _name_fields(self) -> Iterator[Part]:
        form = self._form
        people = 0 if form.problem else form.rules.seating(form.options)[0]
        if people > 1:
            usual = usual_names(self._app.host.settings.values, people)
            yield Paragraph("Who is playing?", "label")
            yield Section(map(self._name_field, range(people), usual), flow="grid", cell=200)

    def _name_field(self, seat: int, usual: str) -> Field:
        name, rename = self._names.get(seat, ""), partial(self._names.__setitem__, seat)
        label = f"Name of player {seat + 1}"
        return Field(f"name/{seat}", label, name, rename, hint=usual, limit=MAX_NAME)

    def _play(self) -> None:
        values, settings = self._form.options, self._app.host.settings
        seats = range(max(self._names, default=-1) + 1)
        names = tuple(one_line(self._names.get(seat, "")) for seat in seats)
        if names != settings.values.company:
            with suppress(LudologError):  # They hold for this run, even if they cannot be saved.
                settings.change(company=names)
        self._app.close(self)
        self._take(values)
