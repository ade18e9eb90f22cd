"""The board of a round, with the other players beside it."""

from functools import partial

from ludolog.api import Control, LudologError, Role, Scene
from ludolog.base.words import clock_text
from ludolog.network.client import Client
from ludolog.network.client.remote import RemoteMatch
from ludolog_kivy.app import LudologApp
from ludolog_kivy.kit import Action, Box, Keystroke, MenuItem
from ludolog_kivy.screens.play import Ending, Offer, TableScreen
from ludolog_kivy.screens.together.standings import Standings, winners


class RemoteScreen(TableScreen):
    """It has no hints and no pause: the server's clock runs on. Back leads to the room."""

    def __init__(self, app: LudologApp, client: Client, match: RemoteMatch) -> None:
        super().__init__(app, match)
        self.client, self.match = client, match
        self.standings = Standings("")
        self.pinned = self._race = len(match.players) == 1
        self._ending: Ending | None = None
        self._seen: object = None
        self._told = False
        self._eager: set[str] = set()

    @property
    def _over(self) -> bool:
        return self.client.room is not None and self.client.room.phase == "over"

    def shown(self) -> None:
        super().shown()
        self.catch_up()

    def catch_up(self) -> None:
        """Show what the server has said. A rival's progress alone does not redraw the board."""
        self.standings.show(self.client)
        seen, self._seen = self._seen, (self.match.stamp, self._over, self.subtitle())
        if seen != self._seen:
            self.table.sync()
        if self._ending is not None:
            self._note(self._ending)
            if self._over and not self._told and self.in_front:
                self.ended()
        people = self.client.room.people if self.client.room and self._over else ()
        eager = {person.name for person in people if person.ready and person != self.client.me}
        if eager - self._eager and self.in_front:
            self.app.toast(f"{min(eager - self._eager)} is ready for a rematch.")
        self._eager = eager

    def changed(self) -> None:
        self.standings.show(self.client)
        super().changed()

    def subtitle(self) -> str:
        if self.client.state == "offline":
            return "Reconnecting…"
        if not self.match.seats:
            return f"Watching {' and '.join(player.name for player in self.match.players)}"
        if self._race:
            return " · ".join(filter(None, ["Race", self.match.header.label]))
        people = self.client.room.people if self.client.room else ()
        rivals = [person for person in people if person.status and person != self.client.me]
        return "Against " + " and ".join(p.name + " (away)" * (not p.online) for p in rivals)

    def elapsed(self) -> int:
        return self.match.clock.read()

    def make_panel(self) -> Box:
        limit = self.client.welcome.limit * 1000 if self.client.welcome else 0
        self.standings = Standings(f"Race, open until {clock_text(limit)}" if limit else "Players")
        self.standings.show(self.client)
        return self.standings

    def offers(self, scene: Scene) -> list[Offer]:
        match, table = self.match, self.table
        if not match.seats:
            return []
        steps = [
            Offer(Control("", "Undo", icon="undo", enabled=match.can_undo), table.undo),
            Offer(Control("", "Redo", icon="redo", enabled=match.can_redo), table.redo),
        ]
        return [*steps * match.rewinds, *super().offers(scene)]

    def key(self, key: Keystroke) -> bool:
        if key.ctrl and key.name in ("z", "y"):
            self.act(self.table.redo if key.name == "y" or key.shift else self.table.undo)
            return True
        return super().key(key)

    def menu_items(self) -> list[MenuItem]:
        client, match = self.client, self.match
        items = [MenuItem("Room", self.app.pop, "account-multiple-outline")]
        if match.seats and match.outcome is None:
            items.append(MenuItem("Give up", self._ask_to_concede, "flag-outline"))
        if self._race and not match.seats and client.room:
            items += [
                MenuItem(
                    f"Watch {person.name}",
                    partial(self.act, partial(client.watch, person.member)),
                    "eye-outline",
                    on=person.member in match.start.members,
                )
                for person in client.room.people
                if person.status
            ]
        return [*items, *super().menu_items()]

    def endings(self) -> list[tuple[str, Action]]:
        me = self.client.me
        if not self._over:
            return [("Room", self.app.pop)]
        replay: tuple[str, Action] = "Replay", self._replay
        if me is None or me.spectator or self.client.state == "closed":
            return [replay, ("Room", self.app.pop)]
        return [replay, ("Rematch", self._rematch)]

    def ended(self) -> None:
        if self._ending is not None:
            self._ending.close()
        self._told = self._over
        self._ending = self.open_ending()
        if self._ending is not None:
            self._note(self._ending)

    def _note(self, ending: Ending) -> None:
        room = self.client.room
        if room is None or not self._race:
            return
        if self._over:
            ending.title.text = "The race is over"
        elif not self.match.seats:
            ending.title.text = f"{self.match.players[0].name} has finished"
        results = winners(room)
        ending.note("winners", results, "trophy-outline", Role.GOOD if self._over else Role.MUTED)
        racing = ", ".join(person.name for person in room.people if person.status == "playing")
        ending.note("others", [f"Still racing: {racing}"] * bool(racing), "timer-sand")

    def _ask_to_concede(self) -> None:
        text = "The others race on." if self._race else "You lose this match."
        self.app.confirm("Give up?", text, "Give up", partial(self.act, self.client.concede))

    def _replay(self) -> None:
        self.app.replay(self.app.host.open(self.client.keep_match()))

    def _rematch(self) -> None:
        try:
            self.client.ready()
        except LudologError as error:
            self.refused(error)
        else:
            self.app.pop()
