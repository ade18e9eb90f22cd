"""Finds what a game uses of API version 2, which it must then declare."""

import sys
from collections.abc import Iterator
from types import ModuleType

from attrs import fields

from ludolog.api import Colour, Game, Group, Image, Info, Numbers, Scene
from ludolog.drawing.shapes import walk

_FIELDS = ("order", "most_seats", "pace", "free_undo", "preferences", "exports")


def advice(used: str) -> str:
    return (
        f"The game uses {used}, which came with API version 2. Give its Info api_version=2, so "
        "that an older Ludolog says why it cannot load it."
    )


def later_in_game(game: Game) -> Iterator[str]:
    for name in _FIELDS:
        if getattr(game.info, name) != getattr(fields(Info), name).default:
            yield f"Info.{name}"
    for option in game.info.options:
        if isinstance(option.choices, Numbers):
            yield "Numbers"
        if option.alone:
            yield "Option.alone"
    for value in getattr(sys.modules.get(type(game).__module__), "__dict__", {}).values():
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        if str(home).startswith("ludolog.api.kit"):
            yield "ludolog.api.kit"


def later_in_scene(scene: Scene) -> Iterator[str]:
    if any(control.always for control in scene.controls):
        yield "Control.always"
    if any(figure.key for figure in scene.figures):
        yield "Figure.key"
    for board in scene.boards:
        yield from (f"Board.{name}" for name in ("holds", "double_taps") if getattr(board, name))
        for node, *_ in walk(board.nodes):
            if isinstance(node, Image):
                yield "Image"
            if isinstance(node, Group) and (node.delay or node.effects):
                yield "Group.effects" if node.effects else "Group.delay"
            if any(isinstance(getattr(node, name, None), Colour) for name in ("fill", "stroke")):
                yield "Colour"
