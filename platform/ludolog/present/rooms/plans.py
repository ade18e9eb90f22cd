"""Chooses what a room plays: when it is made, and between its rounds."""

from collections.abc import Iterator
from functools import partial

from ludolog.api import LudologError, Options
from ludolog.base.words import counted, joined
from ludolog.engine.options import label
from ludolog.engine.rules import Rules
from ludolog.network.client import Client, Plan
from ludolog.network.protocol import USUAL_LIMIT, Welcome
from ludolog.present import models as m
from ludolog.present.dialogs.forms import OptionsForm
from ludolog.present.dialogs.new_game import last_options
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter

_LIMITS = (120, 300, 600, USUAL_LIMIT, 7200)


def summary(rules: Rules, welcome: Welcome) -> str:
    """Say how a room's game is played, as in "Race · 5 min · 4×4"."""
    if rules.info.most_seats:
        rest = (option for option in rules.options if option.key not in ("players", "people"))
        return joined(company(*rules.seating(welcome.options)), label(rest, welcome.options))
    return joined(f"Race · {_span(welcome.limit)}" if welcome.limit else "", welcome.label)


def next_round(rules: Rules, welcome: Welcome) -> str:
    return f"Next round: {joined(rules.info.title, summary(rules, welcome))}"


def company(people: int, computers: int) -> str:
    """Say who plays, as in "2 people and 1 computer"."""
    return f"{people} people" + f" and {counted(computers, 'computer')}" * bool(computers)


def _span(seconds: int) -> str:
    if seconds > 3600 and seconds % 3600 == 0:
        return f"{seconds // 3600} hours"
    return f"{seconds // 60} min" if seconds % 60 == 0 else f"{seconds} s"


class PlanForm:
    """Those of a game's options that a room takes, and a race's time limit."""

    def __init__(self, rules: Rules, options: Options, limit: int = USUAL_LIMIT) -> None:
        self.rules, self.info, self.limit = rules, rules.info, limit
        self._form = OptionsForm(rules, options, in_room=True)
        self._limits = {seconds: _span(seconds) for seconds in sorted({*_LIMITS, limit})}

    @property
    def plan(self) -> Plan:
        """Raises `BadOption` while the options do not go together."""
        return Plan(self.info.id, self._form.options, self.limit)

    @property
    def problem(self) -> str:
        """Why there is no `plan`, or ""."""
        return self._form.problem

    def parts(self) -> Iterator[m.Part]:
        yield from self._form.parts()
        if self.info.seats == 1:
            choose = partial(setattr, self, "limit")
            yield m.choice("limit", "Time limit", self._limits, self.limit, choose)


def change_action(app: Navigator, client: Client) -> m.Action | None:
    """Return the way to change the room's game, for its leader between rounds."""
    room, welcome = client.room, client.welcome
    if not (room and welcome and room.games and client.leads and client.state == "online"):
        return None

    def ask() -> None:
        app.open(_ChangeDialog(app, client, welcome))

    return m.Action("change", "Change game", ask, "tune", "soft")


class _ChangeDialog(Presenter):
    def __init__(self, app: Navigator, client: Client, welcome: Welcome) -> None:
        self._app, self._client, self._welcome = app, client, welcome
        self._form = self._form_for(welcome.game, welcome.limit or USUAL_LIMIT)

    def model(self) -> m.Dialog:
        own, chosen = self._app.host.catalog.games, self._form.info.id
        fit = self._client.room.games if self._client.room else ()
        titles = {game: own[game].info.title for game in own if game in fit or game == chosen}
        note = "Left out are the games that have too few seats, or that someone lacks."
        crowded = self._crowded()
        body = (
            m.choice("game", "Game", titles, chosen, self._choose),
            m.Paragraph(note, "note") if len(titles) < len(own) else None,
            *self._form.parts(),
            m.Notice(crowded, "warning") if crowded else None,
        )
        able = chosen in fit and not (crowded or self._form.problem)
        change = m.Action("change", "Change", self._change, enabled=able)
        return m.Dialog("Next round", body, [change], width=520)

    def _form_for(self, game: str, limit: int) -> PlanForm:
        host, welcome = self._app.host, self._welcome
        rules = host.rules(game)
        if game == welcome.game:
            return PlanForm(rules, welcome.options, limit)
        options = last_options(host, rules)
        if rules.info.most_seats:
            options |= {"people": self._people, "players": max(options["players"], self._people)}
        return PlanForm(rules, options, limit)

    @property
    def _people(self) -> int:
        room = self._client.room
        return sum(not (it.left or it.spectator) for it in room.people) if room else 0

    def _crowded(self) -> str:
        """Say so if the chosen options seat too few of those who are here."""
        form = self._form
        if form.problem or not form.info.most_seats:
            return ""
        seats, _ = form.rules.seating(form.plan.options)
        text = f"That seats {seats} people, and {self._people} are in the room to play."
        return text if seats < self._people else ""

    def _choose(self, game: str) -> None:
        self._form = self._form_for(game, self._form.limit)

    def _change(self) -> None:
        try:
            self._client.change(self._form.plan)
        except LudologError as error:
            self._app.toast(str(error))
        else:
            self._app.close(self)
