"""A short shower of paper for a win."""

from math import cos, sin
from random import Random

from kivy.clock import Clock
from kivy.graphics import Color, Quad

from ludolog.api import Role
from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.look import colour, dp

SECONDS = 1.6
_PIECES = 64
_PAINTS = (Role.ACCENT, Role.GOOD, Role.WARNING, Role.BAD)


class Confetti(Box):
    """Falls through its area once, takes no touches, and then asks for no more frames."""

    def __init__(self) -> None:
        super().__init__()
        self.share = 0.0
        self._pieces = [[rng.random() for _ in range(3)] for rng in map(Random, range(_PIECES))]
        Clock.schedule_interval(self._fall, 0)

    def _fall(self, seconds: float) -> bool:
        self.share += seconds / SECONDS
        self.redraw()
        return self.share < 1 and self.get_root_window() is not None

    def draw(self) -> None:
        if self.share >= 1:
            return
        for index, (across, late, spin) in enumerate(self._pieces):
            turn = (spin + self.share) * (6 + 8 * spin)
            x = self.x + across * self.width + dp(16) * sin(turn)
            y = self.top + self.height * (late / 2 - self.share * (1 + spin / 2))
            ax, ay = dp(13) * cos(turn), dp(13) * sin(turn)
            bx, by = -0.6 * ay * cos(2 * turn), 0.6 * ax * cos(2 * turn)
            Color(*colour(_PAINTS[index % len(_PAINTS)], min(1, 4 * (1 - self.share))))
            Quad(points=(x, y, x + ax, y + ay, x + ax + bx, y + ay + by, x + bx, y + by))
