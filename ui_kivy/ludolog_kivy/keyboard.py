"""Where a key goes: the focused control, then the top overlay or screen, then what scrolls."""

from typing import TYPE_CHECKING

from ludolog_kivy.kit import Keystroke, TextField

if TYPE_CHECKING:
    from ludolog_kivy.app import LudologApp

_FOCUS_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}


def route(app: "LudologApp", key: Keystroke) -> bool:
    """Act on a key. False leaves it to Kivy, which edits text and handles Android's Back."""
    frame = app.frame
    focused, overlays = frame.focused(), frame.overlays
    if key.name == "escape":
        frame.blur()
        return app.back()
    if key.name == "tab":
        frame.move_focus(-1 if key.shift else 1)
    elif isinstance(focused, TextField):
        return False
    elif focused and focused.key(key):
        pass
    elif (overlays[-1] if overlays else app.screen).key(key):
        # The keys are the board's again, so Enter must not press the button that Tab left.
        if focused:
            focused.set_focus(False)
    elif key.name == "f1" and not overlays:
        app.about()
    elif focused and key.name in _FOCUS_STEPS:
        frame.move_focus(_FOCUS_STEPS[key.name])
    else:
        frame.scroll(key)
    return True
