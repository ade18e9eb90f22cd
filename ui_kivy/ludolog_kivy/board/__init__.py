"""Widgets that draw a scene's boards and turn touches on them into gestures."""
