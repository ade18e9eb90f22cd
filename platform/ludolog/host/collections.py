"""Collections: the puzzles of a file, kept in the log, and how far the player has come in them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any, Literal, NamedTuple

from attrs import evolve, frozen

from ludolog.api import BadPuzzle, LudologError, Options, Outcome, Puzzle
from ludolog.base import payloads
from ludolog.base.progress import Progress
from ludolog.base.words import MAX_NAME, joined, one_line
from ludolog.engine.dealing import Deal, deal_puzzle, usual_answers
from ludolog.engine.rules import Rules
from ludolog.host import Host
from ludolog.matches.assets import Asset, Assets
from ludolog.matches.outcomes import by_solver

KIND = "collection"
PART = 100
"""The puzzles in one event. Only those in sight are read."""


class Attempt(NamedTuple):
    """The match that stands for a puzzle: its best solve, or else the last that is open."""

    state: Literal["solved", "open", "failed"]
    match: str
    clock: int
    helped: bool


class Next(NamedTuple):
    play: Deal | str
    """A deal to begin, or the id of a match to resume."""
    notes: list[str]


@frozen
class _Stored:
    setup: Any
    options: dict[str, bool | int | str]
    title: str = ""
    note: str = ""
    asks: tuple[str, ...] = ()


@frozen
class Collection:
    """Its puzzles are numbered from 1."""

    asset: Asset
    name: str
    game: str
    count: int
    attempts: Mapping[int, Attempt]

    @property
    def id(self) -> str:
        return self.asset.id

    @property
    def solved(self) -> int:
        return sum(attempt.state == "solved" for attempt in self.attempts.values())

    def unsolved(self, after: int = 0) -> Iterator[int]:
        """Yield the numbers that are left to solve, from after one of them and round again."""
        for number in chain(range(after + 1, self.count + 1), range(1, after + 1)):
            if number not in self.attempts or self.attempts[number].state != "solved":
                yield number


def listed(host: Host) -> list[Collection]:
    """Return the collections, by name. Two homes may have given one name to different ones."""
    assets = [it for it in reversed(Assets(host.library).listed(KIND)) if _is_sound(it)]
    attempts = _attempts(host) if assets else {}
    found: dict[str, Collection] = {}
    for asset in assets:
        name = _unused(one_line(str(asset.facts["name"])), found)
        game, total = one_line(str(asset.facts["game"])), int(asset.facts["puzzles"])
        own = {n: it for n, it in attempts.get(asset.id, {}).items() if 0 < n <= total}
        found[name.casefold()] = Collection(asset, name, game, total, own)
    return [found[name] for name in sorted(found)]


def with_id(host: Host, id: str) -> Collection | None:
    return next((it for it in listed(host) if it.id == id), None)


def named(host: Host, name: str) -> Collection:
    for collection in listed(host):
        if collection.name.casefold() == one_line(name).casefold():
            return collection
    raise LudologError(f"There is no collection {name!r:.90}. `ludolog collections list` has them.")


def add(
    host: Host,
    rules: Rules,
    puzzles: Sequence[Puzzle],
    name: str,
    progress: Progress | None = None,
) -> Collection:
    """Keep puzzles. If they are kept already, that collection is the answer, under its own name."""

    def parts() -> Iterator[dict[str, Any]]:
        for start in range(0, len(puzzles), PART):
            if progress:
                progress(start / len(puzzles), "Keeping the puzzles")
            stored = [_plain(rules, puzzle) for puzzle in puzzles[start : start + PART]]
            yield {"game": rules.info.id, "rules": rules.info.rules_version, "puzzles": stored}

    content, assets = [*parts()], Assets(host.library)
    with host.library.transaction():
        known = listed(host)
        name = _unused(one_line(name) or "Puzzles", {it.name.casefold(): it for it in known})
        asset = assets.add(KIND, content, name=name, game=rules.info.id, puzzles=len(puzzles))
        for old in known:
            if old.id == asset.id:
                assets.change(old.asset)
    return next(it for it in listed(host) if it.id == asset.id)


def rename(host: Host, collection: Collection, name: str) -> Collection:
    if not (name := one_line(name)):
        raise LudologError("A collection needs a name.")
    if any(it.name.casefold() == name.casefold() and it.id != collection.id for it in listed(host)):
        raise LudologError(f"Another collection is called {name!r}.")
    asset = collection.asset
    Assets(host.library).change(evolve(asset, facts={**asset.facts, "name": name}))
    return named(host, name)


def remove(host: Host, collection: Collection) -> None:
    """Take it off the list. Its matches stay, and count again if its file is opened again."""
    Assets(host.library).change(evolve(collection.asset, removed=True))


def part_with(host: Host, collection: Collection, number: int) -> dict[int, Puzzle]:
    """Return a puzzle and those that are stored with it, by their numbers."""
    rules, part = host.rules(collection.game), (number - 1) // PART
    data = Assets(host.library).part(collection.asset, part)
    try:
        stored: list[_Stored] = payloads.typed(data["puzzles"], list[_Stored])
        found = {
            n: Puzzle(
                rules.unpack("setup", it.setup, data["rules"]),
                it.options,
                title=it.title,
                note=it.note,
                asks=it.asks,
            )
            for n, it in enumerate(stored, part * PART + 1)
        }
        return found | {number: found[number]}
    except (ValueError, TypeError, KeyError) as error:
        raise LudologError(
            f"Puzzle {number:,} of {collection.name} cannot be read. Open the collection's file "
            "again, or restore a backup."
        ) from error


def puzzles(host: Host, collection: Collection, numbers: range) -> dict[int, Puzzle]:
    found: dict[int, Puzzle] = {}
    for number in numbers:
        found |= {} if number in found else part_with(host, collection, number)
    return {number: found[number] for number in numbers}


def next_up(
    host: Host, collection: Collection, after: int = 0, progress: Progress | None = None
) -> Next:
    """Find the next unsolved puzzle. One that its game refuses is passed over, with a note."""
    rules, notes, known = host.rules(collection.game), list[str](), dict[int, Puzzle]()
    for number in collection.unsolved(after):
        if (attempt := collection.attempts.get(number)) and attempt.state == "open":
            return Next(attempt.match, notes)
        known = known if number in known else part_with(host, collection, number)
        try:
            return Next(deal_of(rules, collection, number, known[number], None, progress), notes)
        except BadPuzzle as error:
            notes.append(f"Puzzle {number:,} is passed over. {error}")
        if progress:
            progress(None, notes[-1])
    done = "No puzzle of {} is left that can be played." if notes else "All of {} is solved."
    raise LudologError(" ".join([done.format(collection.name), *notes[:1]]))


def deal_of(
    rules: Rules,
    collection: Collection,
    number: int,
    puzzle: Puzzle,
    answers: Options | None = None,
    progress: Progress | None = None,
) -> Deal:
    """Deal a collection's puzzle. What it asks and `answers` lacks takes its default."""
    title = joined(collection.name[: MAX_NAME // 2], puzzle.title or f"Puzzle {number:,}")
    titled = evolve(puzzle, title=title)
    dealt = deal_puzzle(
        rules, titled, {**usual_answers(rules, puzzle), **(answers or {})}, progress=progress
    )
    return evolve(dealt, collection=collection.id, puzzle=number)


def _plain(rules: Rules, puzzle: Puzzle) -> dict[str, Any]:
    more = {"title": puzzle.title, "note": puzzle.note, "asks": [*puzzle.asks]}
    stated = {name: value for name, value in more.items() if value}
    return {"setup": rules.plain(puzzle.setup), "options": {**puzzle.options}, **stated}


def _is_sound(asset: Asset) -> bool:
    kinds = [type(asset.facts.get(name)) for name in ("name", "game", "puzzles")]
    return kinds == [str, str, int] and 0 < int(asset.facts["puzzles"]) <= asset.parts * PART


def _unused(name: str, taken: Mapping[str, object]) -> str:
    numbered = (f"{name[: MAX_NAME - 6]} ({n})" for n in count(2))
    return next(it for it in chain([name], numbered) if it.casefold() not in taken)


def _attempts(host: Host) -> dict[str, dict[int, Attempt]]:
    """Read the rows as they are: a `Summary` of each would slow Home down after many solves."""
    found: dict[str, dict[int, Attempt]] = {}
    for row in reversed(host.library.rows(collected=True, source="")):
        header = json.loads(row["header"])
        attempt = Attempt(_state(row), row["id"], row["clock"], bool(row["helped"]))
        known = found.setdefault(header["collection"], {})
        number = header.get("puzzle", 0)
        known[number] = min(attempt, known.get(number, attempt), key=_merit)
    return found


def _state(row: Mapping[str, Any]) -> Literal["solved", "open", "failed"]:
    if not row["outcome"]:
        return "open"
    ended = json.loads(row["outcome"])
    outcome = Outcome(ended["winners"], helped=ended["helped"])
    return "solved" if outcome.winners and not by_solver(outcome, row["helped"]) else "failed"


def _merit(attempt: Attempt) -> tuple[int, bool, int]:
    if attempt.state == "solved":
        return 0, attempt.helped, attempt.clock
    return 1 + (attempt.state == "failed"), False, 0
