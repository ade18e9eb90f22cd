"""Widgets that draw a scene's boards and turn touches on them into gestures."""

from ludolog_kivy.board.thumbnail import Thumbnail
from ludolog_kivy.board.view import BoardView

__all__ = ["BoardView", "Thumbnail"]
