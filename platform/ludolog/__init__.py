"""The Ludolog host. `ludolog.api` and `ludolog.testing` are public; the rest is internal."""

__version__ = "0.1.0"
