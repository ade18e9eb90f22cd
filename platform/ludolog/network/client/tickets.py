"""What a player needs to take a seat again, kept in files apart from the log."""

import json
import re
import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from attrs import evolve, field, frozen, validators

from ludolog.api import LudologError, read_text
from ludolog.base import payloads
from ludolog.base.files import writing
from ludolog.base.folders import Folders
from ludolog.base.words import one_line
from ludolog.network import protocol
from ludolog.network.addresses import url_of
from ludolog.network.limits import Limits


def _code(text: str) -> str:
    code = re.sub(r"[\s-]", "", text).upper()
    if code and not protocol.CODE.fullmatch(code):
        raise LudologError(
            f"{text!r:.30} is not a room's code: that has six letters and digits, and never "
            "0, 1, I, L or O."
        )
    return code


@frozen
class Ticket:
    """A claim to a place in a room. Making one checks what a user typed.

    `code` is empty until the room is made, and `title` until the ticket has been let in.
    `hosted` says that the server ran in this app.
    """

    url: str = field(converter=url_of)
    code: str = field(converter=_code)
    name: str
    spectator: bool = False
    hosted: bool = field(default=False, kw_only=True)
    title: str = field(default="", kw_only=True)
    token: str = field(
        factory=lambda: secrets.token_urlsafe(32),
        validator=validators.matches_re(protocol.TOKEN),
        kw_only=True,
        repr=False,
    )

    @property
    def address(self) -> str:
        return self.url.removeprefix("ws://")


def for_joining(
    folders: Folders, address: str, code: str, name: str, spectator: bool = False
) -> Ticket:
    """Return the ticket that this name already has for a room, or else a new one."""
    new = Ticket(address, code, one_line(name, protocol.MAX_NAME), spectator)
    if not new.code:
        raise LudologError("Enter the room's code, which the host's screen shows.")
    same = (old for old in kept(folders) if evolve(old, token=new.token, title="") == new)
    return next(same, new)


def kept(folders: Folders) -> list[Ticket]:
    """Return the tickets that can be read and whose rooms may still be open, the newest first."""
    found = []
    for path in (folders.data / "rooms").glob("*.json"):
        with suppress(LudologError, OSError, ValueError, RecursionError):
            if (age := time.time() - path.stat().st_mtime) < Limits().room_life:
                found.append((age, payloads.typed(json.loads(read_text(path)), Ticket)))
    return [ticket for _, ticket in sorted(found, key=lambda pair: pair[0])]


def keep(folders: Folders, ticket: Ticket) -> None:
    path = _path(folders, ticket)
    with suppress(OSError):  # `writing` then names the cause.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with writing(path, overwrite=True) as file:
        file.write(json.dumps(payloads.plain(ticket)).encode() + b"\n")


def discard(folders: Folders, ticket: Ticket) -> None:
    with suppress(OSError):
        _path(folders, ticket).unlink()


def _path(folders: Folders, ticket: Ticket) -> Path:
    return folders.data / "rooms" / f"{sha256(ticket.token.encode()).hexdigest()[:12]}.json"
