"""Where a guest gives a name, and enters the room that they were invited to."""

from functools import partial

from attrs import evolve

from ludolog.base.words import one_line
from ludolog.network.client.tickets import Ticket
from ludolog.network.protocol import MAX_NAME
from ludolog.present import models as m
from ludolog.present.connection import Connection
from ludolog.present.navigator import Navigator
from ludolog.present.presenter import Presenter


class WelcomeScreen(Presenter):
    title = "Join a room"

    def __init__(self, app: Navigator, ticket: Ticket) -> None:
        self.app, self._ticket, self._name = app, ticket, ticket.name

    def model(self) -> m.Page:
        join, named = partial(self._enter, False), bool(one_line(self._name))
        edit, watch = partial(setattr, self, "_name"), partial(self._enter, True)
        ways = (
            m.Action("watch", "Watch", watch, "eye-outline", "soft", enabled=named),
            m.Action("join", "Join", join, "login", enabled=named),
        )
        form = (
            m.Paragraph("Your name", "label"),
            m.Field("name", "Your name", self._name, edit, join, limit=MAX_NAME, focus=True),
            m.Section(ways, flow="grid", cell=120),
        )
        mark = m.Item("Ludolog", (f"You are invited to room {self._ticket.code}.",), icon="ludolog")
        return m.Page(self.title, [mark, m.Section(form, boxed=True)], width=480)

    def _enter(self, spectator: bool) -> None:
        if name := one_line(self._name, MAX_NAME):
            ticket = evolve(self._ticket, name=name, spectator=spectator)
            self.app.enter_room(Connection(self.app.host, ticket, None, self.app.soon))
