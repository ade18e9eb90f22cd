"""Races and duels with people on other devices."""

from ludolog_kivy.screens.together.screen import TogetherScreen

__all__ = ["TogetherScreen"]
