"""Plays the sounds. Nothing is loaded, and no audio device is opened, before the first."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kivy.core.audio import SoundLoader

from ludolog.api import Sound
from ludolog.drawing.sounds import wave_file


def play(sound: Sound) -> None:
    """With no audio device, Kivy plays nothing."""
    if (loaded := _loaded(sound)) is not None:
        loaded.play()


@cache
def _loaded(sound: Sound) -> Any:
    """Kivy loads only files, and SDL reads one whole. A full disk is no reason to stop a game."""
    with suppress(OSError), TemporaryDirectory() as folder:
        path = Path(folder, "sound.wav")
        path.write_bytes(wave_file(sound))
        return SoundLoader.load(str(path))
    return None
