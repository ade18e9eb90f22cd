"""Starts matches: from options, from the form that is built from them, or from a puzzle."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from ludolog.api import BadOption, LudologError, Option, Options, Puzzle, Role
from ludolog.engine.dealing import Deal, deal, deal_puzzle
from ludolog.engine.options import applies
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import Box, Button, Choice, Column, Dialog, Grid, Label, Notice


def last_options(host: Host, rules: Rules) -> dict[str, Any]:
    """Return the options last chosen for a game, as far as it still offers them."""
    kept = host.settings.values.last_options.get(rules.info.id, {})
    values = {o.key: kept[o.key] for o in rules.options if kept.get(o.key) in o.choices}
    try:
        return rules.resolve(values)
    except LudologError:
        return {option.key: option.default for option in rules.options}


def begin(app: LudologApp, dealt: Deal, *, replace: bool = False) -> None:
    app.play(app.host.begin(dealt), replace=replace)


def start(app: LudologApp, rules: Rules, options: Options, *, replace: bool = False) -> None:
    """Deal a match and play it."""
    job = partial(deal, rules, options)
    app.work(f"Setting up {rules.info.title}", job, partial(begin, app, replace=replace))


def open_form(
    app: LudologApp, rules: Rules, options: Options | None = None, *, replace: bool = False
) -> None:
    """Ask for a game's options, starting from the given ones or else the last, and play."""
    form = OptionsForm(rules, last_options(app.host, rules) if options is None else options)

    def play() -> None:
        values = form.options
        dialog.close()
        _remember(app.host, rules, values)
        start(app, rules, values, replace=replace)

    buttons = [Button("Help", partial(app.help, rules), "outline"), Button("Play", play)]
    dialog = app.open(Dialog(rules.info.title, form, buttons=buttons, width=520))


def begin_puzzle(
    app: LudologApp, rules: Rules, puzzle: Puzzle, origin: str = "design", *, replace: bool = False
) -> None:
    """Play a puzzle, once the player has chosen what it asks."""

    def dealt(result: Deal) -> None:
        begin(app, result, replace=replace)
        if puzzle.note:
            app.toast(puzzle.note)

    def play(answers: Options) -> None:
        job = partial(deal_puzzle, rules, puzzle, answers, origin)
        app.work(f"Setting up {rules.info.title}", job, dealt)

    if not puzzle.asks:
        play({})
        return
    form = OptionsForm(rules, puzzle.options, only=puzzle.asks)

    def answered() -> None:
        values = form.options
        dialog.close()
        play({key: values[key] for key in puzzle.asks})

    dialog = app.open(Dialog(rules.info.title, form, buttons=[Button("Play", answered)], width=520))


def _remember(host: Host, rules: Rules, values: Options) -> None:
    # What has a button of its own on the card must not take over Play.
    if any(shortcut.items() <= values.items() for shortcut in rules.info.shortcuts.values()):
        return
    with suppress(LudologError):
        kept = {**host.settings.values.last_options, rules.info.id: dict(values)}
        host.settings.change(last_options=kept)


class OptionsForm(Column):
    """A choice for each option that applies, or for `only` some."""

    def __init__(self, rules: Rules, options: Options, only: Collection[str] = ()) -> None:
        super().__init__(gap=16)
        self._rules = rules
        self._values = {
            o.key: options[o.key] if options.get(o.key) in o.choices else o.default
            for o in rules.options
        }
        self._fields = [
            (option, self._field(option))
            for option in rules.options
            if not only or option.key in only
        ]
        self._show()

    @property
    def options(self) -> dict[str, Any]:
        """The chosen values. Raises `BadOption` while they do not go together."""
        return self._rules.resolve(self._values)

    def _field(self, option: Option) -> Box:
        choice = Choice(option.choices, self._values[option.key], partial(self._set, option.key))
        return Column(Label(option.label, 14, Role.MUTED, bold=True), choice, gap=6)

    def _set(self, key: str, value: Any) -> None:
        self._values[key] = value
        self._show()

    def _show(self) -> None:
        clash = None
        effective: dict[str, Any] = {}
        for option in self._rules.options:
            chosen = applies(option, effective)
            effective[option.key] = self._values[option.key] if chosen else option.default
        try:
            self._rules.resolve(self._values)
        except BadOption as error:
            clash = Notice(str(error), tone="warning")
        shown = [field for option, field in self._fields if applies(option, effective)]
        nothing = Label("There is nothing to choose.", 15, Role.MUTED)
        self.fill(
            Grid(*shown, cell=320, gap=16) if shown[1:] else next(iter(shown), nothing), clash
        )
