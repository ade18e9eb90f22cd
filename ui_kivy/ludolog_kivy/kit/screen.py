"""The base of every screen."""

from pathlib import Path
from typing import TYPE_CHECKING

from ludolog_kivy.kit.box import Box
from ludolog_kivy.kit.buttons import Focusable
from ludolog_kivy.kit.keys import Keystroke
from ludolog_kivy.kit.scroll import Scroller

if TYPE_CHECKING:
    from ludolog_kivy.app import LudologApp


class Screen(Box):
    """One entry of the app's stack. Keep state on the screen, and make widgets only in `build`."""

    title = ""
    """What the window's title bar says before the app's name."""

    def __init__(self, app: "LudologApp") -> None:
        super().__init__()
        self.app = app
        self.built_for: object = None

    def build(self) -> Box:
        """Return the content. It is called again when the theme, the scale, `app.portrait` or
        `app.compact` changes."""
        raise NotImplementedError

    def rebuild(self) -> None:
        """Build the content again, keeping the focus and how far each part was scrolled."""
        offsets = [box.offset for box in self.descendants() if isinstance(box, Scroller)]
        focused = next((box for box in self._controls() if box.focused), None)
        if focused:
            focused.set_focus(False)
        self.fill(self.build())
        scrollers = [box for box in self.descendants() if isinstance(box, Scroller)]
        if len(scrollers) == len(offsets):
            for scroller, offset in zip(scrollers, offsets, strict=True):
                scroller.offset = offset
        heirs = [box for box in self._controls() if focused and box.label == focused.label]
        if len(heirs) == 1:
            heirs[0].set_focus(True)

    def _controls(self) -> list[Focusable]:
        return [box for box in self.descendants() if isinstance(box, Focusable)]

    def shown(self) -> None:
        """The screen is built and on top: for the first time, or again."""

    def hidden(self) -> None:
        """Another screen covers this one, or it is about to close."""

    def closed(self) -> None:
        """The screen has left the stack for good, perhaps because the app is closing."""

    def backgrounded(self) -> None:
        """The app was minimised or sent to the background while this screen was on top."""

    def foregrounded(self) -> None:
        """The app is back in front."""

    def back(self) -> bool:
        """Return true to use up Esc or Back, which otherwise leaves the screen."""
        return False

    def key(self, key: Keystroke) -> bool:
        """Take a key that no focused control used, and say whether it was used."""
        return False

    def dropped(self, path: Path) -> bool:
        """Return true to take a dropped file, which the app otherwise opens."""
        return False
