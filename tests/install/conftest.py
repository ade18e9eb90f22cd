import sys

import pytest


@pytest.fixture(autouse=True)
def own_imports(monkeypatch):
    """What a test installs must not stay importable for the next."""
    monkeypatch.setattr(sys, "path", sys.path[:])


@pytest.fixture
def wheels(tmp_path):
    return tmp_path / "wheels"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A folder of wheels, which is the only place where pip and uv may look for a package."""
    folder = tmp_path / "index"
    folder.mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    settings = tmp_path / "uv.toml"
    settings.write_text(f"no-index = true\nfind-links = ['{folder}']\n")
    monkeypatch.setenv("UV_CONFIG_FILE", str(settings))
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv-cache"))
    return folder
