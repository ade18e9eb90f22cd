"""All that a script needs to list, step through, play and export matches, here or in a room.

Of these classes, only the members that docs/scripting.md names are public.
"""

from ludolog.engine.rules import Rules
from ludolog.exports import Export
from ludolog.host import Host
from ludolog.matches.library import Library
from ludolog.matches.match import Match
from ludolog.matches.record import Header, Position
from ludolog.matches.summary import Summary
from ludolog.network.client import Client, Plan
from ludolog.network.client.remote import RemoteMatch
from ludolog.network.client.tickets import Ticket

__all__ = [
    "Client",
    "Export",
    "Header",
    "Host",
    "Library",
    "Match",
    "Plan",
    "Position",
    "RemoteMatch",
    "Rules",
    "Summary",
    "Ticket",
]
