import json
from typing import get_args

import pytest
from attrs import fields

from ludolog.api import Board, Drag, LudologError, Rect, Swipe, Tap
from ludolog.present import intents, wire
from ludolog.present import models as m
from ludolog.present.boards import models as board_models
from tests.present.driver import through_json

TAP = Tap("main", 1.5, 2.0)
INTENTS = [
    intents.Pressed(3, "play"),
    intents.Pressed(3, "open/1", row=7),
    intents.Edited(3, "name", "7"),
    intents.Edited(3, "slider", 7),
    intents.Touched(3, TAP),
    intents.Touched(3, Swipe("left", TAP)),
    intents.Touched(3, Drag(TAP, -1.0, 4.25, done=True)),
    intents.Keystroke("z", ctrl=True, shift=True),
    intents.Dismissed(3),
    intents.Pasted("Zoë\n"),
    intents.Resized(portrait=True, compact=False),
    intents.Away(True),
]


def objects(data):
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    for inner in data if isinstance(data, list) else ():
        yield from objects(inner)


def test_every_intent_comes_back_from_json_as_it_was():
    assert set(map(type, INTENTS)) == set(get_args(intents.Intent))
    assert [wire.intent(through_json(intent)) for intent in INTENTS] == INTENTS


def test_what_has_a_default_or_only_one_type_may_be_left_out():
    swipe = {"type": "Swipe", "direction": "up", "start": {"board": "main", "x": 1.5, "y": 2}}
    data = {"type": "Touched", "layer": 1, "gesture": swipe}
    assert wire.intent(data) == intents.Touched(1, Swipe("up", TAP))


def touched(**gesture):
    return {"type": "Touched", "layer": 1, "gesture": gesture}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (None, "one of Pressed, Edited"),
        (["Pressed"], "one of Pressed"),
        ({"layer": 1, "id": "a"}, "one of Pressed"),
        ({"type": ["Pressed"]}, "one of Pressed"),
        ({"type": "Tap", "board": "main", "x": 1, "y": 1}, "one of Pressed"),
        ({"type": "Pressed", "layer": 1}, "'id' is missing"),
        ({"type": "Pressed", "layer": "1", "id": "a"}, "expected int, found '1'"),
        ({"type": "Pressed", "layer": True, "id": "a"}, "expected int, found True"),
        ({"type": "Pressed", "layer": 1, "id": "a", "row": 1.5}, "found 1.5"),
        ({"type": "Pressed", "layer": 1, "id": "a", "run": "b"}, "run"),
        ({"type": "Edited", "layer": 1, "id": "a", "value": None}, "None"),
        ({"type": "Away", "away": 1}, "expected bool"),
        ({"type": "Touched", "layer": 1}, "one of Tap, Hold, Swipe, Drag"),
        ({"type": "Touched", "gesture": through_json(TAP)}, "expected int"),
        (touched(type="Press", key="undo"), "one of Tap"),
        (touched(type="Tap", board="main", x=float("nan"), y=0), "expected a number"),
        (touched(type="Swipe", direction="back", start=through_json(TAP)), "back"),
        ({"type": "Pasted", "text": ["x" * 10_000]}, "expected str"),
    ],
)
def test_a_malformed_intent_is_refused_in_one_short_line(data, reason):
    with pytest.raises(LudologError, match="That is not an intent") as refusal:
        wire.intent(data)
    assert reason in str(refusal.value)
    assert len(str(refusal.value)) < 250


def test_every_function_in_a_model_is_marked_as_behaviour():
    kinds = {it for it in [*vars(m).values(), *vars(board_models).values()] if isinstance(it, type)}
    found = [
        field
        for kind in kinds - {m.Model}
        if issubclass(kind, m.Model)
        for field in fields(kind)
        if "Callable" in str(field.type)
    ]
    assert len(found) >= 8
    assert [field.name for field in found if "behaviour" not in field.metadata] == []


def test_behaviour_is_no_part_of_a_model_or_of_its_json():
    def page(secret):
        picture = m.Picture("picture", secret, lambda: secret, lambda: secret)
        item = m.Item("Row", picture=picture, action=m.Action("go", "Go", lambda: secret))
        field = m.Field("name", "Name", "", lambda _: secret, lambda: secret)
        return m.Page("Page", [item, field, m.Rows("rows", 3, lambda _: secret)])

    assert page("one") == page("other")
    data = through_json(page("a secret"))
    assert "a secret" not in json.dumps(data)
    keys = {key for part in objects(data) for key in part}
    assert not keys & {"run", "edit", "row", "source", "quick", "slow"}
    assert [part["type"] for part in data["body"]] == ["Item", "Field", "Rows"]


def test_a_node_leaves_its_move_behind_and_goes_by_its_shapes_name():
    class Tile(Rect):
        pass

    board = Board("main", 1, 1, [Tile("tile", 0, 0, 1, 1, move="a secret")])
    (node,) = through_json(m.Enlarged("main", board))["board"]["nodes"]
    assert (node["type"], node["key"]) == ("Rect", "tile")
    assert "move" not in node


def test_a_real_screen_holds_no_move(extras, ui):
    match = ui.play(ui.host.new("lights-out", seed=1))
    assert any(node.move for node in match.scene().boards[0].nodes)
    found = list(objects(ui.display))
    assert any(part["type"] == "Board" for part in found)
    assert not [part for part in found if part.keys() & {"move", "run"}]
