import os

import pytest
from hypothesis import HealthCheck, settings

from tests.corpus import corpus_folder

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home_folder(tmp_path, monkeypatch):
    """Keep every test, and every process that it starts, out of the user's own data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("LUDOLOG_HOME", str(folder))
    monkeypatch.delenv("LUDOLOG_DATABASE_URL", raising=False)
    return folder


@pytest.fixture(scope="session")
def corpus():
    """The folder of public puzzle sets, which is not part of the project."""
    folder = corpus_folder()
    if not folder.is_dir():
        report = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        report(f"no puzzle corpus at {folder}: set LUDOLOG_CORPUS")
    return folder
