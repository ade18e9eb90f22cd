"""Starts matches: from options, from the form that is built from them, or from a puzzle."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from ludolog.api import BadOption, LudologError, Options, Puzzle
from ludolog.engine.dealing import Deal, deal, deal_puzzle
from ludolog.engine.options import applies, in_rooms
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.present.dialogs.help import open_help
from ludolog.present.models import Action, Dialog, Notice, Paragraph, Part, Section, choice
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
    job = partial(deal, rules, options)
    app.work(f"Setting up {rules.info.title}", job, partial(begin, app, replace=replace))


def open_form(
    app: Navigator, rules: Rules, options: Options | None = None, *, replace: bool = False
) -> None:
    """Ask for a game's options, starting from the given ones or else the last, and play."""

    def play(values: Options) -> None:
        _remember(app.host, rules, values)
        start(app, rules, values, replace=replace)

    form = OptionsForm(rules, last_options(app.host, rules) if options is None else options)
    guide = Action("help", "Help", partial(open_help, app, rules), style="outline")
    app.open(_OptionsDialog(app, form, play, guide))


def begin_puzzle(app: Navigator, rules: Rules, puzzle: Puzzle, origin: str = "design") -> None:
    """Play a puzzle, once the player has chosen what it asks."""

    def dealt(result: Deal) -> None:
        begin(app, result)
        if puzzle.note:
            app.toast(puzzle.note)

    def play(values: Options) -> None:
        job = partial(deal_puzzle, rules, puzzle, {key: values[key] for key in puzzle.asks}, origin)
        app.work(f"Setting up {rules.info.title}", job, dealt)

    if puzzle.asks:
        app.open(_OptionsDialog(app, OptionsForm(rules, puzzle.options, puzzle.asks), play))
    else:
        play({})


def _remember(host: Host, rules: Rules, values: Options) -> None:
    # What has a button of its own on the card must not take over Play.
    if any(shortcut.items() <= values.items() for shortcut in rules.info.shortcuts.values()):
        return
    with suppress(LudologError):
        kept = {**host.settings.values.last_options, rules.info.id: dict(values)}
        host.settings.change(last_options=kept)


class OptionsForm:
    """A choice for each option that applies: for `only` some, or as far as it fits `in_room`."""

    def __init__(
        self,
        rules: Rules,
        options: Options,
        only: Collection[str] | None = None,
        *,
        in_room: bool = False,
    ) -> None:
        self.rules, self._only, self._options = rules, only, rules.options
        if in_room:
            self._options = in_rooms(rules.options)
            self._only = [option.key for option in self._options if len(option.choices) > 1]
        self._values = {
            o.key: options[o.key] if options.get(o.key) in o.choices else o.default
            for o in self._options
        }

    @property
    def options(self) -> dict[str, Any]:
        """The chosen values. Raises `BadOption` while they do not go together."""
        return self.rules.resolve(self._values)

    def parts(self) -> Iterator[Part]:
        choices, effective = [], dict[str, Any]()
        for option in self._options:
            key, chosen = option.key, applies(option, effective)
            value = effective[key] = self._values[key] if chosen else option.default
            if chosen and (self._only is None or key in self._only):
                change = partial(self._values.__setitem__, key)
                choices.append(
                    choice(f"set/{key}", option.label, {**option.choices}, value, change)
                )
        if choices:
            yield Section(choices, flow="grid")
        try:
            self.rules.resolve(self._values)
        except BadOption as error:
            yield Notice(str(error), "warning")


class _OptionsDialog(Presenter):
    def __init__(
        self, app: Navigator, form: OptionsForm, take: Callable[[Options], None], *more: Action
    ) -> None:
        self._app, self._form, self._take, self._more = app, form, take, more

    def model(self) -> Dialog:
        body = [*self._form.parts()] or [Paragraph("There is nothing to choose.", "note")]
        actions = *self._more, Action("play", "Play", self._play)
        return Dialog(self._form.rules.info.title, body, actions, width=520)

    def _play(self) -> None:
        values = self._form.options
        self._app.close(self)
        self._take(values)
