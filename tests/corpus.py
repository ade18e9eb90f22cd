"""Finds the public puzzle sets, which are not part of the project."""

import os
from pathlib import Path

ROOT = Path(__file__).parent.parent


def corpus_folder():
    return Path(os.environ.get("LUDOLOG_CORPUS", ROOT.parent / "shared" / "corpus"))
