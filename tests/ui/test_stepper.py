from tests.drawing.toys import Album, paint_pictures
from tests.host.toys import install
from tests.ui.driver import TextField


def test_a_stepper_steps_repeats_and_is_typed_in(ui, tmp_path):
    install(ui.host, Album(paint_pictures(tmp_path)))
    ui.go("Settings")
    ui.go("Play")
    ui.tap("Album options")
    ui.check_every_size()
    (field,), more = ui.boxes(TextField), ui.find("Goal: more")
    assert field._editor.input_type == "number"
    ui.tap("Goal: more")
    assert field.text == "7"
    ui.type("Goal", "35")
    ui.hold("Goal: more", until=lambda: not more.enabled)
    assert field.text == "40"
    ui.find("Goal: less").set_focus(True)
    ui.key("enter", "enter")
    assert field.text == "38"
    assert ui.app.shell.focused().label == "Goal: less"
