"""The `html` format: one file that holds the scenes as SVG, and a small player for them.

Scenes repeat almost all of their nodes. So every value goes into one pool, and is named by its
index there: a node, a run of nodes, a board and a frame. `player.js` reads them back.
"""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from ludolog.api import REFEREE, Board, LudologError, Node, Paint, Role, Scene, Sound
from ludolog.base.progress import Progress
from ludolog.base.words import one_line
from ludolog.drawing.images import ImageFile
from ludolog.drawing.layout import WAYS, arranged, outlines
from ludolog.drawing.runs import isolated
from ludolog.drawing.sounds import wave_file
from ludolog.drawing.svg import definition, hex_colour, images_of, markup, placed
from ludolog.exports.showing import Showing
from ludolog.exports.svg import picture
from ludolog.matches.pace import pause_before
from ludolog.matches.record import Position

MAX_MOVES = 20_000
"""Of one match, branches included."""
MAX_BYTES = 32 * 1024 * 1024

_SIDE = 500
_RUN = 16
_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class Page:
    def __init__(self, dark: bool | None) -> None:
        self._dark = dark
        self.matches: list[str] = []
        self._pool: dict[str, int] = {}
        self._size = 0
        self._colours: dict[str, Paint] = {role.value: role for role in Role}
        self._drawn: dict[int, tuple[object, int]] = {}
        """A node's index by the id of its shapes, which are held so that the id stays theirs."""
        self._images: dict[str, ImageFile] = {}
        self._sounds: dict[Sound, int] = {}
        self._title = self._still = ""

    def add(self, showing: Showing, progress: Progress) -> list[str]:
        """Add a match, with its branches if there is room."""
        playback, notes = showing.playback, []
        record, line = playback.record, showing.end.line()
        positions = list(record.positions.values())
        if len(positions) > MAX_MOVES + 1:
            if showing.end.depth > MAX_MOVES:
                raise LudologError(
                    f"A page holds at most {MAX_MOVES:,} moves of a match, and this one has "
                    f"{showing.end.depth:,}. The other formats take any length."
                )
            positions = line
            notes.append(f"The page has only one line of {playback.id}: all would be too long.")
        index = {position: number for number, position in enumerate(positions)}
        views: list[list[int]] = [[] for _ in showing.viewers]
        sounds: list[list[int]] = [[] for _ in showing.viewers]
        for number, position in enumerate(positions):
            progress(number / len(positions), "Drawing")
            for viewer, frames, heard in zip(showing.viewers, views, sounds, strict=True):
                sound = showing.sound(position, viewer)
                heard.append(self._sounds.setdefault(sound, len(self._sounds)) if sound else -1)
                frames.append(self._frame(showing, position, viewer))
            self.check_size()
        still = self._still or picture(showing, self._images)
        match = {
            "title": showing.title,
            "subtitle": isolated(showing.subtitle),
            "parents": [index[p.parent] if p.parent else -1 for p in positions],
            "next": [index.get(p.next, -1) if p.next else -1 for p in positions],
            "clocks": [showing.clock(position) for position in positions],
            "pauses": [round(pause_before(position) * 1000) for position in positions],
            "bookmarks": {
                index[record.positions[seq]]: one_line(name)
                for seq, name in record.bookmarks.items()
                if record.positions[seq] in index
            },
            "end": index.get(playback.cursor, index[showing.end]),
            "start": index[showing.end] if showing.chosen else 0,
            "viewers": [_viewer_name(showing, viewer) for viewer in showing.viewers],
            "frames": views,
            "sounds": sounds,
        }
        self.matches.append(_json(match))
        self._size += len(self.matches[-1])
        self._title, self._still = f"{showing.title} · {showing.subtitle}", still
        return notes

    def check_size(self) -> None:
        if self._size + sum(len(it.data) for it in self._images.values()) * 4 // 3 > MAX_BYTES:
            raise LudologError(
                f"The page would be over the limit of {MAX_BYTES >> 20} MiB. "
                "Write a page for each match to a .zip file, or take another format."
            )

    def text(self) -> str:
        script, count = _script(), len(self.matches)
        matches, pool = ",".join(self.matches), ",".join(self._pool)
        waves = _json([b64encode(wave_file(sound)).decode() for sound in self._sounds])
        data = f'{{"matches":[{matches}],"pool":[{pool}],"waves":{waves}}}'
        return Template(_asset("page.html")).substitute(
            title=escape(isolated(self._title) if count == 1 else f"{count:,} matches"),
            digest=b64encode(sha256(script.encode()).digest()).decode(),
            style=self._theme() + _asset("page.css"),
            still=self._still,
            images="".join(map(definition, self._images.values())),
            # With no "<" in it, nothing in the data can end its element.
            data=data.replace("<", "\\u003c"),
            script=script,
        )

    def _frame(self, showing: Showing, position: Position, viewer: int) -> int:
        scene = showing.scene(position, viewer)
        return self._pooled(
            [
                showing.playback.rules.guard("scene", self._boards, scene),
                self._pooled(showing.figures(scene)),
                self._pooled(isolated(showing.words(position, viewer))),
                isolated(showing.ending(position)),
                showing.playback.rules.guard("scene", self._layouts, scene),
            ]
        )

    def _boards(self, scene: Scene) -> list[int]:
        return [self._board(board) for board in scene.boards]

    def _layouts(self, scene: Scene) -> int:
        """The player takes whichever of these makes the first board larger in its window."""
        ways = (arranged(outlines(scene.boards), _SIDE, way) for way in WAYS)
        return self._pooled(
            [
                [round(width), round(height), [[round(n, 1) for n in place] for place in places]]
                for places, width, height in ways
            ]
        )

    def _board(self, board: Board) -> int:
        scale = _SIDE / max(board.width, board.height)
        nodes = [self._node(node, scale) for node in board.nodes]
        runs = [self._pooled(nodes[start : start + _RUN]) for start in range(0, len(nodes), _RUN)]
        size = [max(round(length * scale), 1) for length in (board.width, board.height)]
        return self._pooled([self._pooled([board.key, one_line(board.title), *size]), runs])

    def _node(self, node: Node, scale: float) -> int:
        x, y, shapes = placed(node, scale)
        if (known := self._drawn.get(id(shapes))) is None:
            if len(self._drawn) > 10_000:
                self._drawn.clear()
            self._images |= images_of(shapes)
            drawing = self._pooled("".join(markup(shape, self._colour) for shape in shapes))
            known = shapes, self._pooled([node.key, x, y, drawing])
            if shapes:  # All empty tuples are one object.
                self._drawn[id(shapes)] = known
        return known[1]

    def _pooled(self, value: Any) -> int:
        text = _json(value)
        if text not in self._pool:
            self._pool[text] = len(self._pool)
            self._size += len(text.encode()) + 5 * text.count("<") + 1
        return self._pool[text]

    def _colour(self, paint: Paint) -> str:
        both = "".join(hex_colour(paint, dark)[1:] for dark in (False, True))
        name = paint.value if isinstance(paint, Role) else f"c{both}"
        self._colours.setdefault(name, paint)
        return f"var(--{name})"

    def _theme(self) -> str:
        def rule(dark: bool) -> str:
            values = (f"--{name}:{hex_colour(p, dark)}" for name, p in self._colours.items())
            return f":root{{color-scheme:{'dark' if dark else 'light'};{';'.join(values)}}}\n"

        if self._dark is not None:
            return rule(self._dark)
        return f"{rule(False)}@media (prefers-color-scheme:dark){{{rule(True)}}}\n"


def _viewer_name(showing: Showing, viewer: int) -> str:
    if viewer < 0:
        return "All revealed" if viewer == REFEREE else "Spectator"
    return f"As {showing.names[viewer]}"


def _script() -> str:
    """A lone file cannot import, so the imported modules take the place of those lines."""
    shared = (files("ludolog.drawing") / name for name in ("speaker.js", "scene.js"))
    modules = "".join(module.read_text("utf-8") for module in shared)
    return modules + _asset("player.js").partition('from "./scene.js";\n')[2]


def _asset(name: str) -> str:
    return files("ludolog.exports").joinpath(name).read_text("utf-8")
