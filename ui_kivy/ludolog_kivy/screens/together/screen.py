"""The Together section: host a room, join one, or return to one."""

from contextlib import suppress
from functools import partial

from ludolog.api import LudologError, Options, Role
from ludolog.engine.rules import Rules
from ludolog.network.client import Plan, tickets
from ludolog.network.client.tickets import Ticket
from ludolog.network.protocol import MAX_NAME
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import (
    Box,
    Button,
    Card,
    Choice,
    Column,
    Dialog,
    Grid,
    IconButton,
    Label,
    Narrow,
    Pressable,
    Row,
    Screen,
    Scroll,
    TextField,
    TopBar,
)
from ludolog_kivy.screens.new_game import OptionsForm, last_options
from ludolog_kivy.screens.together.room import RoomScreen
from ludolog_kivy.screens.together.visit import Visit

_LIMITS = {120: "2 min", 300: "5 min", 600: "10 min", 1800: "30 min", 7200: "2 hours"}
_USUAL_LIMIT = 1800
_MOST_ROOMS = 4


class TogetherScreen(Screen):
    """With `join`, it goes straight on into that ticket's room."""

    title = "Together"

    def __init__(self, app: LudologApp, join: Ticket | None = None) -> None:
        super().__init__(app)
        self._first, self._covered = join, False
        self._typed = {"name": app.host.settings.values.player, "address": "", "code": ""}
        if join is not None:
            self._typed = {"name": join.name, "address": join.address, "code": join.code}
        self._server = ""

    def shown(self) -> None:
        first, self._first = self._first, None
        if first is not None:
            self._enter(first)
        elif self._covered:
            self.rebuild()

    def hidden(self) -> None:
        self._covered = True

    def build(self) -> Box:
        rooms = tickets.kept(self.app.host.folders)[:_MOST_ROOMS]
        games = self.app.host.catalog.games.values()
        page = Column(
            Row(
                Label("Your name", 15, Role.MUTED),
                self._field("name", "Your name", MAX_NAME),
                gap=16,
            ),
            _heading("Your rooms") if rooms else None,
            Grid(*map(self._room_card, rooms), cell=400) if rooms else None,
            _heading("Join a room"),
            self._join_card(),
            _heading("Host a room"),
            Grid(*map(self._game_card, games), cell=400),
            gap=12,
            pad=(16, 4, 16, 16),
        )
        return Column(TopBar("Together"), Scroll(Narrow(page, 1040)), gap=0)

    def _field(self, key: str, label: str, limit: int) -> TextField:
        return TextField(
            label,
            self._typed[key],
            changed=partial(self._typed.__setitem__, key),
            entered=None if key == "name" else partial(self._join, False),
            limit=limit,
            grow=1.6 if key == "address" else 1,
        )

    def _join_card(self) -> Box:
        address, code = self._field("address", "Address", 200), self._field("code", "Code", 12)
        watch = Button("Watch", partial(self._join, True), "soft", icon="eye-outline", grow=1)
        join = Button("Join", partial(self._join, False), icon="login", grow=1)
        lines = [Row(address, code, Row(watch, join, width=256))]
        if self.app.portrait and self.app.compact:
            lines = [Row(address, code), Row(watch, join)]
        about = Label("The host's screen shows the address and the code.", 14, Role.MUTED, lines=2)
        return Card(*lines, about, gap=12)

    def _room_card(self, ticket: Ticket) -> Box:
        where = "hosted here" if ticket.hosted else ticket.address
        words = Column(
            Label(ticket.title, 16, bold=True),
            Label(f"{ticket.code} · {ticket.name} · {where}", 13, Role.MUTED, lines=2),
            gap=2,
            grow=1,
        )
        enter = Button("Return", partial(self._enter, ticket))
        forget = IconButton("close", f"Forget {ticket.code}", partial(self._forget, ticket))
        return Card(Row(words, enter, forget), pad=(16, 12, 4, 12))

    def _game_card(self, rules: Rules) -> Box:
        info, options = rules.info, _hosting_options(self.app, rules)
        kind = "Race" if info.seats == 1 else f"Duel for {info.seats}"
        label = rules.label(options) if info.seats == 1 else ""
        words = Column(
            Label(info.title, 16, bold=True),
            Label(" · ".join(filter(None, [kind, label])), 13, Role.MUTED, lines=2),
            gap=2,
            grow=1,
        )
        picture = Box(self.app.pictures.of_game(rules, 64), width=64, height=64)
        more = IconButton("tune", f"Options for {info.title}", partial(self._ask, rules), "soft")
        line = Row(picture, words, Label("Host", 15, Role.ACCENT, bold=True), more, gap=12, pad=12)
        host = partial(self._host, Plan(info.id, options, _USUAL_LIMIT))
        return Pressable(f"Host {info.title}", host, line, kind="card")

    def _ask(self, rules: Rules) -> None:
        keys = [option.key for option in rules.options if option.key != "opponent"]
        form = OptionsForm(rules, _hosting_options(self.app, rules), keys) if keys else None
        limit = Choice(_LIMITS, _USUAL_LIMIT, lambda _: None)
        server = TextField("Server", self._server, hint="This device", limit=200)

        def host() -> None:
            self._server = server.text.strip()
            self._host(Plan(rules.info.id, form.options if form else {}, limit.value), self._server)

        about = "Leave it empty, or give the address of a club’s or school’s server."
        dialog = Dialog(
            rules.info.title,
            form,
            _labelled("Time limit", limit) if rules.info.seats == 1 else None,
            _labelled("Server", server, Label(about, 13, Role.MUTED, lines=2)),
            buttons=[Button("Host", host)],
            width=520,
        )
        self.app.open(dialog)

    def _host(self, plan: Plan, server: str = "") -> None:
        self._enter(Ticket(server or "127.0.0.1", "", self._name(), hosted=not server), plan)

    def _join(self, spectator: bool) -> None:
        address, code = self._typed["address"], self._typed["code"]
        if len(words := address.split()) == 4 and words[:2] == ["ludolog", "join"]:
            address, code = words[2:]  # The line that a room's Copy button gives.
        try:
            if not address.strip():
                raise LudologError("Enter the address that the host's screen shows.")
            ticket = tickets.for_joining(
                self.app.host.folders, address, code, self._name(), spectator
            )
        except LudologError as error:
            self.app.toast(str(error))
        else:
            self._enter(ticket)

    def _enter(self, ticket: Ticket, plan: Plan | None = None) -> None:
        self.app.frame.blur()
        self.app.push(RoomScreen(self.app, Visit(self.app.host, ticket, plan, self.app.soon)))

    def _forget(self, ticket: Ticket) -> None:
        def forget() -> None:
            tickets.discard(self.app.host.folders, ticket)
            self.rebuild()

        text = "You cannot take this seat again, or get its unfinished match."
        self.app.confirm(f"Forget room {ticket.code}?", text, "Forget", forget)

    def _name(self) -> str:
        settings = self.app.host.settings
        if self._typed["name"] != settings.values.player:
            with suppress(LudologError):  # It then holds for this run alone.
                settings.change(player=self._typed["name"])
        return settings.values.player


def _hosting_options(app: LudologApp, rules: Rules) -> Options:
    options = last_options(app.host, rules)
    return {**options, "opponent": "human"} if "opponent" in options else options


def _heading(text: str) -> Box:
    return Column(Label(text, 18, bold=True), pad=(0, 8, 0, 0))


def _labelled(text: str, *parts: Box) -> Box:
    return Column(Label(text, 14, Role.MUTED, bold=True), *parts, gap=6)
