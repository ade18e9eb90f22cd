"""A board as meshes, updated by comparing keys and animated between two boards."""

import struct
from array import array
from itertools import chain, pairwise
from typing import Any

from kivy.graphics import Mesh, RenderContext, Translate

from ludolog.api import Group, Node, Text
from ludolog.base.errors import PluginError
from ludolog_kivy.board.atlas import Atlas, AtlasFull
from ludolog_kivy.board.quads import (
    FRAGMENT_SHADER,
    QUAD_FLOATS,
    VERTEX_FLOATS,
    VERTEX_FORMAT,
    VERTEX_SHADER,
    Pen,
)

_MESH_QUADS = 10_000  # OpenGL ES draws at most 65,535 indices at a time.
_MOST_GLIDING = 400  # With more, frames would be dropped.
_MOST_FADING = 100
_MOST_KEPT = 10_000
_CORNER = 8  # The bytes of a node's first corner.
_BAD_NODE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, struct.error)

_Glide = tuple[slice, "array[float]", "array[float]"]
"""One number of each vertex of a node: where they are in the mesh, and their start and end."""


class _Drawn:
    """A node, the origin and opacity that it was drawn with, its quads and its children."""

    __slots__ = ("children", "node", "place", "quads")

    def __init__(
        self,
        node: Node,
        place: tuple[float, float, float],
        quads: bytes,
        children: "dict[str, _Drawn]",
    ) -> None:
        self.node = node
        self.place = place
        self.quads = quads
        self.children = children


_NO_CHILDREN: dict[str, _Drawn] = {}


class _Update:
    """One pass over a board, which draws again only what differs from the last."""

    def __init__(self, pen: Pen, earlier: dict[int, _Drawn]) -> None:
        self._pen, self._earlier = pen, earlier
        self.changed: list[tuple[int, _Drawn | None, _Drawn]] = []
        self.gone: dict[str, _Drawn] = {}

    def run(
        self,
        nodes: tuple[Node, ...],
        old: dict[str, _Drawn],
        place: tuple[float, float, float],
        offset: int,
    ) -> tuple[dict[str, _Drawn], bytes]:
        new, parts = {}, []
        for node in nodes:
            drawn = old.get(node.key)
            if (
                drawn is None
                or not (drawn.node is node or (type(node) is not Group and drawn.node == node))
                or drawn.place != place
            ):
                drawn = self._draw(node, drawn, place, offset)
            new[node.key] = drawn
            parts.append(drawn.quads)
            offset += len(drawn.quads)
        for key in old.keys() - new.keys():
            self._drop(old[key])
        return new, b"".join(parts)

    def _draw(
        self, node: Node, before: _Drawn | None, place: tuple[float, float, float], offset: int
    ) -> _Drawn:
        x, y, opacity = place
        opacity *= node.opacity
        if isinstance(node, Group):
            old = before.children if before else _NO_CHILDREN
            children, quads = self.run(node.nodes, old, (x + node.x, y + node.y, opacity), offset)
            return _Drawn(node, place, quads, children)
        drawn = self._earlier.get(id(node))
        if drawn is None or drawn.place != place:
            drawn = _Drawn(node, place, self._pen.draw(node, x, y, opacity), _NO_CHILDREN)
            self._earlier[id(node)] = drawn
        self.changed.append((offset, before, drawn))
        return drawn

    def _drop(self, drawn: _Drawn) -> None:
        self.gone[drawn.node.key] = drawn
        for child in drawn.children.values():
            self._drop(child)


