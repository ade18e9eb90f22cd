"""Turns a scene into geometry, colours and SVG, and makes the sounds. It knows no toolkit."""
