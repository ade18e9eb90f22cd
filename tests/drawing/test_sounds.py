import wave
from array import array
from io import BytesIO
from itertools import pairwise

import pytest

from ludolog.api import Sound
from ludolog.drawing.sounds import LEVEL, RATE, wave_file


def samples(sound):
    with wave.open(BytesIO(wave_file(sound))) as file:
        return [value / 32767 for value in array("h", file.readframes(RATE * 9))]


@pytest.mark.parametrize("sound", Sound)
def test_a_sound_is_short_soft_and_without_clicks(sound):
    values, window = samples(sound), RATE // 20
    assert len(values) < 0.8 * RATE
    assert max(map(abs, values)) < 0.35
    assert max(map(abs, [*values[:2], *values[-20:]])) < 0.002
    assert max(abs(a - b) for a, b in pairwise(values)) < 0.1
    starts = range(0, len(values), 20)
    loudest = max(sum(value**2 for value in values[at : at + window]) for at in starts)
    assert (loudest / window) ** 0.5 == pytest.approx(LEVEL, rel=0.03)


def test_no_two_are_alike():
    assert len(set(map(wave_file, Sound))) == len(Sound)
