"""The host's own errors."""

from ludolog.api import LudologError


class PluginError(LudologError):
    """A game raised, or broke the contract. The log is as it was."""

    what = ""
    """The fault alone, without the game's name."""
    returned_by = ""
    """The game's method, if the fault is the type of its result."""


class UnknownGame(LudologError):
    """No installed plugin has the game."""


class BadRecord(LudologError):
    """Events do not make up a match."""


class MatchChanged(LudologError):
    """Another program wrote to the match first. The match has caught up; the write is dropped."""


class DatabaseError(LudologError):
    """The database refused, and nothing was written."""


class DamagedDatabase(DatabaseError):
    """The database file cannot be read. `ludolog.host.recovery` replaces it."""
