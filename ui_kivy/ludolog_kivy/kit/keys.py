"""Names for the keys that Kivy reports as numbers."""

from collections.abc import Collection

from ludolog.present.intents import Keystroke

_NAMES = {
    8: "backspace",
    9: "tab",
    13: "enter",
    27: "escape",
    32: "space",
    127: "delete",
    271: "enter",
    273: "up",
    274: "down",
    275: "right",
    276: "left",
    278: "home",
    279: "end",
    280: "pageup",
    281: "pagedown",
    **{256 + digit: str(digit) for digit in range(10)},
    **{281 + number: f"f{number}" for number in range(1, 13)},
}
_DIGIT_ROW = dict(zip(range(30, 40), "1234567890", strict=True))


def keystroke(code: int, scancode: int, modifiers: Collection[str]) -> Keystroke | None:
    """Return the key that Kivy reported, or `None` for one that means nothing here."""
    # The digit row goes by its place, since some layouts put other signs on it.
    name = _NAMES.get(code) or _DIGIT_ROW.get(scancode) or (chr(code) if 32 < code < 127 else "")
    if not name or "alt" in modifiers:
        return None
    return Keystroke(name, "ctrl" in modifiers or "meta" in modifiers, "shift" in modifiers)
