"""Plays the sounds. Nothing is loaded, and no audio device is opened, before the first."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from kivy.clock import mainthread

from ludolog.api import Sound
from ludolog.drawing.sounds import wave_file

_ready: dict[Sound, Any] = {}


def play(sound: Sound) -> None:
    """A thread makes a new sound, so that no move waits. With no audio device, nothing plays."""
    if sound not in _ready:
        Thread(target=lambda: mainthread(_first_play)(sound, wave_file(sound)), daemon=True).start()
    elif _ready[sound] is not None:
        _ready[sound].play()


def _first_play(sound: Sound, wave: bytes) -> None:
    if sound not in _ready:
        _ready[sound] = _load(wave)
    play(sound)


def _load(wave: bytes) -> Any:
    """Kivy loads only files, and SDL reads one whole. A full disk is no reason to stop a game."""
    from kivy.core.audio import SoundLoader

    quietly = _no_stderr() if sys.platform == "linux" else nullcontext()
    with suppress(OSError), TemporaryDirectory() as folder, quietly:
        path = Path(folder, "sound.wav")
        path.write_bytes(wave)
        return SoundLoader.load(str(path))
    return None


@contextmanager
def _no_stderr() -> Iterator[None]:
    """ALSA writes eight lines of errors there when a computer has no sound card."""
    with Path(os.devnull).open("wb") as nowhere, os.fdopen(os.dup(2), "wb") as kept:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), 2)
