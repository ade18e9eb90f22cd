"""Commands that look at matches and write nothing."""

import re
from typing import Annotated, Any

import typer

from ludolog.api import CHANCE, Game, Review
from ludolog.base.words import clock_text, counted, harmless, joined, one_line
from ludolog.cli.arguments import At, Json, MatchId, Seat
from ludolog.cli.output import print_json, print_table, progress_line, tell
from ludolog.host import Host
from ludolog.matches.record import moment
from ludolog.matches.summary import Summary
from ludolog.present.captions import standing


def show(
    match: MatchId,
    at: At = None,
    seat: Seat = None,
    json: Json = False,
) -> None:
    """Print a match's board and figures."""
    with Host() as host:
        opened = host.open(match)
    rules, record, header = opened.rules, opened.record, opened.header
    position = opened.cursor if at is None else record.after(at)
    current = position is opened.cursor
    viewer = opened.viewer if seat is None else seat
    view, scene = opened.view(viewer, position), opened.scene(viewer, position)
    clock = record.last.clock if current else position.clock
    outcome = opened.outcome if current else None
    if json:
        # A game of API version 1 has no keys, and scripts rely on those that its labels gave.
        stats = {f.key or re.sub(r"\W+", "_", f.label.lower()): f.value for f in scene.figures}
        if rules.can(Game.stats):
            stats = rules.plain(rules.call(Game.stats, view, opened.tally_at(position)))
        print_json(
            {
                "match": opened.id,
                "game": header.game,
                "moves": position.depth,
                "events": record.last.seq + 1,
                "finished": outcome is not None,
                "position": rules.position(view),
                "stats": {"seconds": clock / 1000, **stats},
                "winners": outcome and list(outcome.winners),
                "ranked": not opened.unranked,
                "unranked": opened.unranked or None,
                "deal": opened.deal_number,
            }
        )
        return
    title = [rules.info.title, one_line(header.label), f"move {position.depth}"]
    figures = [f"{figure.label} {figure.value}" for figure in scene.figures]
    lines = [
        joined(*title),
        rules.diagram(view),
        " · ".join([*figures, f"Time {clock_text(clock)}"]),
        one_line(opened.ending.sentence if opened.ending and current else scene.message, 400),
        "" if opened.deal_number is None else f"Deal {opened.deal_number}",
        standing(opened),
        *(
            f"Bookmark at move {record.positions[seq].depth}: {one_line(name)}"
            for seq, name in record.bookmarks.items()
        ),
    ]
    print(harmless("\n".join(filter(None, lines))))


def history(match: MatchId, seat: Seat = None) -> None:
    """Print the current line in words, with its branches and the game's review."""
    with Host() as host:
        opened = host.open(match)
    viewer = opened.viewer if seat is None else seat
    line = opened.cursor.line()
    review = Review("", ())
    if opened.reviewable and len(line) > 1:
        with progress_line() as progress:
            played = opened.played(opened.cursor, viewer)
            review = opened.rules.slow(Game.review, played, progress=progress)
    rows: list[tuple[object, ...]] = []
    for position in line:
        who = "" if position.seat == CHANCE else opened.players[position.seat].name
        remark = review.remarks.get(position.depth)
        words = opened.describe(position, viewer)
        rows.append(
            (position.depth, clock_text(position.clock), who, words, remark.text if remark else "")
        )
        for child in position.children:
            if position is opened.cursor or child is not position.next:
                tip = child.tip()
                size = counted(tip.depth - position.depth, "move")
                rows.append(("", "", "", f"Another line: {size}, to event {tip.seq}", ""))
    print_table(rows)
    if review.summary:
        print(harmless(review.summary))


def list_matches(
    game: Annotated[str | None, typer.Option(metavar="ID", help="Only this game's.")] = None,
    archived: Annotated[bool, typer.Option("--archived", help="Only archived ones.")] = False,
    json: Json = False,
) -> None:
    """List matches, the last played first."""
    with Host() as host:
        found = host.library.summaries(game=game, archived=archived)
    if json:
        print_json([_as_json(match) for match in found])
    elif found:
        heads = ("Match", "Game", "State", "Moves", "Time", "Played", "Name")
        print_table([heads, *map(_as_row, found)])
    elif not archived:
        tell("No matches yet. `ludolog new GAME` starts one.")


def _as_row(match: Summary) -> tuple[object, ...]:
    return (
        match.id,
        joined(match.header.title, match.header.label),
        "open" if match.outcome is None else "finished",
        match.moves,
        clock_text(match.clock),
        f"{moment(match.updated):%Y-%m-%d %H:%M}",
        match.name,
    )


def _as_json(match: Summary) -> dict[str, Any]:
    return {
        "match": match.id,
        "game": match.header.game,
        "options": match.header.options,
        "name": match.name,
        "moves": match.moves,
        "events": match.events,
        "finished": match.outcome is not None,
        "ranked": not match.unranked,
        "unranked": match.unranked or None,
        "archived": match.archived,
        "seconds": match.clock / 1000,
        "started": match.started,
        "updated": match.updated,
    }


COMMANDS = {"show": show, "history": history, "list": list_matches}
