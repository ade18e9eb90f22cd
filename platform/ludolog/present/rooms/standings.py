"""How the players stand: in a round, and over all rounds."""

from ludolog.api import Role
from ludolog.base.words import clock_text, counted
from ludolog.network.client import Client
from ludolog.network.protocol import Person, Roster
from ludolog.present.models import Standing, Standings

_STOPPED = {"gave-up": "Gave up", "timed-out": "Out of time", "lost": "Lost", "drew": "Drew"}


def winners(room: Roster) -> str:
    """Say who has won a race so far, if anyone has."""
    people = {person.member: person for person in room.people}
    if room.fastest not in people or room.fewest not in people:
        return ""
    first, thrifty = people[room.fastest], people[room.fewest]
    return (
        f"First to finish: {first.name}, in {clock_text(first.time)}\n"
        f"Fewest moves: {thrifty.name}, with {thrifty.moves:,}"
    )


def standings(client: Client, heading: str) -> Standings:
    """Return the round's players, the leaders first."""
    room, welcome, match = client.room, client.welcome, client.match
    if room is None or welcome is None:
        return Standings(heading, ())
    race = len(match.players) == 1 if match else bool(welcome.limit)
    seated = enumerate(match.start.members) if match and not race else ()
    to_move = {member for seat, member in seated if match and seat in match.turn()}
    lines = tuple(
        Standing(
            f"{person.name} (you)" if person.member == welcome.member else person.name,
            _detail(person, race, person.member in to_move),
            person.progress,
            (
                *[("timer-outline", Role.GOOD)] * (person.member == room.fastest),
                *[("shoe-print", Role.GOOD)] * (person.member == room.fewest),
                *[("trophy-outline", Role.GOOD)] * (person.status == "won" and not race),
                *[("wifi-off", Role.WARNING)] * (not person.online and not person.left),
            ),
            person.member == welcome.member,
            person.status == "won",
        )
        for person in sorted((person for person in room.people if person.status), key=_rank)
    )
    return Standings(heading, lines, "Connection lost. Trying again…" * (client.state == "offline"))


def scorers(client: Client) -> list[Person]:
    """Return the players by their points, once a round is over and if the server counts them."""
    room = client.room
    if room is None or client.version < 2 or room.round <= (room.phase != "over"):
        return []
    players = (person for person in room.people if not person.spectator and not person.left)
    return sorted(players, key=lambda person: -person.points)


def score(client: Client) -> Standings | None:
    """Return the running score, with a crown for whoever has the most points."""
    people, me = scorers(client), client.me
    lines = tuple(
        Standing(
            person.name + " (you)" * (person is me),
            counted(person.points, "point"),
            None,
            (("crown-outline", Role.GOOD),) * (0 < person.points == people[0].points),
            person is me,
            False,
        )
        for person in people
    )
    return Standings("Score", lines) if lines else None


def _rank(person: Person) -> tuple[int, float]:
    if person.status == "won":
        return 0, person.time
    return 1 if person.status == "playing" else 2, -(person.progress or 0)


def _detail(person: Person, race: bool, to_move: bool) -> str:
    if person.status == "won":
        return f"{clock_text(person.time)} · {counted(person.moves, 'move')}" if race else "Won"
    if person.status != "playing":
        return _STOPPED[person.status]
    if not person.online:
        return "Away"
    return counted(person.moves, "move") if race else "To move" if to_move else "Waiting"
