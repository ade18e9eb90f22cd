"""How the players stand: in a round, and over all rounds."""

from ludolog.api import Role
from ludolog.base.words import clock_text, counted
from ludolog.network.client import Client
from ludolog.network.client.remote import RemoteMatch
from ludolog.network.protocol import Person, Roster
from ludolog.present.models import Standing, Standings

_STOPPED = {
    "gave-up": "Gave up",
    "timed-out": "Out of time",
    "called-off": "Called off",
    "lost": "Lost",
    "drew": "Drew",
}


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
    """Return the round's players: the leaders first, or while a duel lasts, by their seats."""
    room, welcome, match = client.room, client.welcome, client.match
    if room is None or welcome is None:
        return Standings(heading, ())
    race = len(match.players) == 1 if match else bool(welcome.limit)
    members = match.start.members if match and not race else ()
    doing = {member: _doing(match, seat) for seat, member in enumerate(members) if match}
    people = [person for person in room.people if person.status]
    people.sort(key=lambda person: members.index(person.member) if person.member in doing else 0)
    lines = [
        Standing(
            f"{person.name} (you)" if person.member == welcome.member else person.name,
            _detail(person, race, doing.get(person.member, "Waiting")),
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
        for person in sorted(people, key=_rank)
    ]
    if match:
        off = called_off(room)
        lines += (_computer(match, at, off) for at, it in enumerate(match.players) if it.bot)
        lines.sort(key=lambda line: not line.done)
    warning = "Connection lost. Trying again…" * (client.state == "offline")
    return Standings(heading, tuple(lines), warning)


def called_off(room: Roster) -> bool:
    """Say whether the latest round ended because a computer could not play."""
    return any(person.status == "called-off" for person in room.people)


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


def _computer(match: RemoteMatch, seat: int, off: bool) -> Standing:
    outcome, detail = match.outcome, _doing(match, seat)
    won = outcome is not None and seat in outcome.winners
    if outcome is not None:
        status = "called-off" if off else "lost" if outcome.winners else "drew"
        detail = "Won" if won else _STOPPED[status]
    badges = ("robot-outline", Role.MUTED), *[("trophy-outline", Role.GOOD)] * won
    return Standing(match.players[seat].name, detail, None, badges, False, won)


def _doing(match: RemoteMatch, seat: int) -> str:
    """Say that a seat is to move, or else what it did last."""
    if seat in match.turn():
        return "To move"
    return next((move.text for move in reversed(match.told) if move.seat == seat), "Waiting")


def _detail(person: Person, race: bool, doing: str) -> str:
    if person.status == "won":
        return f"{clock_text(person.time)} · {counted(person.moves, 'move')}" if race else "Won"
    if person.status != "playing":
        return _STOPPED[person.status]
    if not person.online:
        return "Away"
    return counted(person.moves, "move") if race else doing
