"""A turn as it is seen and heard: the shells, each splash or blast, and then the sinking.

Times are in seconds from the move, and places are relative to the cell or the ship.
"""

from collections.abc import Iterator, Sequence
from math import cos, sin, tau

from ludolog.api import Circle, Colour, Effect, Node, Paint, Polygon, Pose, Sound
from ludolog_battleship.drawing import MARGIN
from ludolog_battleship.duel import sea, vessels
from ludolog_battleship.duel.rules import SIZE, Shot
from ludolog_battleship.duel.sea import FLAME, FOAM, GLOW, SOOT, SPARK
from ludolog_battleship.ships import Ship

_FLIGHT, _RELOAD, _IMPACT, _PAUSE, _SINKING = 0.36, 0.16, 0.5, 0.35, 0.5
_SMOKE = Colour("#4B4E57", "#7A7F8A")


def landing(number: int) -> float:
    """Return when a turn's shot lands. They count from 0."""
    return _FLIGHT + number * _RELOAD


def settling(shots: Sequence[Shot]) -> float:
    """Return when the ships that a turn's shots have sunk give way to their wrecks."""
    return landing(len(shots) - 1) + 2 * _PAUSE


def shell(shot: Shot, number: int, incoming: bool) -> tuple[Effect, ...]:
    """Fire a shot from the near edge of the sea, or from the far one if it is `incoming`."""
    x, y = sea.centre(shot.cell)
    gun = MARGIN + SIZE / 2 + 0.8 * (number - 2), MARGIN + (0 if incoming else SIZE)
    end = landing(number)
    ball = Circle("glow", 0, 0, 0.15, GLOW), Circle("core", 0, 0, 0.1, SPARK)
    trail = (Circle("puff", 0, 0, 0.11 - 0.02 * n, FOAM, opacity=0.7 - 0.15 * n) for n in range(4))
    way = gun[0] - x, gun[1] - y
    return (
        Effect(tuple(sea.sights("sights")), (Pose(0), Pose(end, scale=0.7))),
        *(Effect((puff,), _arc(*way, end + 0.014 * n)) for n, puff in enumerate(trail, 1)),
        Effect(ball, _arc(*way, end), sound=None if number else Sound.LAUNCH),
        *(_blast(end, Sound.BLAST) if shot.hit else _splash(end)),
    )


def _arc(x: float, y: float, end: float) -> tuple[Pose, ...]:
    """A shell that is higher up looks larger, and is drawn to one side of its course."""
    heights = ((step / 6, sin(tau * step / 12)) for step in range(7))
    return tuple(
        Pose(
            round(end - _FLIGHT * (1 - share), 3),
            x * (1 - share) + 0.1 * y * height,
            y * (1 - share),
            scale=0.8 + 0.9 * height,
        )
        for share, height in heights
    )


def _burst(start: float, seconds: float, size: float, x: float = 0, y: float = 0) -> list[Pose]:
    """Swell quickly, and then slowly while fading away."""
    return [
        Pose(start, x, y, scale=0.2 * size),
        Pose(start + 0.25 * seconds, x, y, scale=0.75 * size),
        Pose(start + seconds, x, y, scale=size, opacity=0),
    ]


def _spray(paint: Paint, count: int, size: float) -> tuple[Node, ...]:
    """Draw drops in a rough ring, one unit from their origin."""
    spots = ((tau * n / count + size * 9, 0.85 + 0.15 * sin(2.4 * n)) for n in range(count))
    return tuple(
        Circle(f"drop-{n}", far * cos(angle), far * sin(angle), size * far**3, paint)
        for n, (angle, far) in enumerate(spots)
    )


def _ring(paint: Paint) -> tuple[Node, ...]:
    return (Circle("ring", 0, 0, 1, stroke=paint, stroke_width=0.07),)


def _splash(start: float) -> Iterator[Effect]:
    yield Effect(_ring(FOAM), _burst(start, _IMPACT, 1), sound=Sound.SPLASH)
    yield Effect(_ring(FOAM), _burst(start + 0.12, _IMPACT - 0.12, 0.65))
    yield Effect(_spray(FOAM, 11, 0.09), _burst(start, 0.4, 0.85))
    yield Effect((Polygon("plume", sea.star(1, 12), FOAM),), _burst(start, 0.34, 0.62))


def _blast(start: float, sound: Sound | None = None, x: float = 0, y: float = 0) -> list[Effect]:
    fireball = (
        Polygon("flame", sea.star(1), FLAME),
        Polygon("glow", sea.star(0.74, 7, 1), GLOW),
        Circle("spark", 0, 0, 0.3, SPARK),
    )
    sizes = (0, 0.3), (0.08, 1), (0.18, 0.9), (0.36, 0.3)
    return [
        Effect(_spray(_SMOKE, 8, 0.5), _burst(start + 0.04, _IMPACT - 0.04, 0.8, x, y)),
        Effect(fireball, tuple(Pose(start + at, x, y, scale=it) for at, it in sizes), sound=sound),
        Effect(_spray(SOOT, 9, 0.05), _burst(start, 0.4, 1.35, x, y)),
    ]


def sinking(index: int, ship: Ship, shots: Sequence[Shot], seen: bool) -> tuple[Effect, ...]:
    """Keep a ship burning until a turn's shots have landed, and then blow it up and sink it.

    A ship that was not `seen` shows only then."""
    down, (left, top) = settling(shots), vessels.middle(ship)
    start = down - _PAUSE
    struck = {shot.cell: landing(number) for number, shot in enumerate(shots)}
    shown = [Pose(0)] if seen else [Pose(start - 0.3, opacity=0), Pose(start - 0.15)]
    going = Pose(down), Pose(down + _SINKING, 0, 0.06, scale=0.88, opacity=0)
    effects = [Effect(vessels.afloat(index, ship.down), (*shown, *going))]
    for number, cell in enumerate(ship.cells()):
        x, y = sea.centre(cell)
        x, y, blown = x - left, y - top, start + 0.06 * number
        burning = Pose(struck.get(cell, 0), x, y), Pose(blown + 0.1, x, y)
        effects.append(Effect(tuple(sea.hit("fire", cell)), burning))
        effects += _blast(blown, None if number else Sound.SINK, x, y)
        bubbles = _burst(down + 0.1, _SINKING, 0.6, x, y)
        effects.append(Effect((*_ring(FOAM), *_spray(FOAM, 5, 0.12)), bubbles))
    return tuple(effects)


def struck_off(nodes: Sequence[Node], shots: Sequence[Shot]) -> tuple[Effect, ...]:
    """Keep a ship's line in the roster as it was until the ship has gone down."""
    down = settling(shots)
    return (Effect(tuple(nodes), (Pose(0), Pose(down), Pose(down + 0.2, opacity=0))),)
