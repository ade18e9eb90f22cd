"""Says whether the solvers that work on NumPy's arrays can run. The offline app has no NumPy."""

from functools import cache
from importlib.util import find_spec


@cache
def available() -> bool:
    """Look for NumPy without importing it, which is slow."""
    try:
        return find_spec("numpy") is not None
    except ImportError:  # An import hook may refuse a module instead of not finding it.
        return False
