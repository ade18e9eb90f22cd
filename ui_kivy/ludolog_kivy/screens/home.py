"""The first screen."""

from ludolog_kivy.kit import Box, Column, Screen, TopBar


class HomeScreen(Screen):
    def build(self) -> Box:
        return Column(TopBar("Games"))
