"""Watching and reviewing a recorded match of any game."""

from ludolog_kivy.screens.replay.screen import ReplayScreen

__all__ = ["ReplayScreen"]
