"""The `gif` format: the line as an animation, written a frame at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from attrs import evolve
from PIL import GifImagePlugin, Image, ImageChops

from ludolog import api
from ludolog.api import Board, Circle, Colour, Group, Heat, Node, Rect, Role, Scene, Text
from ludolog.base.progress import Progress
from ludolog.drawing.flat import Shape
from ludolog.drawing.images import pixels
from ludolog.drawing.shapes import walk
from ludolog.drawing.theme import Rgb, rgb
from ludolog.exports.picture import Sheet
from ludolog.exports.raster import Box, extent, overlap, paint
from ludolog.exports.showing import Showing
from ludolog.matches.record import Position

MAX_POSITIONS = 400
"""A longer line is shown by this many positions, evenly spread."""

_LENGTH = 24_000
"""The milliseconds that an animation aims to last."""
_FASTEST, _SLOWEST, _FIRST, _LAST = 80, 600, 1000, 3000
_GLIDE = (0.3, 0.65, 0.9)
_GLIDE_FRAME = 30
_CLEAR = 255
_MOST_FIXED = 96


def write_animation(showing: Showing, out: BinaryIO, progress: Progress) -> list[str]:
    line, sheet = showing.end.line(), Sheet(showing)
    shown = _spread(line, MAX_POSITIONS)
    whole = (0, 0, sheet.width, sheet.height)
    samples = []
    for position in _spread(line, 4):
        progress(0, "Drawing")
        shapes = sheet.shapes(position, showing.scene(position), showing.end.depth)
        samples += paint(shapes, [whole], showing.dark)
    fixed, sources = showing.playback.rules.guard("scene", _own_art, showing, shown, progress)
    if sources:
        samples.append(_side_by_side(sources, sheet))
    film = _Film(out, whole, _palette(samples, fixed, showing.dark), showing.dark)
    for shapes, duration in _frames(showing, sheet, shown, progress):
        film.add(shapes, duration)
    out.write(b";")
    if len(shown) == len(line):
        return []
    return [
        f"The animation of {showing.playback.id} shows {len(shown)} of {len(line):,} positions."
    ]


def _spread(line: list[Position], most: int) -> list[Position]:
    if len(line) <= most:
        return line
    return [line[index * (len(line) - 1) // (most - 1)] for index in range(most)]


def _frames(
    showing: Showing, sheet: Sheet, shown: list[Position], progress: Progress
) -> Iterator[tuple[list[Shape], int]]:
    pace = min(max(_LENGTH // len(shown) // 10 * 10, _FASTEST), _SLOWEST)
    glide = _GLIDE if pace >= _FASTEST + len(_GLIDE) * _GLIDE_FRAME else ()
    guard = showing.playback.rules.guard
    before: Scene | None = None
    for index, position in enumerate(shown):
        progress(index / len(shown), "Drawing")
        scene, duration = showing.scene(position), pace if before else _FIRST
        for share in glide if before else ():
            between = guard("scene", _between, before, scene, share)
            if between != scene:
                yield sheet.shapes(position, between, showing.end.depth), _GLIDE_FRAME
                duration -= _GLIDE_FRAME
        duration = _LAST if position is showing.end else duration
        yield sheet.shapes(position, scene, showing.end.depth), duration
        before = scene


def _between(before: Scene, after: Scene, share: float) -> Scene:
    """Return `after`, with each node that moved only part of the way there."""
    old = {(board.key, node.key): node for board in before.boards for node in board.nodes}

    def moved(board: Board, node: Node) -> Node:
        start = old.get((board.key, node.key))
        placed = (Group, Rect, Circle, Text, api.Image)
        if isinstance(node, placed) and isinstance(start, placed) and type(node) is type(start):
            x, y = start.x + (node.x - start.x) * share, start.y + (node.y - start.y) * share
            return node if (start.x, start.y) == (node.x, node.y) else evolve(node, x=x, y=y)
        return node

    boards = [evolve(b, nodes=[moved(b, node) for node in b.nodes]) for b in after.boards]
    return evolve(after, boards=boards)


def _own_art(
    showing: Showing, shown: list[Position], progress: Progress
) -> tuple[list[Colour], list[Path]]:
    """Return the commonest fixed colours of all positions, and their pictures."""
    colours, sources = Counter[Colour](), dict[Path, None]()
    for position in shown:
        progress(0, "Drawing")
        for node, *_ in walk(n for board in showing.scene(position).boards for n in board.nodes):
            for paint_of in (getattr(node, "fill", None), getattr(node, "stroke", None)):
                if isinstance(paint_of, Colour):
                    colours[paint_of] += 1
            if isinstance(node, api.Image):
                sources[node.source] = None
    return [colour for colour, _ in colours.most_common(_MOST_FIXED)], list(sources)


def _side_by_side(sources: list[Path], sheet: Sheet) -> Image.Image:
    """Return a sample of every picture, since the other samples may show none."""
    sample = Image.new("RGB", (sheet.width, sheet.height))
    width = max(sheet.width // len(sources), 1)
    for index, source in enumerate(sources):
        sample.paste(pixels(source, width, sheet.height).convert("RGBA"), (index * width, 0))
    return sample


def _palette(samples: Sequence[Image.Image], fixed: list[Colour], dark: bool) -> list[Rgb]:
    """Return the theme's and the game's own colours, and then those that the samples blend.

    Pillow looks colours up coarsely, so a blend close to a theme colour would take its place.
    """
    own = list(dict.fromkeys(rgb(colour, dark) for colour in (*Role, *fixed)))
    blends = [rgb(Heat(step / 23), dark) for step in range(24)]
    width, height = samples[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, height * index))
    found = strip.quantize(_CLEAR - len(own) - len(blends), Image.Quantize.FASTOCTREE)
    channels = found.getpalette() or []
    blends += zip(channels[::3], channels[1::3], channels[2::3], strict=True)

    def apart(blend: Rgb) -> bool:
        return all(max(abs(a - b) for a, b in zip(blend, c, strict=True)) > 6 for c in own)

    return [*own, *dict.fromkeys(filter(apart, blends))][:_CLEAR]


class _Film:
    """Paints only where shapes changed, and stores only the pixels that did."""

    def __init__(self, out: BinaryIO, whole: Box, colours: list[Rgb], dark: bool) -> None:
        self._out, self._whole, self._dark = out, whole, dark
        self._shapes: list[Shape] = []
        channels = [channel for colour in colours for channel in colour]
        self._palette = Image.new("P", whole[2:])
        self._palette.putpalette(channels)
        self._screen = Image.new("L", whole[2:], _CLEAR)
        """The palette index of each pixel so far."""
        first = self._palette.copy()
        first.putpalette(channels + [0] * (768 - len(channels)))
        out.writelines(GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})[0])

    def add(self, shapes: list[Shape], duration: int) -> None:
        screen = self._screen.copy()
        boxes = self._changed(shapes)
        for box, part in zip(boxes, paint(shapes, boxes, self._dark), strict=True):
            part = part.quantize(palette=self._palette, dither=Image.Dither.NONE)
            screen.paste(Image.frombytes("L", part.size, part.tobytes()), box)
        difference = ImageChops.difference(screen, self._screen)
        box = difference.getbbox() or (0, 0, 1, 1)
        frame = screen.crop(box)
        frame.paste(_CLEAR, mask=difference.crop(box).point([255] + [0] * 255))
        clear = {"transparency": _CLEAR} if self._shapes else {}
        data = GifImagePlugin.getdata(frame, box[:2], duration=duration, disposal=1, **clear)
        self._out.writelines(data)
        self._screen, self._shapes = screen, shapes

    def _changed(self, shapes: list[Shape]) -> list[Box]:
        old = {shape: index for index, shape in enumerate(self._shapes)}
        new = {shape: old.get(shape) for shape in shapes}
        kept = [index for index in new.values() if index is not None]
        if not old or kept != sorted(kept):
            return [self._whole]
        boxes: list[Box] = []
        for shape in set(old) ^ set(new):
            if box := overlap(extent(shape), self._whole):
                for other in [other for other in boxes if overlap(other, box)]:
                    boxes.remove(other)
                    left, top, right, bottom = zip(box, other, strict=True)
                    box = (min(left), min(top), max(right), max(bottom))
                boxes.append(box)
        return boxes
