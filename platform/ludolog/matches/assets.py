"""What a user keeps in the log besides matches, such as a collection of puzzles.

An asset's content is a stream of parts, and its id is their hash. So it is stored once, and is the
same asset in every home. One more stream lists the assets, each as it was last changed.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

from attrs import evolve, field, frozen, validators

from ludolog.api import LudologError
from ludolog.base import payloads
from ludolog.base.errors import BadRecord
from ludolog.matches.library import Library
from ludolog.matches.stored import MAX_PAYLOAD, check_event
from ludolog_storage.chain import Event, canonical, checked, follow, now
from ludolog_storage.errors import BrokenChain

LIST = "assets"
STREAM = re.compile(rf"{LIST}(/[0-9a-f]{{16}})?")

Streams = dict[str, list[Event]]


@frozen(kw_only=True)
class Asset:
    id: str = field(validator=validators.matches_re("[0-9a-f]{16}"))
    kind: str
    parts: int
    facts: dict[str, int | str]
    """What a list shows of it, such as its name."""
    removed: bool = False
    changed: tuple[str, int] = ("", 0)
    """When, and a count that orders changes which the time alone would not."""

    @property
    def stream(self) -> str:
        return f"{LIST}/{self.id}"


class Assets:
    def __init__(self, library: Library) -> None:
        self._library = library

    def listed(self, kind: str) -> list[Asset]:
        """Return those of a kind that are not removed, the last changed first."""
        found = (it for it in self._all().values() if it.kind == kind and not it.removed)
        return sorted(found, key=_order, reverse=True)

    def add(self, kind: str, parts: Iterable[Mapping[str, Any]], **facts: int | str) -> Asset:
        """Store parts, unless they are here already, and list them with these facts."""
        texts = [canonical(part) for part in parts]
        if any(len(text) > MAX_PAYLOAD for text in texts):
            raise LudologError(f"A part of the {kind} is over {MAX_PAYLOAD >> 20} MiB.")
        asset = Asset(id=_id_of(kind, texts), kind=kind, parts=len(texts), facts=facts)
        with self._library.transaction():
            self._complete(asset, texts)
            return self.change(asset)

    def change(self, asset: Asset) -> Asset:
        """List an asset as it now is: with other facts, or removed."""
        with self._library.transaction():
            at, turn = self._all().get(asset.id, asset).changed
            asset = evolve(asset, changed=max((now(), 0), (at, turn + 1)))
            self._append(LIST, "listed", [payloads.plain(asset)])
        return asset

    def part(self, asset: Asset, number: int) -> Any:
        """Return a part's data, or `None` if damage has taken it."""
        event = next(self._library.events(asset.stream, number, number + 1), None)
        try:
            return event and json.loads(event.payload)
        except ValueError:
            return None

    def sound_streams(self, damaged: dict[str, str]) -> Streams:
        """Return the streams for a backup, and note what is wrong with each that is left out."""
        streams = {}
        for name in (LIST, *sorted(it.stream for it in self._all().values())):
            try:
                streams[name] = list(checked(self._library.events(name)))
            except BrokenChain as error:
                damaged[name] = str(error)
        return {name: events for name, events in streams.items() if events}

    def merge(self, streams: Streams) -> list[Asset]:
        """Take in another home's checked streams. Of two changes, the later one holds.

        Return the assets that are new, changed or mended here, and not removed.
        """
        own, news = self._all(), []
        for asset in _folded(streams.get(LIST, ())).values():
            texts = [event.payload for event in streams.get(asset.stream, ())]
            whole = _id_of(asset.kind, texts) == asset.id and len(texts) == asset.parts
            latest = max(asset, own.get(asset.id, asset), key=_order)
            mended = whole and not latest.removed and self._complete(asset, texts)
            if changed := latest != own.get(asset.id):
                self._append(LIST, "listed", [payloads.plain(latest)])
            news += [latest] if (mended or changed) and not latest.removed else []
        return news

    def _all(self) -> dict[str, Asset]:
        return _folded(self._library.events(LIST))

    def _complete(self, asset: Asset, texts: Sequence[str]) -> bool:
        missing = texts[self._library.log.length(asset.stream) :]
        self._append(asset.stream, "part", map(json.loads, missing))
        return bool(missing)

    def _append(self, stream: str, kind: str, data: Iterable[Any]) -> None:
        log = self._library.log
        last = log.event(stream, log.length(stream) - 1)
        if events := [last := follow(last, kind, payload) for payload in data]:
            log.append(stream, events)


def check(streams: Streams) -> None:
    """Raise `BadRecord` unless streams from a file are safe to merge."""
    for name, events in streams.items():
        try:
            if not STREAM.fullmatch(name):
                raise ValueError("that is no asset's name")
            for event in checked(events):
                check_event(event)
                if name == LIST:
                    payloads.typed(json.loads(event.payload), Asset)
        except (BrokenChain, ValueError, TypeError, RecursionError) as error:
            raise BadRecord(f"in {name!r:.40}, {error!s:.200}") from error


def _folded(events: Iterable[Event]) -> dict[str, Asset]:
    """A damaged entry is passed over, so that it costs no other asset."""
    found = {}
    for event in events:
        try:
            asset: Asset = payloads.typed(json.loads(event.payload), Asset)
        except ValueError:
            continue
        found[asset.id] = asset
    return found


def _order(asset: Asset) -> tuple[tuple[str, int], str]:
    return asset.changed, canonical(payloads.plain(asset))


def _id_of(kind: str, texts: Iterable[str]) -> str:
    return sha256("\n".join((kind, *texts)).encode()).hexdigest()[:16]