class Drawing:
    """The graphics of one board. Add `context` to a canvas."""

    def __init__(self) -> None:
        self.context = RenderContext(
            vs=VERTEX_SHADER,
            fs=FRAGMENT_SHADER,
            use_parent_projection=True,
            use_parent_modelview=True,
        )
        self._corner = Translate()
        self.context.add(self._corner)
        self._meshes: list[Any] = []
        self._pen = Pen(0, False, None)
        self._drawn: dict[str, _Drawn] = {}
        # Shapes by identity, which each entry keeps alive: highlights come and go by the hundred.
        self._earlier: dict[int, _Drawn] = {}
        self._quads = b""
        self._floats = array("f")
        self._runs: list[tuple[int, Any]] = []
        self._fading = False
        self._gliding: list[list[_Glide]] = []

    @property
    def moving(self) -> bool:
        """Whether an animation waits for `advance`."""
        return self._fading or bool(self._gliding)

    def place(self, left: int, top: int) -> None:
        """Put the board's top left corner at a pixel."""
        if self._corner.xy != (left, top):
            self._corner.xy = left, top

    def show(self, nodes: tuple[Node, ...], scale: float, dark: bool, animate: bool) -> None:
        """Draw these nodes. The canvas is left alone if they look the same as the last."""
        self.advance(1)
        if (scale, dark) != (self._pen.scale, self._pen.dark):
            self._pen, self._drawn = Pen(scale, dark, Atlas.shared()), {}
        animate = animate and bool(self._drawn)
        retried = False
        while True:
            if not self._drawn or len(self._earlier) > _MOST_KEPT:
                self._earlier = {}
            update = _Update(self._pen, self._earlier)
            try:
                self._drawn, quads = update.run(nodes, self._drawn, (0, 0, 1), 0)
                break
            except AtlasFull:
                atlas = self._pen.atlas and self._pen.atlas.successor(larger=retried)
                self._pen, self._drawn = Pen(scale, dark, atlas), {}
                animate, retried = False, True
            except _BAD_NODE as error:
                raise PluginError(f"The game's board cannot be drawn: {error!r:.200}") from error
        if not update.changed and quads == self._quads:
            return
        self._quads, self._runs = quads, self._pen.runs(quads)
        self._floats = array("f", quads)
        if animate:
            self._prepare(update)
        self._blend(0)
        self._upload()

    def advance(self, share: float) -> None:
        """Show the animation at a share of its way. At 1 it is over."""
        if self.moving:
            self._blend(share)
            if self._gliding:
                self._upload()
            if share >= 1:
                self._gliding, self._fading = [], False

    def _prepare(self, update: _Update) -> None:
        floats, fades = self._floats, len(update.changed) <= _MOST_FADING
        for offset, before, drawn in update.changed:
            before = before or update.gone.get(drawn.node.key)
            if before is None and not fades:
                continue
            first = offset // floats.itemsize
            last = first + len(drawn.quads) // floats.itemsize
            if before is None:
                self._fading = True
                for alpha in range(first + VERTEX_FLOATS - 1, last, VERTEX_FLOATS):
                    floats[alpha] = -floats[alpha]
            # A change of colour alone, such as a selection, must feel immediate.
            elif before.quads[:_CORNER] != drawn.quads[:_CORNER]:
                end = floats[first:last]
                if start := _start(before, drawn, end):
                    self._gliding.append(_glides(first, start, end))
        if len(self._gliding) > _MOST_GLIDING:
            self._gliding = []

    def _blend(self, share: float) -> None:
        self.context["fade"] = float(share)
        left = 1 - share
        for where, start, end in chain.from_iterable(self._gliding):
            between = [b + (a - b) * left for a, b in zip(start, end, strict=True)] if left else end
            self._floats[where] = array("f", between)

    def _upload(self) -> None:
        floats = memoryview(self._floats)
        parts = [
            (floats[first * QUAD_FLOATS : min(first + _MESH_QUADS, end) * QUAD_FLOATS], texture)
            for (start, texture), (end, _) in pairwise(
                [*self._runs, (len(floats) // QUAD_FLOATS, None)]
            )
            for first in range(start, end, _MESH_QUADS)
        ]
        while len(self._meshes) > len(parts):
            self.context.remove(self._meshes.pop())
        while len(self._meshes) < len(parts):
            self._meshes.append(Mesh(fmt=VERTEX_FORMAT, mode="triangles"))
            self.context.add(self._meshes[-1])
        for mesh, (part, texture) in zip(self._meshes, parts, strict=True):
            mesh.texture = texture
            mesh.vertices = part
            mesh.indices = _indices(len(part) // QUAD_FLOATS)


def _glides(first: int, start: "array[float]", end: "array[float]") -> list[_Glide]:
    """Most often only a vertex's place differs, which is a sixth of the work."""
    glides = []
    for column in range(VERTEX_FLOATS):
        before, after = start[column::VERTEX_FLOATS], end[column::VERTEX_FLOATS]
        if before.tobytes() != after.tobytes():
            glides.append((slice(first + column, first + len(end), VERTEX_FLOATS), before, after))
    return glides


def _start(before: _Drawn, drawn: _Drawn, end: "array[float]") -> "array[float] | None":
    """Return the quads that a node's glide starts from, or `None` if it has changed too much."""
    old, new = before.node, drawn.node
    start = array("f", before.quads)
    if type(old) is not type(new) or len(start) != len(end):
        return None
    if isinstance(old, Text) and isinstance(new, Text):
        # A text keeps its new picture all the way, and only its corner travels.
        if not end or (old.text, old.size) != (new.text, new.size):
            return None
        dx, dy = start[0] - end[0], start[1] - end[1]
        for first in range(0, QUAD_FLOATS, VERTEX_FLOATS):
            x, y, u, v = end[first : first + 4]
            start[first : first + 4] = array("f", (x + dx, y + dy, u, v))
    return start


_all_indices = array("H")


def _indices(quads: int) -> "array[int]":
    for first in range(len(_all_indices) // 6 * 4, quads * 4, 4):
        _all_indices.extend((first, first + 1, first + 2, first, first + 2, first + 3))
    return _all_indices[: quads * 6]
