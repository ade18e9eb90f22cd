import pytest
from hypothesis import HealthCheck, settings

from ludolog.host import Host
from ludolog.plugins import gallery, user_folder
from tests import postgres
from tests.corpus import corpus_folder
from tests.extras.loading import load_extras
from tests.host.conftest import elsewhere, toys  # noqa: F401 (fixtures for every folder)
from tests.needs import need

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
    monkeypatch.setenv("LUDOLOG_BIND", "127.0.0.1")
    monkeypatch.setenv("LUDOLOG_NO_PLUGINS", "")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Or each process compiles anew.
    yield folder
    user_folder.activate(())  # What a test installs, or shows in the gallery, must not stay loaded.
    for extra in gallery.extras().values():
        gallery.give_back(extra.module)


@pytest.fixture(scope="session")
def corpus():
    """The folder of public puzzle sets, which is not part of the project."""
    folder = corpus_folder()
    need(folder.is_dir(), f"the puzzle corpus: set LUDOLOG_CORPUS (now {folder})")
    return folder


@pytest.fixture(scope="session")
def postgres_server():
    need(postgres.programs(), "PostgreSQL's server programs")
    with postgres.server() as url:
        yield url


@pytest.fixture
def postgres_url(postgres_server):
    """An empty PostgreSQL database."""
    return postgres.new_database(postgres_server)


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'log.db'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def host(home_folder):
    with Host() as opened:
        yield opened


@pytest.fixture
def extras(monkeypatch, tmp_path):
    """Make the extra games look installed, to every host made afterwards."""
    load_extras(monkeypatch, tmp_path)
