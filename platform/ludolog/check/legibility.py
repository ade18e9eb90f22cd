"""Finds the texts that a player could not read: a glyph that no font has, or a lost colour."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ludolog.api import (
    Board,
    Circle,
    Colour,
    Control,
    Group,
    Image,
    Info,
    Numbers,
    Paint,
    Polygon,
    Rect,
    Role,
    Scene,
    Text,
)
from ludolog.drawing.fonts import characters
from ludolog.drawing.runs import runs
from ludolog.drawing.shapes import bounds, walk
from ludolog.drawing.theme import rgb

_LEAST_CONTRAST = 48
"""Of 255, in the channel that differs most."""


def texts_of_info(info: Info) -> Iterator[str]:
    yield from (info.title, info.tagline, *info.shortcuts, *info.help.splitlines())
    for option in (*info.options, *info.preferences):
        choices = option.choices
        yield option.label
        yield from [choices.label] if isinstance(choices, Numbers) else map(str, choices.values())


def texts_of_controls(controls: Iterable[Control]) -> Iterator[str]:
    return (text for control in controls for text in (control.label, control.note))


def texts_of_scene(scene: Scene) -> Iterator[str]:
    yield from (scene.message, *texts_of_controls(scene.controls))
    yield from (text for figure in scene.figures for text in (figure.label, str(figure.value)))
    for board in scene.boards:
        yield board.title
        yield from (node.text for node, *_ in walk(board.nodes) if isinstance(node, Text))


def missing_glyphs(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each character that would be drawn as an empty box, and what to mend."""
    for text in texts:
        for glyph in "" if text.isascii() else _missing(text):
            said = f"The app's fonts cannot draw {glyph!r} (U+{ord(glyph):04X}), in {text!r:.60}."
            yield glyph, f"{said} Use another character, a control's icon, shapes or an Image."


@lru_cache(maxsize=1024)
def _missing(text: str) -> str:
    lacking = (it for run in runs(text) for it in run.text if ord(it) not in characters(run.font))
    return "".join(glyph for glyph in lacking if not glyph.isspace())


def lost_colours(board: Board) -> Iterator[str]:
    """Yield what to mend where a fixed colour meets one of the theme, and only one theme suits."""
    under: list[tuple[Rect | Circle | Polygon | Image, float, float]] = []
    placed = [item for item in walk(board.nodes) if not isinstance(item[0], Group)]
    if not any(isinstance(getattr(node, "fill", None), Colour) for node, *_ in placed):
        return
    for node, x, y, opacity in placed:
        if isinstance(node, Rect | Circle | Polygon | Image):
            if opacity > 0.5 and getattr(node, "fill", True):
                under.append((node, x, y))
        elif isinstance(node, Text) and node.text.strip() and opacity > 0.5:
            ground = _ground(under, x + node.x, y + node.y)
            if ground and isinstance(ground, Colour) != isinstance(node.fill, Colour):
                for dark in (dark for dark in (False, True) if _alike(node.fill, ground, dark)):
                    yield (
                        f"In the {'dark' if dark else 'light'} theme, the text {node.key!r} has "
                        "nearly the colour of what is under it. Make both a Colour, or both a Role."
                    )


def _ground(
    under: list[tuple[Rect | Circle | Polygon | Image, float, float]], x: float, y: float
) -> Paint | None:
    """Return the paint at a point, or `None` where that is a picture."""
    for node, left, top in reversed(under):
        if (box := bounds(node)) and box[0] <= x - left <= box[2] and box[1] <= y - top <= box[3]:
            return None if isinstance(node, Image) else node.fill
    return Role.BACKGROUND


def _alike(one: Paint, other: Paint, dark: bool) -> bool:
    channels = zip(rgb(one, dark), rgb(other, dark), strict=True)
    return all(abs(ours - theirs) < _LEAST_CONTRAST for ours, theirs in channels)
