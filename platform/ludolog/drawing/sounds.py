"""The sounds, as a few struck notes each. They are worked out when they are first asked for."""

import wave
from array import array
from functools import cache
from io import BytesIO
from itertools import accumulate
from math import exp, sin, sqrt, tau
from random import Random
from typing import NamedTuple

from ludolog.api import Sound

RATE = 22_050
LEVEL = 0.09
"""The root mean square of each sound's loudest twentieth of a second, as a share of full scale."""

_ATTACK = 0.004


class _Note(NamedTuple):
    """Times are in seconds. `ring` is the strength of the overtone, and `bend` the last pitch
    over the first. `rough` turns the tone to noise: its phase strays by up to so much a sample."""

    start: float
    length: float
    hertz: float
    ring: float = 0.2
    bend: float = 1.0
    rough: float = 0.0


_NOTES = {
    Sound.PLACE: [_Note(0, 0.09, 587, ring=0.3, bend=0.94)],
    Sound.HIT: [_Note(0, 0.12, 659), _Note(0.06, 0.22, 988)],
    Sound.MISS: [_Note(0, 0.2, 494, ring=0, bend=0.55)],
    Sound.LAUNCH: [_Note(0, 0.16, 190, bend=0.4, rough=0.25), _Note(0.06, 0.3, 1250, 0, 0.6, 0.02)],
    Sound.SPLASH: [_Note(0, 0.1, 330, 0, 2.2), _Note(0.05, 0.45, 900, 0, 0.7, rough=0.3)],
    Sound.BLAST: [_Note(0, 0.55, 130, bend=0.35, rough=0.08), _Note(0, 0.4, 260, 0, 0.3, 0.55)],
    Sound.SINK: [
        _Note(0, 0.75, 175, ring=0.4, bend=0.4, rough=0.15),
        *(
            _Note(0.3 + 0.1 * n, 0.06, hertz, 0, 1.7)
            for n, hertz in enumerate((300, 410, 340, 470))
        ),
    ],
    Sound.REFUSE: [_Note(0, 0.1, 294, ring=0.35), _Note(0.11, 0.14, 277, ring=0.35)],
    Sound.WIN: [
        *(_Note(0.09 * beat, 0.3, hertz) for beat, hertz in enumerate((523, 659, 784))),
        _Note(0.27, 0.5, 1047),
    ],
    Sound.LOSE: [_Note(0, 0.28, 440), _Note(0.15, 0.28, 349), _Note(0.3, 0.45, 294)],
}


@cache
def wave_file(sound: Sound) -> bytes:
    """Return a sound as a WAV file: one channel of 16 bits."""
    notes = _NOTES[sound]
    mix = [0.0] * (round(max(note.start + note.length for note in notes) * RATE) + 2)
    for note in notes:
        for index, value in enumerate(_struck(note), round(note.start * RATE)):
            mix[index] += value
    window, energy = RATE // 20, [0.0, *accumulate(value * value for value in mix)]
    loudest = max(after - before for before, after in zip(energy, energy[window:], strict=False))
    gain = 32767 * LEVEL / sqrt(loudest / window)
    with wave.open(out := BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(value * gain) for value in mix)).tobytes())
    return out.getvalue()


def _struck(note: _Note) -> list[float]:
    """It swells from silence and dies away to silence, so it does not click."""
    _, length, hertz, ring, bend, rough = note
    rng, stray = Random(hertz), 0.0
    count, samples = round(length * RATE), []
    for index in range(count):
        seconds, share = index / RATE, index / count
        stray += rng.uniform(-rough, rough)
        phase = tau * hertz * seconds * (1 + (bend - 1) * share / 2) + stray
        fading = exp(-3.5 * share)
        tone = sin(phase) + ring * fading**2 * sin(3 * phase)
        samples.append(tone * fading * (1 - share) * min(seconds / _ATTACK, 1))
    return samples
