"""The board of a round in a room, with the other players beside it."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ludolog.api import LudologError, Role, Scene
from ludolog.base.words import clock_text, counted, joined
from ludolog.matches.outcomes import Ending
from ludolog.network.client.remote import RemoteMatch
from ludolog.network.protocol import Person
from ludolog.present.boards.models import Message, Play
from ludolog.present.boards.table_screen import TableScreen
from ludolog.present.connection import Connection
from ludolog.present.dialogs.preferences import apply_preferences
from ludolog.present.models import Action, Notice, Page, Standings
from ludolog.present.navigator import Navigator
from ludolog.present.rooms.moves import RoundMoves, narrated
from ludolog.present.rooms.plans import change_action, next_round
from ludolog.present.rooms.standings import called_off, scorers, standings, winners


class RoundScreen(TableScreen):
    """It has no help and no pause: the server's clock runs on. Back leads to the room."""

    def __init__(self, app: Navigator, connection: Connection, match: RemoteMatch) -> None:
        if connection.client is None:
            raise LudologError("There is no connection to the room.")
        super().__init__(app, match)
        self.table.may_help = False
        self.client, self.match, self._connection = connection.client, match, connection
        self.pinned = self._race = len(match.players) == 1
        self._seen: object = None
        self._told = False
        self._eager: set[str] = set()

    @property
    def _over(self) -> bool:
        room = self.client.room
        return room is not None and (room.round, room.phase) == (self.match.start.round, "over")

    @property
    def _people(self) -> tuple[Person, ...]:
        return self.client.room.people if self.client.room else ()

    def shown(self) -> None:
        apply_preferences(self.app, self.table, helping=False)
        super().shown()
        self._connection.followers.append(self)
        self.followed()

    def hidden(self) -> None:
        super().hidden()
        self._connection.followers.remove(self)

    def followed(self) -> None:
        # A rival's progress alone does not ask the game for its scene again.
        seen, self._seen = self._seen, self.match.stamp
        if seen != self._seen:
            self.table.sync()
        if self.announced and self._over and not self._told:
            self.open_ending()
        me = self.client.me
        eager = {it.name for it in self._people if self._over and it.ready and it != me}
        if eager - self._eager:
            what = "a rematch" if self.client.rematch else "the next round"
            self.app.toast(f"{min(eager - self._eager)} is ready for {what}.")
        self._eager = eager

    def model(self) -> Play | Page:
        play, told = super().model(), self.match.told
        if isinstance(play, Page) or not told:
            return play
        last = narrated(self.match, told[-1])
        return evolve(play, aside=last, spoken=f"Move {told[-1].number}: {last}")

    def subtitle(self) -> str:
        if self.client.state == "offline":
            return "Reconnecting…"
        people = [player.name for player in self.match.players if not player.bot]
        bots = len(self.match.players) - len(people)
        computers = [counted(bots, "computer")] if bots else []
        if not self.match.seats:
            return f"Watching {_listed([*people, *computers])}"
        if self._race:
            return joined("Race", self.match.header.label)
        rivals = [person for person in self._people if person.status and person != self.client.me]
        names = [person.name + " (away)" * (not person.online) for person in rivals]
        return f"Against {_listed([*names, *computers])}"

    def panel(self) -> Standings:
        limit = self.match.limit * 1000
        race = "Race results" if self._over else f"Race, open until {clock_text(limit)}"
        return standings(self.client, race if limit else "Players")

    def status(self, scene: Scene) -> Message:
        client, room = self.client, self.client.room
        if not room or room.claim is None or client.state != "online" or self.match.outcome:
            return super().status(scene)
        away = _listed([p.name for p in room.people if p.status and not p.online])
        text, claim = f"Lost touch with {away}.", None
        if (wait := room.claim - client.clock) > 0:
            who = "You can claim the win" if self.match.seats else "The win can be claimed"
            text += f" {who} in {clock_text(wait + 999)}."
        elif self.match.seats:
            text += " Claim the win, or wait on."
            claim = Action("claim", "Claim", self.acting(client.claim))
        return Message(text, "wifi-off", Role.WARNING, Role.SOFT_WARNING, stop=claim)

    def menu(self, games_own: list[Action]) -> Iterator[Action | None]:
        match = self.match
        yield from games_own
        if not self._race:
            yield Action("history", "History", partial(self.app.open, RoundMoves(match)), "history")
        yield Action("room", "Room", self.app.pop, "account-multiple-outline")
        yield change_action(self.app, self.client)
        if match.seats and match.outcome is None:
            yield Action("concede", "Give up", self._ask_to_concede, "flag-outline")
        for person in self._people if self._race and not match.seats else ():
            if person.status:
                watch = self.acting(partial(self.client.watch, person.member))
                id, on = f"watch/{person.member}", person.member in match.start.members
                yield Action(id, f"Watch {person.name}", watch, "eye-outline", on=on)

    def endings(self) -> list[Action]:
        me, room = self.client.me, Action("room", "Room", self.app.pop)
        if not self._over:
            return [room]
        stays = me is not None and not me.spectator and self.client.state != "closed"
        onward = Action("rematch", "Rematch", self._rematch)
        if not self.client.rematch:  # The lobby shows what there is to get ready for.
            onward = Action("next", "Next game", self.app.pop)
        return [Action("replay", "Replay", self._replay), onward if stays else room]

    def open_ending(self) -> None:
        self._told = self._over
        super().open_ending()

    def result(self, ending: Ending) -> tuple[str, list[Notice]]:
        room, title = self.client.room, ending.headline
        onward = [*self._between_rounds()] if self._over else []
        if room is not None and called_off(room):
            title = "The round was called off"
        if room is None or not self._race:
            return title, onward
        if self._over:
            title = "The race is over"
        elif not self.match.seats:
            title = f"{self.match.players[0].name} has finished"
        racing = ", ".join(person.name for person in room.people if person.status == "playing")
        notes = (
            Notice(winners(room), "good" if self._over else "plain", icon="trophy-outline"),
            Notice(racing and f"Still racing: {racing}", "plain", icon="timer-sand"),
        )
        return title, [note for note in notes if note.text] + onward

    def _between_rounds(self) -> Iterator[Notice]:
        client, played = self.client, self.match.header
        if points := ", ".join(f"{it.name} {it.points}" for it in scorers(client)):
            yield Notice(f"Score: {points}", "plain", icon="crown-outline")
        terms = client.welcome
        if terms and (terms.game, terms.options) != (played.game, played.options):
            yield Notice(next_round(self.app.host.rules(terms.game), terms), "plain", icon="tune")
        elif change := change_action(self.app, client):
            yield Notice("Something else next?", "plain", [change])

    def _ask_to_concede(self) -> None:
        text = "The others race on." if self._race else "You lose this match."
        if len(self.match.players) > 2:
            text = "You lose this match, and it ends for everyone."
        self.app.confirm("Give up?", text, "Give up", self.acting(self.client.concede))

    def _replay(self) -> None:
        kept = self.app.host.open(self.client.keep_match())
        self.app.replay(kept, seat=next(iter(self.match.seats), None))

    def _rematch(self) -> None:
        try:
            self.client.ready()
        except LudologError as error:
            self.refused(error)
        else:
            self.app.pop()


def _listed(names: list[str]) -> str:
    """Return "Ann, Bob and Cat"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
