"""What a recovery got back and what it did not, as facts and in words."""

from attrs import frozen

from ludolog.base.words import counted
from ludolog.matches import assets

ROOM = "room/"
"""How the name of a room's stream begins."""
_TEXTS = {
    "lost": "lost",
    "cut": "cut short: {} left",
    "maybe-cut": "may be cut short: {} left",
    "unreadable": "kept, but this Ludolog cannot list it",
    "facts": "its name and other local facts may be lost",
    "recent-facts": "its name and other local facts are as of a backup",
    "strikes": "a strike from the scores, or help on a copy, may be forgotten",
    "rank": "now unranked, since it may have been imported or helped",
}


@frozen
class Loss:
    """One thing that did not come back. A match may have several."""

    id: str
    """A match's id, or the name of a room's or an asset's stream."""
    kind: str
    """A key of `_TEXTS`."""
    about: str = ""
    """Its name or game, and the day on which it began, as far as those are known."""
    kept: int = 0
    had: int = 0
    """Its events before the damage, or 0 if that is unknown."""

    @property
    def text(self) -> str:
        kept = f"{self.kept:,} of {self.had:,} events" if self.had else counted(self.kept, "event")
        return _TEXTS.get(self.kind, self.kind).format(kept)


@frozen
class Report:
    kept: str
    """Where the damaged file is."""
    matches: int
    """How many the new file lists."""
    from_backups: int
    """How many of those needed a rolling backup."""
    losses: tuple[Loss, ...]
    untraced: bool
    """Whether more may be gone, of which not even an id is left."""

    @property
    def complete(self) -> bool:
        return not (self.losses or self.untraced)

    @property
    def text(self) -> str:
        backups = f", {self.from_backups:,} with the help of a backup" if self.from_backups else ""
        saved = counted(self.matches, "match", "matches")
        return f"Recovered {saved}{backups}. The damaged file is kept as {self.kept}."

    @property
    def verdict(self) -> str:
        if self.complete:
            return "Nothing was lost."
        ids = {loss.id for loss in self.losses}
        rooms = sum(name.startswith(ROOM) for name in ids)
        kept = sum(name.startswith(assets.LIST) for name in ids)
        matches = len(ids) - rooms - kept
        harmed = [
            counted(matches, "match", "matches") if matches else "",
            counted(rooms, "room") if rooms else "",
            "your collections or photos" if kept else "",
        ]
        named = f"The damage touched {' and '.join(filter(None, harmed))}. " if ids else ""
        unnamed = "Too little is left to tell which other matches, names or moves are missing. "
        advice = "If you have a backup of your own, restore it now."
        return f"{named}{unnamed if self.untraced else ''}{advice}"
