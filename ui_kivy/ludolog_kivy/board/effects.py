"""The effects that pass over a board."""

from array import array

from ludolog.api import Effect, Group
from ludolog.drawing.effects import pose_at
from ludolog_kivy.board.drawing import Drawing
from ludolog_kivy.board.quads import VERTEX_FLOATS

_ALPHA = VERTEX_FLOATS - 1


class Effects(Drawing):
    """Draws each effect once around the origin, and from then on only moves its vertices."""

    def __init__(self) -> None:
        super().__init__()
        self._effects: list[tuple[Group, Effect]] = []

    def load(self, groups: list[Group], scale: float, dark: bool) -> None:
        """Take the effects of some groups. Call `seek` before the next frame."""
        self._effects = [(group, effect) for group in groups for effect in group.effects]
        nodes = (Group(str(n), 0, 0, effect.nodes) for n, (_, effect) in enumerate(self._effects))
        self.show(tuple(nodes), scale, dark, animate=False)

    def seek(self, time: float) -> None:
        """Show the effects as they are so many seconds after their groups came."""
        self._floats, scale = array("f"), self._pen.scale
        for (group, effect), drawn in zip(self._effects, self._drawn.values(), strict=True):
            if (pose := pose_at(effect, time)) is None:
                self._floats.frombytes(bytes(len(drawn.quads)))  # Quads of no size.
                continue
            floats = array("f", drawn.quads)
            x, y = (group.x + pose.x) * scale, (group.y + pose.y) * scale
            changes = (0, pose.scale, x), (1, pose.scale, y), (_ALPHA, max(pose.opacity, 0), 0)
            for column, factor, shift in changes:
                values = [value * factor + shift for value in floats[column::VERTEX_FLOATS]]
                floats[column::VERTEX_FLOATS] = array("f", values)
            self._floats += floats
        self._upload()
