"""The Ludolog host. Its `api`, `scripting` and `testing` are public; the rest is internal."""

from ludolog import _moved

__version__ = "0.2.0"

_moved.Finder(_moved.MOVED).install()
