"""The Together section: host a room, join one, or return to one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ludolog.api import BadOption, LudologError, Options, Role
from ludolog.base.words import joined
from ludolog.engine.options import in_rooms
from ludolog.engine.rules import Rules
from ludolog.network.client import Plan, tickets
from ludolog.network.client.tickets import Ticket
from ludolog.network.protocol import MAX_NAME
from ludolog.present import models as m
from ludolog.present.connection import Connection
from ludolog.present.dialogs.new_game import last_options
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter
from ludolog.present.rooms.plans import PlanForm, company
from ludolog.present.thumbnails import game_picture

_MOST_ROOMS = 4


class TogetherScreen(Presenter):
    """With `join`, it goes straight on into that ticket's room."""

    title = "Together"

    def __init__(self, app: Navigator, join: Ticket | None = None) -> None:
        self.app, self._first = app, join
        self._typed = {"name": app.host.settings.values.player, "address": "", "code": ""}
        if join is not None:
            self._typed = {"name": join.name, "address": join.address, "code": join.code}
        self._server = ""
        self._rooms: list[Ticket] = []

    def shown(self) -> None:
        first, self._first = self._first, None
        self._rooms = tickets.kept(self.app.host.personal)[:_MOST_ROOMS]
        if first is not None:
            self._enter(first)

    def model(self) -> m.Page:
        name = m.Paragraph("Your name", "note"), self._field("name", "Your name", MAX_NAME)
        where = self._field("address", "Address", 200), self._field("code", "Code", 12)
        ways = (
            m.Action("watch", "Watch", partial(self._join, True), "eye-outline", "soft"),
            m.Action("join", "Join", partial(self._join, False), "login"),
        )
        halves = m.Section(where, flow="row"), m.Section(ways, flow="grid", cell=140)
        about = m.Paragraph("The host's screen shows the address and the code.", "note")
        joining = m.Section([m.Section(halves, flow="grid", cell=340), about], boxed=True)
        rooms = [self._room_card(*pair) for pair in enumerate(self._rooms)]
        games = [*map(self._game_card, self.app.host.catalog.games.values())]
        body = (
            m.Section(name, flow="row"),
            m.Section(rooms, "Your rooms", flow="grid", cell=400) if rooms else None,
            m.Section([joining], "Join a room"),
            m.Section(games, "Host a room", flow="grid", cell=400),
        )
        return m.Page(self.title, body, width=1040)

    def _field(self, key: str, label: str, limit: int) -> m.Field:
        edit = partial(self._typed.__setitem__, key)
        enter = None if key == "name" else partial(self._join, False)
        return m.Field(key, label, self._typed[key], edit, enter, limit=limit)

    def _room_card(self, number: int, ticket: Ticket) -> m.Item:
        forget = partial(self._forget, ticket)
        return m.Item(
            ticket.title,
            (joined(ticket.code, ticket.name, "hosted here" if ticket.hosted else ticket.address),),
            "card",
            actions=(
                m.Action(f"return/{number}", "Return", partial(self._enter, ticket)),
                m.icon_button(f"forget/{number}", f"Forget {ticket.code}", forget, "close"),
            ),
        )

    def _game_card(self, rules: Rules) -> m.Item:
        info, form = rules.info, PlanForm(rules, last_options(self.app.host, rules))
        try:
            options = form.plan.options
        except BadOption:  # The last options went together only in a mode for playing alone.
            options = {option.key: option.default for option in in_rooms(rules.options, info)}
        kind = joined("Race", rules.label(options)) if info.seats == 1 else f"Duel for {info.seats}"
        if info.most_seats:
            kind = company(*rules.seating(options))
        host = partial(self._host, Plan(info.id, options, form.limit), "")
        ask, label = partial(self._ask, rules, options), f"Options for {info.title}"
        return m.Item(
            info.title,
            (kind,),
            "card",
            picture=game_picture(rules),
            value=m.Value("Host", ink=Role.ACCENT),
            action=m.Action(f"host/{info.id}", f"Host {info.title}", host),
            actions=[m.icon_button(f"options/{info.id}", label, ask, "tune", "soft")],
        )

    def _ask(self, rules: Rules, options: Options) -> None:
        def host(plan: Plan, server: str) -> None:
            self._server = server
            self._host(plan, server)

        self.app.open(_HostingDialog(rules, options, self._server, host))

    def _host(self, plan: Plan, server: str) -> None:
        self._enter(Ticket(server or "127.0.0.1", "", self._name(), hosted=not server), plan)

    def _join(self, spectator: bool) -> None:
        address, code, folders = self._typed["address"], self._typed["code"], self.app.host.personal
        if len(words := address.split()) == 4 and words[:2] == ["ludolog", "join"]:
            address, code = words[2:]  # The line that a room's Copy button gives.
        try:
            if not address.strip():
                raise LudologError("Enter the address that the host's screen shows.")
            ticket = tickets.for_joining(folders, address, code, self._name(), spectator)
        except LudologError as error:
            self.app.toast(str(error))
        else:
            self._enter(ticket)

    def _enter(self, ticket: Ticket, plan: Plan | None = None) -> None:
        app = self.app
        # A browser opens the computer no wider than `web serve` was told to.
        bind = app.gateway.bind if app.device.remote else ""
        app.enter_room(Connection(app.host, ticket, plan, app.soon, bind))

    def _forget(self, ticket: Ticket) -> None:
        def forget() -> None:
            tickets.discard(self.app.host.personal, ticket)
            self.shown()

        text = "You cannot take this seat again, or get its unfinished match."
        self.app.confirm(f"Forget room {ticket.code}?", text, "Forget", forget)

    def _name(self) -> str:
        settings = self.app.host.settings
        if self._typed["name"] != settings.values.player:
            with suppress(LudologError):  # It then holds for this run alone.
                settings.change(player=self._typed["name"])
        return settings.values.player


class _HostingDialog(Presenter):
    def __init__(
        self, rules: Rules, options: Options, server: str, host: Callable[[Plan, str], None]
    ) -> None:
        self._form, self._server, self._host = PlanForm(rules, options), server, host

    def model(self) -> m.Dialog:
        edit, title = partial(setattr, self, "_server"), self._form.info.title
        about = "Leave it empty, or give the address of a club’s or school’s server."
        body = (
            *self._form.parts(),
            m.Paragraph("Server", "label"),
            m.Field("server", "Server", self._server, edit, hint="This device", limit=200),
            m.Paragraph(about, "note"),
        )
        host = m.Action("host", "Host", self._done, enabled=not self._form.problem)
        return m.Dialog(title, body, [host], width=520)

    def _done(self) -> None:
        self._host(self._form.plan, self._server.strip())
