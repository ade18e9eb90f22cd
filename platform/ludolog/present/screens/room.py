"""A room: its address, its lobby, the countdown and the results. The board opens on top of it."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from ludolog.api import LudologError
from ludolog.base.words import joined
from ludolog.network.client import Client
from ludolog.network.client.remote import RemoteMatch
from ludolog.network.protocol import Roster, Welcome
from ludolog.present import models as m
from ludolog.present.connection import Connection
from ludolog.present.dialogs.help import open_help
from ludolog.present.navigator import Navigator, Timer
from ludolog.present.presenter import Presenter
from ludolog.present.rooms.invitation import Invitation
from ludolog.present.rooms.lobby import Lobby
from ludolog.present.rooms.plans import change_action, next_round, summary
from ludolog.present.rooms.standings import score, standings, winners


class RoomScreen(Presenter):
    """The connection lasts as long as this screen is on the stack."""

    title = "Room"

    def __init__(self, app: Navigator, connection: Connection) -> None:
        self.app, self.connection = app, connection
        self._tick = Timer(app, self._count_down)
        self._opened: RemoteMatch | None = None
        self._room: Roster | None = None
        self._terms: Welcome | None = None
        self._invitation = Invitation(app, connection)
        connection.followers.append(self)
        connection.start()

    # Following the room

    def closed(self) -> None:
        self._tick.cancel()
        self.connection.followers.remove(self)
        self.connection.close()
        self._invitation.withdraw()

    def link_changed(self) -> None:
        if self.connection.client:
            self.connection.client.suspend(not self.app.linked)

    def followed(self) -> None:
        client = self.connection.client
        if client is None or client.room is None:
            return
        self._announce_change(client)
        self._invitation.open_if_hosted()
        match, closed = client.match, client.state == "closed"
        if closed and self.connection.leaving:
            self._come_to_front()
            self.app.pop()
        elif client.room.phase == "countdown" or (closed and match and match.outcome is None):
            self._come_to_front()
            self._count_down()
        elif match is not None and match is not self._opened:
            watching = self._opened is not None and self.app.screen.subject is self._opened
            self._opened = match
            if match.outcome is None or watching:
                self._open_board(match)

    def refused(self, error: Exception) -> None:
        self.app.toast(str(error))

    def _announce_change(self, client: Client) -> None:
        # Only with the room's state: before that, the terms may be those of the last round.
        if client.room is not self._room and (terms := client.welcome):
            if self._terms not in (None, terms) and client.state == "online":
                self.app.toast(next_round(self.app.host.rules(terms.game), terms))
            self._room, self._terms = client.room, terms

    def _come_to_front(self) -> None:
        while self.app.screen is not self:
            self.app.pop()

    def _open_board(self, match: RemoteMatch) -> None:
        self._come_to_front()
        self.app.play_round(self.connection, match)

    def _count_down(self) -> None:
        client = self.connection.client
        if client and client.room and client.room.phase == "countdown" and client.state != "closed":
            self._tick.start(0.1)

    def _ask(self, request: m.Callback) -> None:
        try:
            request()
        except LudologError as error:
            self.connection.refuse(error)

    # Leaving

    def back(self) -> bool:
        client, ticket = self.connection.client, self.connection.ticket
        if client is None or client.state == "closed" or not ticket.title:
            return False
        way_back = "the same link leads back" if self.app.guest else "Together offers the way back"
        texts = [f"Step out keeps your seat, and {way_back}."]
        if ticket.hosted:
            texts.append("The room runs on this device, so the others wait until you return.")
        if client.me is not None and client.me.status == "playing":
            texts.append("Your clock runs on. Leaving for good gives up the match.")
        leave = partial(self._leave, client)
        self.app.ask(
            "Leave the room?",
            texts,
            m.Action("out", "Step out", self.app.pop, style="outline"),
            m.Action("leave", "Close room" if ticket.hosted else "Leave", leave, style="danger"),
        )
        return True

    def _leave(self, client: Client) -> None:
        if client.state == "online":
            # The answer may bring the match's record, so the screen closes only after it.
            self.connection.leaving = True
            client.leave(close=self.connection.ticket.hosted)
        else:
            self.connection.forget()
            self.app.pop()

    # What shows

    def model(self) -> m.Page:
        client, title = self.connection.client, self.connection.ticket.title
        back = m.back_button(self.app.back)
        if client is None or client.welcome is None or client.room is None:
            return m.Page(self.title, [self._waiting()], back=back)
        welcome, room, live = client.welcome, client.room, client.state != "closed"
        rules = self.app.host.rules(welcome.game)
        subtitle, explain = summary(rules, welcome), partial(open_help, self.app, rules)
        guide = m.icon_button("help", "Help", explain, "help-circle-outline")
        if room.phase == "countdown" and live:
            seconds = min(max(ceil(-client.clock / 1000), 1), 99)
            count = m.Paragraph(str(seconds), "giant", "Get ready")
            return m.Page(title, [count], subtitle, back, [guide])
        left = (
            *self._notices(client, room),
            change_action(self.app, client),
            score(client),
            Lobby(self.app, client, room, welcome, self._ask).model() if live else None,
            self._last_round(client, room, rules.info.id),
        )
        right = self._invitation.model() if live else None
        body = m.Section([m.Section(left), right], flow="grid", cell=340)
        return m.Page(title, [body], subtitle, back, [guide], [*self._buttons(client, room)], 960)

    def _last_round(self, client: Client, room: Roster, game: str) -> m.Standings | None:
        if client.match is None:
            return None
        played = client.match.header
        return standings(
            client, joined(f"Round {room.round}", played.title * (played.game != game))
        )

    def _waiting(self) -> m.Empty:
        client, ticket = self.connection.client, self.connection.ticket
        problem = self.connection.failure or (client.problem if client else "")
        if self.connection.failure or (client and client.state == "closed"):
            title = "Cannot host" if ticket.hosted or not ticket.code else "Cannot join"
            out = m.Action("out", "Back", self.app.pop)
            return m.Empty("lan-disconnect", title, problem, [out])
        called = "the room" if self.app.guest else ticket.address
        title = "Opening the room" if ticket.hosted else f"Calling {called}"
        cancel = m.Action("cancel", "Cancel", self.app.back, style="outline")
        return m.Empty("access-point", title, problem and f"{problem} Trying again…", [cancel])

    def _notices(self, client: Client, room: Roster) -> Iterator[m.Notice]:
        if client.state == "offline":
            yield m.Notice(f"{client.problem} Trying again…", "warning")
        elif client.state == "closed":
            kept = client.transcript and client.match and client.match.seats and not self.app.guest
            yield m.Notice(client.problem + " Your last match is in History." * bool(kept))
        if room.notice:
            yield m.Notice(room.notice, "bad")
        if room.phase == "over" and (results := winners(room)):
            yield m.Notice(results, "good")

    def _buttons(self, client: Client, room: Roster) -> Iterator[m.Action]:
        me, match, live = client.me, client.match, client.state != "closed"
        if match is not None and (live or match.outcome):
            style: m.Style = "soft" if room.phase == "over" else "primary"
            yield m.Action("board", "Board", partial(self._open_board, match), style=style)
        if live and me is not None and not me.spectator and room.phase != "playing":
            flip = partial(self._ask, partial(client.ready, not me.ready))
            if me.ready:
                yield m.Action("unready", "Not ready", flip, style="outline")
            else:
                yield m.Action("ready", "Ready for a rematch" if client.rematch else "Ready", flip)
