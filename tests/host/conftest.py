import pytest

from ludolog.base.folders import Folders
from ludolog.host import Host
from tests.host.toys import install


@pytest.fixture
def toys(host):
    """A host that has the toy games too."""
    return install(host)


@pytest.fixture
def elsewhere(tmp_path):
    """Another user's host, with the toy games."""
    with Host(Folders.under(tmp_path / "elsewhere")) as other:
        yield install(other)
