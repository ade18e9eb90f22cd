"""Sound as SDL gives it out. SDL picks its audio driver once, so each test has a process."""

import os
import subprocess
import sys
from array import array

import pytest

from ludolog.api import Sound
from tests.drawing.test_sounds import samples

pytestmark = pytest.mark.slow
PLAY = """
import os, sys
from pathlib import Path
from tests.ui.driver import Driver
from tests.host.toys import Count, install
from tests.ui.playing import play, point

with Driver(covers=False) as ui:
    match = play(ui, install(ui.host, Count()).new("count"))
    assert "kivy.core.audio" not in sys.modules
    ui.tap(point(ui, 0.5, 0.5))
    ui.until(lambda: "kivy.core.audio" in sys.modules)
    assert match.depth == 1
    if os.environ["SDL_AUDIODRIVER"] == "disk":
        out = Path(os.environ["SDL_DISKAUDIOFILE"])
        ui.until(lambda: out.read_bytes().lstrip(bytes(1)).endswith(bytes(4096)))
"""


def played(driver, out):
    environment = os.environ | {"SDL_AUDIODRIVER": driver, "SDL_DISKAUDIOFILE": str(out)}
    command = [sys.executable, "-c", PLAY]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stderr


def test_a_move_sends_its_samples_to_the_device(tmp_path):
    played("disk", tmp_path / "out")
    left = array("h", (tmp_path / "out").read_bytes())[::2]
    energy = sum((value / 32767) ** 2 for value in left) / 2  # SDL plays at twice our rate.
    assert energy == pytest.approx(sum(value**2 for value in samples(Sound.PLACE)), rel=0.05)


@pytest.mark.parametrize("driver", ["none-such", "alsa"])
def test_with_no_device_the_game_goes_on_in_silence(tmp_path, monkeypatch, driver):
    monkeypatch.setenv("AUDIODEV", "none-such")
    assert played(driver, tmp_path / "out") == ""
