"""Who is in a room: its people, the seats that are still open, and its computers."""

from collections.abc import Callable, Iterator
from functools import partial

from ludolog.api import Role
from ludolog.base.words import counted
from ludolog.host.seating import computers
from ludolog.network.client import Client, Plan
from ludolog.network.client.remote import seating
from ludolog.network.protocol import Person, Roster, Welcome
from ludolog.present import models as m
from ludolog.present.navigator import Navigator


class Lobby:
    """One state of a room. `ask` sends a request, and tells the player if that fails."""

    def __init__(
        self,
        app: Navigator,
        client: Client,
        room: Roster,
        welcome: Welcome,
        ask: Callable[[m.Callback], None],
    ) -> None:
        self._app, self._client, self._room, self._welcome = app, client, room, welcome
        self._ask, self._rules = ask, app.host.rules(welcome.game)
        self._people, self._computers = seating(self._rules, welcome)
        self._present = [person for person in room.people if not person.left]
        self._players = [person for person in self._present if not person.spectator]
        self._open = max(self._people, 2) - len(self._players)

    def model(self) -> m.Section:
        parts = (
            m.Paragraph(self._advice(), "note"),
            *map(self._person, self._players),
            *(self._other_seats() if self._rules.info.most_seats else ()),
            *(self._person(person) for person in self._present if person.spectator),
        )
        return m.Section(parts, "In the room", flow="list", boxed=True)

    def _advice(self) -> str:
        if self._room.phase == "playing":
            return "A round is being played."
        if self._open > 0:
            return f"Waiting for {counted(self._open, 'more player')}."
        if all(person.ready for person in self._players):
            return "Setting up the round…"
        return "It starts as soon as everyone is ready."

    def _person(self, person: Person) -> m.Item:
        client, playing = self._client, self._room.phase == "playing"
        me = client.me or person
        icon, ink, word = "circle-outline", Role.MUTED, "Not ready"
        if not person.online:
            icon, ink, word = "wifi-off", Role.WARNING, "Away"
        elif person.spectator:
            icon, word = "eye-outline", "Watching"
        elif person.ready:
            icon, ink, word = "check-circle", Role.GOOD, "Ready"
        elif playing:
            word = "In this round" if person.status else "Plays the next round"
        removable = client.leads or not (person.online or me.spectator)
        remove = None
        if removable and person is not me and not (playing and person.status):
            label, text = f"Remove {person.name}", "Their seat in this room is then free."
            action = partial(self._ask, partial(client.remove, person.member))
            ask = partial(self._app.confirm, f"{label}?", text, "Remove", action)
            remove = m.icon_button(f"remove/{person.member}", label, ask, "account-remove-outline")
        name = person.name + " (you)" * (person is me)
        return m.Item(name, (word,), icon=icon, ink=ink, actions=[remove])

    def _other_seats(self) -> Iterator[m.Item]:
        """The last open seat and the last computer each have a button that swaps them."""
        fill = self._reseat(-1, "Give an open seat to a computer", "robot-outline")
        free = self._reseat(1, "Give a computer's seat to a person", "account-plus-outline")
        for seat in range(1, self._open + 1):
            lines, icon = ("For a person who joins",), "account-question-outline"
            actions = [fill if seat == self._open else None]
            yield m.Item("Open seat", lines, icon=icon, ink=Role.MUTED, actions=actions)
        for seat, player in enumerate(computers(self._computers), 1):
            actions = [free if seat == self._computers else None]
            yield m.Item(player.name, ("Always ready",), icon="robot-outline", actions=actions)

    def _reseat(self, more: int, label: str, icon: str) -> m.Action | None:
        client, options, people = self._client, self._welcome.options, self._people + more
        leading = client.leads and client.state == "online" and self._room.phase != "playing"
        if not leading or "people" not in options or people < 2:
            return None
        change = partial(client.change, Plan(self._welcome.game, {**options, "people": people}))
        return m.icon_button(f"people/{people}", label, partial(self._ask, change), icon)
