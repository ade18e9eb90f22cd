"""Playing a match of any game."""

from ludolog_kivy.screens.play.curtain import Curtain
from ludolog_kivy.screens.play.ending import Ending
from ludolog_kivy.screens.play.screen import PlayScreen
from ludolog_kivy.screens.play.surface import Offer
from ludolog_kivy.screens.play.table import TableScreen

__all__ = ["Curtain", "Ending", "Offer", "PlayScreen", "TableScreen"]
