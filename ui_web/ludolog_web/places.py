"""Where the parts of Play and Replay go. The plans are those of every front end.

The lengths of texts are estimated, a little generously, which spares a page a round trip.
"""

from functools import lru_cache, partial
from textwrap import wrap
from typing import Any

from attrs import asdict

from ludolog.drawing.layout import BUTTON, outlines
from ludolog.present.boards import play_layout, replay_layout
from ludolog.present.boards.models import Play, Replay
from ludolog.present.models import Heading

_LETTER = 0.5
"""The width of a letter, as a share of the font's size."""
_TEXT_SIZES = 15, 13, 12
_ROOMY = 260


def of_play(play: Play, width: float, height: float) -> dict[str, Any]:
    message = play.message
    words = message.text, bool(message.stop), bool(message.meter)
    needs = play_layout.Needs(
        boards=outlines(play.boards),
        tools=len(play.tools),
        keys=len(play.keys),
        primaries=len(play.primaries),
        header=_header_width(play.heading),
        message=partial(_message_height, *words),
        clue=message.clue or bool(message.stop),
        brief=message.brief or message.clue,
        pinned=play.pinned,
        moves=play.moves,
    )
    return _plan(width, height, needs, words)


def of_replay(replay: Replay, width: float, height: float, pane: int) -> dict[str, Any]:
    shapes, header = outlines(replay.boards), _header_width(replay.heading)
    places = replay_layout.plan(width, height, shapes, header, replay.review is not None, pane)
    icon, label = replay_layout.PANES[places.next_pane]
    return {**asdict(places, recurse=False), "next_pane": {"icon": icon, "label": label}}


@lru_cache(maxsize=256)
def _plan(
    width: float, height: float, needs: play_layout.Needs, words: tuple[str, bool, bool]
) -> dict[str, Any]:
    """`words` tell the plans of two messages apart, which `needs` do not."""
    places = play_layout.plan(width, height, needs)
    room = places.message
    size = next((it for it in _TEXT_SIZES if needs.message(room.width, it) <= room.height), 12)
    marked = _has_icon(words[0], room.width)
    return {**asdict(places, recurse=False), "text_size": size, "marked": marked}


def _has_icon(text: str, width: float) -> bool:
    return width >= _ROOMY and len(text) * 3 < width


def _message_height(text: str, stop: bool, meter: bool, width: float, size: int) -> float:
    if not text:
        return 0
    room = width - (60 if _has_icon(text, width) else 24) - 88 * stop
    letters = max(int(room / (size * _LETTER)), 4)
    lines = sum(len(wrap(line, letters)) or 1 for line in text[:2000].splitlines())
    return lines * size * 1.25 + 12 * meter + (24 if size > 13 else 8)


def _header_width(heading: Heading) -> float:
    """Short numbers all count alike, so that the layout holds still as they change."""
    columns = (
        min(max(len(str(it.label)) * 12, max(len(str(it.value)), 5) * 19) * _LETTER, 150) + 14
        for it in heading.figures
    )
    return BUTTON * (1 + len(heading.actions)) + 96 + sum(columns)
