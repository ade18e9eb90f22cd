"""How a match ended, in the words that every screen, command and export uses."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ludolog.api import Outcome, Player, Role
from ludolog.base.words import one_line

_LONGEST_HEADLINE = 24


class Ending(NamedTuple):
    """An outcome at three lengths, the colour to say it in, and whether to celebrate."""

    word: str
    """For a list of matches."""
    headline: str
    sentence: str
    ink: Role
    won: bool = False


def by_solver(outcome: Outcome, helped: str) -> bool:
    """Say whether the solver finished a match, which is then nobody's win."""
    return outcome.helped or helped == "solver"


def ending(
    outcome: Outcome, players: Sequence[Player], helped: str, own: Collection[int] | None = None
) -> Ending:
    """Word an outcome for those who hold the `own` seats: by default, for all the people."""
    if own is None:
        own = [seat for seat, player in enumerate(players) if not player.bot]
    message = one_line(outcome.message, 400)
    if by_solver(outcome, helped):
        headline = "Finished by the solver"
        return Ending("By the solver", headline, f"{headline}. {message}".strip(), Role.MUTED)
    won = any(seat in own for seat in outcome.winners)
    if len(players) == 1:
        word, headline = ("Solved", "Well done!") if outcome.winners else ("Ended", "Game over")
        sentence = message or ("Won!" if outcome.winners else "The match is over.")
        headline = message if 0 < len(message) <= _LONGEST_HEADLINE else headline
        return Ending(word, headline, sentence, Role.GOOD if outcome.winners else Role.MUTED, won)
    if not outcome.winners:
        return Ending("Draw", "A draw", message or "The match is over.", Role.MUTED)
    names = " and ".join(one_line(players[seat].name) for seat in outcome.winners)
    sentence = f"{names} won. {message}".strip()
    if len(own) != 1:
        return Ending(f"{names} won", f"{names} won", sentence, Role.GOOD, won)
    if won:
        return Ending("Won", "You won!", sentence, Role.GOOD, won)
    return Ending("Lost", f"{names} won", sentence, Role.BAD)
