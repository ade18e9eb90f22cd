"""What stands in for the board while it must not be seen."""

from attrs import field, frozen

from ludolog_kivy.kit import Action, Box, Button, Column, Empty, Scroll, TopBar


@frozen
class Curtain:
    """An icon, a title and a text, and perhaps a `button` that does `action`, as Enter does."""

    icon: str
    title: str
    text: str = ""
    button: str = ""
    action: Action | None = field(default=None, eq=False)

    def build(self, bar: TopBar) -> Box:
        buttons = [Button(self.button, self.action, width=240, height=56)] if self.button else []
        return Column(bar, Scroll(Empty(self.icon, self.title, self.text, *buttons)), gap=0)
