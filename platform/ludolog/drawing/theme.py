"""The colours of the light and the dark theme, for the app and for exported pictures."""

from functools import lru_cache
from itertools import pairwise

from ludolog.api import Colour, Heat, Paint, Role

Rgb = tuple[int, int, int]

_LIGHT_AND_DARK = {
    Role.BACKGROUND: ("F6F4EF", "12161F"),
    Role.SURFACE: ("FFFFFF", "1C2230"),
    Role.LINE: ("D5D9E0", "333C4F"),
    Role.INK: ("1D2433", "E9EDF5"),
    Role.MUTED: ("5F6878", "9AA5B8"),
    Role.ACCENT: ("2F5FD0", "7FA6FF"),
    Role.ON_ACCENT: ("FFFFFF", "12161F"),
    Role.GOOD: ("17754E", "5BD0A0"),
    Role.BAD: ("B92F29", "FF8078"),
    Role.WARNING: ("965A00", "F2B75B"),
    Role.FAINT: ("F0F4FD", "212B44"),
    Role.SOFT: ("DFE8FC", "26365C"),
    Role.SOFT_GOOD: ("D9F1E4", "183D35"),
    Role.SOFT_BAD: ("FCE4E1", "502A31"),
    Role.SOFT_WARNING: ("FCECC8", "42361F"),
    Role.SEAT_0: ("2F5FD0", "7FA6FF"),
    Role.SEAT_1: ("B8480F", "FFA15C"),
    Role.SEAT_2: ("17754E", "5BD0A0"),
    Role.SEAT_3: ("8A3FB8", "D39BF5"),
}
# Lightness runs one way along each ramp, so a heat map also reads in greyscale.
_RAMPS = (("EEF2FC", "FBDD8C", "F7A957", "EE6F55"), ("222C48", "4D3A7C", "8C3F72", "B5402C"))


def _parse(code: str) -> Rgb:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


@lru_cache(maxsize=1024)
def rgb(paint: Paint, dark: bool = False) -> Rgb:
    """Return a paint's colour, each channel from 0 to 255."""
    if isinstance(paint, Colour):
        return _parse(((dark and paint.dark) or paint.code)[1:])
    if not isinstance(paint, Heat):
        return _parse(_LIGHT_AND_DARK[paint][dark])
    spans = list(pairwise(map(_parse, _RAMPS[dark])))
    place = min(max(paint.level, 0.0), 1.0) * len(spans)
    index = min(int(place), len(spans) - 1)
    share = place - index
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(*spans[index], strict=True))
    return red, green, blue
