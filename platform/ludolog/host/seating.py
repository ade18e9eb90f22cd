"""Who sits in the seats of a match on this device."""

from collections.abc import Sequence
from itertools import zip_longest

from ludolog.api import BadOption, Options, Player
from ludolog.base.settings import Settings
from ludolog.base.words import counted, one_line
from ludolog.engine.rules import Rules


def seat_players(
    settings: Settings, rules: Rules, options: Options, names: Sequence[str] = ()
) -> list[Player]:
    """Return the people, and then the computers. Who is not named has a name from the settings."""
    people, bots = rules.seating(options)
    if len(names) > people:
        given, seats = counted(len(names), "name"), counted(people, "person", "people")
        raise BadOption(f"The match is for {seats}, and so cannot take {given}.")
    known = settings.company[:people] if people > 1 else ()
    seated = zip_longest(names, known, usual_names(settings, people), fillvalue="")
    chosen = [next(filter(None, map(one_line, candidates))) for candidates in seated]
    return [*map(Player, chosen), *computers(bots)]


def usual_names(settings: Settings, people: int) -> list[str]:
    """Return the names of people who have given none."""
    names = [f"Player {seat + 1}" for seat in range(people)]
    if people == 1 or settings.player != Settings().player:
        names[0] = settings.player
    return names


def computers(count: int) -> list[Player]:
    names = [f"Computer {number + 1}" for number in range(count)] if count != 1 else ["Computer"]
    return [Player(name, bot=True) for name in names]
