"""Turns a scene into geometry, colours and SVG. It knows no match and no toolkit."""
