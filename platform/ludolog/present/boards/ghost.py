"""How a match stands against its ghost."""

from ludolog.api import Role
from ludolog.base.words import clock_text
from ludolog.engine.ghost import Ghost
from ludolog.matches.match import Match
from ludolog.present.captions import run_of
from ludolog.present.models import Notice, Standing, Standings, Tone


def race(match: Match, ghost: Ghost) -> Standings:
    """Return the two runs side by side, as of the player's clock."""
    clock, won = match.clock.read(), bool(match.ending and match.ending.won)
    own, theirs = match.rules.progress(match.view(0)), ghost.progress(clock)
    mine = f"Solved, {clock_text(clock)}" if won else "" if own is None else f"{own:.0%}"
    over = clock >= ghost.clock
    detail = f"{theirs:.0%}" if ghost.percents else f"Takes {clock_text(ghost.clock)}"
    if over:
        detail = f"{'Solved' if ghost.won else 'Lost'}, {clock_text(ghost.clock)}"
    badge = (("ghost-outline", Role.MUTED),)
    lines = (
        Standing("You", mine, own, (), True, won),
        Standing(ghost.name or "Ghost", detail, theirs, badge, False, over and ghost.won),
    )
    return Standings("Against a ghost", lines)


def verdict(match: Match, ghost: Ghost) -> Notice:
    """Compare a finished match with its ghost, by the seconds that show."""
    lead = (ghost.clock // 1000 - match.clock.read() // 1000) * 1000
    if not (match.ending and match.ending.won):
        return Notice(run_of(ghost), "plain", icon="ghost-outline")
    said = f"You were {clock_text(abs(lead))} {'faster' if lead > 0 else 'slower'}."
    said = "You got further." if not ghost.won else said if lead else "A dead heat."
    tone: Tone = "good" if lead > 0 or not ghost.won else "plain"
    return Notice(f"{run_of(ghost)} {said}", tone, icon="ghost-outline")
