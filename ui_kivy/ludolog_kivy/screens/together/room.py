"""A room: its address, its lobby, the countdown and the results. The board opens on top of it."""

from functools import partial
from math import ceil

from attrs import evolve
from kivy.clock import Clock

from ludolog.api import LudologError, Role
from ludolog.base.words import counted
from ludolog.network.client import Client
from ludolog.network.client.remote import RemoteMatch
from ludolog.network.protocol import Person, Roster, Welcome
from ludolog_kivy import window
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import (
    Action,
    Box,
    Button,
    Card,
    Column,
    Dialog,
    Empty,
    Grid,
    Icon,
    IconButton,
    Label,
    Narrow,
    Notice,
    Row,
    Screen,
    Scroll,
    TopBar,
)
from ludolog_kivy.screens.together.match import RemoteScreen
from ludolog_kivy.screens.together.standings import Standings, winners
from ludolog_kivy.screens.together.visit import Visit


class RoomScreen(Screen):
    """The visit lasts as long as this screen is on the stack."""

    title = "Room"

    def __init__(self, app: LudologApp, visit: Visit) -> None:
        super().__init__(app)
        self.visit = visit
        self._standings = Standings("")
        self._count = Label()
        self._tick = Clock.create_trigger(lambda _: self._count_down(), 0.1)
        self._opened: RemoteMatch | None = None
        self._page = Grid()
        self._drawn: tuple[object, object] = None, None
        self._leaving = False
        visit.changed, visit.refused = self._changed, self._refused
        visit.start()

    # Following the room

    def shown(self) -> None:
        self._refresh()

    def closed(self) -> None:
        self._tick.cancel()
        self.visit.close()

    def _changed(self) -> None:
        if self not in self.app.stack:
            return None
        client, top = self.visit.client, self.app.screen
        if client is None or client.room is None:
            return self._refresh()
        match, closed = client.match, client.state == "closed"
        if closed and self._leaving:
            self._come_to_front()
            return self.app.pop()
        if client.room.phase == "countdown" or (closed and match and match.outcome is None):
            self._come_to_front()
        elif match is not None and match is not self._opened:
            self._opened = match
            if match.outcome is None or isinstance(top, RemoteScreen):
                self._open_board(client, match)
        elif isinstance(top, RemoteScreen):
            top.catch_up()
        return self._refresh()

    def _refused(self, error: LudologError) -> None:
        self._leaving = False
        if isinstance(self.app.screen, RemoteScreen):
            self.app.screen.refused(LudologError(str(error)))
        else:
            self.app.toast(str(error))

    def _come_to_front(self) -> None:
        while self.app.screen is not self:
            self.app.pop()

    def _open_board(self, client: Client, match: RemoteMatch) -> None:
        self._come_to_front()
        self.app.push(RemoteScreen(self.app, client, match))

    def _refresh(self) -> None:
        if self.app.screen is not self:
            return
        if self.visit.client:
            self._standings.show(self.visit.client)
        (frame, page), self._drawn = self._drawn, self._outline()
        if frame != self._drawn[0]:
            self.rebuild()
        elif page != self._drawn[1] and self.visit.client:
            self._fill_page(self.visit.client)

    def _outline(self) -> tuple[object, object]:
        """What the bars and buttons depend on, and what the page between them does.

        A button that is made anew loses the finger on it, so others' doings must leave Ready be.
        """
        client = self.visit.client
        if client is None or client.room is None:
            return (self.visit.failure, client and client.problem), None
        room, ready = client.room, client.me and client.me.ready
        people = [evolve(person, moves=0, progress=None) for person in room.people]
        frame = room.round, room.phase, ready, client.state, client.match
        return frame, (people, room.notice, client.problem)

    def _count_down(self) -> None:
        client = self.visit.client
        if client and client.room and client.room.phase == "countdown":
            self._count.text = str(min(max(ceil(-client.clock / 1000), 1), 99))
            self._tick()

    # Leaving

    def back(self) -> bool:
        client, hosted = self.visit.client, self.visit.ticket.hosted
        if client is None or client.state == "closed" or not self.visit.ticket.title:
            return False
        playing = client.me is not None and client.me.status == "playing"
        texts = ["Step out keeps your seat, and Together then offers the way back."]
        if hosted:
            texts.append("The room runs on this device, so the others wait until you return.")
        if playing:
            texts.append("Your clock runs on. Leaving for good gives up the match.")
        dialog = Dialog("Leave the room?", *texts)
        dialog.set_buttons(
            Button("Step out", self.app.pop, "outline"),
            Button("Close room" if hosted else "Leave", dialog.closing(self._leave), "danger"),
        )
        self.app.open(dialog)
        return True

    def _leave(self) -> None:
        client = self.visit.client
        if client and client.state == "online":
            # The answer may bring the match's record, so the screen closes only after it.
            self._leaving = True
            client.leave(close=self.visit.ticket.hosted)
        else:
            self.visit.forget()
            self.app.pop()

    # Drawing

    def build(self) -> Box:
        visit, client = self.visit, self.visit.client
        self._drawn = self._outline()
        if client is None or client.welcome is None or client.room is None:
            return Column(TopBar("Room", back=self.app.back), Scroll(self._waiting()), gap=0)
        welcome, room = client.welcome, client.room
        kind = f"Race · {_span(welcome.limit)}" if welcome.limit else ""
        subtitle = " · ".join(filter(None, [kind, welcome.label]))
        rules = self.app.host.rules(welcome.game)
        guide = IconButton("help-circle-outline", "Help", partial(self.app.help, rules))
        bar = TopBar(visit.ticket.title, guide, subtitle=subtitle, back=self.app.back, height=56)
        if room.phase == "countdown" and client.state != "closed":
            self._count = Label("", 120, Role.ACCENT, bold=True, align="center")
            self._count_down()
            words = Label("Get ready", 22, bold=True, align="center")
            return Column(bar, Column(words, self._count, justify="center", grow=1), gap=0)
        self._page = Grid(cell=340, gap=12, pad=(16, 4, 16, 8))
        self._fill_page(client)
        buttons = Row(*self._buttons(client, room), pad=(16, 8, 16, 8 if self.app.compact else 24))
        return Column(bar, Scroll(Narrow(self._page, 960)), Narrow(buttons, 560), gap=0)

    def _fill_page(self, client: Client) -> None:
        room, welcome, live = client.room, client.welcome, client.state != "closed"
        if room is None or welcome is None:
            return
        self._standings = Standings(f"Round {room.round}")
        self._standings.show(client)
        left = Column(
            *self._notices(client, room),
            self._standings if room.round else None,
            self._invitation(welcome) if live else None,
            gap=12,
        )
        self._page.fill(left, Column(self._people(client, room)) if live else None)

    def _waiting(self) -> Box:
        visit, client = self.visit, self.visit.client
        if visit.failure or (client and client.state == "closed"):
            problem = visit.failure or (client.problem if client else "")
            title = "Cannot host" if visit.ticket.hosted or not visit.ticket.code else "Cannot join"
            return Empty("lan-disconnect", title, problem, Button("Back", self.app.pop))
        text = f"{client.problem} Trying again…" if client and client.problem else ""
        title = "Opening the room" if visit.ticket.hosted else f"Calling {visit.ticket.address}"
        return Empty("access-point", title, text, Button("Cancel", self.app.back, "outline"))

    def _notices(self, client: Client, room: Roster) -> list[Box]:
        notices: list[Box] = []
        if client.state == "offline":
            notices.append(Notice(f"{client.problem} Trying again…", tone="warning"))
        elif client.state == "closed":
            notices.append(Notice(client.problem))
        if room.notice:
            notices.append(Notice(room.notice, tone="bad"))
        if room.phase == "over" and (results := winners(room)):
            notices.append(Notice("\n".join(results), tone="good"))
        return notices

    def _invitation(self, welcome: Welcome) -> Box:
        address, *others = self.visit.addresses

        def copy() -> None:
            window.copy(f"ludolog join {address} {welcome.code}")
            self.app.toast("Copied the command that joins this room.")

        def figure(name: str, value: str, size: int) -> Box:
            text = Label(value, size, Role.ACCENT, bold=True)
            return Column(Label(name, 13, Role.MUTED), text, gap=0)

        figures = Column(figure("Address", address, 22), figure("Code", welcome.code, 40), grow=1)
        advice = "Others open Together, and join with these."
        if others:
            advice += f" If that address fails, try {' or '.join(others[:3])}."
        elif address.startswith("127."):
            advice = "Only this device can reach that address."
        return Card(
            Row(figures, IconButton("content-copy", "Copy", copy), align="start"),
            Label(advice, 14, Role.MUTED, lines=0),
        )

    def _people(self, client: Client, room: Roster) -> Box:
        present = [person for person in room.people if not person.left]
        players = [person for person in present if not person.spectator]
        seats = self.app.host.rules(client.welcome.game).info.seats if client.welcome else 1
        missing = max(seats, 2) - len(players)
        if room.phase == "playing":
            advice = "A round is being played."
        elif missing > 0:
            advice = f"Waiting for {counted(missing, 'more player')}."
        elif all(person.ready for person in players):
            advice = "Setting up the round…"
        else:
            advice = "It starts as soon as everyone is ready."
        present.sort(key=lambda person: person.spectator)
        return Card(
            Label("In the room", 16, bold=True),
            Label(advice, 14, Role.MUTED, lines=2),
            *(self._person(client, room, person) for person in present),
            gap=2,
        )

    def _person(self, client: Client, room: Roster, person: Person) -> Box:
        me = client.me or person
        icon, paint, word = "circle-outline", Role.MUTED, "Not ready"
        if not person.online:
            icon, paint, word = "wifi-off", Role.WARNING, "Away"
        elif person.spectator:
            icon, word = "eye-outline", "Watching"
        elif person.ready:
            icon, paint, word = "check-circle", Role.GOOD, "Ready"
        elif room.phase == "playing":
            word = "In this round" if person.status else "Plays the next round"
        leads = all(me.member <= other.member for other in room.people if not other.left)
        removable = leads or not (person.online or me.spectator)
        remove: Box | None = Box(width=48) if leads else None
        if removable and person is not me and not (room.phase == "playing" and person.status):
            action = self._asking(partial(client.remove, person.member))
            text = "Their seat in this room is then free."
            ask = partial(self.app.confirm, f"Remove {person.name}?", text, "Remove", action)
            remove = IconButton("account-remove-outline", f"Remove {person.name}", ask)
        name = Label(person.name + " (you)" * (person is me), 16, bold=person is me, grow=1)
        return Row(Icon(icon, 24, paint), name, Label(word, 14, paint), remove, gap=12, height=48)

    def _buttons(self, client: Client, room: Roster) -> list[Box]:
        buttons: list[Box] = []
        me, match, live = client.me, client.match, client.state != "closed"
        if match is not None and (live or match.outcome):
            show = partial(self._open_board, client, match)
            buttons.append(Button("Board", show, "soft" if room.phase == "over" else "primary"))
        if live and me is not None and not me.spectator and room.phase != "playing":
            label = "Not ready" if me.ready else "Ready for a rematch" if room.round else "Ready"
            action = self._asking(partial(client.ready, not me.ready))
            buttons.append(Button(label, action, "outline" if me.ready else "primary"))
        for share, button in enumerate(buttons, 1):
            button.grow, button.fixed_height = share, 48 if self.app.compact else 56
        return buttons

    def _asking(self, request: Action) -> Action:
        def ask() -> None:
            try:
                request()
            except LudologError as error:
                self._refused(error)

        return ask


def _span(seconds: int) -> str:
    return f"{seconds // 60} min" if seconds % 60 == 0 else f"{seconds} s"
